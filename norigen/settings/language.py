"""The language that a user names: by its code, or as a catalog of their own."""

import os
import re
from pathlib import Path

from norigen.core.errors import InputError, excerpt, naming
from norigen.core.job import Warn, ignore
from norigen.core.limits import MAX_TEXT
from norigen.storage.files import read_bytes, read_small
from norigen.words.voice import ENGLISH, LANGUAGES, Voice

Language = str | os.PathLike[str] | Voice | None
HELP = f"What solvers read: {', '.join(LANGUAGES)}, or your own catalog. Default: en."


def is_catalog(name: str) -> bool:
    return name.lower().endswith((".po", ".pot"))


def voice_for(lang: Language, warn: Warn = ignore, base: Path = Path()) -> Voice:
    """The voice for a language; None means English.

    A catalog's path is relative to `base`, and `warn` is told of missing translations.
    """
    if lang is None or isinstance(lang, Voice):
        return lang or ENGLISH
    name = os.fspath(lang)
    if "\0" in name:
        raise InputError(f"lang cannot hold a NUL character, as {excerpt(name)} does")
    code = re.split("[-_]", name.lower())[0]
    is_file = is_catalog(name)
    if not is_file and code not in LANGUAGES:
        raise InputError(
            f"unknown language {excerpt(name)}; choose from {', '.join(LANGUAGES)}, or give a .po"
            " file, which `norigen catalog` starts"
        )
    if name.lower() == "en":
        return ENGLISH
    from norigen.words import catalogs, locales, po  # Babel is slow to import

    if not is_file:
        return catalogs.shipped(code, locales.tag_of(name) or code)
    path = base / name
    with naming(path):
        declared = po.in_declared_charset(read_bytes(path, MAX_TEXT))
        voice, missing = catalogs.own(declared or read_small(path), path.stem)
    if missing:
        warn(f"{path} leaves {len(missing)} of its entries in English, such as {missing[0]!r}")
    return voice

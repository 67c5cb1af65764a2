"""Files that belong to a batch or an archive, which no other output may replace or publish."""

import json
import re
from contextlib import suppress
from pathlib import Path

from norigen.core.dates import DATE
from norigen.core.errors import InputError
from norigen.storage.files import left_alone, read_small

SITE, EXPORT, BATCH, ARCHIVE = "a site", "an export", "a batch", "an archive"
# Pairs of a folder that is sent out, and one whose answers, future days or secret must not be.
APART = (SITE, BATCH), (SITE, ARCHIVE), (EXPORT, ARCHIVE)
MANIFEST = "manifest.json"  # of a batch
# Files of an archive, beside its days.
REPLACED = "replaced.txt"  # the id and the address of each puzzle that must not come back
CHECKED = ".checked"  # a fingerprint and an id for each sound file; only a cache


def belongs_to(folder: Path, path: Path) -> bool:
    """Whether a path is, or could become, one of an archive's files."""
    path, pattern = path.resolve(), rf"{DATE}(--.+)?\.json|{REPLACED}|{CHECKED}"
    return path.parent == folder.resolve() and bool(re.fullmatch(pattern, path.name))


def files_listed(manifest: Path) -> list[str]:
    """The files that a batch's manifest names, even if it is damaged elsewhere."""
    with suppress(ValueError, RecursionError):
        match json.loads(read_small(manifest, own=True)):
            case {"fingerprint": str(), "files": list(names)}:
                return list(map(str, names))
    return []


def refuse_if_owned(path: Path) -> None:
    """Refuse to overwrite such a file, since its folder could no longer be edited."""
    real = path.resolve()
    if not real.is_file():
        return
    listed = files_listed(manifest := real.with_name(MANIFEST))
    if listed and real.name in (manifest.name, listed[0]):
        advice = "write somewhere else, or put your own puzzle in with `norigen replace --with`"
        raise left_alone(path, "belongs to a batch", advice)
    if real.with_name(CHECKED).exists() and belongs_to(real.parent, real):
        raise left_alone(path, "belongs to a daily archive")


def keep_apart(folder: Path, kind: str) -> None:
    """Refuse to begin a `kind` of folder in another that it must stay apart from."""
    held = {
        SITE: (folder / "days.js").exists(),
        EXPORT: (folder / "index.csv").exists(),
        BATCH: files_listed(folder / MANIFEST),
        ARCHIVE: (folder / CHECKED).exists(),
    }
    for public, private in APART:
        if kind in (public, private) and not held[kind] and (held[public] or held[private]):
            raise InputError(
                f"{folder} would hold both {public} and {private}, and whoever gets the first would"
                " get the second; choose another folder"
            )

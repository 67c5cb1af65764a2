"""Files that belong to a batch or an archive, which no other output may replace or publish."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from norigen.core.dates import DATE
from norigen.core.errors import InputError
from norigen.storage.files import left_alone, read_small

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
    listed = files_listed(manifest := real.with_name("manifest.json"))
    if listed and real.name in (manifest.name, listed[0]):
        advice = "write somewhere else, or put your own puzzle in with `norigen replace --with`"
        raise left_alone(path, "belongs to a batch", advice)
    if real.with_name(CHECKED).exists() and belongs_to(real.parent, real):
        raise left_alone(path, "belongs to a daily archive")


def keep_apart(folder: Path, kind: Literal["a site", "a batch", "an archive"]) -> None:
    """Refuse to begin one in another's folder, if uploading the site would then publish both."""
    marks = {
        "a site": (folder / "days.js").exists(),
        "a batch": files_listed(folder / "manifest.json"),
        "an archive": (folder / CHECKED).exists(),
    }
    held = [each for each, mark in marks.items() if mark]
    if held and kind not in held and "a site" in (kind, *held):
        raise InputError(
            f"{folder} holds {held[0]}, and all that is in a site's folder gets published;"
            f" choose another folder for {kind}"
        )

"""The puzzles that a batch must not repeat. Its folder remembers them."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from norigen.core.errors import UnmetError
from norigen.formats.files import read_entries, write_file
from norigen.publish.folder import EXCLUDED, PUZZLES
from norigen.publish.manifest import Manifest


def excluded_ids(paths: Iterable[Path]) -> set[str]:
    files = (path / PUZZLES if (path / PUZZLES).is_file() else path for path in paths)
    return {entry.grid.id for path in files for entry in read_entries(path)}


def fingerprint(recipe: Mapping[str, Any], excluded: set[str], generator: int) -> str:
    """A digest of everything that decides which puzzles a recipe makes."""
    sets = [{key: value for key, value in each.items() if key != "name"} for each in recipe["set"]]
    parts = [generator, recipe["seed"], sets, sorted(excluded)]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def made_with(manifest: Manifest, excluded: set[str]) -> bool:
    expected: str = manifest["fingerprint"]
    return fingerprint(manifest["recipe"], excluded, manifest["generator"]) == expected


def remember(folder: Path, excluded: set[str]) -> None:
    if excluded:
        write_file(folder / EXCLUDED, "\n".join(sorted(excluded)) + "\n")
    else:
        (folder / EXCLUDED).unlink(missing_ok=True)


def remembered(folder: Path, manifest: Manifest) -> set[str] | None:
    """None if the list is lost or damaged, or was made by a release that kept none."""
    if not manifest["excluded"]:
        return set()
    path = folder / EXCLUDED
    ids = set(path.read_text("ascii", "replace").split()) if path.is_file() else set()
    return ids if made_with(manifest, ids) else None


def all_excluded(folder: Path, manifest: Manifest, given: set[str]) -> set[str] | None:
    """Those of before and those now given, or None if some are missing."""
    known = remembered(folder, manifest)
    if known is None:
        return given if len(given) >= manifest["excluded"] else None
    return known | given


def forgotten(folder: Path, manifest: Manifest) -> UnmetError:
    return UnmetError(
        f"{folder} was made with --exclude ({manifest['excluded']} in all) and has no list of them,"
        " so a new puzzle might repeat one; give the same --exclude once more,"
        " or go without by --force"
    )


def with_excluded(manifest: Manifest, excluded: set[str]) -> Manifest:
    mark = fingerprint(manifest["recipe"], excluded, manifest["generator"])
    return manifest | {"excluded": len(excluded), "fingerprint": mark}

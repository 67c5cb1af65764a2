"""The puzzles that a batch must not repeat. Its folder remembers them."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from norigen.core.errors import UnmetError
from norigen.formats.reading import read_entries
from norigen.publish.batch.folder import EXCLUDED
from norigen.publish.batch.manifest import Manifest
from norigen.storage.store import Store


def ids_in(paths: Iterable[Path]) -> set[str]:
    return {entry.grid.id for path in paths for entry in read_entries(path)}


def fingerprint(recipe: Mapping[str, Any], excluded: set[str], generator: int) -> str:
    """A digest of everything that decides which puzzles a recipe makes."""
    sets = [{key: value for key, value in each.items() if key != "name"} for each in recipe["set"]]
    parts = [generator, recipe["seed"], sets, sorted(excluded)]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def made_with(manifest: Manifest, excluded: set[str]) -> bool:
    recipe = manifest.get("fingerprint_recipe") or manifest["recipe"]
    return bool(fingerprint(recipe, excluded, manifest["generator"]) == manifest["fingerprint"])


def remembered(folder: Path, manifest: Manifest, given: set[str]) -> set[str] | None:
    """The ids that the set was made without, or None if they are not known.

    The first release kept no list. There the fingerprint tells whether `given` is that list.
    """
    if not manifest["excluded"]:
        return set()
    path = folder / EXCLUDED
    kept = set(path.read_text("ascii", "replace").split()) if path.is_file() else set()
    return next((ids for ids in (kept, given) if made_with(manifest, ids)), None)


def forgotten(folder: Path, manifest: Manifest) -> UnmetError:
    return UnmetError(
        f"{folder} was made with `exclude` ({manifest['excluded']} in all) and has no list of them,"
        " so a new puzzle might repeat one; give the same `exclude` once more,"
        " or go without by `force`"
    )


def remember(store: Store, manifest: Manifest, excluded: set[str]) -> Manifest:
    store.remove([EXCLUDED])
    if excluded:
        store.write(EXCLUDED, "\n".join(sorted(excluded)) + "\n")
    mark = fingerprint(manifest["recipe"], excluded, manifest["generator"])
    kept = {key: value for key, value in manifest.items() if key != "fingerprint_recipe"}
    return kept | {"excluded": len(excluded), "fingerprint": mark}

"""A batch's folder: its files, its lock, and changing several of its files as one.

An edit writes every new file into `STAGE`, and the manifest last. Until that is there, the folder
is as it was. Once it is, the files are moved into place, by this run or by the next.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from norigen.core.errors import UnmetError
from norigen.formats.files import remove_file, sweep_drafts
from norigen.publish.extras import ANSWERS, COVER, PACK, PAGE, Extras
from norigen.publish.manifest import Manifest, files_listed
from norigen.publish.recipe import Recipe
from norigen.render.paper.options import FILE_KEYS

PUZZLES, MANIFEST, JOURNAL, LOCK = "puzzles.jsonl", "manifest.json", ".journal", ".lock"
EXCLUDED, UPDATE_JOURNAL, STAGE = ".excluded", ".update", ".staged"

Report = Mapping[str, Any]  # an item of the manifest's `sets`


def digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def refusal(folder: Path, content: str) -> UnmetError:
    return UnmetError(
        f"{folder} holds {content}; choose another folder, or replace it with --force"
    )


def extras_listed(folder: Path) -> set[str]:
    """The pack and page of the last run, which must not outlive the recipe that asked for them."""
    return {PACK, ANSWERS, COVER, PAGE}.intersection(files_listed(folder / MANIFEST))


def check_room(folder: Path, extras: Extras) -> None:
    for name in set(extras.names) - extras_listed(folder):
        if (folder / name).exists():
            raise refusal(folder, f"a file {name} that no batch made")


def settle(folder: Path) -> bool:
    """Move a whole edit into place, or discard part of one. True if there was a whole one."""
    stage = folder / STAGE
    if whole := (stage / MANIFEST).exists():
        for name in extras_listed(folder).difference(files_listed(stage / MANIFEST)):
            remove_file(folder / name)
        for name in (EXCLUDED, PACK, ANSWERS, COVER, PAGE, PUZZLES, MANIFEST):
            if (stage / name).exists():
                if (target := (folder / name).resolve()).exists():
                    shutil.copymode(target, stage / name)
                (stage / name).replace(target)
    shutil.rmtree(stage, ignore_errors=True)
    return whole


@contextmanager
def claimed(folder: Path) -> Iterator[bool]:
    """Hold the folder's lock. The value says whether an interrupted edit was just finished."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / LOCK, timeout=0):
            sweep_drafts(folder)
            yield settle(folder)
    except Timeout:
        raise UnmetError(f"another batch is running in {folder}; let it finish first") from None


def labels(reports: Sequence[Report]) -> list[str]:
    """What each set's records have as their `set`."""
    return [each.get("set", each.get("name", str(n))) for n, each in enumerate(reports, 1)]


def places(reports: Sequence[Report]) -> Iterator[dict[str, Any]]:
    """The `set` and `number` of each line."""
    for label, report in zip(labels(reports), reports, strict=True):
        yield from ({"set": label, "number": n + 1} for n in range(report["made"]))


def with_recipe(manifest: Manifest, recipe: Recipe, folder: Path) -> Manifest:
    """`replace` has no recipe, so the manifest says where the paths of a pack's files start."""
    manifest = manifest | {"recipe": recipe.fields()}
    manifest.pop("font_folder", None)
    if any(key in manifest["recipe"].get("pack", ()) for key in FILE_KEYS):
        base = recipe.base.resolve()
        with suppress(ValueError):  # it is on another drive
            base = Path(os.path.relpath(base, folder.resolve()))
        manifest["font_folder"] = base.as_posix()
    return manifest


def manifest_text(manifest: Manifest) -> str:
    return json.dumps(manifest, indent=2) + "\n"

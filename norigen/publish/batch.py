"""Making a recipe's puzzles in a folder, safely across interruptions."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from norigen.core.errors import UnmetError
from norigen.core.puzzle import Puzzle
from norigen.core.version import VERSION
from norigen.formats.files import (
    read_entries,
    remove_file,
    replacing,
    sweep_drafts,
    write_file,
)
from norigen.formats.records import FORMAT, own_puzzle
from norigen.generator import GENERATOR_VERSION
from norigen.publish.extras import ANSWERS, PACK, PAGE
from norigen.publish.journal import Journal, fingerprint_in
from norigen.publish.manifest import Manifest, files_listed, read_manifest
from norigen.publish.recipe import Recipe
from norigen.publish.series import Series
from norigen.workers.executors import executor_for

PUZZLES, MANIFEST, JOURNAL, LOCK = "puzzles.jsonl", "manifest.json", ".journal", ".lock"


def excluded_ids(paths: Iterable[Path]) -> set[str]:
    return {entry.grid.id for path in paths for entry in read_entries(path)}


def _fingerprint(recipe: Recipe, excluded: set[str]) -> str:
    """A digest of everything on which the bytes of puzzles.jsonl depend."""
    parts = [
        GENERATOR_VERSION,
        recipe.seed,
        [each.fields() for each in recipe.sets],
        sorted(excluded),
    ]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / LOCK, timeout=0):
            sweep_drafts(folder)
            yield
    except Timeout:
        raise UnmetError(f"another batch is running in {folder}; let it finish first") from None


def _extras_listed(folder: Path) -> set[str]:
    """The pack and page of the last run, which must not outlive the recipe that asked for them."""
    return {PACK, ANSWERS, PAGE}.intersection(files_listed(folder / MANIFEST))


def _refusal(folder: Path, content: str) -> UnmetError:
    return UnmetError(
        f"{folder} holds {content}; choose another folder, or replace it with --force"
    )


def _finished(folder: Path, fingerprint: str) -> Manifest | None:
    """The manifest, if this very batch is finished. Refuses a folder with other work in it."""
    begun = fingerprint_in(folder / JOURNAL)
    if begun == fingerprint:
        return None
    if begun:
        raise _refusal(
            folder, "an unfinished batch of another recipe, generator version or --exclude list"
        )
    has_puzzles = (folder / PUZZLES).exists()
    if not (folder / MANIFEST).exists():
        if has_puzzles:
            raise _refusal(folder, f"a {PUZZLES} without a manifest")
        return None
    manifest = read_manifest(folder / MANIFEST)
    if (version := manifest["generator"]) != GENERATOR_VERSION:
        raise _refusal(
            folder, f"a set from generator version {version}, and this is {GENERATOR_VERSION}"
        )
    if manifest["fingerprint"] != fingerprint:
        raise _refusal(folder, "a set from another recipe or --exclude list")
    if has_puzzles and _digest(folder / PUZZLES) != manifest["sha256"]:
        raise _refusal(folder, f"a {PUZZLES} that has been changed since it was made")
    return manifest if has_puzzles else None


def _make_sets(
    recipe: Recipe,
    folder: Path,
    journal: Journal,
    excluded: set[str],
    progress: Callable[[], object],
) -> tuple[list[dict[str, Any]], list[Puzzle]]:
    """Write puzzles.jsonl. Returns a report on each set, and the puzzles if extras need them.

    Otherwise only ids and offsets stay in memory.
    """
    kept: dict[int, Puzzle] = {}
    seen: set[str] = set()
    offsets: list[int] = []
    reports = []
    for each in recipe.sets:
        series = Series(each.request, each.seed, each.quota)
        found, report = [], each.fields()
        try:
            for puzzle in series.draw(journal.map, seen, excluded):
                found.append((puzzle.score, journal.offset))
                if recipe.extras.names:
                    kept[journal.offset] = puzzle
                progress()
        except UnmetError as error:
            if not series.dry:
                raise
            report["shortfall"] = str(error)
        found.sort()
        offsets += (offset for _, offset in found)
        scores = [found[0][0], found[-1][0]] if found else None
        rejected = dict(sorted(series.rejected.items()))
        reports.append(report | {"made": series.made, "scores": scores, "rejected": rejected})
    with replacing(folder / PUZZLES) as stream:
        for offset in offsets:
            stream.write(journal.at(offset).encode() + b"\n")
    return reports, [kept[offset] for offset in offsets if kept]


def _stored_puzzles(path: Path) -> Iterator[Puzzle]:
    with path.open("rb") as stream:
        yield from map(own_puzzle, stream)


def run_batch(
    recipe: Recipe,
    folder: Path,
    jobs: int,
    scheduler: str | None,
    exclude: Iterable[Path],
    force: bool,
    progress: Callable[[], object],
) -> Manifest:
    """Returns the manifest, whose `complete` is false if a set ran out of puzzles."""
    excluded = excluded_ids(exclude)
    fingerprint = _fingerprint(recipe, excluded)
    with _claimed(folder):
        manifest = None if force else _finished(folder, fingerprint)
        earlier = _extras_listed(folder)
        if not force and not (folder / JOURNAL).exists():
            for name in set(recipe.extras.names) - earlier:
                if (folder / name).exists():
                    raise _refusal(folder, f"a file {name} that no batch made")
        puzzles: Iterable[Puzzle] = _stored_puzzles(folder / PUZZLES)
        if manifest is None:
            with (
                executor_for(jobs, scheduler) as source,
                closing(Journal(folder / JOURNAL, fingerprint, source, force)) as journal,
            ):
                sets, puzzles = _make_sets(recipe, folder, journal, excluded, progress)
            manifest = {
                "format": FORMAT,
                "norigen": VERSION,
                "generator": GENERATOR_VERSION,
                "recipe": recipe.fields(),
                "excluded": len(excluded),
                "fingerprint": fingerprint,
                "sha256": _digest(folder / PUZZLES),
                "count": sum(each["made"] for each in sets),
                "complete": not any("shortfall" in each for each in sets),
                "sets": sets,
                "files": [],
            }
        files = recipe.extras.write(folder, puzzles) if manifest["count"] else []
        for name in earlier.difference(files):
            remove_file(folder / name)
        manifest |= {"recipe": recipe.fields(), "files": [PUZZLES, *files]}
        write_file(folder / MANIFEST, json.dumps(manifest, indent=2) + "\n")
        (folder / JOURNAL).unlink(missing_ok=True)
    return manifest

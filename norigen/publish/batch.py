"""Making a recipe's puzzles in a folder, safely across interruptions."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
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
from norigen.formats.records import FORMAT, own_field, own_puzzle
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


def _fingerprint(recipe: Recipe, excluded: set[str], generator: int) -> str:
    """A digest of everything on which the bytes of puzzles.jsonl depend."""
    parts = [
        generator,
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


def _finished(folder: Path, fingerprint: Callable[[int], str]) -> Manifest | None:
    """The manifest, if any generator finished this batch. Refuses a folder with other work."""
    if begun := fingerprint_in(folder / JOURNAL):
        if begun in map(fingerprint, range(1, GENERATOR_VERSION + 1)):
            return None
        raise _refusal(
            folder, "an unfinished batch of another recipe or --exclude list, or of a later norigen"
        )
    has_puzzles = (folder / PUZZLES).exists()
    if not (folder / MANIFEST).exists():
        if has_puzzles:
            raise _refusal(folder, f"a {PUZZLES} without a manifest")
        return None
    manifest = read_manifest(folder / MANIFEST)
    version = manifest["generator"]
    if manifest["fingerprint"] != fingerprint(version):
        raise _refusal(folder, "a set from another recipe or --exclude list")
    if has_puzzles and _digest(folder / PUZZLES) != manifest["sha256"]:
        raise _refusal(folder, f"a {PUZZLES} that has been changed since it was made")
    versions = set(manifest.get("generators", [version]))
    if not has_puzzles and versions - {GENERATOR_VERSION}:
        raise UnmetError(
            f"{folder} has lost its {PUZZLES}, with puzzles of generator version {min(versions)}"
            f" that version {GENERATOR_VERSION} cannot make again; restore the file,"
            " or make other puzzles with --force"
        )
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
    answers: set[str] | None = (
        set() if any(each.distinct == "solutions" for each in recipe.sets) else None
    )
    by_origin: dict[tuple[str, str, str], Series] = {
        (each.seed, each.request.size, each.request.grade): Series(
            each.request, each.seed, each.quota, distinct=each.distinct, answers=answers
        )
        for each in recipe.sets
    }
    finds: defaultdict[Series, list[tuple[int, int]]] = defaultdict(list)

    def keep(series: Series, puzzle: Puzzle) -> None:
        finds[series].append((puzzle.score, journal.offset))
        if recipe.extras.names:
            kept[journal.offset] = puzzle
        progress()

    # Every set takes over its stored puzzles first, so that no new one can displace any of them.
    for result in journal.inherited():
        if isinstance(old := result.puzzle, Puzzle) and old.origin:
            heir = by_origin.get(
                (old.origin.seed, f"{old.grid.width}x{old.grid.height}", old.grade)
            )
            if heir and heir.inherit(result, seen, excluded):
                keep(heir, old)
    offsets: list[int] = []
    reports = []
    for each, series in zip(recipe.sets, by_origin.values(), strict=True):
        found, report = finds[series], each.fields()
        try:
            for puzzle in series.draw(journal.map, seen, excluded):
                keep(series, puzzle)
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
    fingerprint_for = partial(_fingerprint, recipe, excluded)
    *former, fingerprint = map(fingerprint_for, range(1, GENERATOR_VERSION + 1))
    with _claimed(folder):
        manifest = None if force else _finished(folder, fingerprint_for)
        earlier = _extras_listed(folder)
        if not force and not (folder / JOURNAL).exists():
            for name in set(recipe.extras.names) - earlier:
                if (folder / name).exists():
                    raise _refusal(folder, f"a file {name} that no batch made")
        puzzles: Iterable[Puzzle] = _stored_puzzles(folder / PUZZLES)
        if manifest is None:
            with (
                executor_for(jobs, scheduler) as source,
                closing(Journal(folder / JOURNAL, fingerprint, former, source, force)) as journal,
            ):
                sets, puzzles = _make_sets(recipe, folder, journal, excluded, progress)
            manifest = {
                "format": FORMAT,
                "norigen": VERSION,
                "generator": GENERATOR_VERSION,
                "generators": sorted(set(own_field(folder / PUZZLES, "generator"))),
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

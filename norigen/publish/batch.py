"""Making a recipe's puzzles in a folder, safely across interruptions."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from norigen.core.errors import UnmetError
from norigen.core.puzzle import Puzzle
from norigen.core.version import VERSION
from norigen.formats.files import remove_file, replacing, write_file
from norigen.formats.records import FORMAT, own_field, own_puzzle, to_line
from norigen.generator import GENERATOR_VERSION
from norigen.publish.exclusions import excluded_ids, fingerprint, made_with, remember, remembered
from norigen.publish.folder import (
    JOURNAL,
    MANIFEST,
    PUZZLES,
    UPDATE_JOURNAL,
    check_room,
    claimed,
    digest,
    extras_listed,
    manifest_text,
    places,
    refusal,
    with_recipe,
)
from norigen.publish.journal import Journal, fingerprint_in
from norigen.publish.manifest import Manifest, read_manifest
from norigen.publish.recipe import Recipe
from norigen.publish.series import Series
from norigen.workers.executors import executor_for


def _follows(manifest: Manifest, recipe: Recipe, folder: Path, exclude: Sequence[Path]) -> bool:
    """Whether the set is the recipe's. Files to exclude are read only if they are newly named."""
    old, new = manifest["recipe"], recipe.fields()
    if (old["seed"], old["set"]) != (new["seed"], new["set"]):
        return False
    if not exclude and set(recipe.exclude) <= set(old.get("exclude", ())):
        return True
    given = excluded_ids([*exclude, *recipe.exclude_paths])
    known = remembered(folder, manifest)
    return made_with(manifest, given) if known is None else given <= known


def _earlier_manifest(folder: Path, recipe: Recipe, exclude: Sequence[Path]) -> Manifest | None:
    """The manifest, if any generator finished this batch. Refuses a folder with other work."""
    has_puzzles = (folder / PUZZLES).exists()
    if not (folder / MANIFEST).exists():
        if has_puzzles:
            raise refusal(folder, f"a {PUZZLES} without a manifest")
        return None
    manifest = read_manifest(folder / MANIFEST)
    if not _follows(manifest, recipe, folder, exclude):
        raise UnmetError(
            f"{folder} holds a set from another recipe or --exclude list; keep its puzzles and"
            " follow the change with --update, choose another folder, or replace it with --force"
        )
    if has_puzzles:
        if digest(folder / PUZZLES) != manifest["sha256"]:
            raise refusal(folder, f"a {PUZZLES} that has been changed since it was made")
        return manifest
    versions = set(manifest.get("generators", [manifest["generator"]]))
    if versions - {GENERATOR_VERSION}:
        why = (
            f"with puzzles of generator version {min(versions)}"
            f" that version {GENERATOR_VERSION} cannot make again"
        )
    elif manifest.get("updated") or manifest.get("replaced"):
        why = "which was edited, so the recipe cannot make it again"
    elif not made_with(manifest, excluded_ids([*exclude, *recipe.exclude_paths])):
        why = "which was made with another --exclude list"
    else:
        return None
    raise UnmetError(
        f"{folder} has lost its {PUZZLES}, {why}; restore the file,"
        " or make other puzzles with --force"
    )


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
        for offset, place in zip(offsets, places(reports), strict=True):
            stream.write(to_line(json.loads(journal.at(offset)) | place).encode() + b"\n")
    return reports, [kept[offset] for offset in offsets if kept]


def _stored_puzzles(path: Path) -> Iterator[Puzzle]:
    with path.open("rb") as stream:
        yield from map(own_puzzle, stream)


def _make(
    recipe: Recipe,
    folder: Path,
    jobs: int,
    scheduler: str | None,
    excluded: set[str],
    force: bool,
    progress: Callable[[], object],
) -> tuple[Manifest, list[Puzzle]]:
    *former, current = every = [
        fingerprint(recipe.fields(), excluded, version + 1) for version in range(GENERATOR_VERSION)
    ]
    if not force and fingerprint_in(folder / JOURNAL) not in (None, *every):
        raise refusal(
            folder, "an unfinished batch of another recipe or --exclude list, or of a later norigen"
        )
    with (
        executor_for(jobs, scheduler) as source,
        closing(Journal(folder / JOURNAL, current, former, source, force)) as journal,
    ):
        sets, puzzles = _make_sets(recipe, folder, journal, excluded, progress)
    remember(folder, excluded)
    (folder / UPDATE_JOURNAL).unlink(missing_ok=True)
    manifest = {
        "format": FORMAT,
        "norigen": VERSION,
        "generator": GENERATOR_VERSION,
        "generators": sorted(set(own_field(folder / PUZZLES, "generator"))),
        "recipe": recipe.fields(),
        "excluded": len(excluded),
        "fingerprint": current,
        "sha256": digest(folder / PUZZLES),
        "count": sum(each["made"] for each in sets),
        "complete": not any("shortfall" in each for each in sets),
        "sets": sets,
        "files": [],
    }
    return manifest, puzzles


def run_batch(
    recipe: Recipe,
    folder: Path,
    jobs: int,
    scheduler: str | None,
    exclude: Sequence[Path],
    force: bool,
    progress: Callable[[], object],
    warn: Callable[[str], object],
) -> Manifest:
    """Returns the manifest, whose `complete` is false if a set ran out of puzzles."""
    paths = [*exclude, *recipe.exclude_paths]
    excluded = None if folder.exists() else excluded_ids(paths)  # a bad file leaves no folder
    with claimed(folder):
        manifest = None
        if not force and not fingerprint_in(folder / JOURNAL):
            manifest = _earlier_manifest(folder, recipe, exclude)
        earlier = extras_listed(folder)
        if not force and not (folder / JOURNAL).exists():
            check_room(folder, recipe.extras)
        puzzles: Iterable[Puzzle] = _stored_puzzles(folder / PUZZLES)
        if manifest is None:
            excluded = excluded_ids(paths) if excluded is None else excluded
            manifest, puzzles = _make(recipe, folder, jobs, scheduler, excluded, force, progress)
        files = []
        if manifest["count"]:
            files = recipe.extras.write(folder, puzzles, places(manifest["sets"]), warn)
        for name in earlier.difference(files):
            remove_file(folder / name)
        manifest = with_recipe(manifest, recipe, folder) | {"files": [PUZZLES, *files]}
        write_file(folder / MANIFEST, manifest_text(manifest))
        (folder / JOURNAL).unlink(missing_ok=True)
    return manifest

"""Bringing a finished batch up to a changed recipe, keeping what it has."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from norigen.core.errors import UnmetError, excerpt
from norigen.generator import GENERATOR_VERSION
from norigen.publish.exclusions import (
    all_excluded,
    excluded_ids,
    fingerprint,
    forgotten,
    remembered,
)
from norigen.publish.finished import (
    Line,
    StoredSet,
    all_lines,
    announce,
    read_finished,
    replaced_ids,
    store,
)
from norigen.publish.folder import UPDATE_JOURNAL, check_room, claimed, with_recipe
from norigen.publish.journal import Journal
from norigen.publish.manifest import Manifest
from norigen.publish.plan import Plan, plan_update
from norigen.publish.recipe import PuzzleSet, Recipe
from norigen.publish.series import Series
from norigen.workers.executors import Source, executor_for


def _next_index(wanted: PuzzleSet, stored: Sequence[StoredSet]) -> int:
    """Where a set's sequence goes on. A set that has moved may have had its seed before."""
    kind = (wanted.request.size, wanted.request.grade)
    alike = (each for each in stored if (each.report["size"], each.report["grade"]) == kind)
    records = (json.loads(line.text) for line in all_lines(alike))
    return 1 + max((r["index"] for r in records if r.get("seed") == wanted.seed), default=-1)


def _filled(
    plan: Plan,
    stored: Sequence[StoredSet],
    source: Source,
    seen: set[str],
    barred: set[str],
    answers: set[str] | None,
    progress: Callable[[], object],
) -> StoredSet:
    """The set with new puzzles in its empty slots, by rising score."""
    wanted, before, made = plan.wanted, plan.old.report if plan.old else {}, []
    start = _next_index(wanted, stored) if (missing := plan.slots.count(None)) else 0
    series = Series(wanted.request, wanted.seed, missing, start, wanted.distinct, answers)
    shortfall = before.get("shortfall", "")
    try:
        for puzzle in series.draw(source, seen, barred):
            made.append(Line.of(puzzle))
            progress()
    except UnmetError as error:
        if not series.dry:
            raise
        shortfall = str(error)
    fresh = iter(sorted(made, key=lambda line: line.score))
    slots = [slot or next(fresh, None) for slot in plan.slots]
    lines = [line for line in slots if line]
    if None in slots[: len(lines)]:
        raise UnmetError(
            f"set {excerpt(plan.label)}: {shortfall}; its numbers would have gaps,"
            " so nothing was changed"
        )
    rejected = Counter(before.get("rejected", {})) + series.rejected
    report = wanted.fields() | {"set": plan.label, "rejected": dict(sorted(rejected.items()))}
    if len(lines) < wanted.quota:
        reason = shortfall.partition("; made ")[0]
        report["shortfall"] = f"{reason}; made {len(lines)} of {wanted.quota}"
    return StoredSet(plan.label, report, [x.at(plan.label, n) for n, x in enumerate(lines, 1)])


def _to_read(recipe: Recipe, manifest: Manifest) -> Iterable[Path]:
    """A file that the folder has already taken in may have gone since."""
    known = manifest["recipe"].get("exclude", ())
    pairs = zip(recipe.exclude, recipe.exclude_paths, strict=True)
    return (path for name, path in pairs if name not in known or path.exists())


def run_update(
    recipe: Recipe,
    folder: Path,
    jobs: int,
    scheduler: str | None,
    exclude: Sequence[Path],
    force: bool,
    progress: Callable[[], object],
    warn: Callable[[str], object],
) -> Manifest:
    with claimed(folder):
        manifest, stored = read_finished(folder)
        announce(folder, recipe.extras)
        if not force:
            check_room(folder, recipe.extras)
        given = excluded_ids([*exclude, *_to_read(recipe, manifest)])
        excluded = all_excluded(folder, manifest, given)
        by_answer = any(each.distinct == "solutions" for each in recipe.sets)
        answers: set[str] | None = set() if by_answer else None
        newly = given - (remembered(folder, manifest) or set())
        plans, drops = plan_update(recipe.sets, stored, newly, answers)
        if drops and not force:
            raise UnmetError(
                f"the update would drop {'; '.join(drops)}. Nothing was changed; --force allows it"
            )
        if excluded is None and not force and any(None in plan.slots for plan in plans):
            raise forgotten(folder, manifest)
        for drop in drops:
            warn(f"dropping {drop}")
        for plan in plans:
            if plan.old and plan.old.label != plan.label:
                warn(f"set {excerpt(plan.old.label)} is now {excerpt(plan.label)}")
        barred = replaced_ids(manifest) | (excluded or given)
        seen = {line.id for plan in plans for line in plan.slots if line}
        job = fingerprint(recipe.fields(), barred, GENERATOR_VERSION) + manifest["sha256"]
        with (
            executor_for(jobs, scheduler) as source,
            closing(Journal(folder / UPDATE_JOURNAL, job, (), source, force=True)) as journal,
        ):
            list(journal.inherited())  # there are none, and this reads past the heading
            sets = [
                _filled(plan, stored, journal.map, seen, barred, answers, progress)
                for plan in plans
            ]
        manifest = with_recipe(manifest, recipe, folder)
        if all_lines(sets) != all_lines(stored):
            manifest["updated"] = True
        if "last_replace" in manifest:
            manifest["last_replace"]["lines"] = []
        manifest = store(folder, manifest, sets, recipe.extras, excluded, warn)
        (folder / UPDATE_JOURNAL).unlink()
    return manifest

"""Swapping some puzzles of a finished batch for others."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from math import inf
from pathlib import Path

from norigen.core.errors import InputError, UnmetError
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle, answer_key
from norigen.formats.records import to_line
from norigen.publish.batch.exclusions import forgotten, remember, remembered
from norigen.publish.batch.extras import Extras
from norigen.publish.batch.folder import MANIFEST, PUZZLES, commit, open_batch
from norigen.publish.batch.manifest import Manifest
from norigen.publish.batch.sets import (
    StoredLine,
    StoredSet,
    all_lines,
    read_finished,
    replaced_ids,
    write_sets,
)
from norigen.publish.candidates import inline
from norigen.publish.climb import Climb, Rung
from norigen.publish.series import RanOut, Series, Variety
from norigen.settings.climb import Climbing
from norigen.settings.model import STORED
from norigen.settings.recipe import Recipe
from norigen.settings.request import Controls, Request

CLOSE, NEAR = 2, 10  # a score this close ends the search at once, or after one round
SEARCH_CELLS, FEWEST_CANDIDATES = 1500, 8  # a round tries this many cells, or candidates
ROUNDS = 6

_OF_ANOTHER_PLACE = ("seed", "index", "generator", "controls", "date", "effort", "climb")


def _nearest(series: Series, level: int, score: int, barred: set[str]) -> Puzzle | None:
    """A new puzzle of the level, with a near score. None if the series has none of that level."""
    found: list[Puzzle] = []
    with suppress(RanOut):
        for tried, puzzle in enumerate(series.draw(inline, set(), barred), 1):
            if found and series.repeated:  # a new answer matters more than a near score
                break
            found += [puzzle] if level in (0, puzzle.level) else []
            gap = min((abs(each.score - score) for each in found), default=inf)
            if gap <= (CLOSE if tried < series.count / ROUNDS else NEAR):
                break
    return min(found, key=lambda each: abs(each.score - score), default=None)


def _another(
    home: StoredSet, at: int, seed: str, start: int, answers: Counter[str], barred: set[str]
) -> Puzzle:
    """A new puzzle for a set's slot. It keeps the level, or in a climb stays between neighbours."""
    request, old = Climbing.parse(home.report, STORED), home.lines[at]
    distinct = home.report.get("distinct", "varied")

    def variety() -> Variety:
        return Variety(request.cells, answers.copy(), [line.answer for line in home.lines])

    if request.climbs:
        slots = [None if line is old else line.puzzle() for line in home.lines]
        climb = Climb(request, seed, slots, start, distinct, variety())
        return next(climb.draw(inline, set(), barred))
    count = ROUNDS * max(FEWEST_CANDIDATES, SEARCH_CELLS // request.cells)
    target = sorted([*request.score_range, old.score])[1]
    level = old.level if request.admits(old.puzzle()) else 0
    tries: list[tuple[Request, int]] = [(request, level)]
    if level and not request.level:  # the level may be rare within its grade
        with suppress(InputError):
            tries.append((Request.parse(request.given(Controls) | {"level": level}), level))
        tries.append((request, 0))
    for asked, wanted in tries:
        series = Series(asked, seed, count, start, distinct, variety())
        if new := _nearest(series, wanted, target, barred):
            return new
    raise UnmetError(f"ran out of new {request} puzzles")


def _breaks_climb(puzzle: Puzzle, home: StoredSet, at: int) -> bool:
    around = [line.puzzle() for line in home.lines[max(0, at - 1) : at + 2]]
    around[min(at, 1)] = puzzle
    return not all(low.reaches(high) for low, high in pairwise(map(Rung.of, around)))


def _own(puzzle: Puzzle, old: StoredLine, sets: Sequence[StoredSet], barred: set[str]) -> Puzzle:
    for number, line in enumerate(all_lines(sets), 1):
        if line.id == puzzle.id and line is not old:
            raise UnmetError(f"your puzzle is already line {number}, in some orientation")
    if puzzle.id in barred and puzzle.id != old.id:
        raise UnmetError("your puzzle was replaced before, or is excluded; `force` takes it")
    extra = {key: value for key, value in puzzle.extra.items() if key not in _OF_ANOTHER_PLACE}
    return replace(puzzle, origin=None, extra=extra)


def _differences(
    puzzle: Puzzle, old: StoredLine, request: Request, answers: Counter[str]
) -> list[str]:
    """Why the user's own puzzle may not suit its set."""
    grid, notes = puzzle.grid, []
    if not request.admits(puzzle):
        level = f" level {puzzle.level}" if puzzle.level else ""
        kind = f"{grid.width}x{grid.height} {puzzle.grade}{level}"
        notes.append(f"is {kind}, in a set of {request.in_full}")
    if answer_key(puzzle.solution) in answers.keys() - {old.answer}:
        notes.append("has the answer of another one")
    return notes


def _extras(folder: Path, manifest: Manifest) -> Extras:
    base = folder / manifest["font_folder"] if "font_folder" in manifest else Path()
    try:
        return Extras(Recipe.parse(manifest["recipe"], STORED), base)
    except InputError as error:
        raise InputError(f"{error}; run the folder's recipe once more, and then replace") from None


def _spots(sets: Sequence[StoredSet], numbers: Sequence[int]) -> list[tuple[StoredSet, int]]:
    every = [(each, at) for each in sets for at in range(len(each.lines))]
    for number in numbers:
        if not 1 <= number <= len(every):
            raise InputError(f"there is no line {number}: {PUZZLES} has lines 1 to {len(every)}")
    return [every[number - 1] for number in numbers]


def replace_lines(
    folder: Path, numbers: list[int], own: Sequence[Puzzle] | None, given: set[str], job: Job
) -> list[Puzzle]:
    """All of the lines get another puzzle, or none does. `given` are further ids to exclude."""
    with open_batch(folder, job) as store:
        manifest, sets = read_finished(folder)
        spots = _spots(sets, numbers)
        last = manifest.get("last_replace", {"lines": [], "next_index": 0})
        if store.resumed and own is None and last["lines"] == numbers:
            return [home.lines[at].puzzle() for home, at in spots]
        extras = _extras(folder, manifest)
        store.check([PUZZLES, MANIFEST, *extras.names])
        known = remembered(folder, manifest, given)
        if known is None and own is None and not job.force:
            raise forgotten(folder, manifest)
        excluded = given | (known or set())
        barred = replaced_ids(manifest) | excluded
        gone, index = list(manifest.get("replaced", ())), last["next_index"]
        for turn, (number, (home, at)) in enumerate(zip(numbers, spots, strict=True)):
            old, answers = home.lines[at], Counter(line.answer for line in all_lines(sets))
            request = Climbing.parse(home.report, STORED)
            try:
                if own is None:
                    seed = f"{manifest['recipe']['seed']}/replace"
                    taken = barred | {line.id for line in all_lines(sets)}
                    new = _another(home, at, seed, index, answers, taken)
                    index = new.origin.index + 1 if new.origin else index
                    target = sorted([*request.score_range, old.score])[1]
                    if abs(new.score - target) > NEAR and not request.climbs:
                        job.warn(f"line {number}: the nearest score to {old.score} was {new.score}")
                else:
                    new = _own(own[turn], old, sets, set() if job.force else barred)
                    if request.climbs:
                        if _breaks_climb(new, home, at):
                            store.risk(f"make the climb fall at or after line {number}")
                        new = replace(new, extra={**new.extra, "climb": True})
                    for note in _differences(new, old, request, answers):
                        job.warn(f"line {number}: your puzzle {note}")
            except UnmetError as error:
                raise UnmetError(f"line {number}: {error}; nothing was replaced") from None
            place = {"set": home.label, "number": at + 1}
            if new.id != old.id:
                barred.add(old.id)
                gone.append({"id": old.id} | place)
            home.lines[at] = StoredLine.of(to_line(new.record() | place))
        manifest |= {"replaced": gone, "last_replace": {"lines": numbers, "next_index": index}}
        manifest |= write_sets(store, sets, number=False)
        if known is not None:
            manifest = remember(store, manifest, excluded)
        commit(store, manifest, extras, job, note=numbers)
    return [home.lines[at].puzzle() for home, at in spots]

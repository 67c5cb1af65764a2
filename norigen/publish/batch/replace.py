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
from norigen.publish.batch.build import series_for
from norigen.publish.batch.folder import REPLACING, Batch, Line, open_folder
from norigen.publish.candidates import inline
from norigen.publish.climb import Rung
from norigen.publish.series import RanOut, Series, Variety
from norigen.settings.model import STORED
from norigen.settings.recipe import PuzzleSet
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


def _another(batch: Batch, number: int, start: int, barred: set[str]) -> Puzzle:
    """A new puzzle for a set's slot. It keeps the level, or in a climb stays between neighbours."""
    home, at = batch.slot(number)
    request, old, lines = PuzzleSet.parse(home.report, STORED), home.lines[at], batch.lines
    seed = f"{batch.manifest['recipe']['seed']}{REPLACING}"
    barred = barred | {line.id for line in lines}

    def variety() -> Variety:
        return Variety([line.answer for line in home.lines], Counter(line.answer for line in lines))

    if request.climbs:
        slots = [None if line is old else line for line in home.lines]
        return next(series_for(request, seed, start, slots, variety()).draw(inline, set(), barred))
    count = ROUNDS * max(FEWEST_CANDIDATES, SEARCH_CELLS // request.cells)
    target = sorted([*request.score_range, old.score])[1]  # the allowed score nearest the old
    level = old.level if request.admits(old.puzzle()) else 0
    tries: list[tuple[Request, int]] = [(request, level)]
    if level and not request.level:  # the level may be rare within its grade
        with suppress(InputError):
            tries.append((Request.parse(request.given(Controls) | {"level": level}), level))
        tries.append((request, 0))
    for asked, wanted in tries:
        series = Series(asked, seed, count, start, request.distinct, variety())
        if new := _nearest(series, wanted, target, barred):
            if abs(new.score - target) > NEAR:
                batch.job.warn(f"line {number}: the nearest score to {old.score} was {new.score}")
            return new
    raise UnmetError(f"ran out of new {request} puzzles")


def _own(batch: Batch, number: int, puzzle: Puzzle, barred: set[str]) -> Puzzle:
    """The user's own puzzle for a set's slot. It warns of anything that may not suit the set."""
    home, at = batch.slot(number)
    request, old, lines = PuzzleSet.parse(home.report, STORED), home.lines[at], batch.lines
    for other, line in enumerate(lines, 1):
        if line.id == puzzle.id and line is not old:
            raise UnmetError(f"your puzzle is already line {other}, in some orientation")
    if puzzle.id in barred - {old.id} and not batch.job.force:
        raise UnmetError("your puzzle was replaced before, or is excluded; `force` takes it")
    extra = {key: value for key, value in puzzle.extra.items() if key not in _OF_ANOTHER_PLACE}
    puzzle = replace(puzzle, origin=None, extra=extra)
    if request.climbs:
        around = [line.puzzle() for line in home.lines[max(0, at - 1) : at + 2]]
        around[min(at, 1)] = puzzle
        if not all(low.reaches(high) for low, high in pairwise(map(Rung.of, around))):
            batch.store.risk(f"make the climb fall at or after line {number}")
        puzzle = replace(puzzle, extra=extra | {"climb": True})
    if not request.admits(puzzle):
        level = f" level {puzzle.level}" if puzzle.level else ""
        kind = f"{puzzle.grid.width}x{puzzle.grid.height} {puzzle.grade}{level}"
        batch.job.warn(f"line {number}: your puzzle is {kind}, in a set of {request.in_full}")
    if answer_key(puzzle.solution) in {line.answer for line in lines} - {old.answer}:
        batch.job.warn(f"line {number}: your puzzle has the answer of another one")
    return puzzle


def replace_lines(
    folder: Path, numbers: list[int], own: Sequence[Puzzle] | None, given: set[str], job: Job
) -> list[Puzzle]:
    """All of the lines get another puzzle, or none does. `given` are further ids to exclude."""
    with open_folder(folder, job) as store:
        batch = Batch(store)
        batch.read()
        manifest, slots = batch.manifest, list(map(batch.slot, numbers))
        last = manifest.get("last_replace", {"lines": [], "next_index": 0})
        if store.resumed and own is None and last["lines"] == numbers:
            return [home.lines[at].puzzle() for home, at in slots]
        extras = batch.stored_extras()
        batch.exclude(given)
        barred, index = batch.barred(generating=own is None), last["next_index"]
        gone = list(manifest.get("replaced", ()))
        for turn, (number, (home, at)) in enumerate(zip(numbers, slots, strict=True)):
            try:
                if own:
                    new = _own(batch, number, own[turn], barred)
                else:
                    new = _another(batch, number, index, barred)
            except UnmetError as error:
                raise UnmetError(f"line {number}: {error}; nothing was replaced") from None
            index = new.origin.index + 1 if new.origin else index
            old, place = home.lines[at], {"set": home.label, "number": at + 1}
            if new.id != old.id:
                barred.add(old.id)
                gone.append({"id": old.id} | place)
            home.lines[at] = Line.of(to_line(new.record() | place))
        manifest |= {"replaced": gone, "last_replace": {"lines": numbers, "next_index": index}}
        batch.write_sets(number=False)
        batch.commit(extras, note=numbers)
    return [home.lines[at].puzzle() for home, at in slots]

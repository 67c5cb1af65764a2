"""Swapping some puzzles of a finished batch for others."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from norigen.core.errors import InputError, UnmetError
from norigen.core.puzzle import Puzzle
from norigen.formats.files import naming
from norigen.formats.records import own_puzzle
from norigen.generator.request import Request
from norigen.publish.exclusions import all_excluded, forgotten
from norigen.publish.extras import Extras
from norigen.publish.finished import (
    Line,
    StoredSet,
    all_lines,
    announce,
    read_finished,
    replaced_ids,
    store,
)
from norigen.publish.folder import MANIFEST, PUZZLES, claimed
from norigen.publish.manifest import Manifest
from norigen.publish.series import Series, answer_key, answer_of
from norigen.workers.executors import inline

CLOSE, NEAR = 2, 10  # differences in score: one that ends the search, and one that will do
SEARCH_CELLS, FEWEST_CANDIDATES = 1500, 8  # a round of the search, which no clock decides
ROUNDS = 6

_OF_ANOTHER_PLACE = ("seed", "index", "generator", "controls", "date")


def _nearest(series: Series, score: int, round_: int, barred: set[str]) -> tuple[Puzzle, int]:
    """The best of some new puzzles, and the index from which the next search starts."""
    found: list[Puzzle] = []
    try:
        for puzzle in series.draw(inline, set(), barred):
            found.append(puzzle)
            gap = min(abs(each.score - score) for each in found)
            if gap <= (CLOSE if len(found) < round_ else NEAR):
                break
    except UnmetError as error:
        if not found or not series.dry:
            raise UnmetError(str(error).partition("; made ")[0]) from None
    last = found[-1].origin
    assert last is not None
    return min(found, key=lambda each: abs(each.score - score)), last.index + 1


def _taken_answers(sets: Sequence[StoredSet], home: StoredSet) -> set[str]:
    """Those that a puzzle of `home` may not share."""
    rivals = sets if "distinct" in home.report else [s for s in sets if "distinct" in s.report]
    return {answer_key(line.solution) for line in all_lines(rivals)}


def _own(puzzle: Puzzle, old: Line, sets: Sequence[StoredSet], barred: set[str]) -> Puzzle:
    for number, line in enumerate(all_lines(sets), 1):
        if line.id == puzzle.id and line is not old:
            raise UnmetError(f"your puzzle is already line {number}, in some orientation")
    if puzzle.id in barred and puzzle.id != old.id:
        raise UnmetError("your puzzle was replaced before, or is excluded; --force takes it")
    extra = {key: value for key, value in puzzle.extra.items() if key not in _OF_ANOTHER_PLACE}
    return replace(puzzle, origin=None, extra=extra)


def _extras(folder: Path, manifest: Manifest) -> Extras:
    recipe = manifest["recipe"]
    base = folder / manifest["font_folder"] if "font_folder" in manifest else Path()
    try:
        return Extras(recipe, recipe["name"], base)
    except InputError as error:
        raise InputError(f"{error}; run the folder's recipe once more, and then replace") from None


def _spots(sets: Sequence[StoredSet], numbers: Sequence[int]) -> list[tuple[StoredSet, int]]:
    every = [(each, at) for each in sets for at in range(len(each.lines))]
    for number in numbers:
        if not 1 <= number <= len(every):
            raise InputError(f"there is no line {number}: {PUZZLES} has lines 1 to {len(every)}")
    return [every[number - 1] for number in numbers]


def replace_lines(
    folder: Path,
    numbers: list[int],
    own: Sequence[Puzzle] | None,
    given: set[str],
    force: bool,
    warn: Callable[[str], object],
) -> list[Puzzle]:
    """All of the lines get another puzzle, or none does. `given` are further ids to exclude."""
    with claimed(folder) as resumed:
        manifest, sets = read_finished(folder)
        spots = _spots(sets, numbers)
        last = manifest.get("last_replace", {"lines": [], "next_index": 0})
        if resumed and own is None and last["lines"] == numbers:
            return [own_puzzle(home.lines[at].text) for home, at in spots]
        announce(folder, extras := _extras(folder, manifest))
        excluded = all_excluded(folder, manifest, given)
        if excluded is None and own is None and not force:
            raise forgotten(folder, manifest)
        barred = replaced_ids(manifest) | (excluded or given)
        gone, index = list(manifest.get("replaced", ())), last["next_index"]
        for turn, (number, (home, at)) in enumerate(zip(numbers, spots, strict=True)):
            old, answers = home.lines[at], _taken_answers(sets, home)
            with naming(folder / MANIFEST):
                request = Request.parse(home.report)
            try:
                if own is None:
                    round_ = max(FEWEST_CANDIDATES, SEARCH_CELLS // request.cells)
                    seed = f"{manifest['recipe']['seed']}/replace"
                    distinct = "solutions" if answers else "grids"
                    series = Series(
                        request, seed, ROUNDS * round_, index, distinct, answers or None
                    )
                    target = sorted([*request.scores, old.score])[1]
                    taken = barred | {line.id for line in all_lines(sets)}
                    new, index = _nearest(series, target, round_, taken)
                    if abs(new.score - target) > NEAR:
                        warn(f"line {number}: the nearest score to {old.score} was {new.score}")
                else:
                    new = _own(own[turn], old, sets, set() if force else barred)
                    for note in _differences(new, old, request, answers):
                        warn(f"line {number}: your puzzle {note}")
            except UnmetError as error:
                raise UnmetError(f"line {number}: {error}; nothing was replaced") from None
            if new.id != old.id:
                barred.add(old.id)
                gone.append({"id": old.id, "set": home.label, "number": at + 1})
            home.lines[at] = Line.of(new).at(home.label, at + 1)
        manifest |= {"replaced": gone, "last_replace": {"lines": numbers, "next_index": index}}
        store(folder, manifest, sets, extras, excluded, warn)
    return [own_puzzle(home.lines[at].text) for home, at in spots]


def _differences(puzzle: Puzzle, old: Line, request: Request, answers: set[str]) -> list[str]:
    """Why the user's own puzzle may not suit its set."""
    grid, notes = puzzle.grid, []
    kind = (grid.width, grid.height, puzzle.grade, request.level and puzzle.level)
    if kind != (request.width, request.height, request.grade, request.level):
        level = f" level {puzzle.level}" if puzzle.level else ""
        notes.append(f"is {grid.width}x{grid.height} {puzzle.grade}{level}, in a set of {request}")
    if answer_of(puzzle) in answers - {answer_key(old.solution)}:
        notes.append("has the answer of another one")
    return notes

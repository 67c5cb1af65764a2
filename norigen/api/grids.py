"""Reading, judging, explaining and repairing grids."""

import os
from collections.abc import Collection, Hashable, Sequence
from pathlib import Path

from norigen.core.board import Board
from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.core.puzzle import Puzzle
from norigen.formats.detect import read_text
from norigen.formats.entry import all_readable
from norigen.formats.writers import write_grid
from norigen.generator.proof import graded, only_solution
from norigen.generator.repair import Repair, mend
from norigen.generator.request import parse_tier
from norigen.logic.hints import Hint, broken_hint, next_hint
from norigen.logic.steps import Step, steps_from
from norigen.publish.files import read_file
from norigen.sat.verdict import TIME_LIMIT, Verdict, judge

FilePath = str | os.PathLike[str]
GridLike = Grid | Puzzle | FilePath | Sequence[Sequence[Hashable]]
Marks = str | Sequence[str]


def read(source: FilePath, *, width: int | None = None) -> list[Grid]:
    """The grids in a text or link, given as a `str`, or in a file, given as a `Path`."""
    if isinstance(source, str):
        name, everything = "text", read_text(source, width)
    else:
        name, everything = os.fspath(source), read_file(Path(source), width)
    return [entry.grid for entry in all_readable(name, everything)]


def as_grid(grid: GridLike) -> Grid:
    if isinstance(grid, Grid):
        return grid
    if isinstance(grid, Puzzle):
        return grid.grid
    if isinstance(grid, str | os.PathLike):
        grids = read(grid)
        if len(grids) > 1:
            raise InputError(f"the input holds {len(grids)} grids, and one is needed")
        return grids[0]
    try:
        return Grid(grid)
    except (TypeError, KeyError):
        raise InputError(
            f"{excerpt(grid)} is not a grid, a puzzle, a text or rows of labels"
        ) from None


def convert(grid: GridLike, format: str = "url") -> str:
    """A grid as `url`, `pzprv3`, `grid` or `jsonl`."""
    return write_grid(as_grid(grid), format)


def check(grid: GridLike, *, time_limit: float | None = TIME_LIMIT) -> Verdict:
    """Whether a grid has exactly one solution, and if not, why."""
    return judge(as_grid(grid), time_limit)


def solve(grid: GridLike, *, time_limit: float | None = TIME_LIMIT) -> tuple[str, ...]:
    """The only solution, as rows of `#` and `.`. Raises NotUniqueError."""
    found = as_grid(grid)
    return found.frame.rows(only_solution(found, time_limit))


def grade(grid: GridLike, *, time_limit: float | None = TIME_LIMIT) -> Puzzle:
    """The grid with its solution, grade, score and technique counts. Raises NotUniqueError."""
    found = as_grid(grid)
    return graded(found, only_solution(found, time_limit))


def explain(grid: GridLike, *, time_limit: float | None = TIME_LIMIT) -> list[Step]:
    """Every step from the blank grid, as far as the ladder goes. Raises NotUniqueError."""
    found = as_grid(grid)
    return list(steps_from(Board(found), only_solution(found, time_limit)))


def hint(
    grid: GridLike, marks: Marks | None = None, *, time_limit: float | None = TIME_LIMIT
) -> Hint:
    """The next step from a position: rows of `#`, `+` and `.`. Raises NotUniqueError."""
    found = as_grid(grid)
    board = Board(found) if marks is None else Board.from_marks(found, marks)
    return broken_hint(board) or next_hint(board, only_solution(found, time_limit))


def repair(
    grid: GridLike,
    *,
    grade: str | None = None,
    answer: Marks | None = None,
    lock: Collection[Cell] = (),
    max_moves: int | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Repair:
    """Move few cells between regions until the grid is a puzzle. Raises UnmetError on giving up."""
    found = as_grid(grid)
    tier = None if grade is None else parse_tier(grade)
    shaded = None if answer is None else Board.from_marks(found, answer).shaded
    return mend(found, tier, shaded, lock, max_moves, time_limit)

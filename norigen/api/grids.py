"""Reading, judging, explaining and repairing grids."""

import dataclasses
import re
from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral
from typing import Any

from norigen.analysis.proof import grade_of, only_solution, verdict_of
from norigen.analysis.repair import Repair, mend
from norigen.api.arguments import (
    FilePath,
    GridLike,
    Marks,
    as_board,
    as_subject,
    checked,
    entries_in,
)
from norigen.core.board import Board
from norigen.core.clock import TIME_LIMIT, limited
from norigen.core.errors import InputError, NotUniqueError, excerpt, one_of, unknown
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.core.job import Warn, ignore
from norigen.core.names import TIERS
from norigen.core.puzzle import Puzzle
from norigen.formats.fields import after_edit
from norigen.formats.records import as_stored, carried, other_fields, puzzle_record, to_line
from norigen.formats.writers import write_grid
from norigen.logic.hints import Hint, broken_hint, next_hint
from norigen.logic.step import Step
from norigen.logic.walks import ORDERS, effort_of, steps_from
from norigen.sat.verdict import Verdict
from norigen.settings.language import Language, voice_for


@checked
def read(source: FilePath | Mapping[str, Any], *, width: int | None = None) -> list[Grid]:
    """The grids in a text or link (a `str`), a file (a `Path`) or a record (a `dict`)."""
    return [entry.grid for entry in entries_in(source, width)]


@checked
def convert(
    grid: GridLike, format: str = "url", *, title: str | None = None, author: str | None = None
) -> str:
    """A grid as `url`, `penpa`, `pzprv3`, `grid` or `jsonl`.

    A record keeps its fields, and pzprv3 its marks. `title` and `author` take the place of the
    record's own, in `penpa` and `jsonl`. A Penpa+ link checks the answer, if there is only one.
    """
    found = as_subject(grid)
    record = puzzle_record(found) if isinstance(found, Puzzle) else found.record
    given = {key: text for key, text in (("title", title), ("author", author)) if text is not None}
    if format != "jsonl":
        return write_grid(
            found.grid, format, getattr(found, "marks", ()), {**(record or {}), **given}
        )
    return to_line(as_stored(found.grid, record) | given)


@checked
def check(grid: GridLike, *, time_limit: float | None = TIME_LIMIT) -> Verdict:
    """Whether a grid has exactly one solution, and if not, why."""
    with limited(time_limit):
        return verdict_of(as_subject(grid))


@checked
def solve(grid: GridLike, *, time_limit: float | None = TIME_LIMIT) -> tuple[str, ...]:
    """The only solution, as rows of `#` and `.`. Raises NotUniqueError."""
    found = as_subject(grid)
    with limited(time_limit):
        return found.grid.frame.rows(only_solution(found))


@checked
def grade(grid: GridLike, *, time_limit: float | None = TIME_LIMIT) -> Puzzle:
    """The grid with its solution, grade, level, score and techniques. Raises NotUniqueError."""
    with limited(time_limit):
        return grade_of(as_subject(grid))


@checked
def effort(grid: GridLike, *, time_limit: float | None = TIME_LIMIT) -> int | None:
    """The work in a puzzle of any size or level, or None if `beyond`. Raises NotUniqueError."""
    found = as_subject(grid)
    with limited(time_limit):
        steps = list(steps_from(Board(found.grid), only_solution(found), "simplest"))
    marked = sum(len(step.shade + step.dot) for step in steps)
    return effort_of(steps) if marked == found.grid.width * found.grid.height else None


def _check_order(order: str) -> None:
    if order not in ORDERS:
        raise unknown("order", order, ORDERS)


@checked
def explain(
    grid: GridLike,
    *,
    order: str = "ladder",
    lang: Language = None,
    warn: Warn = ignore,
    time_limit: float | None = TIME_LIMIT,
) -> list[Step]:
    """Every step from the blank grid, in `ladder` or `simplest` order. Raises NotUniqueError."""
    found = as_subject(grid)
    _check_order(order)
    voice = voice_for(lang, warn)
    with limited(time_limit):
        steps = steps_from(Board(found.grid), only_solution(found), order)
        return [step.said(voice) for step in steps]


@checked
def hint(
    grid: GridLike,
    marks: Marks | None = None,
    *,
    order: str = "ladder",
    lang: Language = None,
    warn: Warn = ignore,
    time_limit: float | None = TIME_LIMIT,
) -> Hint:
    """The next step from a position: rows of `#`, `+` and `.`. Raises NotUniqueError."""
    found = as_subject(grid)
    board = Board(found.grid) if marks is None else as_board(found, marks)
    _check_order(order)
    voice = voice_for(lang, warn)
    with limited(time_limit):
        try:
            solution = only_solution(found)
        except NotUniqueError:
            if broken := broken_hint(board):  # the rules alone show that
                return broken.said(voice)
            raise
        return next_hint(board, solution, order).said(voice)


def _cells(lock: Iterable[object]) -> Iterator[Cell]:
    for item in [lock] if isinstance(lock, str) else lock:
        match item:
            case (Integral() as row, Integral() as column):
                yield int(row), int(column)
            case _:
                for name in item.replace(",", " ").split() if isinstance(item, str) else [item]:
                    if not (found := re.fullmatch("(?i)r([0-9]{1,9})c([0-9]{1,9})", str(name))):
                        raise InputError(
                            f"lock takes a cell of the region, like r3c4, not {excerpt(name)}"
                        )
                    yield int(found[1]) - 1, int(found[2]) - 1


@checked
def repair(
    grid: GridLike,
    *,
    grade: str | None = None,
    answer: Marks | None = None,
    lock: str | Iterable[Cell | str] = (),
    max_moves: int | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Repair:
    """Move few cells between regions until the grid is a puzzle. Raises UnmetError on giving up."""
    found = as_subject(grid)
    tier = None if grade is None else one_of("grade", grade, TIERS)
    shaded = None if answer is None else as_board(found, answer).shaded
    with limited(time_limit):
        mended = mend(found.grid, tier, shaded, list(_cells(lock)), max_moves)
    fields = other_fields(found) if isinstance(found, Puzzle) else carried(found.record)
    if mended.moves:
        fields = after_edit(fields, mended.puzzle.grid)
    return Repair(mended.moves, dataclasses.replace(mended.puzzle, extra=fields)._vouched())

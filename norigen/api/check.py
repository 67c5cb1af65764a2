"""Reading, converting, checking, solving and grading one grid."""

from collections.abc import Mapping
from typing import Any

from norigen.analysis.proof import grade_of, only_solution, verdict_of
from norigen.api.arguments import (
    FilePath,
    GridLike,
    Marks,
    as_board,
    as_subject,
    checked,
    entries_in,
)
from norigen.core.clock import TIME_LIMIT, limited
from norigen.core.grid import Grid
from norigen.core.puzzle import Puzzle
from norigen.formats.records import as_stored, to_line
from norigen.formats.writers import write_grid
from norigen.logic.verification import Verification, verification
from norigen.logic.walks import effort_of_grid
from norigen.sat.verdict import Verdict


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
    record = found.record() if isinstance(found, Puzzle) else found.record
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
def verify(grid: GridLike, marks: Marks) -> Verification:
    """Whether marks solve a grid, and if not, why. Any cell that is not `#` counts as unshaded."""
    return verification(as_board(as_subject(grid), marks))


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
    """How much work a puzzle takes, comparable across sizes and levels. None if `beyond`.

    Raises NotUniqueError.
    """
    found = as_subject(grid)
    with limited(time_limit):
        return effort_of_grid(found.grid, only_solution(found)) or None

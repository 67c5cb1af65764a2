"""Repairing a rejected grid."""

import dataclasses
import re
from collections.abc import Iterable, Iterator
from numbers import Integral

from norigen.analysis.proof import fields_of
from norigen.analysis.repair import Repair, mend
from norigen.api.arguments import (
    GridLike,
    Marks,
    as_board,
    as_subject,
    checked,
)
from norigen.core.clock import TIME_LIMIT, limited
from norigen.core.errors import InputError, excerpt, one_of
from norigen.core.frame import Cell
from norigen.core.names import TIERS
from norigen.formats.records import after_edit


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
    fields = fields_of(found)
    if mended.moves:
        fields = after_edit(fields, mended.puzzle.grid)
    return Repair(mended.moves, dataclasses.replace(mended.puzzle, extra=fields)._vouched())

"""Judging somebody's finished answer by the two rules."""

from dataclasses import dataclass

from norigen.core.board import Board
from norigen.core.frame import Cell, cell_name
from norigen.core.record import Record

_BROKEN = {
    "too-many": "Each region needs two shaded cells, and the region at {} has more.",
    "too-few": "Each region needs two shaded cells, and the region at {} has fewer.",
    "too-long": "Shaded cells must form dominoes, and three or more are joined at {}.",
    "alone": "Shaded cells must form dominoes, and {} has no shaded neighbour.",
}


@dataclass(frozen=True)
class Verification:
    """True if the marks solve the grid. Otherwise `cells` are those of the fault in `text`."""

    solved: bool
    text: str
    cells: tuple[Cell, ...] = ()

    def __bool__(self) -> bool:
        return self.solved

    def record(self) -> Record:
        fault = {"text": self.text, "cells": list(map(list, self.cells))}
        return {"solved": self.solved} | ({} if self.solved else fault)


def verification(board: Board) -> Verification:
    grid, shaded = board.grid, board.shaded
    if fault := next(Board(grid, shaded, grid.frame.full ^ shaded).faults(), None):
        text = _BROKEN[fault.kind].format(cell_name(fault.cells[0]))
        return Verification(False, text, fault.cells)
    return Verification(True, "The marks solve the grid.")

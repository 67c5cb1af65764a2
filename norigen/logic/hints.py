"""The next step from a player's position."""

from dataclasses import dataclass
from typing import Literal

from norigen.core.board import Board
from norigen.core.frame import Cell
from norigen.logic.step import Step
from norigen.logic.steps import steps_from
from norigen.words import reasons
from norigen.words.voice import ENGLISH

STUCK_TEXT = ENGLISH(reasons.STUCK())


@dataclass(frozen=True)
class Hint:
    """`step` comes with the status `step`, and `cells` with `broken`."""

    status: Literal["step", "solved", "stuck", "broken"]
    text: str
    step: Step | None = None
    cells: tuple[Cell, ...] = ()


def broken_hint(board: Board) -> Hint | None:
    """The faults of a broken board, with the cells of them all."""
    faults = list(board.faults())
    if not faults:
        return None
    cells = tuple(sorted({cell for fault in faults for cell in fault.cells}))
    return Hint(
        "broken", ENGLISH(reasons.FAULTS[faults[0].kind](cell=faults[0].cells[:1])), cells=cells
    )


def next_hint(board: Board, solution: int) -> Hint:
    """One step from `board`, ignoring the marks that disagree with `solution`."""
    if broken := broken_hint(board):
        return broken
    if board.solved:
        return Hint("solved", ENGLISH(reasons.SOLVED()))
    correct = Board(board.grid, board.shaded & solution, board.dots & ~solution)
    step = next(steps_from(correct, solution), None)
    return Hint("step", step.text, step) if step else Hint("stuck", STUCK_TEXT)

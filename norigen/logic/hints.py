"""The next step from a player's position."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from norigen.core.board import Board
from norigen.core.frame import Cell
from norigen.logic.simplest_hint import simplest_step
from norigen.logic.step import Step
from norigen.logic.steps import steps_from
from norigen.words import reasons
from norigen.words.phrase import Message
from norigen.words.voice import ENGLISH, Voice

STUCK_TEXT = ENGLISH(reasons.STUCK())


@dataclass(frozen=True)
class Hint:
    """`step` comes with the status `step`, and `cells` with `broken`."""

    status: Literal["step", "solved", "stuck", "broken"]
    text: str
    step: Step | None = None
    cells: tuple[Cell, ...] = ()
    # The marks that disagree with the solution. The same hint may be given beside any of them.
    wrong: tuple[Cell, ...] = field(default=(), compare=False)
    message: Message | None = field(default=None, compare=False)

    def said(self, voice: Voice) -> Self:
        """The same hint in another language."""
        if self.step:
            step = self.step.said(voice)
            return replace(self, step=step, text=step.text)
        return replace(self, text=voice(self.message)) if self.message else self


def _wrong(board: Board, solution: int) -> tuple[Cell, ...]:
    return board.grid.frame.cells(board.shaded & ~solution | board.dots & solution)


def broken_hint(board: Board, solution: int | None = None) -> Hint | None:
    """The faults of a broken board, with the cells of them all."""
    faults = list(board.faults())
    if not faults:
        return None
    cells = tuple(sorted({cell for fault in faults for cell in fault.cells}))
    message = reasons.FAULTS[faults[0].kind](cell=faults[0].cells[:1])
    wrong = () if solution is None else _wrong(board, solution)
    return Hint("broken", ENGLISH(message), None, cells, wrong, message)


def next_hint(board: Board, solution: int, order: str = "ladder") -> Hint:
    """One step from `board`, ignoring the marks that disagree with `solution`."""
    correct = Board(board.grid, board.shaded & solution, board.dots & ~solution)
    steps = steps_from(correct, solution, order)
    if broken := broken_hint(board, solution):
        return broken
    if board.solved:
        return Hint("solved", ENGLISH(reasons.SOLVED()), message=reasons.SOLVED())
    wrong = _wrong(board, solution)
    if step := simplest_step(correct, solution) if order == "simplest" else next(steps, None):
        return Hint("step", step.text, step, (), wrong, step.message)
    return Hint("stuck", STUCK_TEXT, None, (), wrong, reasons.STUCK())

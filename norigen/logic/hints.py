"""The next step from a player's position."""

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal, Self

from norigen.core.board import Board
from norigen.core.frame import Cell
from norigen.logic.explaining import step_of
from norigen.logic.finders import uses
from norigen.logic.position import Position, Use
from norigen.logic.step import Step
from norigen.logic.techniques import Stage
from norigen.logic.walks import ladder_walk, simplest_walk
from norigen.words import reasons
from norigen.words.phrase import Message
from norigen.words.voice import ENGLISH, Voice


def _toward_shading(position: Position) -> Use | None:
    """The first use of the shortest sequence that shades a cell."""
    layout, harder = position.layout, simplest_walk(position)
    # The uses so far that only write dots, each with the indices of the uses that it needs.
    dotting: list[tuple[Use, set[int]]] = []

    def needs(use: Use) -> set[int]:
        found, relied_on = set[int](), layout.frame.mask(step_of(layout, use).because)
        while givers := [at for at, (giver, _) in enumerate(dotting) if giver.dot & relied_on]:
            at = max(givers, key=lambda at: (dotting[at][0].dot & relied_on).bit_count())
            found |= dotting[at][1] | {at}
            relied_on &= ~dotting[at][0].dot
        return found

    while wave := uses(position, Stage.COUNTING, Stage.PARTNERS) or list(islice(harder, 1)):
        if shading := [(use, needs(use)) for use in wave if use.shade]:
            goal, needed = min(shading, key=lambda each: len(each[1]))
            return dotting[min(needed)][0] if needed else goal
        dotting += [(use, needs(use)) for use in wave]
        for use in wave:
            position.write(0, use.dot)
    return None


def _simplest_use(board: Board, solution: int) -> Use | None:
    """The next use from marks that all agree with `solution`."""
    walked = Position.of(Board(board.grid), solution)
    use = next((use for use in simplest_walk(walked) if (use.shade | use.dot) & board.open), None)
    if use and use.open == board.open:  # the player has followed the walk exactly
        return use
    if board.shaded & ~walked.shaded and (use := _toward_shading(Position.of(board, solution))):
        return use
    return next(simplest_walk(Position.of(board, solution)), None)


STUCK_TEXT = ENGLISH(reasons.STUCK())


@dataclass(frozen=True)
class Hint:
    """A hint. `step` is set when the status is `step`, and `cells` when it is `broken`."""

    status: Literal["step", "solved", "stuck", "broken"]
    text: str
    step: Step | None = None
    cells: tuple[Cell, ...] = ()
    # The marks that disagree with the solution. They are ignored when hints are compared.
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
    """A hint that names the first fault and has the cells of all, or None without a fault."""
    faults = list(board.faults())
    if not faults:
        return None
    cells = tuple(sorted({cell for fault in faults for cell in fault.cells}))
    message = reasons.FAULTS[faults[0].kind](cell=faults[0].cells[:1])
    wrong = () if solution is None else _wrong(board, solution)
    return Hint("broken", ENGLISH(message), None, cells, wrong, message)


def next_hint(board: Board, solution: int, order: str = "simplest") -> Hint:
    """One step from `board`, ignoring the marks that disagree with `solution`."""
    if broken := broken_hint(board, solution):
        return broken
    if board.solved:
        return Hint("solved", ENGLISH(reasons.SOLVED()), message=reasons.SOLVED())
    correct = Board(board.grid, board.shaded & solution, board.dots & ~solution)
    position, wrong = Position.of(correct, solution), _wrong(board, solution)
    simplest = order == "simplest"
    if use := _simplest_use(correct, solution) if simplest else next(ladder_walk(position), None):
        step = step_of(position.layout, use)
        return Hint("step", step.text, step, (), wrong, step.message)
    return Hint("stuck", STUCK_TEXT, None, (), wrong, reasons.STUCK())

"""The next step from a player's position."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from norigen.core.board import Board
from norigen.core.frame import Cell
from norigen.logic.position import Position, Use
from norigen.logic.step import Step
from norigen.logic.technique import Stage
from norigen.logic.techniques import with_patterns
from norigen.logic.walks import Simplest, simplest_walk, step_of, steps_from
from norigen.words import reasons
from norigen.words.phrase import Message
from norigen.words.voice import ENGLISH, Voice


def _toward_shading(position: Position) -> Step | None:
    """The first step of the shortest sequence that shades a cell."""
    ladder, simplest = with_patterns(), Simplest(position)
    # The steps so far that only write dots, each with the indices of the steps that it needs.
    dotting: list[tuple[Use, Step | None, frozenset[int]]] = []

    def waits_for(relied_on: int) -> frozenset[int]:
        found: frozenset[int] = frozenset()
        while givers := [at for at, (use, _, _) in enumerate(dotting) if use.dot & relied_on]:
            at = max(givers, key=lambda at: (dotting[at][0].dot & relied_on).bit_count())
            found |= dotting[at][2] | {at}
            relied_on &= ~dotting[at][0].dot
        return found

    while position.open:
        wave: list[tuple[Use, Step | None, frozenset[int]]] = []
        for use in ladder.uses(position, Stage.COUNTING, Stage.PARTNERS):
            relied_on = ladder.by_name[use.technique].relies_on(position.layout, use)
            wave.append((use, None, waits_for(relied_on)))
        if not wave:
            if not (harder := simplest.next_use()):
                break
            step = step_of(position, harder)
            wave = [(harder, step, waits_for(position.frame.mask(step.because)))]
        if shading := [each for each in wave if each[0].shade]:
            goal = min(shading, key=lambda each: len(each[2]))
            use, told, _ = dotting[min(goal[2])] if goal[2] else goal
            return told or step_of(position, use)
        dotting += wave
        for use, _, _ in wave:
            position.write(0, use.dot)
    return None


def simplest_step(board: Board, solution: int) -> Step | None:
    """The next step from marks that all agree with `solution`."""
    walked = Position.of(Board(board.grid), solution)
    for use in simplest_walk(walked):
        if (use.shade | use.dot) & board.open:
            if walked.open == board.open:
                return step_of(walked, use)
            break
    if board.shaded & ~walked.shaded and (step := _toward_shading(Position.of(board, solution))):
        return step
    position = Position.of(board, solution)
    following = Simplest(position).next_use()
    return following and step_of(position, following)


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

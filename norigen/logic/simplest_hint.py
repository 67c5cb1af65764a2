"""The simplest order for a solver who has shaded ahead of the walk and left the dots out."""

from norigen.core.board import Board
from norigen.logic.position import Position, Use
from norigen.logic.simplest import Simplest, simplest_walk
from norigen.logic.step import Step
from norigen.logic.steps import step_of
from norigen.logic.technique import Stage
from norigen.logic.techniques import with_patterns


def _toward_shading(position: Position) -> Step | None:
    """The first of the fewest steps that lead to a shaded cell."""
    ladder, simplest = with_patterns(), Simplest(position)
    # Each step that only dots, and the places in this list of all the steps that it waits for.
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

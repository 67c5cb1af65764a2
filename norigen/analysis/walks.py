"""The steps that a page carries, since it has no solver of its own."""

from norigen.core.board import Board
from norigen.core.frame import Cell
from norigen.core.puzzle import Puzzle
from norigen.logic.step import Step
from norigen.logic.steps import steps_from
from norigen.logic.techniques import tiers


def page_steps(puzzle: Puzzle) -> list[tuple[Step, tuple[Cell, ...]]]:
    """Each step with the marked cells that it relies on, simplest first.

    Where the ladder stalls, the walk goes on as if the player had found one more cell.
    """
    grid, frame, known, steps = puzzle.grid, puzzle.grid.frame, 0, []
    solution = frame.read(puzzle.solution)
    while known != frame.full:
        for step in steps_from(Board(grid, known & solution, known & ~solution), solution):
            steps.append((step, frame.cells(frame.mask(step.because) & known)))
            known |= frame.mask(step.shade + step.dot)
        unknown = frame.full ^ known
        known |= unknown & -unknown
    ladder = list(tiers())
    return sorted(steps, key=lambda each: ladder.index(each[0].technique))

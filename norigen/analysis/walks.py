"""The steps that a page carries, since it has no solver of its own."""

from collections.abc import Iterator
from itertools import combinations

from norigen.core.board import Board
from norigen.core.frame import Cell, indices
from norigen.core.puzzle import Puzzle
from norigen.logic.step import Step
from norigen.logic.steps import steps_from
from norigen.words import reasons
from norigen.words.phrase import Phrase


def page_steps(puzzle: Puzzle) -> list[tuple[Step, tuple[Cell, ...]]]:
    """The simplest walk, each step with the marked cells that it relies on.

    Where the techniques stall, the walk goes on as if the player had found one more cell.
    """
    grid, frame, known, steps = puzzle.grid, puzzle.grid.frame, 0, []
    solution = frame.read(puzzle.solution)
    while known != frame.full:
        board = Board(grid, known & solution, known & ~solution)
        for step in steps_from(board, solution, "simplest"):
            steps.append((step, frame.cells(frame.mask(step.because) & known)))
            known |= frame.mask(step.shade + step.dot)
        unknown = frame.full ^ known
        known |= unknown & -unknown
    return steps


def _local_masks(puzzle: Puzzle) -> Iterator[tuple[Phrase, int, int, int]]:
    frame = puzzle.grid.frame
    shaded = frame.read(puzzle.solution)
    for mask in puzzle.grid.masks:
        if dots := mask & ~shaded:
            yield reasons.ALREADY_TWO, mask & -mask, mask & shaded, dots
            yield reasons.TWO_LEFT, mask & -mask, dots, mask & shaded
    for index in indices(frame.full):
        cell, around = 1 << index, frame.around[index]
        touched, dots = around & shaded, around & ~shaded
        if cell & shaded:
            yield reasons.BESIDE_PAIR, cell, cell | touched, dots
            yield reasons.ONLY_PARTNER, cell, cell | dots, touched
        elif not touched:
            yield reasons.RINGED, cell, around, cell
        else:
            for one, other in combinations(indices(touched), 2):
                yield reasons.BETWEEN, cell, 1 << one | 1 << other, cell


def local_steps(
    puzzle: Puzzle,
) -> Iterator[tuple[Phrase, Cell, tuple[Cell, ...], tuple[Cell, ...]]]:
    """Every plain step that holds in the solution, for players who leave the walk.

    Each is its reason, the cell that the reason names, the cells it relies on and those it writes.
    """
    cells = puzzle.grid.frame.cells
    for phrase, named, given, writes in _local_masks(puzzle):
        if writes:
            yield phrase, cells(named)[0], cells(given), cells(writes)

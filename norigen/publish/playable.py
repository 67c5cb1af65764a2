"""What a page needs before it is drawn."""

from collections.abc import Iterator
from typing import Any

from norigen.analysis.proof import with_level
from norigen.core.board import Board
from norigen.core.frame import Cell
from norigen.core.puzzle import Puzzle
from norigen.formats.records import tints
from norigen.logic.step import Case, Step, Trial
from norigen.logic.walks import steps_from
from norigen.web.puzzle_data import puzzle_data


def _split_regions(part: Step | Case | Trial) -> Iterator[int]:
    """The regions whose choices are gone through, at any depth."""
    if part.cases and part.region is not None:
        yield part.region
    within = part.trials if isinstance(part, Step) else part.chain
    for each in (*within, *part.cases, *(part.more if isinstance(part, Case) else ())):
        yield from _split_regions(each)


def page_steps(puzzle: Puzzle) -> list[tuple[Step, tuple[Cell, ...]]]:
    """The simplest walk, each step with the marked cells that it relies on.

    Where the techniques stall, the walk goes on as if the player had found one more cell.
    """
    grid, frame, known, steps = puzzle.grid, puzzle.grid.frame, 0, []
    solution = frame.read(puzzle.solution)
    while known != frame.full:
        board = Board(grid, known & solution, known & ~solution)
        for step in steps_from(board, solution, "simplest"):
            listed = sum(grid.masks[region] for region in set(_split_regions(step)))
            steps.append((step, frame.cells((frame.mask(step.because) | listed) & known)))
            known |= frame.mask(step.shade + step.dot)
        unknown = frame.full ^ known
        known |= unknown & -unknown
    return steps


def playable(puzzle: Puzzle, tint: bool = True) -> dict[str, Any]:
    """A proved puzzle as a page carries it."""
    tinted = tints(puzzle.grid, puzzle.extra) if tint else {}
    return puzzle_data(with_level(puzzle), page_steps(puzzle), tinted)

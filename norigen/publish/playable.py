"""What a page needs before it is drawn."""

from typing import Any

from norigen.analysis.proof import with_level
from norigen.analysis.walks import page_steps
from norigen.core.puzzle import Puzzle
from norigen.formats.tints import tints
from norigen.render.web.puzzle_data import puzzle_data


def playable(puzzle: Puzzle, tint: bool = True) -> dict[str, Any]:
    """A proved puzzle as a page carries it."""
    tinted = tints(puzzle.grid, puzzle.extra) if tint else {}
    return puzzle_data(with_level(puzzle), page_steps(puzzle), tinted)

"""The steps of a walk."""

from collections.abc import Iterator

from norigen.core.board import Board
from norigen.logic.position import Position
from norigen.logic.step import Step
from norigen.logic.techniques import ladder


def steps_from(board: Board, solution: int | None = None) -> Iterator[Step]:
    """The walk from a board whose marks agree with a solution."""
    position, techniques = Position.of(board, solution), ladder()
    for use in techniques.walk(position):
        yield techniques.by_name[use.technique].step(position, use)

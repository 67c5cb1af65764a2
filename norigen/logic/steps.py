"""The steps of a walk."""

from collections.abc import Iterator

from norigen.core.board import Board
from norigen.core.errors import unknown
from norigen.logic.position import Position, Use
from norigen.logic.simplest import simplest_walk
from norigen.logic.step import Step
from norigen.logic.techniques import ladder, with_patterns

ORDERS = ("ladder", "simplest")


def step_of(position: Position, use: Use) -> Step:
    """The step of a use that is about to be written on `position`."""
    return with_patterns().by_name[use.technique].step(position, use)


def steps_from(board: Board, solution: int | None = None, order: str = "ladder") -> Iterator[Step]:
    """The walk from a board whose marks agree with a solution."""
    if order not in ORDERS:
        raise unknown("order", order, ORDERS)
    position = Position.of(board, solution)
    walk = simplest_walk if order == "simplest" else ladder().walk
    return (step_of(position, use) for use in walk(position))

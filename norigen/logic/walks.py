"""The steps of a walk."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from norigen.core.board import Board
from norigen.core.errors import unknown
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.simplest import simplest_walk
from norigen.logic.step import Step
from norigen.logic.techniques import ladder, levels, with_patterns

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


STEP_EFFORT = {1: 1, 2: 10, 3: 15, 4: 30, 5: 60}  # by level
LINK_EFFORT = 3  # for each step in the chain of a trial


def effort_of(steps: Iterable[Step]) -> int:
    """The effort of some steps. A puzzle's is that of its simplest walk."""
    return sum(
        STEP_EFFORT[step.level] + LINK_EFFORT * sum(len(trial.chain) for trial in step.trials)
        for step in steps
    )


class Route(NamedTuple):
    """The techniques of the simplest walk, step by step."""

    names: tuple[str, ...]

    @classmethod
    def of(cls, layout: Layout, solution: int) -> "Route":
        walk = simplest_walk(Position(layout, 0, layout.frame.full, solution))
        return cls(tuple(use.technique for use in walk))

    @property
    def opening(self) -> str | None:
        """The first step above level 1, if it is within the first quarter."""
        level_of = levels()
        quarter = self.names[: len(self.names) // 4]
        return next((name for name in quarter if level_of[name] > 1), None)

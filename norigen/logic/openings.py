"""What the simplest walk of a grid uses, and how it opens."""

from typing import NamedTuple

from norigen.logic.layout import Layout
from norigen.logic.position import Position
from norigen.logic.simplest import simplest_walk
from norigen.logic.techniques import levels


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

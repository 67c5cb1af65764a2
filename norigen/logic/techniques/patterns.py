"""Patterns that people recognise at sight. They count toward a level, never toward a grade."""

from collections.abc import Iterator

from norigen.core.frame import indices
from norigen.logic.bulk import (
    corner_dot,
    elbow_dot,
    find_patterns,
    inside_dots,
)
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.technique import Stage, Technique
from norigen.words import reasons
from norigen.words.phrase import Message


class Corner(Technique):
    """A lone shaded cell has two open neighbours at a right angle: dot the cell beside both."""

    name, stage, bulk = "corner", Stage.PATTERNS, staticmethod(find_patterns)

    def find(self, position: Position) -> Iterator[Use]:
        frame, shaded, open_ = position.frame, position.shaded, position.open
        for cell in indices(shaded & ~frame.beside(shaded)):
            if dot := corner_dot(frame, cell, open_):
                yield position.use(self.name, cell, dot=dot)

    def relies_on(self, layout: Layout, use: Use) -> int:
        return 1 << use.subject | layout.frame.around[use.subject]

    def reason(self, layout: Layout, use: Use) -> Message:
        frame = layout.frame
        options = frame.cells(frame.around[use.subject] & use.open)
        return reasons.CORNER(cell=frame.cells(1 << use.subject), options={"any": options})


class InRegion(Technique):
    stage, about_region, bulk = Stage.PATTERNS, True, staticmethod(find_patterns)

    def find(self, position: Position) -> Iterator[Use]:
        return position.in_regions(self.name, self._search, look_around=True)

    def _search(self, position: Position, region: int) -> list[Use]:
        dot = self.dots(position, position.layout.masks[region])
        return [position.use(self.name, region, dot=dot)] if dot else []

    def dots(self, position: Position, mask: int) -> int:
        raise NotImplementedError


class Inside(InRegion):
    """A region has one shaded cell: dot its cells whose partner would be a third."""

    name = "inside"

    def dots(self, position: Position, mask: int) -> int:
        return inside_dots(position.frame, mask, position.shaded, position.open)

    def relies_on(self, layout: Layout, use: Use) -> int:
        return layout.masks[use.subject] & use.shaded | layout.frame.beside(use.dot) & ~use.dot

    def reason(self, layout: Layout, use: Use) -> Message:
        cells = layout.frame.cells
        return reasons.INSIDE(
            region=layout.named(1 << use.subject),
            cell=cells(layout.masks[use.subject] & use.shaded),
            options={"any": cells(use.dot)},
        )


class Elbow(InRegion):
    """A region is down to three cells in an L: dot the fourth cell of their square."""

    name = "elbow"

    def find(self, position: Position) -> Iterator[Use]:
        return position.in_regions(self.name, self._search)

    def dots(self, position: Position, mask: int) -> int:
        return elbow_dot(position.frame, mask, position.shaded, position.open)

    def relies_on(self, layout: Layout, use: Use) -> int:
        return layout.masks[use.subject]

    def reason(self, layout: Layout, use: Use) -> Message:
        left = layout.masks[use.subject] & (use.shaded | use.open)
        return reasons.ELBOW(region=layout.named(1 << use.subject), cells=layout.frame.cells(left))

"""Techniques that count the cells of one region."""

from collections.abc import Iterator
from typing import ClassVar

from norigen.core.frame import indices
from norigen.logic.bulk import (
    count_cells,
)
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.technique import Stage, Technique
from norigen.words import reasons
from norigen.words.phrase import Message, Phrase


class Counting(Technique):
    stage, about_region = Stage.COUNTING, True
    bulk = staticmethod(count_cells)
    phrase: ClassVar[Phrase]

    def find(self, position: Position) -> Iterator[Use]:
        return position.in_regions(self.name, self.search)

    def search(self, position: Position, region: int) -> list[Use]:
        raise NotImplementedError

    def relies_on(self, layout: Layout, use: Use) -> int:
        return layout.masks[use.subject]

    def reason(self, layout: Layout, use: Use) -> Message:
        return self.phrase(region=layout.named(1 << use.subject))


class TwoLeft(Counting):
    """A region has exactly two cells that are not dots: shade them."""

    name, phrase = "two-left", reasons.TWO_LEFT

    def search(self, position: Position, region: int) -> list[Use]:
        mask = position.layout.masks[region]
        if (mask & (position.open | position.shaded)).bit_count() != 2:
            return []
        return [position.use(self.name, region, shade=mask & position.open)]


class TwoCells(TwoLeft):
    """A region has only two cells: shade them."""

    name, phrase = "two-cells", reasons.TWO_CELLS

    def find(self, position: Position) -> Iterator[Use]:
        if small := position.caches.small & position.open:
            for region in indices(position.layout.regions_at(small) & position.scope):
                yield from self.search(position, region)


class AlreadyTwo(Counting):
    """A region has two shaded cells: dot the rest."""

    name, phrase = "already-two", reasons.ALREADY_TWO

    def search(self, position: Position, region: int) -> list[Use]:
        mask = position.layout.masks[region]
        if (mask & position.shaded).bit_count() != 2:
            return []
        return [position.use(self.name, region, dot=mask & position.open)]

    def relies_on(self, layout: Layout, use: Use) -> int:
        return layout.masks[use.subject] & use.shaded

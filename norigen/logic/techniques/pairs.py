"""Techniques that weigh the ways of a region: the pairs of cells that it could shade."""

from collections.abc import Iterator

from norigen.core.frame import indices
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.premises import ways_basis, witnesses
from norigen.logic.technique import Stage, Technique, Wave
from norigen.logic.ways import Ways, bearing, consensus, roomy, sole_way
from norigen.words import reasons
from norigen.words.phrase import Message


def _sole_ways(wave: Wave) -> bool:
    layout, shaded, open_ = wave.layout, wave.shaded, wave.open
    frame, masks, owner = layout.frame, layout.masks, layout.owner
    near, touching = bearing(frame, wave.fresh, shaded) & open_ | wave.fresh, frame.beside(shaded)
    while near:
        mask = masks[owner[near.bit_length() - 1]]
        near ^= near & mask
        free = mask & open_
        if not free or (not free & touching and not mask & shaded and roomy(frame, free)):
            continue
        way = sole_way(frame, mask, shaded, open_)
        if way == 0:
            return False
        if way:
            wave.shade |= way
            wave.dot |= free ^ way
    return True


def _consensus(wave: Wave) -> bool:
    assert wave.survivors
    for region in indices(wave.layout.regions_at(wave.fresh)):
        every, none = consensus(wave.survivors.ways[region], wave.layout.masks[region] & wave.open)
        wave.shade |= every
        wave.dot |= none
    return True


class OneWay(Technique):
    """A region has one way: shade it and dot the rest."""

    name, stage, bulk = "one-way", Stage.WAYS, staticmethod(_sole_ways)

    def find(self, position: Position) -> Iterator[Use]:
        return position.in_regions(self.name, self._search, look_around=True)

    def _search(self, position: Position, region: int) -> list[Use]:
        mask = position.layout.masks[region]
        way = sole_way(position.frame, mask, position.shaded, position.open)
        return [position.use(self.name, region, way, mask & position.open ^ way)] if way else []

    def relies_on(self, layout: Layout, use: Use) -> int:
        return ways_basis(layout, 1 << use.subject, use.shaded, use.open)

    def reason(self, layout: Layout, use: Use) -> Message:
        return reasons.ONE_WAY(region=layout.named(1 << use.subject))


class Surviving(Technique):
    stage, bulk = Stage.SURVIVING, staticmethod(_consensus)

    def find(self, position: Position) -> Iterator[Use]:
        return position.in_narrowed(self.name, self._search)

    def _search(self, position: Position, region: int) -> list[Use]:
        free = position.layout.masks[region] & position.open
        found = self.writes(position.survivors.ways[region], free)
        return [position.use(self.name, region, shade, dot) for shade, dot in found]

    def writes(self, ways: Ways, free: int) -> list[tuple[int, int]]:
        """The shaded cells and dots of each use, where only `ways` are left to a region."""
        raise NotImplementedError

    def relies_on(self, layout: Layout, use: Use) -> int:
        free = layout.masks[use.subject] & use.open

        def enough(ways: Ways) -> bool:
            every, none = consensus(ways, free)
            return not use.shade & ~every and not use.dot & ~none

        scope = witnesses(layout, use.subject, use.shaded, use.open, enough)
        return ways_basis(layout, scope, use.shaded, use.open)

    def reason(self, layout: Layout, use: Use) -> Message:
        cell = layout.frame.cells(use.shade | use.dot)
        return Message(self.name, {"region": layout.named(1 << use.subject), "cell": cell})


class NeighboursLeave(Surviving):
    """A region has one surviving way: shade it and dot the rest."""

    name = "neighbours-leave"

    def writes(self, ways: Ways, free: int) -> list[tuple[int, int]]:
        return [consensus(ways, free)] if len(ways) == 1 else []


class EveryPair(Surviving):
    """A cell is in every surviving way of its region: shade it."""

    name = "every-pair"

    def writes(self, ways: Ways, free: int) -> list[tuple[int, int]]:
        return [(1 << cell, 0) for cell in indices(consensus(ways, free)[0])]


class NoPair(Surviving):
    """A cell is in no surviving way of its region: dot it."""

    name, shares_rank = "no-pair", True

    def writes(self, ways: Ways, free: int) -> list[tuple[int, int]]:
        return [(0, 1 << cell) for cell in indices(consensus(ways, free)[1])]

"""The ways of a region: the pairs of cells that it could still shade.

These functions expect a board on which no open cell lies beside a finished domino or
beside two shaded cells. The ladder reaches ways only after techniques 1 to 6, which
see to that.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from norigen.core.clock import check_time
from norigen.core.frame import Frame, indices

# A way holds about four masks of the whole frame, so a list of this many ways times
# the frame's bits takes some 5 MB. A region with more is kept as a `Crowd`.
MOST_LISTED_BITS = 10_000_000
FEW_WAYS = 64  # so few are quicker to go through than to index


class Way(NamedTuple):
    """A way as its neighbours see it."""

    cells: int  # that it newly shades
    forbids: int  # the cells that it keeps others from shading
    needs: tuple[int, ...]  # for each cell that it leaves alone, where a partner may come from


@dataclass(frozen=True)
class Crowd:
    """The ways of a vast region, kept in the groups of `choices` and spelt out on demand."""

    frame: Frame
    region: int
    shaded: int
    open: int
    groups: list[tuple[int, int]]

    def __len__(self) -> int:
        return sum(mates.bit_count() for _, mates in self.groups)

    def __iter__(self) -> Iterator[Way]:
        return self.of(self.groups)

    def of(self, groups: Iterable[tuple[int, int]]) -> Iterator[Way]:
        for group in groups:
            check_time()
            yield from _spelt(self.frame, self.region, self.shaded, self.open, [group])


Ways = list[Way] | Crowd
_new = tuple.__new__  # makes a `Way` in half the time of its constructor


def choices(frame: Frame, region: int, shaded: int, open_: int) -> Iterator[tuple[int, int]]:
    """The ways in groups (cell, mates): shade `cell` and any one of `mates`.

    `cell` is 0 where the region has one shaded cell already. It must lack at least one.
    """
    around = frame.around
    free = region & open_
    rim = frame.beside(free)
    outside = open_ ^ free
    able = free & frame.beside(rim & outside)
    touching = 0
    offers = []  # for each shaded cell beside the region's open cells, its partners there
    duties = []  # the offers whose shaded cell has no other partner left
    lone = rim & shaded
    while lone:
        index = lone.bit_length() - 1
        lone ^= 1 << index
        offer = around[index] & free
        offers.append(offer)
        touching |= offer
        if not around[index] & outside:
            duties.append(offer)
    able |= touching
    if region & shaded:
        for duty in duties:
            able &= duty
        if able:
            yield 0, able
        return
    while free:
        cell = free & -free
        free ^= cell
        near = around[cell.bit_length() - 1]
        mates = able & free & ~near if cell & able else 0
        if cell & touching:
            for offer in offers:
                if cell & offer:
                    mates &= ~offer
        else:
            mates |= near & free & ~touching
        for duty in duties:
            if not cell & duty:
                mates &= duty
        if mates:
            yield cell, mates


def roomy(frame: Frame, cells: int) -> bool:
    """Whether a domino fits within `cells` in two places: two ways, if nothing near is shaded."""
    return (cells & cells >> 1).bit_count() + (cells & cells >> frame.stride).bit_count() > 1


def sole_way(frame: Frame, region: int, shaded: int, open_: int) -> int | None:
    """The cells that the region's only way shades; 0 if it has no way, None if several."""
    found = 0
    for cell, mates in choices(frame, region, shaded, open_):
        if found or mates & (mates - 1):
            return None
        found = cell | mates
    return found


def list_ways(frame: Frame, region: int, shaded: int, open_: int) -> Ways:
    """Every way of an unfinished region."""
    groups = list(choices(frame, region, shaded, open_))
    if len(groups) > 16:
        crowd = Crowd(frame, region, shaded, open_, groups)
        if len(crowd) * len(frame.around) > MOST_LISTED_BITS:
            return crowd
    return list(_spelt(frame, region, shaded, open_, groups))


def _spelt(
    frame: Frame, region: int, shaded: int, open_: int, groups: list[tuple[int, int]]
) -> Iterator[Way]:
    around = frame.around
    free = region & open_
    outside = open_ ^ free
    touching = frame.beside(shaded)
    waiting = []
    lone = frame.beside(free) & shaded
    while lone:
        index = lone.bit_length() - 1
        lone ^= 1 << index
        waiting.append(around[index])
    for cell, mates in groups:
        near = around[cell.bit_length() - 1] if cell else 0
        forbids, needs = 0, []
        if cell & touching:
            forbids = near
        elif cell:
            forbids = near & touching
            needs.append(near & outside)
        while mates:
            mate = mates & -mates
            mates ^= mate
            beside = around[mate.bit_length() - 1]
            if mate & near:
                forbidden, needed = near | beside, []
            elif mate & touching:
                forbidden, needed = forbids | beside, needs[:]
            else:
                forbidden = forbids | beside & (touching | near)
                needed = [*needs, beside & outside]
            cells = cell | mate
            for partners in waiting:
                if partners & cells:
                    forbidden |= partners
                else:
                    needed.append(partners & outside)
            yield _new(Way, (cells, forbidden & outside, tuple(needed)))


def _agreeing(
    ways: Iterable[Way], region: int, others: Iterable[Way], other_region: int
) -> list[Way]:
    kept = []
    for way in ways:
        cells, forbids, needs = way
        for other_cells, other_forbids, other_needs in others:
            if forbids & other_cells or other_forbids & cells:
                continue
            for need in needs:
                if need & other_region == need and not need & other_cells:
                    break
            else:
                for need in other_needs:
                    if need & region == need and not need & cells:
                        break
                else:
                    kept.append(way)
                    break
    return kept


def agreeing(ways: Ways, region: int, others: Ways, other_region: int) -> Ways:
    """Those of a region's `ways` that agree with at least one of a neighbour's."""
    if isinstance(ways, list) and isinstance(others, list) and len(others) <= FEW_WAYS:
        return _agreeing(ways, region, others, other_region)
    having = defaultdict(list)
    for other in others if isinstance(others, list) else ():
        for cell in indices(other.cells):
            having[cell].append(other)

    def agrees(way: Way) -> bool:
        """A way that needs a partner from the neighbour need only meet the ways that offer one."""
        check_time()
        need = next((need for need in way.needs if need & other_region == need), 0)
        likely: Iterable[Way] = others
        if need and isinstance(others, list):
            likely = (other for cell in indices(need) for other in having[cell])
        elif need and isinstance(others, Crowd):
            offers = ((cell, m if cell & need else m & need) for cell, m in others.groups)
            likely = others.of(group for group in offers if group[1])
        return bool(_agreeing([way], region, likely, other_region))

    if isinstance(ways, list):
        return list(filter(agrees, ways))
    groups = (
        (cell, sum(way.cells ^ cell for way in filter(agrees, ways.of([(cell, mates)]))))
        for cell, mates in ways.groups
    )
    return replace(ways, groups=[group for group in groups if group[1]])


def consensus(ways: Ways, free: int) -> tuple[int, int]:
    """Of a region's open cells, those that are in every way and those that are in none."""
    every, some = free, 0
    if isinstance(ways, Crowd):
        for cell, mates in ways.groups:
            every &= cell if mates & (mates - 1) else cell | mates
            some |= cell | mates
    else:
        for way in ways:
            every &= way.cells
            some |= way.cells
    return every, free & ~some

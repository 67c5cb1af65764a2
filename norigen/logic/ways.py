"""The ways of a region: the pairs of cells that it could still shade.

These functions expect a board on which no open cell lies beside a finished domino or
beside two shaded cells. The counting and partner techniques, which come first,
see to that.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace

from norigen.core.clock import check_time
from norigen.core.frame import Frame

# A way holds about four masks of the whole frame, so this many ways times the frame's bits
# take some 75 MB. A large region that would take more than its share is kept as a `GroupedWays`.
MOST_LISTED_BITS = 150_000_000
FEW_GROUPS = 16  # a region with at most this many groups always has its ways listed


class Way:
    """One way of a region, and what it demands of the cells outside the region."""

    __slots__ = ("cells", "forbids", "needs")

    def __init__(self, cells: int, forbids: int, needs: tuple[int, ...]) -> None:
        self.cells = cells  # the open cells that it shades
        self.forbids = forbids  # the outside cells that may then not be shaded
        self.needs = needs  # for each shaded cell left without a partner, its possible partners


@dataclass(frozen=True)
class GroupedWays:
    """The ways of a very large region, kept in the groups of `choices` and listed on demand."""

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
            yield from _expand(self.frame, self.region, self.shaded, self.open, [group])

    def agreeing(self, others: Ways, other_region: int) -> GroupedWays:
        groups = []
        for cell, mates in self.groups:
            if kept := agreeing(list(self.of([(cell, mates)])), self.region, others, other_region):
                groups.append((cell, sum(way.cells ^ cell for way in kept)))
        return replace(self, groups=groups)

    def beside(self, way: Way, region: int, need: int) -> Iterator[tuple[int, int]]:
        """The groups, without most of the ways that conflict with a neighbouring region's `way`."""
        check_time()
        around = self.frame.around
        able = self.frame.beside(self.open & ~(self.region | region) | self.shaded | way.cells)
        for cell, mates in self.groups:
            if not cell & need:
                mates &= need
            if mates and cell:
                mates &= around[cell.bit_length() - 1] | (able if cell & able else 0)
            if mates:
                yield cell, mates


Ways = list[Way] | GroupedWays


def choices(frame: Frame, region: int, shaded: int, open_: int) -> Iterator[tuple[int, int]]:
    """The ways in groups (cell, mates): shade `cell` and any one of `mates`.

    `cell` is 0 where the region has one shaded cell already. It must lack at least one.
    """
    around, stride = frame.around, frame.stride
    free = region & open_
    rim = free << 1 | free >> 1 | free << stride | free >> stride
    outside = open_ ^ free
    spare = rim & outside
    able = free & (spare << 1 | spare >> 1 | spare << stride | spare >> stride)
    touching = 0
    offers = []  # for each shaded cell beside the region's open cells, its partners there
    required = []  # the offers whose shaded cell has no other partner left
    lone = rim & shaded
    while lone:
        index = lone.bit_length() - 1
        lone ^= 1 << index
        offer = around[index] & free
        offers.append(offer)
        touching |= offer
        if not around[index] & outside:
            required.append(offer)
    able |= touching
    if region & shaded:
        for partners in required:
            able &= partners
        if able:
            yield 0, able
        return
    while free & free - 1:
        cell = free & -free
        free ^= cell
        near = around[cell.bit_length() - 1] & free
        mates = able & (free ^ near) if cell & able else 0
        if cell & touching:
            for offer in offers:
                if cell & offer:
                    mates &= ~offer
        else:
            mates |= near ^ near & touching
        if required:
            for partners in required:
                if not cell & partners:
                    mates &= partners
        if mates:
            yield cell, mates


def affected_by(frame: Frame, fresh: int, shaded: int) -> int:
    """The cells whose ways new marks can change: beside them, or across a shaded cell."""
    near = frame.beside(fresh)
    return fresh | near | (frame.beside(across) if (across := near & shaded) else 0)


def plainly_several(frame: Frame, region: int, shaded: int, open_: int, touching: int) -> bool:
    """A quick test: if true, the region has several ways. False proves nothing.

    `touching` holds the cells beside shaded cells. Every shaded cell without a partner must have at
    least two open neighbours.
    """
    free = region & open_
    pressed = free & touching
    if pressed.bit_count() > 1:
        return False
    if region & shaded:
        return (free & frame.beside(open_ ^ free) | pressed).bit_count() > 1
    free ^= pressed
    return (free & free >> 1).bit_count() + (free & free >> frame.stride).bit_count() > 1


def sole_way(frame: Frame, region: int, shaded: int, open_: int) -> int | None:
    """The cells that the region's only way shades; 0 if it has no way, None if several."""
    found = 0
    for cell, mates in choices(frame, region, shaded, open_):
        if found or mates & (mates - 1):
            return None
        found = cell | mates
    return found


def list_ways(
    frame: Frame, region: int, shaded: int, open_: int, among: Container[int] | None = None
) -> Ways:
    """Every way of an unfinished region, or only the ways whose cells are in `among`."""
    groups = list(choices(frame, region, shaded, open_))
    if among is None and len(groups) > FEW_GROUPS:
        grouped_ways = GroupedWays(frame, region, shaded, open_, groups)
        bits = len(frame.around)
        if len(grouped_ways) * bits > MOST_LISTED_BITS * region.bit_count() // bits:
            return grouped_ways
    return _expand(frame, region, shaded, open_, groups, among)


def _expand(
    frame: Frame,
    region: int,
    shaded: int,
    open_: int,
    groups: list[tuple[int, int]],
    among: Container[int] | None = None,
) -> list[Way]:
    around, stride = frame.around, frame.stride
    free = region & open_
    outside = open_ ^ free
    touching = shaded << 1 | shaded >> 1 | shaded << stride | shaded >> stride
    waiting = []
    lone = (free << 1 | free >> 1 | free << stride | free >> stride) & shaded
    while lone:
        index = lone.bit_length() - 1
        lone ^= 1 << index
        waiting.append(around[index])
    ways = []
    for cell, mates in groups:
        near = around[cell.bit_length() - 1] if cell else 0
        forbids = 0
        needs: tuple[int, ...] = ()
        needed: tuple[int, ...]
        if cell & touching:
            forbids = near
        elif cell:
            forbids = near & touching
            needs = (near & outside,)
        while mates:
            mate = mates & -mates
            mates ^= mate
            cells = cell | mate
            if among is not None and cells not in among:
                continue
            beside = around[mate.bit_length() - 1]
            if mate & near:
                forbidden, needed = near | beside, ()
            elif mate & touching:
                forbidden, needed = forbids | beside, needs
            else:
                forbidden = forbids | beside & (touching | near)
                needed = (needs[0], beside & outside) if needs else (beside & outside,)
            for partners in waiting:
                if partners & cells:
                    forbidden |= partners
                else:
                    needed += (partners & outside,)
            ways.append(Way(cells, forbidden & outside, needed))
    return ways


def agreeing(ways: Ways, region: int, others: Ways, other_region: int) -> Ways:
    """The `ways` of a region that are compatible with at least one of a neighbour's ways."""
    if isinstance(ways, GroupedWays):
        return ways.agreeing(others, other_region)
    if len(ways) > FEW_GROUPS:
        check_time()
    kept = []
    many = type(others) is GroupedWays or len(others) > FEW_GROUPS
    offers: dict[int, list[Way]] = {}  # the neighbour's ways that meet each need
    likely: Iterable[Way] = others
    # Try the neighbour's last compatible way first; it usually fits again. It is remembered only if
    # it needs no partner in this region.
    last_cells = last_forbids = -1
    for way in ways:
        cells, forbids, wanted = way.cells, way.forbids, 0
        for need in way.needs:
            if need & other_region == need:
                wanted = need
        if not (wanted or forbids & last_cells or cells & last_forbids):
            kept.append(way)
            continue
        if many:
            if type(others) is GroupedWays:
                likely = others.of(others.beside(way, region, wanted or -1))
            elif wanted and wanted not in offers:
                likely = offers[wanted] = [other for other in others if other.cells & wanted]
            else:
                likely = offers[wanted] if wanted else others
        for other in likely:
            theirs = other.cells
            if forbids & theirs or other.forbids & cells or (wanted and not wanted & theirs):
                continue
            reusable = True
            for need in other.needs:
                if need & region == need:
                    reusable = False
                    if not need & cells:
                        break
            else:
                for need in way.needs if wanted else ():
                    if need & other_region == need and not need & theirs:
                        break
                else:
                    kept.append(way)
                    if reusable:
                        last_cells, last_forbids = theirs, other.forbids
                    break
    return kept


def consensus(ways: Ways, free: int) -> tuple[int, int]:
    """The open cells of a region that every way shades, and those that no way shades."""
    every, some = free, 0
    if isinstance(ways, GroupedWays):
        for cell, mates in ways.groups:
            every &= cell if mates & (mates - 1) else cell | mates
            some |= cell | mates
    else:
        for way in ways:
            every &= way.cells
            some |= way.cells
    return every, free & ~some

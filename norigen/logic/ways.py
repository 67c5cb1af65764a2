"""The ways of a region: the pairs of cells that it could still shade.

These functions expect a board on which no open cell lies beside a finished domino or
beside two shaded cells. The ladder reaches ways only after techniques 1 to 6, which
see to that.
"""

from collections.abc import Iterator

from norigen.core.frame import Frame

# A way as its neighbours see it: the cells that it newly shades; the cells that it
# forbids others to shade; and for each shaded cell that it leaves without a partner,
# the cells outside the region from which one must come.
Way = tuple[int, int, tuple[int, ...]]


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


def list_ways(frame: Frame, region: int, shaded: int, open_: int) -> list[Way]:
    """Every way of an unfinished region."""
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
    ways: list[Way] = []
    for cell, mates in choices(frame, region, shaded, open_):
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
            ways.append((cells, forbidden & outside, tuple(needed)))
    return ways


def agreeing(ways: list[Way], region: int, others: list[Way], other_region: int) -> list[Way]:
    """Those of a region's `ways` that agree with at least one of a neighbour's."""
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


def consensus(ways: list[Way], free: int) -> tuple[int, int]:
    """Of a region's open cells, those that are in every way and those that are in none."""
    every, some = free, 0
    for cells, _, _ in ways:
        every &= cells
        some |= cells
    return every, free & ~some

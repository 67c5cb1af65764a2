"""The bulk forms of the techniques. Each finds all its marks on a board at once, without steps.

They stand apart from their techniques so that a compiled build can include them.
"""

from collections.abc import Callable

from norigen.core.frame import Frame, indices
from norigen.logic.layout import Layout
from norigen.logic.survivors import Survivors
from norigen.logic.ways import affected_by, consensus, plainly_several, sole_way


class Wave:
    """One round of bulk solving: a board, and the marks found for it in `shade` and `dot`."""

    def __init__(
        self,
        layout: Layout,
        shaded: int,
        open_: int,
        fresh: int,
        survivors: Survivors | None = None,
    ) -> None:
        self.layout, self.shaded, self.open = layout, shaded, open_
        self.fresh = fresh  # the cells whose marks or ways changed since the bulk form last ran
        self.survivors = survivors  # from the stage SURVIVING on
        self.shade = self.dot = 0


# A technique's bulk form adds marks to a wave, and returns False if the board is broken.
BulkForm = Callable[[Wave], bool]


def count_cells(wave: Wave) -> bool:
    masks, owner = wave.layout.masks, wave.layout.owner
    shaded, open_, fresh = wave.shaded, wave.open, wave.fresh & wave.layout.counted
    while fresh:
        mask = masks[owner[fresh.bit_length() - 1]]
        fresh ^= fresh & mask
        lacking = 2 - (mask & shaded).bit_count()
        if not lacking:
            wave.dot |= mask & open_
        elif lacking < 0 or (left := (mask & open_).bit_count()) < lacking:
            return False
        elif left == lacking:
            wave.shade |= mask & open_
    return True


def around_dominoes(wave: Wave) -> bool:
    beside = wave.layout.frame.beside
    wave.dot |= wave.open & beside(wave.shaded & beside(wave.shaded))
    return True


def find_partners(wave: Wave) -> bool:
    """The three partner techniques, with `Frame.beside` inlined for speed."""
    stride, shaded, open_ = wave.layout.frame.stride, wave.shaded, wave.open
    east, west, south, north = shaded << 1, shaded >> 1, shaded << stride, shaded >> stride
    across, along = east | west, south | north
    touching, crowded = across | along, east & west | south & north | across & along
    if shaded & crowded:
        return False
    east, west, south, north = open_ << 1, open_ >> 1, open_ << stride, open_ >> stride
    across, along = east | west, south | north
    beside_open = across | along
    paired = shaded & touching
    if lone := shaded ^ paired:
        if lone & beside_open != lone:
            return False
        if lone := lone ^ lone & (east & west | south & north | across & along):
            wave.shade |= open_ & (lone << 1 | lone >> 1 | lone << stride | lone >> stride)
    if exposed := paired & beside_open:
        crowded |= exposed << 1 | exposed >> 1 | exposed << stride | exposed >> stride
    wave.dot |= open_ & crowded | open_ ^ open_ & (touching | beside_open)
    return True


def sole_ways(wave: Wave) -> bool:
    layout, shaded, open_ = wave.layout, wave.shaded, wave.open
    frame, masks, owner = layout.frame, layout.masks, layout.owner
    near = (affected_by(frame, wave.fresh, shaded) & open_ | wave.fresh) & layout.counted
    touching = frame.beside(shaded)
    while near:
        mask = masks[owner[near.bit_length() - 1]]
        near ^= near & mask
        free = mask & open_
        if not free or plainly_several(frame, mask, shaded, open_, touching):
            continue
        way = sole_way(frame, mask, shaded, open_)
        if way == 0:
            return False
        if way:
            wave.shade |= way
            wave.dot |= free ^ way
    return True


def surviving_ways(wave: Wave) -> bool:
    assert wave.survivors
    for region in indices(wave.layout.regions_at(wave.fresh)):
        every, none = consensus(wave.survivors.ways[region], wave.layout.masks[region] & wave.open)
        wave.shade |= every
        wave.dot |= none
    return True


def corner_dot(frame: Frame, cell: int, open_: int) -> int:
    options = frame.around[cell] & open_
    return frame.beside_two(options) & open_ if options.bit_count() == 2 else 0


def inside_dots(frame: Frame, mask: int, shaded: int, open_: int) -> int:
    if (mask & shaded).bit_count() != 1:
        return 0
    return mask & open_ & ~frame.beside(shaded | open_ & ~mask)


def elbow_dot(frame: Frame, mask: int, shaded: int, open_: int) -> int:
    left = mask & (shaded | open_)
    if left.bit_count() != 3 or not (bend := left & frame.beside_two(left)):
        return 0
    return frame.beside_two(left ^ bend) & open_ & ~left


def find_patterns(wave: Wave) -> bool:
    frame, shaded, open_ = wave.layout.frame, wave.shaded, wave.open
    for cell in indices(shaded & ~frame.beside(shaded)):
        wave.dot |= corner_dot(frame, cell, open_)
    for mask in wave.layout.masks:
        if mask & open_:
            wave.dot |= inside_dots(frame, mask, shaded, open_) | elbow_dot(
                frame, mask, shaded, open_
            )
    return True

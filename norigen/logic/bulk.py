"""Solving in bulk: in waves that each write every mark that can be found, without steps.

This is the fast path for grades and trials. A property test checks that it ends on the same board
as the steps do.
"""

from typing import NamedTuple

from norigen.core.clock import check_time
from norigen.core.frame import Frame, indices
from norigen.logic.layout import Layout
from norigen.logic.survivors import Survivors
from norigen.logic.techniques import Stage
from norigen.logic.ways import affected_by, consensus, plainly_several, sole_way

Marks = tuple[int, int]  # the cells to shade and the cells to dot
BROKEN = -1, -1  # a board is broken if a cell must take both marks


class Outcome(NamedTuple):
    """Where bulk solving ended, and how many waves it took."""

    shaded: int
    open: int
    failed: bool
    waves: int
    medium_waves: int = 0


def _count_cells(layout: Layout, shaded: int, open_: int, fresh: int) -> Marks:
    """The techniques that count a region's cells, in the regions that have a `fresh` mark."""
    masks, owner = layout.masks, layout.owner
    shade = dot = 0
    fresh &= layout.counted
    while fresh:
        mask = masks[owner[fresh.bit_length() - 1]]
        fresh ^= fresh & mask
        lacking = 2 - (mask & shaded).bit_count()
        if not lacking:
            dot |= mask & open_
        elif lacking < 0 or (left := (mask & open_).bit_count()) < lacking:
            return BROKEN
        elif left == lacking:
            shade |= mask & open_
    return shade, dot


def _around_dominoes(frame: Frame, shaded: int, open_: int) -> Marks:
    return 0, open_ & frame.beside(shaded & frame.beside(shaded))


def _find_partners(frame: Frame, shaded: int, open_: int) -> Marks:
    """`beside-pair` and the two partner techniques, with `Frame.beside` inlined for speed."""
    stride, shade = frame.stride, 0
    east, west, south, north = shaded << 1, shaded >> 1, shaded << stride, shaded >> stride
    across, along = east | west, south | north
    touching, crowded = across | along, east & west | south & north | across & along
    if shaded & crowded:
        return BROKEN
    east, west, south, north = open_ << 1, open_ >> 1, open_ << stride, open_ >> stride
    across, along = east | west, south | north
    beside_open = across | along
    paired = shaded & touching
    if lone := shaded ^ paired:
        if lone & beside_open != lone:
            return BROKEN
        if lone := lone ^ lone & (east & west | south & north | across & along):
            shade = open_ & (lone << 1 | lone >> 1 | lone << stride | lone >> stride)
    if exposed := paired & beside_open:
        crowded |= exposed << 1 | exposed >> 1 | exposed << stride | exposed >> stride
    return shade, open_ & crowded | open_ ^ open_ & (touching | beside_open)


def _sole_ways(layout: Layout, shaded: int, open_: int, fresh: int) -> Marks:
    """`one-way`, in the regions that the `fresh` marks can affect."""
    frame, masks, owner = layout.frame, layout.masks, layout.owner
    near = (affected_by(frame, fresh, shaded) & open_ | fresh) & layout.counted
    touching = frame.beside(shaded)
    shade = dot = 0
    while near:
        mask = masks[owner[near.bit_length() - 1]]
        near ^= near & mask
        free = mask & open_
        if not free or plainly_several(frame, mask, shaded, open_, touching):
            continue
        way = sole_way(frame, mask, shaded, open_)
        if way == 0:
            return BROKEN
        if way:
            shade |= way
            dot |= free ^ way
    return shade, dot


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


def _pattern_dots(layout: Layout, shaded: int, open_: int) -> int:
    frame, dot = layout.frame, 0
    for cell in indices(shaded & ~frame.beside(shaded)):
        dot |= corner_dot(frame, cell, open_)
    for mask in layout.masks:
        if mask & open_:
            dot |= inside_dots(frame, mask, shaded, open_) | elbow_dot(frame, mask, shaded, open_)
    return dot


# Looking up a member of an enum is slow, and `settle` runs millions of times.
_PARTNERS, _WAYS, _PATTERNS = Stage.PARTNERS, Stage.WAYS, Stage.PATTERNS


def settle(
    layout: Layout, shaded: int, open_: int, fresh: int, last: int = _WAYS, most_waves: int = -1
) -> Outcome:
    """Apply the easy techniques and the patterns, up to the stage `last`, until none is left.

    `fresh` holds the cells marked since the board was last settled.
    """
    check_time()
    by_neighbours = _find_partners if last >= _PARTNERS else _around_dominoes
    frame, unseen, waves = layout.frame, fresh, 0
    while waves != most_waves:
        waves += 1
        shade, dot = _count_cells(layout, shaded, open_, fresh)
        more_shade, more_dot = by_neighbours(frame, shaded, open_)
        shade, dot = shade | more_shade, dot | more_dot
        if not (shade or dot) and last >= _WAYS:
            shade, dot = _sole_ways(layout, shaded, open_, unseen)
            unseen = 0
            if last >= _PATTERNS:
                dot |= _pattern_dots(layout, shaded, open_)
        if shade & dot:
            return Outcome(shaded, open_, True, waves)
        if not (fresh := shade | dot):
            break
        shaded |= shade
        open_ ^= fresh
        unseen |= fresh
    return Outcome(shaded, open_, False, waves)


def settle_medium(
    layout: Layout, easy: Outcome, survivors: Survivors, last: int = _WAYS, unseen: int = 0
) -> Outcome:
    """Carry on from a stall of `settle` with the medium techniques too. Updates `survivors`.

    `last` is as for `settle`. `unseen` holds the regions that an earlier update of `survivors`
    changed and no technique has examined yet.
    """
    shaded, open_, failed, waves, _ = easy
    medium_waves = 0
    while open_ and not failed:
        changed, unseen = survivors.update(shaded, open_) | unseen, 0
        if survivors.emptied is not None:
            return Outcome(shaded, open_, True, waves, medium_waves + 1)
        fresh = 0
        for region in indices(changed):
            every, none = consensus(survivors.ways[region], layout.masks[region] & open_)
            shaded |= every
            fresh |= every | none
        if not fresh:
            break
        shaded, open_, failed, more, _ = settle(layout, shaded, open_ ^ fresh, fresh, last)
        waves += more
        medium_waves += 1
    return Outcome(shaded, open_, failed, waves, medium_waves)

"""The easy and medium techniques applied to a whole board at once.

This is the fast path for grades, trials and the generator. It ends on the same board
as the steps do, and a property test holds it to that.
"""

from functools import lru_cache
from typing import NamedTuple

from norigen.core.frame import indices
from norigen.logic.layout import Layout
from norigen.logic.survivors import Survivors
from norigen.logic.ways import consensus, roomy, sole_way


class Outcome(NamedTuple):
    """Where bulk solving ended. A wave is one round of everything that applied."""

    shaded: int
    open: int
    failed: bool
    waves: int
    medium_waves: int = 0


@lru_cache(maxsize=256)  # the generator comes back to the same few boards
def domino_wave(stride: int, shaded: int, open_: int) -> tuple[int, int, int] | None:
    """What `beside-pair`, `no-partner` and `only-partner` write; None if a domino is broken."""
    east, west, south, north = shaded << 1, shaded >> 1, shaded << stride, shaded >> stride
    across, along = east | west, south | north
    touching = across | along
    crowded = east & west | south & north | across & along
    if shaded & crowded:
        return None
    paired = shaded & touching
    lone = shaded ^ paired
    east, west, south, north = open_ << 1, open_ >> 1, open_ << stride, open_ >> stride
    across, along = east | west, south | north
    roomy = across | along
    partners = 0
    if lone:
        if lone & roomy != lone:
            return None
        lone ^= lone & (east & west | south & north | across & along)
        partners = open_ & (lone << 1 | lone >> 1 | lone << stride | lone >> stride)
    halo = open_ & (paired << 1 | paired >> 1 | paired << stride | paired >> stride)
    return halo, open_ & crowded | open_ ^ open_ & (touching | roomy), partners


def settle_easy(
    layout: Layout, shaded: int, open_: int, fresh: int, last_rank: int = 7, most_waves: int = -1
) -> Outcome:
    """Apply the easy techniques up to `last_rank` (4, 6 or 7) until none is left.

    `fresh` holds the cells marked since the board was last settled.
    """
    frame, masks, owner = layout.frame, layout.masks, layout.owner
    unseen = fresh
    waves = 0
    while waves != most_waves:
        waves += 1
        written = domino_wave(frame.stride, shaded, open_)
        if written is None:
            return Outcome(shaded, open_, True, waves)
        dot, shade = (written[0] | written[1], written[2]) if last_rank > 4 else (written[0], 0)
        while fresh:
            mask = masks[owner[fresh.bit_length() - 1]]
            fresh ^= fresh & mask
            free = mask & open_
            lacking = 2 - (mask & shaded).bit_count()
            spare = free.bit_count() - lacking
            if lacking < 0 or spare < 0:
                return Outcome(shaded, open_, True, waves)
            if not lacking:
                dot |= free
            elif not spare:
                shade |= free
        if not shade and not dot and last_rank > 6:
            near = frame.zone(unseen) & open_ | unseen
            unseen, touching = 0, frame.beside(shaded)
            while near:
                mask = masks[owner[near.bit_length() - 1]]
                near ^= near & mask
                free = mask & open_
                if not free or (not free & touching and not mask & shaded and roomy(frame, free)):
                    continue
                way = sole_way(frame, mask, shaded, open_)
                if way == 0:
                    return Outcome(shaded, open_, True, waves)
                if way:
                    shade |= way
                    dot |= free ^ way
        fresh = shade | dot
        if not fresh or shade & dot:
            return Outcome(shaded, open_, bool(fresh), waves)
        shaded |= shade
        open_ ^= fresh
        unseen |= fresh
    return Outcome(shaded, open_, False, waves)


def settle_medium(layout: Layout, easy: Outcome, survivors: Survivors) -> Outcome:
    """Carry on from an easy stall with the medium techniques too. Updates `survivors`."""
    shaded, open_, failed, waves, _ = easy
    medium_waves = 0
    while open_ and not failed:
        changed = survivors.update(shaded, open_)
        if survivors.emptied is not None:
            return Outcome(shaded, open_, True, waves, medium_waves + 1)
        fresh = 0
        for region in indices(changed):
            every, none = consensus(survivors.ways[region], layout.masks[region] & open_)
            shaded |= every
            fresh |= every | none
        if not fresh:
            break
        shaded, open_, failed, more, _ = settle_easy(layout, shaded, open_ ^ fresh, fresh)
        waves += more
        medium_waves += 1
    return Outcome(shaded, open_, failed, waves, medium_waves)

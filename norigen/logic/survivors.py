"""The surviving ways of every region, kept up to date as marks are added."""

from __future__ import annotations

from collections.abc import Callable

from norigen.core.frame import indices
from norigen.logic.layout import Layout
from norigen.logic.ways import Crowd, Ways, agreeing, bearing, list_ways


class Comparisons:
    """`agreeing`, remembered, for a search that strikes out the same lists again and again."""

    def __init__(self) -> None:
        # The lists are kept with each answer, so that their ids stay theirs.
        self._known: dict[tuple[int, int], tuple[Ways, Ways, Ways]] = {}

    def __call__(self, ways: Ways, region: int, others: Ways, other_region: int) -> Ways:
        key = id(ways), id(others)
        if key not in self._known:
            self._known[key] = agreeing(ways, region, others, other_region), ways, others
        return self._known[key][0]


def strike(
    layout: Layout,
    ways: dict[int, Ways],
    changed: int,
    open_: int,
    compare: Callable[[Ways, int, Ways, int], Ways] = agreeing,
) -> tuple[int, int | None]:
    """Strike out the `ways` that no bordering region agrees with, starting from `changed`.

    Returns `changed` with every region that lost a way, and a region left with none.
    """
    masks, beside = layout.masks, layout.frame.beside
    # A changed region may have lost its support in any neighbour, and they theirs in it.
    queue = unchecked = changed
    for region in indices(changed):
        for other in layout.bordering(region):
            if other in ways:
                queue |= 1 << other
    while queue:
        source = queue.bit_length() - 1
        queue ^= 1 << source
        free = masks[source] & open_
        # Two ways bear on each other where they touch, or across a shaded cell.
        reach = beside(free | beside(free) & ~open_) & open_
        concerned = -1 if changed >> source & 1 else unchecked
        for region in layout.bordering(source):
            if concerned >> region & 1 and masks[region] & reach and region in ways:
                kept = compare(ways[region], masks[region], ways[source], masks[source])
                if len(kept) < len(ways[region]):
                    ways[region] = kept
                    changed |= 1 << region
                    queue |= 1 << region
                    if not kept:
                        return changed, region
    return changed, None


def _same(one: Ways, other: Ways) -> bool:
    if isinstance(one, Crowd) or len(one) != len(other):
        return False
    for a, b in zip(one, other, strict=True):
        if a.cells != b.cells or a.forbids != b.forbids or a.needs != b.needs:
            return False
    return True


class Survivors:
    """Arc consistency between bordering regions.

    A way that is struck out never comes back while marks are only added, so an update
    revisits just the regions near the new marks and whatever their losses reach.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.ways: dict[int, Ways] = {}
        self.open: int | None = None
        self.shaded = 0
        self.emptied: int | None = None  # a region that was left with no surviving way

    def copy(self) -> Survivors:
        twin = Survivors(self.layout)
        twin.ways, twin.open, twin.shaded = dict(self.ways), self.open, self.shaded
        twin.emptied = self.emptied
        return twin

    def update(self, shaded: int, open_: int) -> int:
        """Catch up with a board that the easy techniques have finished with.

        Returns the regions whose ways have changed, one bit a region.
        """
        if open_ == self.open:
            return 0
        layout, ways = self.layout, self.ways
        frame, masks = layout.frame, layout.masks
        if self.open is None:
            stale = layout.regions_at(open_)
        else:
            fresh = self.open ^ open_
            near = bearing(frame, fresh, shaded) | frame.zone(fresh & shaded)
            stale = layout.regions_at(near & self.open)
        changed = 0
        for region in indices(stale):
            mask = masks[region]
            before = ways.pop(region, None)
            if not mask & open_:
                continue
            alive = None  # a crowd is struck out afresh, which comes to the same
            if isinstance(before, list):
                settled = mask & shaded & ~self.shaded
                alive = {way.cells ^ settled for way in before}
            now = list_ways(frame, mask, shaded, open_, alive)
            ways[region] = now
            if before is None or not _same(now, before):
                changed |= 1 << region
            if not now:
                self.emptied = region
                return changed
        self.open, self.shaded = open_, shaded
        changed, self.emptied = strike(layout, ways, changed, open_)
        return changed

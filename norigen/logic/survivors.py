"""The surviving ways of every region, and the marks and regions that deductions from them need.

A way survives if every bordering region has a way that is compatible with it.
"""

from __future__ import annotations

from collections.abc import Callable

from norigen.core.frame import indices
from norigen.logic.layout import Layout
from norigen.logic.ways import GroupedWays, Ways, affected_by, agreeing, list_ways


class Comparisons:
    """A cache around `agreeing`, for a search that compares the same lists many times."""

    def __init__(self) -> None:
        # Each entry keeps its two lists alive, so that Python cannot reuse their ids.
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
    near: int = -1,
) -> tuple[int, int | None]:
    """Strike out the `ways` that no bordering region agrees with, starting from `changed`.

    Returns `changed` with every region that lost a way, and a region left with none.
    A neighbour with no cell in `near` is already known to agree with the changed regions.
    """
    masks, stride, bordering = layout.masks, layout.frame.stride, layout.bordering
    marked = layout.frame.full ^ open_
    # Check each changed region against all its neighbours, and each neighbour against it.
    queue = changed
    to_check = [changed] * len(masks)  # for each queued region, the neighbours to check
    for region in indices(changed):
        to_check[region] = -1
        for other in bordering(region):
            if other in ways and masks[other] & near:
                queue |= 1 << other
    while queue:
        source = queue.bit_length() - 1
        queue ^= 1 << source
        theirs, mask = ways[source], masks[source]
        # Two ways affect each other where they touch, or across a shaded cell.
        at = mask & open_
        at |= (at << 1 | at >> 1 | at << stride | at >> stride) & marked
        reach = (at << 1 | at >> 1 | at << stride | at >> stride) & open_
        concerned, to_check[source] = to_check[source], 0
        for region in bordering(source):
            if concerned >> region & 1 and masks[region] & reach and region in ways:
                kept = compare(own := ways[region], masks[region], theirs, mask)
                if len(kept) < len(own):
                    ways[region] = kept
                    changed |= 1 << region
                    queue |= 1 << region
                    # The removed ways agreed with no way of the source, so it needs no new check.
                    to_check[region] |= ~(1 << source)
                    if not kept:
                        return changed, region
    return changed, None


def _same(one: Ways, other: Ways) -> bool:
    if isinstance(one, GroupedWays) or len(one) != len(other):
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
            stale, near = layout.regions_at(open_), -1
        else:
            fresh = self.open ^ open_
            touched = affected_by(frame, fresh, shaded) | frame.zone(fresh & shaded)
            stale, near = layout.regions_at(touched & self.open), frame.zone(fresh) & open_
        changed = 0
        for region in indices(stale):
            mask = masks[region]
            before = ways.pop(region, None)
            if not mask & open_:
                continue
            if isinstance(before, list):
                settled = mask & shaded & ~self.shaded
                alive = {way.cells ^ settled for way in before}
            else:  # grouped ways are listed and filtered again from scratch, with the same result
                alive, near = None, -1
            now = list_ways(frame, mask, shaded, open_, alive)
            ways[region] = now
            if before is None or not _same(now, before):
                changed |= 1 << region
            if not now:
                self.emptied = region
                return changed
        self.open, self.shaded = open_, shaded
        changed, self.emptied = strike(layout, ways, changed, open_, near=near)
        return changed


def ways_basis(layout: Layout, regions: int, shaded: int, open_: int) -> int:
    """The cells of `regions`, and the marks outside them that affect their ways."""
    frame = layout.frame
    cells = layout.cells_of(regions)
    lone = shaded & ~frame.beside(shaded)
    active = cells & (open_ | lone)
    active |= frame.beside(active) & lone
    near = frame.beside(active) | frame.beside(frame.beside(cells & open_) & open_) & lone
    partners = frame.beside(cells & shaded) & shaded
    return cells | partners | near & ~open_


def witnesses(
    layout: Layout, region: int, shaded: int, open_: int, enough: Callable[[Ways], bool]
) -> int:
    """A small set of regions that narrows the ways of `region` until `enough` accepts them.

    The search adds one ring of neighbours at a time, and then drops each region that is not needed.
    """
    listed: dict[int, Ways] = {}
    compare = Comparisons()

    def suffice(scope: int) -> bool:
        ways = {other: listed[other] for other in indices(scope)}
        _, emptied = strike(layout, ways, scope, open_, compare)
        return emptied is not None or enough(ways[region])

    scope, ring = 0, [region]
    while ring:
        for other in ring:
            listed[other] = list_ways(layout.frame, layout.masks[other], shaded, open_)
            scope |= 1 << other
        if suffice(scope):
            break
        outer = {other for inner in ring for other in layout.bordering(inner)}
        ring = sorted(r for r in outer if r not in listed and layout.masks[r] & open_)

    # Far regions are tried first, many at a time, since most of them play no part.
    spare = list(listed)[:0:-1]
    groups = [spare] if spare else []
    while groups:
        group = groups.pop()
        without = scope & ~sum(1 << other for other in group)
        if suffice(without):
            scope = without
        elif len(group) > 1:
            groups += [group[len(group) // 2 :], group[: len(group) // 2]]
    return scope

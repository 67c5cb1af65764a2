"""The marks and regions that a deduction from ways relies on."""

from collections.abc import Callable

from norigen.core.frame import indices
from norigen.logic.layout import Layout
from norigen.logic.survivors import Comparisons, strike
from norigen.logic.ways import Ways, list_ways


def ways_basis(layout: Layout, regions: int, shaded: int, open_: int) -> int:
    """Some regions' cells, and the marks outside them that shape their ways."""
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
    """A small set of regions whose ways alone narrow those of `region` until `enough`.

    The search widens a ring of neighbours at a time, then drops each one that it can.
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

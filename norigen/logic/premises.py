"""What a move relies on."""

from collections.abc import Callable

from norigen.core.frame import indices
from norigen.logic.layout import Layout
from norigen.logic.position import Move
from norigen.logic.survivors import strike
from norigen.logic.ways import Way, consensus, list_ways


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
    layout: Layout, region: int, shaded: int, open_: int, enough: Callable[[list[Way]], bool]
) -> int:
    """A small set of regions whose ways alone narrow those of `region` until `enough`.

    The search widens a ring of neighbours at a time, then drops each one that it can.
    """
    listed: dict[int, list[Way]] = {}

    def suffice(scope: int) -> bool:
        ways = {other: listed[other] for other in indices(scope)}
        _, emptied = strike(layout, ways, scope, open_)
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


def medium_witnesses(layout: Layout, move: Move) -> int:
    free = layout.masks[move.subject] & move.open

    def enough(ways: list[Way]) -> bool:
        every, none = consensus(ways, free)
        return not move.shade & ~every and not move.dot & ~none

    return witnesses(layout, move.subject, move.shaded, move.open, enough)


def basis(layout: Layout, move: Move) -> int:
    """The cells that an easy or medium move relies on. Their marks are its premises."""
    around, subject = layout.frame.around, move.subject
    match move.technique:
        case "two-cells" | "two-left":
            return layout.masks[subject]
        case "already-two":
            return layout.masks[subject] & move.shaded
        case "beside-pair":
            return 1 << subject | around[subject] & move.shaded
        case "no-partner":
            return around[subject] & move.shaded or around[subject]
        case "only-partner":
            return 1 << subject | around[subject] & ~move.open
        case "one-way":
            return ways_basis(layout, 1 << subject, move.shaded, move.open)
    return ways_basis(layout, medium_witnesses(layout, move), move.shaded, move.open)

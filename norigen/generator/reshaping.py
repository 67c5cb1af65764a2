"""Ways to redraw the border between two regions that keep the planted solution."""

from norigen.core.chance import Chance
from norigen.core.frame import Frame


def _give(frame: Frame, solution: int, union: int, taken: int) -> int:
    """What is left of `union` around its other two shaded cells; 0 if they are cut apart."""
    rest = union ^ taken
    shaded = rest & solution
    left = frame.flood(shaded & -shaded, rest)
    return left if left & shaded == shaded else 0


def _push(frame: Frame, region: int, room: int, chance: Chance) -> int:
    """The cells of `room` that `region` gains by moving a stretch of its border out a cell."""
    stride = frame.stride
    sides = [
        side
        for side in (
            region << 1 & room,
            region >> 1 & room,
            region << stride & room,
            region >> stride & room,
        )
        if side
    ]
    if not sides:
        return 0
    side = chance.choice(sides)
    cell = chance.bit(side)
    return frame.flood(cell, side) if chance.random() < 0.5 else cell


def _path(frame: Frame, start: int, end: int, within: int, chance: Chance) -> int:
    """A random shortest path between two cells, or 0."""
    stride = frame.stride
    layers = []
    layer = start
    while not layer & end:
        layers.append(layer)
        within ^= layer
        layer = (layer << 1 | layer >> 1 | layer << stride | layer >> stride) & within
        if not layer:
            return 0
    path = cell = end
    for layer in layers[:0:-1]:
        cell = chance.bit(frame.around[cell.bit_length() - 1] & layer)
        path |= cell
    return path | start


def nudge(frame: Frame, solution: int, taker: int, giver: int, chance: Chance) -> int:
    """Move some empty cells to `taker`. Returns what `giver` keeps, or 0."""
    gained = _push(frame, taker, giver & ~solution, chance)
    return gained and _give(frame, solution, taker | giver, taker | gained)


def recut(frame: Frame, solution: int, union: int, chance: Chance) -> int:
    """Cut two joined regions afresh, around a path between two of their shaded cells.

    Returns the part that is away from the path, or 0.
    """
    shaded = union & solution
    start = chance.bit(shaded)
    end = chance.bit(shaded ^ start)
    path = _path(frame, start, end, union ^ shaded | start | end, chance)
    if not path:
        return 0
    while chance.random() < 0.4:
        path |= _push(frame, path, union & ~solution & ~path, chance)
    return _give(frame, solution, union, path)

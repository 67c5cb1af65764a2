"""Ways to redraw the border between two regions that keep the planted solution."""

from typing import Final

from norigen.core.chance import Chance
from norigen.core.frame import Frame

# The chance that a carved region grows once more; setters' regions are mostly small.
GROW: Final = 0.62
WHOLE_SIDE: Final = 0.75  # the share of pushes that keep a border straight


def remainder(frame: Frame, solution: int, union: int, taken: int) -> int:
    """What is left of `union` around its other two shaded cells; 0 if they are cut apart."""
    rest = union ^ taken
    shaded = rest & solution
    left = frame.flood(shaded & -shaded, rest)
    return left if left & shaded == shaded else 0


def push(frame: Frame, region: int, room: int, chance: Chance) -> int:
    """The cells of `room` that `region` gains by moving a stretch of its border out a cell."""
    stride = frame.stride
    sides = region << 1 & room, region >> 1 & room, region << stride & room, region >> stride & room
    if not (open_sides := [*filter(None, sides)]):
        return 0
    side = chance.choice(open_sides)
    if side.bit_count() == 1:
        return side
    cell = chance.bit(side)
    return frame.flood(cell, side) if chance.random() < WHOLE_SIDE else cell


def _path(frame: Frame, start: int, end: int, within: int, chance: Chance) -> int:
    """A random shortest path between two cells, or 0."""
    stride = frame.stride
    if (near := frame.around[start.bit_length() - 1]) & end:
        return start | end
    layers = []
    within ^= start
    layer, last = near & within, frame.around[end.bit_length() - 1]
    while not (goal := layer & last):
        if not layer:
            return 0
        layers.append(layer)
        within ^= layer
        layer = (layer << 1 | layer >> 1 | layer << stride | layer >> stride) & within
    path = cell = end
    for layer in (goal, *reversed(layers)):
        cell = chance.bit(frame.around[cell.bit_length() - 1] & layer)
        path |= cell
    return path | start


def carve(frame: Frame, start: int, end: int, room: int, chance: Chance) -> int:
    """A small region of two shaded cells and some of the empty cells `room`, or 0."""
    region = _path(frame, start, end, room | start | end, chance)
    while region and chance.random() < (0.9 if region.bit_count() == 3 else GROW):
        if not (gained := push(frame, region, room ^ room & region, chance)):
            break
        region |= gained
    return region


def nudge(frame: Frame, solution: int, taker: int, giver: int, chance: Chance) -> int:
    """Move some empty cells to `taker`. Returns what `giver` keeps, or 0."""
    gained = push(frame, taker, giver & ~solution, chance)
    return gained and remainder(frame, solution, taker | giver, taker | gained)


def recut(frame: Frame, solution: int, union: int, chance: Chance) -> int:
    """Cut two joined regions afresh. Returns the part away from a small new one, or 0."""
    shaded = union & solution
    start = chance.bit(shaded)
    carved = carve(frame, start, chance.bit(shaded ^ start), union ^ shaded, chance)
    return carved and remainder(frame, solution, union, carved)

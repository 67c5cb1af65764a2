"""The techniques that need no trial, applied one use at a time.

A finder yields each use that writes something new, in reading order. It may assume that the
techniques before it have nothing left to write.
"""

from collections.abc import Callable, Iterator
from functools import cache

from norigen.core.frame import indices
from norigen.logic.bulk import corner_dot, elbow_dot, inside_dots
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.survivors import ways_basis, witnesses
from norigen.logic.techniques import STAGE_OF, Stage
from norigen.logic.ways import Ways, consensus, sole_way

Finder = Callable[[Position], Iterator[Use]]


def _two_cells(position: Position, region: int, mask: int) -> list[Use]:
    """A region has only two cells: shade them."""
    if mask.bit_count() != 2:
        return []
    return [position.use("two-cells", region, mask & position.open, 0, mask)]


def _two_left(position: Position, region: int, mask: int) -> list[Use]:
    """A region has exactly two cells that are not dots: shade them."""
    if (mask & (position.open | position.shaded)).bit_count() != 2:
        return []
    return [position.use("two-left", region, mask & position.open, 0, mask)]


def _already_two(position: Position, region: int, mask: int) -> list[Use]:
    """A region has two shaded cells: dot the rest."""
    if (shaded := mask & position.shaded).bit_count() != 2:
        return []
    return [position.use("already-two", region, 0, mask & position.open, shaded)]


def _beside_pair(position: Position) -> Iterator[Use]:
    """A shaded cell has its partner: dot its other neighbours."""
    frame, shaded, open_ = position.frame, position.shaded, position.open
    exposed = shaded & frame.beside(open_)
    for cell in indices(exposed and exposed & frame.beside(shaded)):
        around = frame.around[cell]
        yield position.use("beside-pair", cell, 0, around & open_, 1 << cell | around & shaded)


def _no_partner(position: Position) -> Iterator[Use]:
    """An open cell has only dots around it, or touches two shaded cells: dot it."""
    frame, shaded, open_ = position.frame, position.shaded, position.open
    for cell in indices(open_ & (frame.beside_two(shaded) | ~frame.beside(shaded | open_))):
        around = frame.around[cell]
        yield position.use("no-partner", cell, 0, 1 << cell, around & shaded or around)


def _only_partner(position: Position) -> Iterator[Use]:
    """A shaded cell without a partner has one open neighbour: shade that."""
    frame, shaded, open_ = position.frame, position.shaded, position.open
    lone = shaded & ~frame.beside(shaded)
    for cell in indices(lone & frame.beside(open_) & ~frame.beside_two(open_)):
        around = frame.around[cell]
        yield position.use("only-partner", cell, around & open_, 0, 1 << cell | around & ~open_)


def _one_way(position: Position, region: int, mask: int) -> list[Use]:
    """A region has one way: shade it and dot the rest."""
    way = sole_way(position.frame, mask, position.shaded, position.open)
    return [position.use("one-way", region, way, mask & position.open ^ way)] if way else []


def _corner(position: Position) -> Iterator[Use]:
    """A lone shaded cell has two open neighbours at a right angle: dot the cell beside both."""
    frame, shaded = position.frame, position.shaded
    for cell in indices(shaded & ~frame.beside(shaded)):
        if dot := corner_dot(frame, cell, position.open):
            yield position.use("corner", cell, 0, dot, 1 << cell | frame.around[cell])


def _inside(position: Position, region: int, mask: int) -> list[Use]:
    """A region has one shaded cell: dot its cells whose partner would be a third."""
    if not (dot := inside_dots(position.frame, mask, position.shaded, position.open)):
        return []
    because = mask & position.shaded | position.frame.beside(dot) & ~dot
    return [position.use("inside", region, 0, dot, because)]


def _elbow(position: Position, region: int, mask: int) -> list[Use]:
    """A region is down to three cells in an L: dot the fourth cell of their square."""
    dot = elbow_dot(position.frame, mask, position.shaded, position.open)
    return [position.use("elbow", region, 0, dot, mask)] if dot else []


def neighbours_leave(position: Position, region: int, ways: Ways) -> list[Use]:
    """A region is left with one of its ways: shade it and dot the rest."""
    if len(ways) != 1:
        return []
    shade, dot = consensus(ways, position.layout.masks[region] & position.open)
    return [position.use("neighbours-leave", region, shade, dot)]


def every_or_no_pair(position: Position, region: int, ways: Ways) -> list[Use]:
    """Shade a cell that is in all of a region's remaining `ways`, or dot one that is in none."""
    every, none = consensus(ways, position.layout.masks[region] & position.open)
    shading = [position.use("every-pair", region, 1 << cell, 0) for cell in indices(every)]
    return shading + [position.use("no-pair", region, 0, 1 << cell) for cell in indices(none)]


def _on_survivors(technique: Callable[[Position, int, Ways], list[Use]]) -> Finder:
    """The finder that applies a medium technique to the surviving ways of each region."""

    def search(position: Position, region: int, _: int) -> list[Use]:
        return technique(position, region, position.survivors.ways[region])

    def find(position: Position) -> Iterator[Use]:
        broken = position.survivors.emptied is not None
        return iter(()) if broken else position.in_regions(search, "none")

    return find


FINDERS: dict[str, Finder] = {
    "two-cells": lambda position: position.in_regions(_two_cells, "none"),
    "two-left": lambda position: position.in_regions(_two_left, "own"),
    "already-two": lambda position: position.in_regions(_already_two, "own"),
    "beside-pair": _beside_pair,
    "no-partner": _no_partner,
    "only-partner": _only_partner,
    "one-way": lambda position: position.in_regions(_one_way, "near"),
    "corner": _corner,
    "inside": lambda position: position.in_regions(_inside, "near"),
    "elbow": lambda position: position.in_regions(_elbow, "own"),
    "neighbours-leave": _on_survivors(neighbours_leave),
    "every-pair": _on_survivors(every_or_no_pair),  # `no-pair` shares its rank, and so its finder
}


@cache
def _finders(stages: tuple[Stage, ...]) -> list[Finder]:
    return [find for name, find in FINDERS.items() if STAGE_OF[name] in stages]


def uses(position: Position, *stages: Stage) -> list[Use]:
    """Every use of the techniques of some stages, easiest first."""
    return [use for find in _finders(stages) for use in find(position)]


def first_use(position: Position, stages: tuple[Stage, ...]) -> Use | None:
    for find in _finders(stages):
        for use in find(position):
            return use
    return None


def with_grounds(layout: Layout, use: Use) -> Use:
    """Fill in `others` and `because` for a use that compares ways, where they are slow to find."""
    if use.because:
        return use
    own, free = 1 << use.subject, layout.masks[use.subject] & use.open

    def enough(ways: Ways) -> bool:
        every, none = consensus(ways, free)
        return not use.shade & ~every and not use.dot & ~none

    others = 0 if use.technique == "one-way" else use.others
    if others is None:
        others = witnesses(layout, use.subject, use.shaded, use.open, enough) ^ own
    because = ways_basis(layout, others | own, use.shaded, use.open)
    return use._replace(others=others, because=because)

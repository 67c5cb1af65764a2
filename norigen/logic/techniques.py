"""The easy and medium techniques. Each yields its uses in the ladder's order.

Each may assume that the ones before it have nothing left to write.
"""

from collections.abc import Callable, Iterator

from norigen.core.frame import indices
from norigen.logic.position import Move, Position
from norigen.logic.ways import consensus, sole_way

Finder = Callable[[Position], Iterator[Move]]


def two_cells(position: Position) -> Iterator[Move]:
    """A region has only two cells: shade them."""
    for region, mask in position.regions_for("two-cells"):
        if mask.bit_count() == 2 and mask & (position.open | position.shaded) == mask:
            yield position.move("two-cells", region, shade=mask & position.open)


def two_left(position: Position) -> Iterator[Move]:
    """A region has exactly two cells that are not dots: shade them."""
    for region, mask in position.regions_for("two-left"):
        if (mask & (position.open | position.shaded)).bit_count() == 2:
            yield position.move("two-left", region, shade=mask & position.open)


def already_two(position: Position) -> Iterator[Move]:
    """A region has two shaded cells: dot the rest."""
    for region, mask in position.regions_for("already-two"):
        if (mask & position.shaded).bit_count() == 2:
            yield position.move("already-two", region, dot=mask & position.open)


def beside_pair(position: Position) -> Iterator[Move]:
    """A shaded cell has its partner: dot its other neighbours."""
    frame, shaded, open_ = position.frame, position.shaded, position.open
    for cell in indices(shaded & frame.beside(shaded) & frame.beside(open_)):
        yield position.move("beside-pair", cell, dot=frame.around[cell] & open_)


def no_partner(position: Position) -> Iterator[Move]:
    """An open cell has only dots around it, or touches two shaded cells: dot it."""
    frame, shaded, open_ = position.frame, position.shaded, position.open
    for cell in indices(open_ & (frame.beside_two(shaded) | ~frame.beside(shaded | open_))):
        yield position.move("no-partner", cell, dot=1 << cell)


def only_partner(position: Position) -> Iterator[Move]:
    """A shaded cell without a partner has one open neighbour: shade that."""
    frame, shaded, open_ = position.frame, position.shaded, position.open
    for cell in indices(
        shaded & frame.beside(open_) & ~(frame.beside(shaded) | frame.beside_two(open_))
    ):
        yield position.move("only-partner", cell, shade=frame.around[cell] & open_)


def one_way(position: Position) -> Iterator[Move]:
    """A region has one way: shade it and dot the rest."""
    for region, mask in position.regions_for("one-way", look_around=True):
        if way := sole_way(position.frame, mask, position.shaded, position.open):
            yield position.move("one-way", region, shade=way, dot=mask & position.open ^ way)


def neighbours_leave(position: Position) -> Iterator[Move]:
    """A region has one surviving way: shade it and dot the rest."""
    for region in position.narrowed_regions():
        ways = position.survivors.ways[region]
        if len(ways) == 1:
            free = position.layout.masks[region] & position.open
            yield position.move("neighbours-leave", region, shade=ways[0][0], dot=free ^ ways[0][0])


def every_or_no_pair(position: Position) -> Iterator[Move]:
    """A cell is in every surviving way of its region, or in none: shade or dot it."""
    for region in position.narrowed_regions():
        free = position.layout.masks[region] & position.open
        every, none = consensus(position.survivors.ways[region], free)
        for cell in indices(every):
            yield position.move("every-pair", region, shade=1 << cell)
        for cell in indices(none):
            yield position.move("no-pair", region, dot=1 << cell)
        if not every and not none:
            position.narrowed ^= 1 << region


PLAIN: tuple[Finder, ...] = (
    two_cells,
    two_left,
    already_two,
    beside_pair,
    no_partner,
    only_partner,
)
MEDIUM: tuple[Finder, ...] = (neighbours_leave, every_or_no_pair)

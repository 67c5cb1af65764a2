"""What makes a grid look hand-set, as a cost that the generator keeps low.

Setters draw tidy outlines, mix dominoes with a few roomy regions, and let about half
of the solution's dominoes cross a border.
"""

from math import isqrt
from typing import NamedTuple

from norigen.core.chance import Chance
from norigen.core.names import Tier

CORNER = 0.22  # for each corner of a region's outline
BLOCK = 0.25  # taken off for each 2x2 block inside a region
STRIPE = 0.45  # for each four cells of a region in a line
OVERSIZE = 50.0  # for each cell past the largest size: in effect a ban
TWO_CELL = 1.0  # these two weigh the squared distance from a style's counts
CROSSING = 0.4

# Ranges from which each puzzle draws its own aims.
DENSITY: dict[Tier, tuple[float, float]] = {
    "easy": (0.185, 0.200),
    "medium": (0.187, 0.202),
    "hard": (0.187, 0.197),
}
TWO_CELL_SHARE: dict[Tier, tuple[float, float]] = {
    "easy": (0.17, 0.27),
    "medium": (0.18, 0.26),
    "hard": (0.08, 0.13),
}
CROSSING_SHARE = (0.58, 0.68)
# The same three ranges for a puzzle that must fall to very few techniques.
PLAIN = ((0.21, 0.24), (0.40, 0.55), (0.10, 0.30))


def aims(grade: Tier, plainness: float) -> list[tuple[float, float]]:
    """The ranges of density, two-cell share and crossing share for a first, easy draft."""
    usual = (DENSITY[grade], TWO_CELL_SHARE["easy"], CROSSING_SHARE)
    return [
        (low + plainness * (plain[0] - low), high + plainness * (plain[1] - high))
        for (low, high), plain in zip(usual, PLAIN, strict=True)
    ]


class Style(NamedTuple):
    """The shape that one puzzle aims at."""

    two_cell: int  # regions of two cells
    crossing: int  # dominoes across a border
    largest: int

    def drift(self, two_cell: int, crossing: int) -> float:
        """The cost of a grid's counts being away from the aims."""
        off_two, off_crossing = two_cell - self.two_cell, crossing - self.crossing
        return TWO_CELL * off_two * off_two + CROSSING * off_crossing * off_crossing


class Look(NamedTuple):
    """What one region adds to a grid."""

    cost: float
    two_cell: bool
    apart: bool  # its shaded cells; there are as many such regions as crossing dominoes


def look(stride: int, mask: int, solution: int, largest: int) -> Look:
    size = mask.bit_count()
    edges = mask ^ mask << 1
    cost = CORNER * (edges ^ edges << stride).bit_count()
    if size > 3:
        across, down = mask & mask >> 1, mask & mask >> stride
        cost -= BLOCK * (across & across >> stride).bit_count()
        cost += STRIPE * (
            (across & across >> 2).bit_count() + (down & down >> 2 * stride).bit_count()
        )
        if size > largest:
            cost += OVERSIZE * (size - largest)
    shaded = mask & solution
    return tuple.__new__(Look, (cost, size == 2, not shaded & (shaded >> 1 | shaded >> stride)))


def share_of(total: int, shares: tuple[float, float], chance: Chance) -> int:
    """A random share of `total`, rounded up or down by chance."""
    return int(total * chance.between(*shares) + chance.random())


def largest_region(cells: int) -> int:
    """The natural cap: 12 cells at 5x5, 15 at 10x10, and 20 from 20x20 up."""
    side = isqrt(cells)
    return min(20, 10 + side // 2, 2 * side + 2)

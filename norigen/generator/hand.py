"""A setter's hand: the habits that one puzzle is drawn with, as a cost to keep low.

Setters differ far more from one another than any one's puzzles do, so each puzzle draws
a hand of its own. The ranges were set by eye, from sheets of hand-set 10x10s beside ours.
"""

from dataclasses import dataclass
from itertools import product
from math import isqrt
from typing import NamedTuple

from norigen.core.chance import Chance
from norigen.core.frame import Frame
from norigen.core.names import Tier
from norigen.generator.request import Request

OVERSIZE = 2.0  # soft, since a room that swallows a dead end is the quickest way out of it
BAN = 50.0  # more than any allowance

# Harder puzzles have more regions, fewer of them with two cells and more with three. Their dominoes
# cross more borders and lie closer, and their outlines are less plain.
DENSITY: dict[Tier, float] = {"easy": 0.172, "medium": 0.182, "hard": 0.202}
TWO_CELL: dict[Tier, float] = {"easy": 0.3, "medium": 0.2, "hard": 0.16}
THREE_CELL: dict[Tier, float] = {"easy": 3, "medium": 1.8, "hard": 0.6}
CROSSING: dict[Tier, float] = {"easy": 0.66, "medium": 0.8, "hard": 0.72}
CORNER: dict[Tier, float] = {"easy": 0.3, "medium": 0.2, "hard": 0.1}
PACKING: dict[Tier, float] = {"easy": 0, "medium": 0.1, "hard": 2}
HUDDLE: dict[Tier, float] = {"easy": 1, "medium": 2.2, "hard": 0.7}
CARE: dict[Tier, float] = {"easy": 5, "medium": 3.5, "hard": 5}
# A gap among the dominoes is a dead end for steering and a leak for hardening. A large grid would
# have too many, so it is packed closer, as setters' are.
FULLER, TIGHTER = 0.045, 4


class Look(NamedTuple):
    """What one region adds to a grid."""

    cost: float
    two_cell: bool
    apart: bool  # its shaded cells; there are as many such regions as crossing dominoes


@dataclass(slots=True)
class Hand:
    density: float  # regions for each cell
    two_cell: float  # the share of regions with two cells
    crossing: float  # the share of dominoes that lie across a border
    largest: int  # cells in a region
    oversize: float  # the cost of each cell past that
    corner: float  # the cost of each corner of an outline
    ragged: float  # and on top of that, of each past the eighth
    hollow: float  # of each cell that a large region lacks to fill its box
    block: float  # of each 2x2 within a region
    across: float  # of each four cells in a row
    down: float  # of each four in a column
    three_cell: float  # of a region of three cells
    line: float  # of a region that is one straight line of three cells or more
    even: float  # for each cell, times the cells of its region
    inland: float  # of a region that does not reach the frame
    upright_rules: int  # the cells with a long line to their right
    level_rules: int  # and those with one below
    lining_up: float  # the worth of two borders that cross
    rule: float  # the cost of each step that a region takes across such a line
    care: float  # changes tried on each region of a finished draft, for looks alone
    hug: float  # how much a domino is drawn to the frame
    packing: float  # how hard dominoes are pushed together
    huddle: float  # the cost of a cell with three shaded neighbours, which steering tends to leave

    def cost(self, frame: Frame, mask: int) -> float:
        size, stride = mask.bit_count(), frame.stride
        edges = mask ^ mask << 1
        corners = (edges ^ edges << stride).bit_count()
        cost = self.corner * corners
        if corners > 8:
            cost += self.ragged * (corners - 8)
        if not mask & frame.rim:
            cost += self.inland
        across, down = mask & mask >> 1, mask & mask >> stride
        if over := across & self.upright_rules | down & self.level_rules:
            cost += self.rule * over.bit_count()
        if size < 3:
            return cost + 4 * self.even
        cost += self.even * size * size + (self.three_cell if size == 3 else 0)
        if not across or not down:
            cost += self.line
        elif size > 4:
            cost += self.hollow * (frame.box_area(mask) - size)
        cost += self.block * (across & across >> stride).bit_count()
        cost += self.across * (across & across >> 2).bit_count()
        cost += self.down * (down & down >> 2 * stride).bit_count()
        return cost + self.oversize * (size - self.largest) if size > self.largest else cost


def draw_hand(frame: Frame, grade: Tier, chance: Chance) -> Hand:
    def around(middle: float, spread: float) -> float:
        """Mostly near the middle, and never further from it than `spread`."""
        return middle + spread * (chance.random() - chance.random())

    def rules(length: int) -> list[int]:
        """Where long lines run, along a side. They leave room for a domino between them."""
        places: list[int] = []
        for place in range(1, length - 2):
            if place - 1 not in places and chance.random() < 0.15 * (1 + tidy):
                places.append(place)
        return places

    cells = frame.width * frame.height
    # One who likes dominoes whole draws many of them as regions, in few and roomy rooms.
    whole, tidy = chance.between(-1, 1), chance.between(-1, 1)
    # Over a large grid a habit evens out, and one taken too far is only tiresome.
    reach = min(1, (100 / cells) ** 0.25)
    stripe, grain = around(0.1, 0.5 * reach), around(0, 0.3 * reach)
    side = isqrt(cells)
    return Hand(
        density=around(DENSITY[grade] + FULLER * (1 - reach) - 0.012 * whole * reach, 0.04 * reach),
        two_cell=around(TWO_CELL[grade] + 0.14 * whole * reach, 0.14 * reach),
        crossing=around(CROSSING[grade] - 0.36 * whole * reach, 0.2 * reach),
        largest=round(min(24, 10 + side / 2, 2 * side + 2) * (0.75 + 0.7 * chance.random() ** 2)),
        oversize=OVERSIZE,
        corner=max(0.02, CORNER[grade] + 0.3 * tidy * reach),
        ragged=max(0, 0.3 * (1 + tidy)),
        hollow=0.15 * (1.2 + tidy),
        block=around(-0.45, 0.8 * reach),
        across=stripe + grain,
        down=stripe - grain,
        three_cell=around(THREE_CELL[grade], 1),
        line=around(0.6, 1),
        even=max(0, around(0.03, 0.04)),
        inland=around(1.4, 1.2),
        upright_rules=frame.mask(product(range(frame.height), rules(frame.width))),
        level_rules=frame.mask(product(rules(frame.height), range(frame.width))),
        lining_up=0.6 * (1.3 + tidy),
        rule=1.6,
        # A small grid has little to tidy, and in a vast one each change is slow to check.
        care=CARE[grade] * (1 + tidy) * min(cells / 100, 1) ** 2 * min(1, 400 / cells),
        hug=around(0.2, 0.7),
        packing=PACKING[grade] + TIGHTER * (1 - reach),
        huddle=HUDDLE[grade] * chance.between(0, 2) * reach,
    )


def for_request(hand: Hand, request: Request, plainness: float) -> None:
    """Bend a hand to a level and the controls. `plainness` rises to 1 as they prove tight."""
    if request.level == 2:
        # With fewer and weaker openings, counting stalls early enough for `one-way` to matter.
        hand.two_cell *= 0.5
        hand.three_cell = 0
        hand.density *= 1.1
    if request.max_region:
        hand.largest, hand.oversize = min(hand.largest, request.max_region), BAN
    # Few techniques and small regions both need a full grid, with many whole dominoes.
    for name, plain in (("density", 0.22), ("two_cell", 0.5), ("crossing", 0.2), ("packing", 3)):
        setattr(hand, name, (1 - plainness) * getattr(hand, name) + plainness * plain)

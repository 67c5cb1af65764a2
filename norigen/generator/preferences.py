"""The shapes that one puzzle prefers, as a cost function for the search to keep low.

Setters differ far more from one another than any one's puzzles do, so each puzzle gets random
preferences of its own. The ranges were set by eye, from sheets of hand-set 10x10s beside ours.
"""

from dataclasses import dataclass, field
from itertools import product
from math import isqrt
from typing import Final, NamedTuple

from mypy_extensions import mypyc_attr

from norigen.core.chance import Chance
from norigen.core.frame import Frame
from norigen.core.names import Tier
from norigen.generator.answers import AnswerClass
from norigen.settings.request import Request


def corners(frame: Frame, mask: int) -> int:
    """How many corners the outline of `mask` has: four for a rectangle."""
    edges = mask ^ mask << 1
    return (edges ^ edges << frame.stride).bit_count()


def beside_three(frame: Frame, mask: int) -> int:
    """The cells with three or four neighbours in `mask`."""
    east, west, south, north = mask << 1, mask >> 1, mask << frame.stride, mask >> frame.stride
    return east & west & (south | north) | south & north & (east | west)


def wide(frame: Frame, mask: int) -> int:
    """The cells that lie in a 2x2 within `mask`."""
    across = mask & mask >> 1
    left = across & across >> frame.stride
    left |= left << frame.stride
    return left | left << 1


# The cost of each cell past `largest`; low, since a large region can end a stall.
OVERSIZE: Final = 2.0
STRICT_OVERSIZE: Final = 50.0  # the same under `max_region`: too high for a change to be accepted
UNDERSIZE: Final = 50.0  # the cost of each cell that a region lacks under `min_region`: prohibitive
# Under `opens_with`; with the usual share, most walks stall far too late.
OPENING_TWO_CELL: Final = 0.05
# A factor where a medium step or a trial opens, since clues are scarce.
NO_ELBOW_DENSITY: Final = 1.1

# By grade, the typical value of the preference of the same name. Harder puzzles have more regions,
# fewer with two cells and more with three, closer dominoes, more crossings and more corners.
DENSITY: dict[Tier, float] = {"easy": 0.172, "medium": 0.182, "hard": 0.202}
TWO_CELL: dict[Tier, float] = {"easy": 0.3, "medium": 0.2, "hard": 0.16}
THREE_CELL: dict[Tier, float] = {"easy": 3, "medium": 1.8, "hard": 0.6}
CROSSING: dict[Tier, float] = {"easy": 0.66, "medium": 0.8, "hard": 0.72}
CORNER: dict[Tier, float] = {"easy": 0.3, "medium": 0.2, "hard": 0.1}
PACKING: dict[Tier, float] = {"easy": 0, "medium": 0.1, "hard": 2}
CLUMP: dict[Tier, float] = {"easy": 1, "medium": 2.2, "hard": 0.7}
TIDYING: dict[Tier, float] = {"easy": 5, "medium": 3.5, "hard": 5}
# An empty patch with room for another domino allows a second solution. A large grid would have too
# many, so its `density` and `packing` rise, by up to this much.
LARGE_GRID_DENSITY: Final = 0.045
LARGE_GRID_PACKING: Final = 4


class Rating(NamedTuple):
    """What one region adds to a draft's cost and counts."""

    cost: float
    two_cell: bool
    apart: bool  # whether its shaded cells lie in two dominoes; this counts the crossing dominoes


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass
class Preferences:
    density: float  # regions for each cell
    two_cell: float  # the share of regions with two cells
    crossing: float  # the share of dominoes that lie across a border
    largest: int  # the most cells that a region has at no extra cost
    # The costs of a region. A negative one is a reward.
    oversize: float  # for each cell past `largest`
    corner: float  # for each corner of its outline
    extra_corner: float  # and again for each corner past the eighth
    box_gap: float  # for each cell of its bounding box that it lacks, from five cells up
    block: float  # for each 2x2 within it
    across: float  # for each four cells in a row
    down: float  # for each four in a column
    three_cell: float  # if it has three cells
    line: float  # if it is one straight line of three cells or more
    size_squared: float  # times the square of its size, which evens sizes out
    interior: float  # if it does not reach the edge of the grid
    over_guide: float  # for each pair of its cells across a guide line, which borders should follow
    vertical_guides: int  # the cells with a guide line to their right
    horizontal_guides: int  # the cells with a guide line below
    junction: float  # the reward for each point at which four borders meet
    clump: float  # the cost of each cell with three shaded neighbours
    tidying: float  # changes tried for each region of a solvable draft, only to improve its shapes
    edge_chance: float  # the chance that a domino is planted at the edge of the grid
    packing: float  # how long planting goes on sliding dominoes together
    smallest: int = field(default=2, kw_only=True)  # the fewest cells that a region may have
    elbow: float = field(default=0.0, kw_only=True)  # the cost of a region of three cells in an L
    pinned: AnswerClass | None = field(
        default=None, kw_only=True
    )  # the class that the answer must be in

    def opening_cost(self, frame: Frame, mask: int) -> float:
        """In any style, the cost of a region that would open the puzzle too easily."""
        if (size := mask.bit_count()) < self.smallest:
            return UNDERSIZE * (self.smallest - size)
        return self.elbow if size == 3 and mask & mask >> 1 and mask & mask >> frame.stride else 0

    def cost(self, frame: Frame, mask: int) -> float:
        size, stride = mask.bit_count(), frame.stride
        count = corners(frame, mask)
        cost = self.corner * count
        if count > 8:
            cost += self.extra_corner * (count - 8)
        if not mask & frame.rim:
            cost += self.interior
        across, down = mask & mask >> 1, mask & mask >> stride
        if over := across & self.vertical_guides | down & self.horizontal_guides:
            cost += self.over_guide * over.bit_count()
        if size < 3:
            return cost + 4 * self.size_squared
        cost += self.size_squared * size * size + (self.three_cell if size == 3 else 0)
        if not across or not down:
            cost += self.line
        elif size > 4:
            cost += self.box_gap * (frame.box_area(mask) - size)
        cost += self.block * (across & across >> stride).bit_count()
        cost += self.across * (across & across >> 2).bit_count()
        cost += self.down * (down & down >> 2 * stride).bit_count()
        return cost + self.oversize * (size - self.largest) if size > self.largest else cost


def random_preferences(frame: Frame, grade: Tier, chance: Chance) -> Preferences:
    def around(middle: float, spread: float) -> float:
        """Mostly near the middle, and never further from it than `spread`."""
        return middle + spread * (chance.random() - chance.random())

    def guides(length: int) -> list[int]:
        """Where guide lines run, along a side. They leave room for a domino between them."""
        places: list[int] = []
        for place in range(1, length - 2):
            if place - 1 not in places and chance.random() < 0.15 * (1 + tidy):
                places.append(place)
        return places

    cells = frame.width * frame.height
    # Two traits move several preferences together. `whole`: fewer, larger regions, more two-cell
    # ones, and fewer crossing dominoes. `tidy`: plainer outlines.
    whole, tidy = chance.between(-1, 1), chance.between(-1, 1)
    # The random spread shrinks past 100 cells, where a strong preference gets monotonous.
    variety = min(1.0, (100 / cells) ** 0.25)
    runs, row_bias = around(0.1, 0.5 * variety), around(0, 0.3 * variety)
    side = isqrt(cells)
    density = DENSITY[grade] + LARGE_GRID_DENSITY * (1 - variety) - 0.012 * whole * variety
    return Preferences(
        density=around(density, 0.04 * variety),
        two_cell=around(TWO_CELL[grade] + 0.14 * whole * variety, 0.14 * variety),
        crossing=around(CROSSING[grade] - 0.36 * whole * variety, 0.2 * variety),
        largest=round(min(24, 10 + side / 2, 2 * side + 2) * (0.75 + 0.7 * chance.random() ** 2)),
        oversize=OVERSIZE,
        corner=max(0.02, CORNER[grade] + 0.3 * tidy * variety),
        extra_corner=max(0.0, 0.3 * (1 + tidy)),
        box_gap=0.15 * (1.2 + tidy),
        block=around(-0.45, 0.8 * variety),
        across=runs + row_bias,
        down=runs - row_bias,
        three_cell=around(THREE_CELL[grade], 1),
        line=around(0.6, 1),
        size_squared=max(0.0, around(0.03, 0.04)),
        interior=around(1.4, 1.2),
        vertical_guides=frame.mask(product(range(frame.height), guides(frame.width))),
        horizontal_guides=frame.mask(product(guides(frame.height), range(frame.width))),
        junction=0.6 * (1.3 + tidy),
        over_guide=1.6,
        # A small grid has little to tidy, and in a vast one each change is slow to check.
        tidying=TIDYING[grade] * (1 + tidy) * min(cells / 100, 1.0) ** 2 * min(1.0, 400 / cells),
        edge_chance=around(0.2, 0.7),
        packing=PACKING[grade] + LARGE_GRID_PACKING * (1 - variety),
        clump=CLUMP[grade] * chance.between(0, 2) * variety,
    )


def fit_to_request(prefs: Preferences, request: Request, plainness: float) -> None:
    """Adjust to a level and the controls. `plainness` rises from 0 to 1 as attempts stall."""
    if request.level == 2:
        # With fewer and weaker openings, counting stalls early enough for `one-way` to matter.
        prefs.two_cell *= 0.5
        prefs.three_cell = 0.0
        prefs.density *= 1.1
    if request.max_region:
        prefs.largest, prefs.oversize = min(prefs.largest, request.max_region), STRICT_OVERSIZE
    # Few techniques and small regions both need a full grid, with many whole dominoes.
    for name, plain in (("density", 0.22), ("two_cell", 0.5), ("crossing", 0.2), ("packing", 3)):
        setattr(prefs, name, (1 - plainness) * getattr(prefs, name) + plainness * plain)
    if request.opens_with:
        prefs.two_cell = OPENING_TWO_CELL
    if request.opens_on_blank:
        prefs.smallest, prefs.two_cell, prefs.three_cell = max(3, request.min_region or 0), 0.0, 0.0
    if request.opening_level > 3:
        prefs.elbow = UNDERSIZE
        prefs.density *= NO_ELBOW_DENSITY

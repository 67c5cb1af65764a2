"""The shapes that one puzzle prefers, as a cost function for the search to keep low.

Setters differ far more from one another than any one's puzzles do, so each puzzle gets random
preferences of its own. The ranges were set by eye, from sheets of hand-set 10x10s beside ours.
"""

from collections.abc import Callable
from itertools import product
from math import isqrt
from typing import Final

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


OVERSIZE: Final = 2.0  # the cost of each cell past `largest`; low, as a large region ends stalls
OVER_GUIDE: Final = 1.6  # the cost of each pair of a region's cells across a guide line
PROHIBITIVE: Final = 50.0  # the cost of breaking a control: too high for a change to be accepted
OPENING_TWO_CELL: Final = 0.05  # the share under `opens_with`; with more, most walks stall too late
NO_ELBOW_DENSITY: Final = 1.1  # a factor where a medium step or a trial opens, as clues are scarce
PLAIN: Final = {"density": 0.22, "two_cell": 0.5, "crossing": 0.2, "packing": 3.0}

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


def _guides(length: int, share: float, chance: Chance) -> list[int]:
    """Where guide lines run, along a side. They leave room for a domino between them."""
    places: list[int] = []
    for place in range(1, length - 2):
        if place - 1 not in places and chance.random() < share:
            places.append(place)
    return places


class Preferences:
    def __init__(self, frame: Frame, grade: Tier, chance: Chance) -> None:
        def around(middle: float, spread: float) -> float:
            """Mostly near the middle, and never further from it than `spread`."""
            return middle + spread * (chance.random() - chance.random())

        self.frame, cells = frame, frame.width * frame.height
        # Two traits move several preferences together. `whole`: fewer, larger regions, more
        # two-cell ones, and fewer crossing dominoes. `tidy`: plainer outlines.
        whole, tidy = chance.between(-1, 1), chance.between(-1, 1)
        # The random spread shrinks past 100 cells, where a strong preference gets monotonous.
        variety = min(1.0, (100 / cells) ** 0.25)
        runs, row_bias = around(0.1, 0.5 * variety), around(0, 0.3 * variety)
        density = DENSITY[grade] + LARGE_GRID_DENSITY * (1 - variety) - 0.012 * whole * variety
        self.density = around(density, 0.04 * variety)  # regions for each cell
        # The shares of regions with two cells, and of dominoes that lie across a border.
        self.two_cell = around(TWO_CELL[grade] + 0.14 * whole * variety, 0.14 * variety)
        self.crossing = around(CROSSING[grade] - 0.36 * whole * variety, 0.2 * variety)
        # The fewest and the most cells that a region has at no extra cost.
        large = min(24, 10 + isqrt(cells) / 2, 2 * isqrt(cells) + 2)
        self.smallest, self.largest = 2, round(large * (0.75 + 0.7 * chance.random() ** 2))

        # The costs of a region. A negative one is a reward.
        self.oversize = OVERSIZE  # for each cell past `largest`
        self.corner = max(0.02, CORNER[grade] + 0.3 * tidy * variety)  # for each corner
        self.extra_corner = max(0.0, 0.3 * (1 + tidy))  # and again for each past the eighth
        self.box_gap = 0.15 * (1.2 + tidy)  # for each cell of its bounding box that it lacks
        self.block = around(-0.45, 0.8 * variety)  # for each 2x2 within it
        self.across = runs + row_bias  # for each four cells in a row
        self.down = runs - row_bias  # for each four in a column
        self.three_cell = around(THREE_CELL[grade], 1)  # if it has three cells
        self.elbow = 0.0  # and again if they form an L
        self.line = around(0.6, 1)  # if it is one straight line of three cells or more
        self.size_squared = max(0.0, around(0.03, 0.04))  # times its size squared, to even sizes
        self.interior = around(1.4, 1.2)  # if it does not reach the edge of the grid
        self.style: Callable[[Preferences, int], float] | None = None  # replaces `natural_cost`

        # Borders should follow guide lines, which run to the right of these cells, or below them.
        columns = _guides(frame.width, 0.15 * (1 + tidy), chance)
        rows = _guides(frame.height, 0.15 * (1 + tidy), chance)
        self.vertical_guides = frame.mask(product(range(frame.height), columns))
        self.horizontal_guides = frame.mask(product(rows, range(frame.width)))
        self.junction = 0.6 * (1.3 + tidy)  # the reward for each point where four borders meet
        # The changes tried for each region of a solvable draft, only to improve its shapes. A small
        # grid has little to tidy, and in a vast one each change is slow to check.
        self.tidying = TIDYING[grade] * (1 + tidy) * min(cells / 100, 1.0) ** 2
        self.tidying *= min(1.0, 400 / cells)

        self.edge_chance = around(0.2, 0.7)  # the chance that a domino is planted at the edge
        # How long planting slides dominoes together, and the cost of a cell that three touch.
        self.packing = PACKING[grade] + LARGE_GRID_PACKING * (1 - variety)
        self.clump = CLUMP[grade] * chance.between(0, 2) * variety
        self.pinned: AnswerClass | None = None  # the class that the answer must be in

    def fit(self, request: Request, plainness: float) -> None:
        """Adjust to a level and the controls. `plainness` rises from 0 to 1 as attempts stall."""
        if request.level == 2:
            # With fewer and weaker openings, counting stalls early enough for `one-way` to matter.
            self.two_cell *= 0.5
            self.three_cell = 0.0
            self.density *= 1.1
        if request.max_region:
            self.largest, self.oversize = min(self.largest, request.max_region), PROHIBITIVE
        # Few techniques and small regions both need a full grid, with many whole dominoes.
        for name, plain in PLAIN.items():
            setattr(self, name, (1 - plainness) * getattr(self, name) + plainness * plain)
        if request.opens_with:
            self.two_cell = OPENING_TWO_CELL
        if request.opens_on_blank:
            self.smallest, self.two_cell = max(3, request.min_region or 0), 0.0
            self.three_cell = 0.0
        if request.opening_level > 3:
            self.elbow = PROHIBITIVE
            self.density *= NO_ELBOW_DENSITY

    def cost(self, mask: int) -> float:
        """The cost of a region's shape, and more if it would open the puzzle too easily."""
        if not mask:
            return 0.0
        cost = self.style(self, mask) if self.style else self.natural_cost(mask)
        if (size := mask.bit_count()) < self.smallest:
            return cost + PROHIBITIVE * (self.smallest - size)
        is_elbow = size == 3 and mask & mask >> 1 and mask & mask >> self.frame.stride
        return cost + self.elbow if is_elbow else cost

    def natural_cost(self, mask: int) -> float:
        frame, size, stride = self.frame, mask.bit_count(), self.frame.stride
        count = corners(frame, mask)
        cost = self.corner * count
        if count > 8:
            cost += self.extra_corner * (count - 8)
        if not mask & frame.rim:
            cost += self.interior
        across, down = mask & mask >> 1, mask & mask >> stride
        if over := across & self.vertical_guides | down & self.horizontal_guides:
            cost += OVER_GUIDE * over.bit_count()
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

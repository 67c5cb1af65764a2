"""The styles `blocks`, `rooms` and `winding`, which each give regions another cost.

A draft that is held to a style from the start seldom becomes solvable. So the style's costs weigh
little in steering and much in tidying, and after that no change may break the style.
"""

from abc import ABC, abstractmethod
from functools import cache
from itertools import product

from norigen.generator.draft import Draft, remainder
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.make import Maker
from norigen.generator.planting import grow_regions, place, plant
from norigen.generator.preferences import Preferences, beside_three, corners, wide
from norigen.generator.search import search
from norigen.settings.request import room_size

MOST_TIDYING_COST = 0.6  # tidying accepts a change this bad, since it may lead to good ones
CORNER = 0.2  # the cost of each corner of a room, and in `blocks` of each corner past the fourth


class Style(Maker, ABC):
    weights: tuple[float, float, float]  # of the style's costs in steering, tidying and hardening
    tidy_tries: int  # changes tried for each region in tidying

    @abstractmethod
    def cost(self, prefs: Preferences, mask: int) -> float:
        """The cost of a region's shape."""

    @abstractmethod
    def cells_to_tidy(self, masks: list[int]) -> int:
        """The cells at which to tidy, or 0 once the style is there with some to spare."""

    def preferences(self) -> Preferences:
        prefs = super().preferences()
        prefs.style, self.weight = self.cost, self.weights[0]
        return prefs

    def tidy(self, solver: IncrementalSolver) -> None:
        """Redraw the regions that are out of style, wherever the draft stays solvable."""
        draft, chance, self.weight = solver.draft, self.chance, self.weights[1]
        draft.reprice()
        solver.level = min(self.request.top_level, 4)
        cells = self.cells_to_tidy(draft.masks)

        def look_again() -> None:
            nonlocal cells
            cells = self.cells_to_tidy(draft.masks)

        search(
            solver,
            self.tidy_tries * len(draft.masks),
            lambda: draft.propose_among(cells, chance, may_turn=False),
            threshold=lambda: MOST_TIDYING_COST * chance.random(),
            constraints=[solver.finishes, draft.keeps_opening],
            kept=look_again,
            until=lambda: not cells,
        )
        draft.flaw, self.weight = self.flaw, self.weights[2]
        draft.reprice()


class Blocks(Style):
    """Three regions in four, or more, are rectangles."""

    weights, tidy_tries = (2.0, 10.0, 4.0), 60
    WIDE_REWARD = 0.5  # the reward for a rectangle at least two cells wide
    SIZE_FACTOR = 1.3  # times the preferred largest size, so that regions can fill the gaps
    AIM = 0.87  # the share of rectangles at which tidying stops; hardening spoils some

    def cost(self, prefs: Preferences, mask: int) -> float:
        cost = prefs.oversize * max(0, mask.bit_count() - self.SIZE_FACTOR * prefs.largest)
        if (count := corners(self.frame, mask)) > 4:
            return cost + self.weight + CORNER * (count - 4)
        return cost - self.WIDE_REWARD if wide(self.frame, mask) else cost

    def preferences(self) -> Preferences:
        prefs = super().preferences()
        # Rectangles seldom need level 2, unless they are many and most dominoes cross a border.
        if self.request.level == 2:
            prefs.crossing, prefs.density = 0.8, 1.1 * prefs.density
        return prefs

    def draft(self, prefs: Preferences) -> Draft | None:
        """Rectangles with two shaded cells each, made by cuts from side to side."""
        frame, stride = self.frame, self.frame.stride
        solution = sum(plant(frame, frame.full, self.count(prefs), prefs, self.chance))
        column = sum(1 << y * stride for y in range(frame.height))
        halves = [column * ((1 << x) - 1) for x in range(1, frame.width)]
        halves += [(1 << y * stride) - 1 for y in range(1, frame.height)]

        @cache
        def tiles(box: int) -> list[int]:
            if (count := (box & solution).bit_count()) == 2:
                return [box]
            even = range(2, count, 2)
            cuts = [half for half in halves if (half & box & solution).bit_count() in even]
            for half in self.chance.shuffled(cuts):
                if (one := tiles(box & half)) and (other := tiles(box & ~half)):
                    return one + other
            return []

        return Draft(frame, tiles(frame.full), solution, prefs) if tiles(frame.full) else None

    def cells_to_tidy(self, masks: list[int], share: float = AIM) -> int:
        """The cells of the regions that are no rectangles, or 0 if that `share` of regions are."""
        count = len(masks) - masks.count(0)
        irregular = [mask for mask in masks if corners(self.frame, mask) > 4]
        return sum(irregular) if count - len(irregular) < share * count else 0

    def flaw(self, masks: list[int]) -> str | None:
        return "too few rectangles" if self.cells_to_tidy(masks, 3 / 4) else None


class Rooms(Style):
    """A very large region, with small ones in and around it."""

    weights, tidy_tries = (0.7, 4.0, 0.7), 12
    SHARE, LARGEST = 0.3, 200  # the share of the grid that is reserved for the room, and most cells
    CELLS_PER_ISLAND = 16  # cells of that area for each two-cell region within the room
    EMPTY = 0.9  # of the dominoes that the area would hold, the share that is left out
    CORRIDOR = 0.3  # the cost of each cell of the room outside any 2x2
    HARD_TWO_CELL = 0.4  # reduces a hard puzzle's two-cell regions, since a room causes many

    def cost(self, prefs: Preferences, mask: int) -> float:
        area = self.reserved.bit_count()
        if 5 * (mask & self.reserved).bit_count() < 2 * area:
            return prefs.natural_cost(mask)
        floor = wide(self.frame, mask)
        cost = CORNER * corners(self.frame, mask) + self.CORRIDOR * (mask ^ floor).bit_count()
        return cost - self.weight * min(area, floor.bit_count())

    def preferences(self) -> Preferences:
        """Also reserves a rectangle for the room, anywhere in the grid."""
        frame, chance = self.frame, self.chance
        area = min(self.SHARE * frame.width * frame.height, self.LARGEST)
        width = max(area**0.5 * chance.between(0.75, 1.35), area / frame.height)
        width = min(frame.width, round(width))
        height = min(frame.height, round(area / width))
        left, top = chance.below(frame.width - width + 1), chance.below(frame.height - height + 1)
        self.reserved = frame.mask(product(range(top, top + height), range(left, left + width)))
        prefs = super().preferences()
        if self.request.grade == "hard":
            prefs.two_cell *= self.HARD_TWO_CELL
        # The room stands out only if the others are much smaller.
        prefs.largest = min(prefs.largest, max(5, width * height // 3))
        return prefs

    def draft(self, prefs: Preferences) -> Draft | None:
        frame, chance, reserved = self.frame, self.chance, self.reserved
        share = 1 - self.EMPTY * reserved.bit_count() / self.request.cells
        count = round(share * self.count(prefs))
        dominoes = plant(frame, frame.full ^ reserved, count, prefs, chance)
        solution, regions = sum(dominoes), grow_regions(frame, dominoes, prefs, chance)
        # The region with most of the reserved cells spreads over the rest of them.
        room, *others = sorted(regions, key=lambda mask: -(mask & reserved).bit_count())
        for at in 2 * list(range(len(others))):
            mask = others[at]
            taken = mask & reserved and frame.flood(room, room | mask & reserved) & mask
            if taken and (kept := remainder(frame, solution, mask, taken)):
                others[at], room = kept, room | mask ^ kept
        for _ in range(int(reserved.bit_count() / self.CELLS_PER_ISLAND + chance.random())):
            island = place(frame, room & ~frame.beside(frame.full ^ room | solution), 0, chance)
            if island and remainder(frame, solution, room, island) == room ^ island:
                others.append(island)
                room, solution = room ^ island, solution | island
        return Draft(frame, [room, *others], solution, prefs)

    def cells_to_tidy(self, masks: list[int]) -> int:
        room = max(masks, key=int.bit_count)
        large = sum(mask for mask in masks if 3 * mask.bit_count() > room.bit_count())
        return (self.frame.beside(room) | large) & ~room

    def flaw(self, masks: list[int]) -> str | None:
        room, *others = sorted(masks, key=int.bit_count, reverse=True)
        if wide(self.frame, room).bit_count() < room_size(self.request.cells):
            return "no large room"
        large = sum(2 * mask.bit_count() > room.bit_count() for mask in others)
        return "too many rooms" if large > 1 else None


class Winding(Style):
    """Long regions, mostly one cell wide."""

    weights, tidy_tries = (0.4, 2.0, 0.7), 40
    LONG = 6  # a long region has this many cells outside any 2x2
    BLOCK, FORK = 2.5, 0.7  # the costs of each 2x2, and of each cell at which a region branches
    LENGTH = 0.5  # the reward for each cell from a region's fifth to its ninth
    CROSSING = 0.65  # the share of crossing dominoes; a long region's ends lie in different ones
    AIM = 0.65  # the share of the grid in long regions at which tidying stops

    def cost(self, prefs: Preferences, mask: int) -> float:
        if (size := mask.bit_count()) < 4:
            return prefs.three_cell * (size == 3)
        across = mask & mask >> 1
        blocks = (across & across >> self.frame.stride).bit_count()
        forks = (mask & beside_three(self.frame, mask)).bit_count()
        cost = self.BLOCK * blocks + self.FORK * forks - self.LENGTH * min(size - 4, 5)
        return self.weight * cost + prefs.oversize * max(0, size - prefs.largest)

    def preferences(self) -> Preferences:
        prefs = super().preferences()
        prefs.crossing = self.CROSSING
        return prefs

    def _wide_and_long(self, masks: list[int]) -> tuple[int, int]:
        """The cells in a 2x2 within their region, and the other cells of long regions."""
        wides = sum(wide(self.frame, mask) for mask in masks)
        strands = (mask & ~wides for mask in masks)
        return wides, sum(strand for strand in strands if strand.bit_count() >= self.LONG)

    def cells_to_tidy(self, masks: list[int]) -> int:
        wides, long = self._wide_and_long(masks)
        return self.frame.full ^ long if long.bit_count() < self.AIM * self.request.cells else wides

    def flaw(self, masks: list[int]) -> str | None:
        wides, long = self._wide_and_long(masks)
        if 5 * wides.bit_count() > self.request.cells:
            return "too wide"
        return "too few long regions" if 2 * long.bit_count() < self.request.cells else None

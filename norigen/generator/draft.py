"""Regions under construction."""

from math import sqrt
from typing import NamedTuple

from norigen.core.chance import Chance
from norigen.core.frame import Frame, indices
from norigen.generator.hand import Hand, Look
from norigen.generator.reshaping import nudge, recut
from norigen.logic.layout import Layout

# The cost of a draft's counts being away from its hand's: of two-cell regions, of crossing dominoes
# and of regions. Too many cost by the square. Too few of the first two cost at a flat rate, as a
# first draft has no two-cell region yet, and steering heals crossings all the time.
TWO_CELL, CROSSING, COUNT = 0.7, 1.0, 2.5
FEW_TWO_CELL, FEW_CROSSING = 1, 4
RECUT = 0.75  # of random changes; the rest nudge a border

NOTHING = Look(0.0, False, False)
_new = tuple.__new__  # makes a named tuple in half the time of its constructor


class Walls(NamedTuple):
    upright: int  # the cells with a border to their right
    level: int  # and those with one below
    crosses: int  # how many points have a border on all four sides


class Change(NamedTuple):
    """New cells for two regions, and the draft's solution and counts once they have them."""

    one: int
    other: int
    one_cells: int
    other_cells: int
    one_look: Look
    other_look: Look
    solution: int
    two_cell: int
    crossing: int
    walls: Walls
    cost: float  # how much less the grid would look like a setter's


class Draft(Layout):
    """A layout that can be redrawn. `solution` always solves it. A region may be empty."""

    def __init__(
        self, frame: Frame, masks: list[int], solution: int, hand: Hand, locked: int = 0
    ) -> None:
        """The regions that cover `locked` are never redrawn."""
        super().__init__(frame, masks)
        self.solution, self.hand, self.locked = solution, hand, locked
        self.reprice()
        self.two_cell = sum(each.two_cell for each in self.looks)
        self.crossing = sum(each.apart for each in self.looks)
        stride, full = frame.stride, frame.full
        upright = full & full >> 1 & ~sum(mask & mask >> 1 for mask in masks)
        self.walls = self._walls(upright, full >> stride & ~sum(m & m >> stride for m in masks))
        self._aim = len(masks)
        self._stiffness = min(1, sqrt(20 / len(masks)))  # a large grid may stray by more regions

    def reprice(self) -> None:
        """Work out what each region costs, as the hand now is."""
        self._costs: dict[int, float] = {}
        self.looks = [self._look(mask, self.solution) for mask in self.masks]

    def _look(self, mask: int, solution: int) -> Look:
        if not (shaded := mask & solution):
            return NOTHING
        apart = not shaded & (shaded >> 1 | shaded >> self.frame.stride)
        if (cost := self._costs.get(mask)) is None:
            cost = self._costs[mask] = self.hand.cost(self.frame, mask)
        return _new(Look, (cost, mask.bit_count() == 2, apart))

    def _walls(self, upright: int, level: int) -> Walls:
        crosses = upright & upright >> self.frame.stride & level & level >> 1
        return _new(Walls, (upright, level, crosses.bit_count()))

    def _rewalled(self, old: int, old_other: int, new: int, new_other: int) -> Walls:
        """The borders, once two regions share their cells out anew."""
        stride, upright, level = self.frame.stride, self.walls.upright, self.walls.level
        upright ^= old & old_other >> 1 | old_other & old >> 1
        level ^= old & old_other >> stride | old_other & old >> stride
        upright |= new & new_other >> 1 | new_other & new >> 1
        return self._walls(upright, level | new & new_other >> stride | new_other & new >> stride)

    def _drift(self, two_cell: int, crossing: int) -> float:
        """The cost of the counts being away from the hand's."""
        count = self._aim
        off_two = two_cell - self.hand.two_cell * count
        off_crossing = crossing - self.hand.crossing * count
        two = self._stiffness * off_two if off_two > 0 else -FEW_TWO_CELL
        crossing_rate = self._stiffness * off_crossing if off_crossing > 0 else -FEW_CROSSING
        return TWO_CELL * off_two * two + CROSSING * off_crossing * crossing_rate

    def _packing(self, solution: int) -> float:
        """The cost of a solution's count being away from the hand's, and of its huddles."""
        off, stride = solution.bit_count() / 2 - self._aim, self.frame.stride
        east, west = solution << 1, solution >> 1
        south, north = solution << stride, solution >> stride
        boxed = east & west & (south | north) | south & north & (east | west)
        return COUNT * self._stiffness * off * off + self.hand.huddle * boxed.bit_count()

    @property
    def largest(self) -> int:
        return max(mask.bit_count() for mask in self.masks)

    @property
    def has_whole_dominoes_enough(self) -> bool:
        return self.crossing <= self.hand.crossing * self._aim + 1

    def has_rival(self, flipped: int) -> bool:
        """Whether the solution is still one with the other mark on these cells."""
        frame, rival = self.frame, self.solution ^ flipped
        paired = rival & frame.beside(rival) & ~frame.beside_two(rival) == rival
        return paired and all(
            (mask & rival).bit_count() == 2 for mask in self.masks if mask & flipped
        )

    def priced(self, region: int, other: int, cells: int, solution: int) -> Change | None:
        """The change that gives `cells` to one of two regions and the rest to the other, if any."""
        mask, other_mask = self.masks[region], self.masks[other]
        if cells in (mask, other_mask) and solution == self.solution:
            return None
        rest = (mask | other_mask) ^ cells
        if (cells & mask).bit_count() < (cells & other_mask).bit_count():
            cells, rest = rest, cells
        a, b = self._look(cells, solution), self._look(rest, solution)
        c, d = self.looks[region], self.looks[other]
        two_cell = self.two_cell + a.two_cell + b.two_cell - c.two_cell - d.two_cell
        crossing = self.crossing + a.apart + b.apart - c.apart - d.apart
        walls = self._rewalled(mask, other_mask, cells, rest)
        cost = (
            a.cost
            + b.cost
            - c.cost
            - d.cost
            - self.hand.lining_up * (walls.crosses - self.walls.crosses)
        )
        if two_cell != self.two_cell or crossing != self.crossing:
            cost += self._drift(two_cell, crossing) - self._drift(self.two_cell, self.crossing)
        if solution != self.solution:
            cost += self._packing(solution) - self._packing(self.solution)
        return _new(
            Change, (region, other, cells, rest, a, b, solution, two_cell, crossing, walls, cost)
        )

    def propose(
        self,
        cell: int,
        chance: Chance,
        may_turn: bool = True,
        recuts: float = RECUT,
        spared: int = 0,
    ) -> Change | None:
        """A random change to the region at `cell` and a neighbour, if the draw gives one.

        With `may_turn`, a domino of the solution may also turn on one end to cover `cell`.
        The regions that cover `spared` are left alone.
        """
        frame, masks, owner, solution = self.frame, self.masks, self.owner, self.solution
        region = other = owner[cell]
        mask = masks[region]
        rim = frame.beside(mask) & ~(mask | self.locked | spared)
        if not rim or mask & (self.locked | spared):
            return None
        hinge = frame.around[cell] & solution
        if (
            may_turn
            and hinge.bit_count() == 1
            and not solution >> cell & 1
            and chance.random() < 0.5
        ):
            lifted = frame.around[hinge.bit_length() - 1] & solution
            other = owner[lifted.bit_length() - 1]
            if other != region and not masks[other] & rim:
                return None
            solution ^= 1 << cell | lifted
        if other == region:
            other = owner[chance.bit(rim).bit_length() - 1]
        other_mask = masks[other]
        draw = chance.random()
        if draw < recuts or solution != self.solution:
            part = recut(frame, solution, mask | other_mask, chance)
        elif draw < (1 + recuts) / 2:
            part = nudge(frame, solution, other_mask, mask, chance)
        else:
            part = nudge(frame, solution, mask, other_mask, chance)
        return self.priced(region, other, part, solution) if part else None

    def split(self, region: int, cells: int, solution: int) -> Change | None:
        """The change that leaves `cells` to a region, and makes a new one of the rest."""
        if 0 not in self.masks:
            self.masks.append(0)
            self.looks.append(NOTHING)
        return self.priced(region, self.masks.index(0), cells, solution)

    def apply(self, change: Change) -> Change:
        """Make a change, and return the one that takes it back."""
        masks, looks, owner = self.masks, self.looks, self.owner
        one, other = change.one, change.other
        regions = one, other, masks[one], masks[other], looks[one], looks[other]
        undo = Change(
            *regions, self.solution, self.two_cell, self.crossing, self.walls, -change.cost
        )
        self.solution, self.two_cell = change.solution, change.two_cell
        self.crossing, self.walls = change.crossing, change.walls
        for index in indices(change.one_cells ^ masks[one]):
            owner[index] = one + other - owner[index]
        masks[one], masks[other] = change.one_cells, change.other_cells
        looks[one], looks[other] = change.one_look, change.other_look
        self._bordering.clear()
        return undo

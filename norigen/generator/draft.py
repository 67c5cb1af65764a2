"""Regions under construction, and the moves that redraw them around a planted solution."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import sqrt
from typing import Final, NamedTuple

from mypy_extensions import mypyc_attr

from norigen.core.chance import Chance
from norigen.core.frame import Frame, first, surround
from norigen.generator.preferences import Preferences, beside_three
from norigen.logic.layout import Layout

GROW: Final = 0.62  # the chance that a carved region grows again; setters' regions are mostly small
WHOLE_SIDE: Final = 0.75  # the share of pushes that keep a border straight
# Weights on the squared excess of two-cell regions and of crossing dominoes over the preferred
# counts, and on the squared error in the count of regions.
TWO_CELL_WEIGHT: Final = 0.7
CROSSING_WEIGHT: Final = 1.0
COUNT_WEIGHT: Final = 2.5
# Too few two-cell regions or crossings cost only linearly, by these factors, because that is usual:
# a first draft has no two-cell region, and steering keeps taking crossings away.
FEW_TWO_CELL: Final = 1.0
FEW_CROSSING: Final = 4.0
RECUT: Final = 0.75  # the share of random changes that recut two regions; the rest nudge a border

Borders = tuple[int, int]  # the cells with a border to their right, and those with one below
_new: Final = tuple.__new__  # makes a named tuple in half the time of its constructor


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


def borders_of(frame: Frame, masks: list[int]) -> Borders:
    stride, full = frame.stride, frame.full
    vertical = full & full >> 1 & ~sum(mask & mask >> 1 for mask in masks)
    return vertical, full >> stride & ~sum(mask & mask >> stride for mask in masks)


def borders_after(frame: Frame, borders: Borders, both: int, moved: int) -> Borders:
    """The borders, once some cells have `moved` between two regions that cover `both`."""
    # A border comes or goes wherever a cell that moves meets a cell of the pair that stays.
    stride, (vertical, horizontal) = frame.stride, borders
    vertical ^= (moved ^ moved >> 1) & both & both >> 1
    return vertical, horizontal ^ (moved ^ moved >> stride) & both & both >> stride


class Change(NamedTuple):
    """New cells for two regions, and the draft's solution and counts once they have them."""

    one: int
    other: int
    one_cells: int
    other_cells: int
    solution: int
    borders: Borders
    two_cell: int  # the regions of two cells
    crossing: int  # the dominoes that lie across a border
    junctions: int  # the points with a border on all four sides
    cost: float  # how much further the grid would be from its preferences
    then: Change | None  # in a symmetric draft, the change's image, which is made with it

    @property
    def cells(self) -> int:
        """The cells of every region that is redrawn."""
        return self.one_cells | self.other_cells | (self.then.cells if self.then else 0)


@mypyc_attr(allow_interpreted_subclasses=True)
class Draft(Layout):
    """A layout that can be redrawn. `solution` always solves it. A region may be empty."""

    # Under `opens_with`: the cells that the opening marks, and the test that it is still there.
    given = 0
    has_opening: Callable[[Draft], bool] | None = None
    # If this is set, no change is offered after which it would find a flaw in the regions.
    flaw: Callable[[list[int]], str | None] | None = None

    def __init__(
        self, frame: Frame, masks: list[int], solution: int, prefs: Preferences, locked: int = 0
    ) -> None:
        """The regions that cover `locked` are never redrawn."""
        super().__init__(frame, masks)
        self.solution, self.prefs, self.locked = solution, prefs, locked
        self.reprice()
        self.borders = borders_of(frame, masks)
        self.two_cell = sum(mask.bit_count() == 2 for mask in masks)
        self.crossing, self.junctions = self._along(self.borders, solution)
        self.target = len(masks)  # the preferred count of regions
        self._count_weight = min(1.0, sqrt(20 / len(masks)))  # a large grid may stray further

    def copy(self) -> Draft:
        return Draft(
            self.frame, [*filter(None, self.masks)], self.solution, self.prefs, self.locked
        )

    def reprice(self) -> None:
        """Forget what regions cost, after the preferences have changed."""
        self.shape_cost: Callable[[int], float] = cache(self.prefs.cost)

    def in_reading_order(self) -> Layout:
        """The regions in the order in which a walk takes them."""
        return Layout(self.frame, sorted(filter(None, self.masks), key=first))

    def _along(self, borders: Borders, solution: int) -> tuple[int, int]:
        """How many crossing dominoes and how many junctions there are along some borders."""
        stride, (vertical, horizontal) = self.frame.stride, borders
        crossing = solution & (solution >> 1 & vertical | solution >> stride & horizontal)
        junctions = vertical & vertical >> stride & horizontal & horizontal >> 1
        return crossing.bit_count(), junctions.bit_count()

    def _count_cost(self, two_cell: int, crossing: int) -> float:
        """The cost of the counts being away from the preferred ones."""
        count = self.target
        off_two = two_cell - self.prefs.two_cell * count
        off_crossing = crossing - self.prefs.crossing * count
        two = self._count_weight * off_two if off_two > 0 else -FEW_TWO_CELL
        crossing_rate = self._count_weight * off_crossing if off_crossing > 0 else -FEW_CROSSING
        return TWO_CELL_WEIGHT * off_two * two + CROSSING_WEIGHT * off_crossing * crossing_rate

    def _solution_cost(self, solution: int) -> float:
        """The cost of the count of dominoes being off, and of cells that three of them touch."""
        off = solution.bit_count() / 2 - self.target
        clumps = beside_three(self.frame, solution).bit_count()
        return COUNT_WEIGHT * self._count_weight * off * off + self.prefs.clump * clumps

    def keeps_opening(self, _: Change) -> bool:
        """A constraint: the opening that was set up, if any, is still there."""
        return self.has_opening is None or self.has_opening(self)

    def has_second_solution(self, flipped: int) -> bool:
        """Whether flipping the marks on these cells gives another solution."""
        frame, other = self.frame, self.solution ^ flipped
        paired = not other & frame.beside_two(other) and other & frame.beside(other) == other
        return paired and all(
            (mask & other).bit_count() == 2 for mask in self.masks if mask & flipped
        )

    def priced(self, region: int, other: int, cells: int, solution: int) -> Change | None:
        """The change that gives `cells` to one of two regions and the rest to the other, if any."""
        mask, other_mask = self.masks[region], self.masks[other]
        if cells in (mask, other_mask) and solution == self.solution:
            return None
        rest = (mask | other_mask) ^ cells
        if (cells & mask).bit_count() < (cells & other_mask).bit_count():
            cells, rest = rest, cells
        if self.flaw:
            masks = self.masks[:]
            masks[region], masks[other] = cells, rest
            if self.flaw(masks):
                return None
        borders = borders_after(self.frame, self.borders, mask | other_mask, mask ^ cells)
        (crossing, junctions), shape = self._along(borders, solution), self.shape_cost
        two_cell = self.two_cell + (cells.bit_count() == 2) + (rest.bit_count() == 2)
        two_cell -= (mask.bit_count() == 2) + (other_mask.bit_count() == 2)
        cost = shape(cells) + shape(rest) - shape(mask) - shape(other_mask)
        cost -= self.prefs.junction * (junctions - self.junctions)
        if two_cell != self.two_cell or crossing != self.crossing:
            before = self._count_cost(self.two_cell, self.crossing)
            cost += self._count_cost(two_cell, crossing) - before
        if solution != self.solution:
            cost += self._solution_cost(solution) - self._solution_cost(self.solution)
        state = solution, borders, two_cell, crossing, junctions
        return _new(Change, (region, other, cells, rest, *state, cost, None))

    def propose_among(
        self,
        cells: int,
        chance: Chance,
        may_turn: bool = True,
        recuts: float = RECUT,
        spared: int = 0,
    ) -> Change | None:
        """A random change to the region at one of `cells` and a neighbour, if this try finds one.

        With `may_turn`, a domino of the solution may also turn on one end to cover that cell.
        The regions that cover `spared` are left alone.
        """
        frame, masks, owner, solution = self.frame, self.masks, self.owner, self.solution
        region = other = owner[cell := chance.bit(cells).bit_length() - 1]
        mask = masks[region]
        rim = surround(frame, mask) & ~(self.locked | spared)
        if not rim or mask & (self.locked | spared):
            return None
        pivot = frame.around[cell] & solution
        can_turn = may_turn and pivot.bit_count() == 1 and not solution >> cell & 1
        if can_turn and not self.prefs.pinned and chance.random() < 0.5:
            lifted = frame.around[pivot.bit_length() - 1] & solution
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

    def empty_region(self, besides: int = -1) -> int:
        """The number of an empty region, which is added if need be."""
        if not (empty := [at for at, mask in enumerate(self.masks) if not mask and at != besides]):
            self.masks.append(0)
        return empty[0] if empty else len(self.masks) - 1

    def apply(self, change: Change) -> Change:
        """Make a change, and return the one that takes it back."""
        masks, owner, then = self.masks, self.owner, change.then
        one, other, cells, rest = change[:4]
        state = self.solution, self.borders, self.two_cell, self.crossing, self.junctions
        undo = _new(Change, (one, other, masks[one], masks[other], *state, -change.cost, None))
        self.solution, self.borders, self.two_cell, self.crossing, self.junctions = change[4:9]
        moved = cells ^ masks[one]
        while moved:
            moved ^= 1 << (index := moved.bit_length() - 1)
            owner[index] = one + other - owner[index]
        masks[one], masks[other] = cells, rest
        self._bordering.clear()
        return self.apply(then)._replace(then=undo) if then else undo

    def undo(self, applied: Change) -> None:
        self.apply(applied)

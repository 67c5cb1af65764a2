"""Regions under construction."""

from math import sqrt
from typing import NamedTuple

from norigen.core.chance import Chance
from norigen.core.frame import Frame, indices
from norigen.generator.reshaping import nudge, recut
from norigen.generator.style import Look, Style, look
from norigen.logic.layout import Layout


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
    cost: float  # how much less the grid would look like a setter's


class Draft(Layout):
    """A layout that can be redrawn. `solution` always solves it."""

    def __init__(self, frame: Frame, masks: list[int], solution: int, style: Style) -> None:
        super().__init__(frame, masks)
        self.solution = solution
        self.style = style
        self.looks = [look(frame.stride, mask, solution, style.largest) for mask in masks]
        self.two_cell = sum(each.two_cell for each in self.looks)
        self.crossing = sum(each.apart for each in self.looks)
        self._stiffness = min(1, sqrt(20 / len(masks)))  # a large grid may stray by more regions

    @property
    def largest(self) -> int:
        return max(mask.bit_count() for mask in self.masks)

    def priced(self, region: int, other: int, cells: int, solution: int) -> Change:
        """The change that gives `cells` to `region`, and the rest of the two to `other`."""
        stride, style = self.frame.stride, self.style
        rest = (self.masks[region] | self.masks[other]) ^ cells
        a, b = (
            look(stride, cells, solution, style.largest),
            look(stride, rest, solution, style.largest),
        )
        c, d = self.looks[region], self.looks[other]
        two_cell = self.two_cell + a.two_cell + b.two_cell - c.two_cell - d.two_cell
        crossing = self.crossing + a.apart + b.apart - c.apart - d.apart
        drift = style.drift(two_cell, crossing) - style.drift(self.two_cell, self.crossing)
        cost = a.cost + b.cost - c.cost - d.cost + drift * self._stiffness
        return Change(region, other, cells, rest, a, b, solution, two_cell, crossing, cost)

    def propose(self, cell: int, chance: Chance, may_turn: bool = True) -> Change | None:
        """A random change to the region at `cell` and a neighbour, if the draw gives one.

        With `may_turn`, a domino of the solution may also turn on one end to cover `cell`.
        """
        frame, masks, owner, solution = self.frame, self.masks, self.owner, self.solution
        region = other = owner[cell]
        mask = masks[region]
        rim = frame.beside(mask) ^ mask
        if not rim:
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
        if draw < 0.8 or solution != self.solution:
            part = recut(frame, solution, mask | other_mask, chance)
        elif draw < 0.9:
            part = nudge(frame, solution, other_mask, mask, chance)
        else:
            part = nudge(frame, solution, mask, other_mask, chance)
        if not part or part in (mask, other_mask):
            return None
        if (part & mask).bit_count() < (part & other_mask).bit_count():
            region, other = other, region
        return self.priced(region, other, part, solution)

    def apply(self, change: Change) -> Change:
        """Make a change, and return the one that takes it back."""
        masks, looks, owner = self.masks, self.looks, self.owner
        one, other = change.one, change.other
        regions = one, other, masks[one], masks[other], looks[one], looks[other]
        undo = Change(*regions, self.solution, self.two_cell, self.crossing, -change.cost)
        self.solution, self.two_cell = change.solution, change.two_cell
        self.crossing = change.crossing
        for index in indices(change.one_cells ^ masks[one]):
            owner[index] = one + other - owner[index]
        masks[one], masks[other] = change.one_cells, change.other_cells
        looks[one], looks[other] = change.one_look, change.other_look
        self._bordering.clear()
        return undo

    def tidy(self, chance: Chance) -> None:
        """Give each region one chance to move toward the style, with no thought of solving."""
        for region in range(len(self.masks)):
            cell = chance.bit(self.masks[region]).bit_length() - 1
            change = self.propose(cell, chance, may_turn=False)
            if change and change.cost <= chance.random():
                self.apply(change)

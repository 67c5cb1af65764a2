"""Break a symmetric puzzle in a few places, so that its two sides have different answers.

This is simulated annealing without a planted solution: each try is solved afresh, since the
tries that pay are those whose effect runs on through regions that were not redrawn.
`python -m benchmarks themes` measures the numbers below, which were tuned together at 10x10.
"""

from functools import cache
from math import inf, isqrt, log
from typing import NamedTuple

from norigen.core.chance import Chance
from norigen.core.frame import first, indices
from norigen.generator.draft import Borders, borders_after
from norigen.generator.inspect import LEVEL_OPEN_PERCENT, OPEN_PERCENT, inspect
from norigen.generator.search import search
from norigen.generator.themes.symmetry import MATCHED_SHADED, SymmetricDraft
from norigen.logic.bulk import Outcome, settle, settle_medium
from norigen.logic.layout import Layout
from norigen.logic.survivors import Survivors
from norigen.logic.techniques import Stage
from norigen.sat.search import Search
from norigen.sat.verdict import rivals
from norigen.settings.request import Request

LIKELY_GAIN = 5  # a try that costs this much more in borders is refused without solving
AT_BREAK, AT_DIFFERENCE = 0.35, 0.5  # shares of tries near a broken border or answer
# A short cut through one region adds a domino to one side, which is the cheapest way to differ.
# Without splits, a success took more than twice as long.
SPLITS = 0.3
PIECE_GROWS = 0.4  # the chance that a piece which is split off gets one more cell
EXCHANGES = 0.25  # the share of moved cells for which the giver takes another in return
# Drawn regions, an opening and `min_region` rule out many changes. With the usual tries, about one
# search in six succeeded; with this many, about half.
RESTRICTED_TRIES_PER_CELL = 60
TOO_EASY_CELL = 0.3  # in levelling, the cost of each cell by which the level below solves too much
FLAW = 0.01  # in levelling, the cost of failing inspection: just enough to go on searching


class Redraw(NamedTuple):
    regions: dict[int, int]  # the new cells of each region that changes
    borders: Borders
    cost: float


def solved_at(level: int, layout: Layout) -> Outcome:
    """How far the techniques up to a level get, from a blank grid.

    SAT stands in for level 5, where the cells at which any solutions differ count as open.
    """
    full = layout.frame.full
    if level == 5:
        with Search(layout.to_grid()) as sat:
            solution, open_ = sat.solution() or 0, 0
            for rival in rivals(sat, solution) if solution else ():
                open_ |= rival ^ solution
        return Outcome(solution & ~open_, open_, not solution, 0)
    last = {1: Stage.PARTNERS, 2: Stage.WAYS}.get(level, Stage.PATTERNS)
    outcome = settle(layout, 0, full, full, last)
    return settle_medium(layout, outcome, Survivors(layout), last) if level == 4 else outcome


class Unsettling(Layout):
    tries_per_cell = 22  # with 8 or 40, each success took longer
    temperature = 0.52  # at 0.9, each success took half as long again
    # A cost of 1 is one matched shaded cell over the allowed count.
    open_cell, unmatched_segment, segment_too_many = 0.3, 0.25, 1.0
    shapes = 0.03  # times the cost to the draft's preferences; at 0.1, fewer succeeded
    joins = 0.18  # the share of tries that undo a split; 0.08 and 0.4 were both slower
    with_image = 0.5  # the share of moved cells whose images move too

    def __init__(self, draft: SymmetricDraft, request: Request, level: int, chance: Chance) -> None:
        super().__init__(draft.frame, draft.masks)
        self.draft, self.symmetry, self.borders = draft, draft.symmetry, draft.borders
        self.request, self.level, self.chance, self._threshold = request, level, chance, 0.0
        self._solved: dict[tuple[int, ...], tuple[Outcome, float]] = {}
        self._shape = cache(self._shape_cost)
        self._kept()

    def apply(self, change: Redraw) -> Redraw:
        """Make a change, and return the one that takes it back."""
        before = Redraw({region: self.masks[region] for region in change.regions}, self.borders, 0)
        for region, mask in change.regions.items():
            for cell in indices(mask & ~self.masks[region]):
                self.owner[cell] = region
            self.masks[region] = mask
        self.borders = change.borders
        self._bordering.clear()
        return before

    undo = apply

    def _kept(self) -> None:
        """Rate the current regions, and find the cells at which a try is likeliest to help."""
        if 0 not in self.masks:
            self.masks.append(0)  # for the next split
        self.outcome, self.answer_cost = self._answer()
        self.border_cost = self._border_cost(self.borders)
        vertical, horizontal = self.symmetry.breaks(self.borders)
        self._at_break = vertical | vertical << 1 | horizontal | horizontal << self.frame.stride
        shaded = self.outcome.shaded
        self._differing = self.frame.zone(shaded ^ self.symmetry.image(shaded) | self.outcome.open)

    def _moves(self) -> list[tuple[int, int]]:
        """Random cells of one region, and the region that takes them, for each move of a try."""
        frame, chance, smallest = self.frame, self.chance, self.draft.prefs.smallest
        draw, free = chance.random(), frame.full ^ self.draft.locked
        cells = self._at_break if draw < AT_BREAK else self._differing * (draw > 1 - AT_DIFFERENCE)
        cell = chance.bit(cells & free or free)
        mask, around = self.masks[self.owner[first(cell)]], frame.beside(cell)
        if (draw := chance.random()) < SPLITS:  # make a new region of a few cells
            if mask.bit_count() <= 2 * smallest:
                return []
            piece = cell | chance.bit(around & mask)
            while piece != mask and (piece.bit_count() < smallest or chance.random() < PIECE_GROWS):
                piece |= chance.bit(frame.beside(piece) & mask & ~piece)
            return [(piece, self.masks.index(0))]
        if not around & ~mask:
            return []
        pairs = [(cell, chance.bit(around & ~mask))]  # a cell that moves, and one of its new region
        if draw < SPLITS + self.joins:  # the whole region goes with the cell
            return [(mask, self.owner[first(pairs[0][1])])]
        if mask.bit_count() == smallest or chance.random() < EXCHANGES:
            if not (rim := frame.beside(mask ^ cell) & ~mask):
                return []
            pairs.append((taken := chance.bit(rim), frame.beside(taken) & (mask ^ cell)))
        if chance.random() < self.with_image:
            image = self.symmetry.image
            pairs += [(image(moved), image(held)) for moved, held in pairs]
        return [(moved, self.owner[first(held)]) for moved, held in pairs]

    def _move(self) -> Redraw | None:
        """Propose a change. The threshold is drawn here, to reject bad borders before shapes."""
        masks, borders, regions = self.masks, self.borders, dict[int, int]()
        for cells, taker in self._moves():
            giver = self.owner[cells.bit_length() - 1]
            gives, takes = regions.get(giver, masks[giver]), regions.get(taker, masks[taker])
            if giver != taker and gives & cells:
                regions[giver], regions[taker] = gives ^ cells, takes | cells
                borders = borders_after(self.frame, borders, gives | takes, cells)
        if not regions or sum(regions.values()) & self.draft.locked:
            return None
        cost = self._border_cost(borders) - self.border_cost
        self._threshold = -self.temperature * log(1 - self.chance.random())
        if cost > self._threshold + min(self.answer_cost, LIKELY_GAIN):
            return None
        cost += sum(self._shape(mask) - self._shape(masks[at]) for at, mask in regions.items())
        return Redraw(regions, borders, cost)

    def _shape_cost(self, mask: int) -> float:
        is_small = 0 < mask.bit_count() < self.draft.prefs.smallest
        if is_small or self.frame.flood(mask & -mask, mask) != mask:
            return inf
        return self.shapes * self.draft.shape_cost(mask)

    def _border_cost(self, borders: Borders) -> float:
        spare = self.symmetry.spare(borders)
        return self.segment_too_many * max(0, -spare) - self.unmatched_segment * spare

    def _solve(self) -> tuple[Outcome, float]:
        """The outcome of solving, and any cost that a subclass adds."""
        return solved_at(self.level, self), 0

    def _answer(self) -> tuple[Outcome, float]:
        """The outcome of solving, and the cost of its open cells and its matched shaded cells."""
        if (masks := tuple(filter(None, self.masks))) not in self._solved:
            outcome, cost = self._solve()
            differing = outcome.shaded & ~self.symmetry.image(outcome.shaded | outcome.open)
            cost += max(0, 2 * len(masks) * (100 - MATCHED_SHADED) / 100 - differing.bit_count())
            cost += self.open_cell * outcome.open.bit_count()
            self._solved[masks] = outcome, inf if outcome.failed else cost
        return self._solved[masks]

    def _likely_gain(self, change: Redraw) -> float:
        """A change gains nothing if the answer still solves the new regions."""
        shaded, masks = self.outcome.shaded, change.regions.values()
        is_same = not self.outcome.open and all((mask & shaded).bit_count() == 2 for mask in masks)
        return 0 if is_same else min(self.answer_cost, LIKELY_GAIN)

    def _answer_term(self, change: Redraw) -> float:
        """The rise in the answer's cost, or infinity if the draft's opening is lost."""
        outcome, cost = self._answer()
        rise, has_opening = cost - self.answer_cost, self.draft.has_opening
        # The opening is slow to check, so that is done only for a change that would stay.
        if has_opening and change.cost + rise <= self._threshold:
            return rise if has_opening(self._as_draft(outcome)) else inf
        return rise

    def _as_draft(self, outcome: Outcome) -> SymmetricDraft:
        return SymmetricDraft(self.symmetry, self.masks, outcome.shaded, self.draft)

    def run(self) -> SymmetricDraft | None:
        """A solvable draft in which the symmetry `holds`, or None if the tries run out."""
        cells, per_cell = self.frame.full.bit_count(), self.tries_per_cell
        if self.draft.locked or self.draft.has_opening or self.draft.prefs.smallest > 2:
            per_cell = max(per_cell, RESTRICTED_TRIES_PER_CELL)
        # A large grid needs more breaks, and a fresh start would lose those that it has.
        is_done = search(
            self,
            per_cell * cells * max(10, isqrt(cells)) // 10,
            self._move,
            threshold=lambda: self._threshold,
            likely_gain=self._likely_gain,
            term=self._answer_term,
            kept=self._kept,
            until=lambda: self.answer_cost <= 0 and self.border_cost <= 0,
        )
        return self._as_draft(self.outcome) if is_done else None


class Levelling(Unsettling):
    """Break the symmetry of a small grid, and bring it to its level in the same search.

    A small grid has so few regions that hardening them in pairs seldom gets there. But it is quick
    to solve, so each try can be solved with all the techniques of the level.
    """

    # A long search that passes easily through grids with several solutions. With the usual
    # numbers, a 6x6 `turn` was never found at levels 2, 3 and 5.
    tries_per_cell, temperature = 400, 0.6
    open_cell, unmatched_segment, segment_too_many = 0.1, 0.1, 0.5
    shapes, joins, with_image = 0, 0.05, 0.7

    def _solve(self) -> tuple[Outcome, float]:
        request, level = self.request, self.level
        least_open = (LEVEL_OPEN_PERCENT if level == 2 else OPEN_PERCENT) * request.cells / 100
        below = solved_at(level - 1, self)
        outcome = solved_at(level, self) if below.open and not below.failed else below
        cost = TOO_EASY_CELL * max(0, least_open - below.open.bit_count())
        is_solved = not (cost or outcome.open or outcome.failed)
        if is_solved and self.symmetry.holds(self.borders, outcome.shaded):
            cost = FLAW if inspect(self._as_draft(outcome), request, unique=False).flaw else 0
        return outcome, cost

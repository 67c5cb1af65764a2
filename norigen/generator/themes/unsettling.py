"""Break a symmetric puzzle in a few places, so that its two sides have different answers.

This is simulated annealing without a planted solution: each try is solved afresh, since the
tries that pay are those whose effect runs on through regions that were not redrawn.
`python -m benchmarks themes` measures the numbers below, which were tuned together at 10x10.
"""

from functools import cache
from math import inf, isqrt, log
from typing import NamedTuple

from norigen.core.chance import Chance
from norigen.core.frame import indices
from norigen.generator.search import search
from norigen.generator.themes.redrawing import Moves, Redraw, Redrawing, Segments
from norigen.generator.themes.symmetry import MATCHED_SHADED, SymmetricDraft
from norigen.logic.bulk import Outcome, settle, settle_medium
from norigen.logic.layout import Layout
from norigen.logic.survivors import Survivors
from norigen.logic.techniques import Stage

LIKELY_GAIN = 5  # a try that costs this much more in borders is refused without solving
AT_BREAK, AT_DIFFERENCE = 0.35, 0.5  # shares of tries near a broken border or answer
# A short cut through one region adds a domino to one side, which is the cheapest way to differ.
# Without splits, a success took more than twice as long.
SPLITS = 0.3
# Drawn regions, an opening and `min_region` rule out many changes. With the usual tries, about one
# search in six succeeded; with this many, about half.
RESTRICTED_TRIES_PER_CELL = 60


class Tuning(NamedTuple):
    """The search's settings. A cost of 1 is one matched shaded cell over the allowed count."""

    tries_per_cell: int = 22  # with 8 or 40, each success took longer
    temperature: float = 0.52  # at 0.9, each success took half as long again
    open_cell: float = 0.3
    unmatched_segment: float = 0.25
    segment_too_many: float = 1.0
    shapes: float = 0.03  # times the cost to the draft's preferences; at 0.1, fewer succeeded
    joins: float = 0.18  # the share of tries that undo a split; 0.08 and 0.4 were both slower
    with_image: float = 0.5  # the share of moved cells whose images move too


def solved_at(level: int, layout: Layout) -> Outcome:
    """How far the techniques up to a level from 1 to 4 get, from a blank grid."""
    full = layout.frame.full
    if level < 3:
        return settle(layout, 0, full, full, Stage.PARTNERS if level == 1 else Stage.WAYS)
    outcome = settle(layout, 0, full, full, Stage.PATTERNS)
    if level == 3 or outcome.failed or not outcome.open:
        return outcome
    return settle_medium(layout, outcome, Survivors(layout), Stage.PATTERNS)


class Unsettling:
    tuning = Tuning()

    def __init__(self, draft: SymmetricDraft, level: int, chance: Chance) -> None:
        self.draft, self.frame, self.symmetry = draft, draft.frame, draft.symmetry
        self.chance, self.level = chance, level
        self.free = draft.frame.full ^ draft.locked
        self.layout = Redrawing(draft.symmetry, draft.masks, draft.prefs.smallest)
        self._solved: dict[tuple[int, ...], tuple[Outcome, float]] = {}
        self._shape, self._listed = cache(self._shape_cost), cache(lambda at: [*indices(at)])
        self.border_cost = self._border_cost(self.layout.segments)
        self.outcome, self.answer_cost = self._answer()
        self._threshold = 0.0
        self._result: SymmetricDraft | None = None
        self._focus()

    def _focus(self) -> None:
        """Find the cells at which a try is likeliest to help."""
        shaded = self.outcome.shaded
        self._at_break = self.layout.at_breaks()
        self._differing = self.frame.zone(shaded ^ self.symmetry.image(shaded) | self.outcome.open)

    def _moves(self) -> Moves:
        chance, layout = self.chance, self.layout
        draw = chance.random()
        cells = self._at_break if draw < AT_BREAK else self._differing * (draw > 1 - AT_DIFFERENCE)
        cell = chance.choice(self._listed(cells & self.free or self.free))
        if (draw := chance.random()) < SPLITS:
            return layout.split(cell, chance)
        if draw < SPLITS + self.tuning.joins:
            return layout.join(cell, chance)
        return layout.shift(cell, chance.random() < self.tuning.with_image, chance)

    def _solve(self) -> tuple[Outcome, float]:
        """Solve the current regions. Returns the outcome, and any cost that a subclass adds."""
        return solved_at(self.level, self.layout), 0

    def _answer(self) -> tuple[Outcome, float]:
        """The outcome of solving, and the cost of its open cells and its matched shaded cells."""
        if (masks := tuple(self.layout.masks)) not in self._solved:
            outcome, cost = self._solve()
            shaded, open_ = outcome.shaded, outcome.open
            differing = (shaded & ~self.symmetry.image(shaded | open_)).bit_count()
            total = 2 * (len(masks) - masks.count(0))
            cost += max(0, total * (100 - MATCHED_SHADED) / 100 - differing)
            cost += self.tuning.open_cell * open_.bit_count()
            self._solved[masks] = outcome, inf if outcome.failed else cost
        return self._solved[masks]

    def _border_cost(self, segments: Segments) -> float:
        spare = self.layout.spare(segments)
        return self.tuning.segment_too_many * max(0, -spare) - self.tuning.unmatched_segment * spare

    def _shape_cost(self, mask: int) -> float:
        if 0 < mask.bit_count() < self.draft.prefs.smallest:
            return inf
        if self.frame.flood(mask & -mask, mask) != mask:
            return inf
        return self.tuning.shapes * self.draft.shape_cost(mask)

    def _move(self) -> Redraw | None:
        """Propose a change. The threshold is drawn here, to reject bad borders before shapes."""
        layout = self.layout
        if not (moves := self._moves()):
            return None
        regions, segments = layout.after(moves)
        if any(mask & self.draft.locked for mask in regions.values()):
            return None
        cost = self._border_cost(segments) - self.border_cost
        self._threshold = -self.tuning.temperature * log(1 - self.chance.random())
        if cost > self._threshold + min(self.answer_cost, LIKELY_GAIN):
            return None
        for region, mask in regions.items():
            cost += self._shape(mask) - self._shape(layout.masks[region])
        return Redraw(regions, segments, cost)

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
        masks, old = list(filter(None, self.layout.masks)), self.draft
        return SymmetricDraft(self.symmetry, masks, outcome.shaded, old.prefs, old.locked)

    def _kept(self) -> None:
        self.outcome, self.answer_cost = self._answer()
        self.border_cost = self._border_cost(self.layout.segments)
        self._focus()
        self._result = self._finished()

    def _finished(self) -> SymmetricDraft | None:
        if self.answer_cost > 0 or self.border_cost > 0:
            return None
        return self._as_draft(self.outcome)

    def run(self) -> SymmetricDraft | None:
        """A solvable draft in which the symmetry `holds`, or None if the tries run out."""
        cells = self.frame.full.bit_count()
        per_cell = self.tuning.tries_per_cell
        if self.draft.locked or self.draft.has_opening or self.draft.prefs.smallest > 2:
            per_cell = max(per_cell, RESTRICTED_TRIES_PER_CELL)
        # A large grid needs more breaks, and a fresh start would lose those that it has.
        search(
            self.layout,
            per_cell * cells * max(10, isqrt(cells)) // 10,
            self._move,
            threshold=lambda: self._threshold,
            likely_gain=self._likely_gain,
            terms=[self._answer_term],
            kept=self._kept,
            until=lambda: self._result is not None,
        )
        return self._result

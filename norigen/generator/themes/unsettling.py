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
from norigen.logic.ladder import Outcome
from norigen.logic.technique import Stage
from norigen.logic.techniques import ladder

LIKELY_GAIN = 5  # a try that costs this much more in borders is refused without solving
AT_BREAK, AT_DIFFERENCE = 0.35, 0.5  # the tries by an unmatched border, and by a differing cell
# A short cut through one region adds a domino to one side, which is the cheapest way to differ.
# Without splits, a success took more than twice as long.
SPLITS = 0.3


class Tuning(NamedTuple):
    """In the costs, each shaded cell too many with an image counts 1."""

    tries_per_cell: int = 22  # with 8 or 40, each success took longer
    temperature: float = 0.52  # at 0.9, each success took half as long again
    open_cell: float = 0.3
    unmatched_segment: float = 0.25
    segment_too_many: float = 1.0
    shapes: float = 0.03  # times the cost to the draft's preferences; at 0.1, fewer succeeded
    joins: float = 0.18  # the share of tries that undo a split; 0.08 and 0.4 were both slower
    with_image: float = 0.5  # the share of moved cells whose images move too


class Unsettling:
    tuning = Tuning()

    def __init__(self, draft: SymmetricDraft, level: int, chance: Chance) -> None:
        self.draft, self.frame, self.symmetry = draft, draft.frame, draft.symmetry
        self.chance, self.last = chance, Stage.PARTNERS if level == 1 else Stage.WAYS
        self.layout = Redrawing(draft.symmetry, draft.masks)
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
        cell = chance.choice(self._listed(cells or self.frame.full))
        if (draw := chance.random()) < SPLITS:
            return layout.split(cell, chance)
        if draw < SPLITS + self.tuning.joins:
            return layout.join(cell, chance)
        return layout.shift(cell, chance.random() < self.tuning.with_image, chance)

    def _solve(self) -> tuple[Outcome, float]:
        """Where solving ends, and any cost of the way there."""
        return ladder().settle(self.layout, 0, self.frame.full, self.frame.full, self.last), 0

    def _answer(self) -> tuple[Outcome, float]:
        """Where solving ends, and its whole cost."""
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
        if mask.bit_count() == 1 or self.frame.flood(mask & -mask, mask) != mask:
            return inf
        return self.tuning.shapes * self.draft.shape_cost(mask)

    def _move(self) -> Redraw | None:
        """The quickest tests come first, so the threshold is drawn here."""
        layout = self.layout
        if not (moves := self._moves()):
            return None
        regions, segments = layout.after(moves)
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

    def _kept(self) -> None:
        self.outcome, self.answer_cost = self._answer()
        self.border_cost = self._border_cost(self.layout.segments)
        self._focus()
        self._result = self._finished()

    def _finished(self) -> SymmetricDraft | None:
        if self.answer_cost > 0 or self.border_cost > 0:
            return None
        masks = list(filter(None, self.layout.masks))
        return SymmetricDraft(self.symmetry, masks, self.outcome.shaded, self.draft.prefs)

    def run(self) -> SymmetricDraft | None:
        """A solvable draft in which the symmetry `holds`, or None if the tries run out."""
        cells = self.frame.full.bit_count()
        # A large grid needs more breaks, and a fresh start would lose those that it has.
        search(
            self.layout,
            self.tuning.tries_per_cell * cells * max(10, isqrt(cells)) // 10,
            self._move,
            threshold=lambda: self._threshold,
            likely_gain=self._likely_gain,
            terms=[lambda _: self._answer()[1] - self.answer_cost],
            kept=self._kept,
            until=lambda: self._result is not None,
        )
        return self._result

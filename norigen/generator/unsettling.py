"""Break a symmetric puzzle in a few places, so that its two sides have different answers.

This is simulated annealing without a planted solution: each try is solved afresh, since the
tries that pay are those whose effect runs on through regions that were not redrawn.
`python -m benchmarks themes` measures the numbers below, which were tuned together at 10x10.
"""

from math import isqrt, log
from typing import NamedTuple

from norigen.core.chance import Chance
from norigen.core.frame import first, indices
from norigen.generator.draft import Borders, borders_of
from norigen.generator.symmetry import MATCHED_SHADED, SymmetricDraft
from norigen.logic.ladder import Outcome
from norigen.logic.layout import Layout
from norigen.logic.technique import Stage
from norigen.logic.techniques import ladder

LIKELY_GAIN = 5  # a try that costs this much more in borders is refused without solving
EXCHANGES = 0.25  # the share of moved cells for which the giver takes another in return
AT_BREAK, AT_DIFFERENCE = 0.35, 0.5  # the tries by an unmatched border, and by a differing cell


class Tuning(NamedTuple):
    """In the costs, each shaded cell too many with an image counts 1."""

    tries_per_cell: int = 18  # at 45, each success took longer than by starting again
    temperature: float = 0.7  # at 1.1, successes were about half as frequent
    open_cell: float = 0.3
    unmatched_segment: float = 0.25
    segment_too_many: float = 1.0
    shapes: float = 0.03  # times the cost to the draft's preferences; at 0.1, fewer succeeded
    # Two regions that are joined lose a domino for the price of their short common border, which
    # is the cheapest way to differ. Without joins, a success took about twice as long.
    joins: float = 0.25
    with_image: float = 0.5  # the share of other tries that are made on both sides


Moves = list[tuple[int, int]]  # cells, and the region that takes them


class Unsettling:
    tuning = Tuning()

    def __init__(self, draft: SymmetricDraft, level: int, chance: Chance) -> None:
        self.draft, self.frame, self.symmetry = draft, draft.frame, draft.symmetry
        self.chance, self.last = chance, Stage.PARTNERS if level == 1 else Stage.WAYS
        self.layout = Layout(draft.frame, filter(None, draft.masks))
        self._solved: dict[tuple[int, ...], tuple[Outcome, float]] = {}
        self.borders, (self.outcome, self.answer_cost) = draft.borders, self._answer()

    def _focus(self) -> int:
        """The cells among which to try next."""
        frame, shaded, draw = self.frame, self.outcome.shaded, self.chance.random()
        if draw < AT_BREAK:
            vertical, horizontal = self.symmetry.unmatched(self.borders)
            cells = vertical | vertical << 1 | horizontal | horizontal << frame.stride
            return cells | self.symmetry.image(cells) or frame.full
        differing = shaded ^ self.symmetry.image(shaded) | self.outcome.open
        return frame.zone(differing) if differing and draw > 1 - AT_DIFFERENCE else frame.full

    def _moves(self) -> Moves:
        frame, chance, image = self.frame, self.chance, self.symmetry.image
        masks, owner = self.layout.masks, self.layout.owner
        cell = chance.bit(self._focus())
        mask = masks[giver := owner[first(cell)]]
        if not (across := frame.around[first(cell)] & ~mask):
            return []
        taker = owner[first(chance.bit(across))]
        if chance.random() < self.tuning.joins:
            return [(mask, taker)]
        moves = [(cell, taker)]
        if mask.bit_count() == 2 or chance.random() < EXCHANGES:
            if not (rim := frame.beside(mask ^ cell) & ~mask):
                return []
            moves.append((chance.bit(rim), giver))
        if chance.random() < self.tuning.with_image:
            held = [(cell, chance.bit(frame.beside(cell) & masks[to])) for cell, to in moves]
            moves += [(image(cell), owner[first(image(beside))]) for cell, beside in held]
        return moves

    def _redraw(self, moves: Moves) -> set[int]:
        """Make some moves. Returns the regions that changed."""
        masks, owner, changed = self.layout.masks, self.layout.owner, set()
        for cells, taker in moves:
            for at in indices(cells):
                changed |= {owner[at], taker}
                masks[owner[at]] ^= 1 << at
                masks[taker] ^= 1 << at
                owner[at] = taker
        return changed

    def _solve(self) -> tuple[Outcome, float]:
        """Where solving ends, and any cost of the way there."""
        return ladder().settle(self.layout, 0, self.frame.full, self.frame.full, self.last), 0

    def _answer(self) -> tuple[Outcome, float]:
        """Where solving ends, and its whole cost."""
        if (key := tuple(self.layout.masks)) not in self._solved:
            outcome, cost = self._solve()
            shaded, open_ = outcome.shaded, outcome.open
            differing = (shaded & ~self.symmetry.image(shaded | open_)).bit_count()
            # Open cells count as shaded like the rest, or opening them would pass for progress.
            total = (self.draft.solution if open_ else shaded).bit_count()
            cost += max(0, total * (100 - MATCHED_SHADED) / 100 - differing)
            self._solved[key] = outcome, cost + self.tuning.open_cell * open_.bit_count()
        return self._solved[key]

    def _border_cost(self, borders: Borders) -> float:
        spare = self.symmetry.spare(borders)
        return self.tuning.segment_too_many * max(0, -spare) - self.tuning.unmatched_segment * spare

    def _accepts(self, old: list[int], new: list[int]) -> bool:
        """Whether to keep some regions as they were just redrawn. If so, it takes them up."""
        frame, shape, before = self.frame, self.draft.shape_cost, self.outcome
        if any(mask.bit_count() == 1 or frame.flood(mask & -mask, mask) != mask for mask in new):
            return False
        borders = borders_of(frame, self.layout.masks)
        room = self._border_cost(self.borders) - self._border_cost(borders)
        room -= self.tuning.temperature * log(1 - self.chance.random())
        room -= self.tuning.shapes * (sum(map(shape, new)) - sum(map(shape, old)))
        same = not before.open and all((mask & before.shaded).bit_count() == 2 for mask in new)
        if room + min(self.answer_cost, 0 if same else LIKELY_GAIN) < 0:
            return False
        outcome, cost = self._answer()
        if outcome.failed or cost > self.answer_cost + room:
            return False
        self.outcome, self.borders, self.answer_cost = outcome, borders, cost
        return True

    def _finished(self) -> SymmetricDraft | None:
        masks, shaded = list(filter(None, self.layout.masks)), self.outcome.shaded
        if self.outcome.open or not self.symmetry.holds(masks, shaded):
            return None
        return SymmetricDraft(self.symmetry, masks, shaded, self.draft.prefs)

    def run(self) -> SymmetricDraft | None:
        """A solvable draft in which the symmetry `holds`, or None if the tries run out."""
        masks, owner = self.layout.masks, self.layout.owner
        cells = self.frame.full.bit_count()
        # A large grid needs more breaks, and a fresh start would lose those that it has.
        for _ in range(self.tuning.tries_per_cell * cells * max(10, isqrt(cells)) // 10):
            if not (moves := self._moves()):
                continue
            old_masks, old_owner = masks[:], owner[:]
            changed = sorted(self._redraw(moves))
            if not self._accepts([old_masks[at] for at in changed], [masks[at] for at in changed]):
                masks[:], owner[:] = old_masks, old_owner
            elif draft := self._finished():
                return draft
        return None

"""Break a symmetric puzzle in a few places, so that its two sides have different answers.

This is simulated annealing without a planted solution: each try is solved afresh, since the
tries that pay are those whose effect runs on through regions that were not redrawn.
`python -m benchmarks themes` measures the numbers below, which were tuned together at 10x10.
"""

from math import isqrt, log

from norigen.core.chance import Chance
from norigen.core.frame import first, indices
from norigen.generator.draft import Borders, borders_of
from norigen.generator.symmetry import MATCHED_SHADED, SymmetricDraft
from norigen.logic.ladder import Outcome
from norigen.logic.layout import Layout
from norigen.logic.technique import Stage
from norigen.logic.techniques import ladder

TRIES_PER_CELL = 18  # at 45, each success took longer than by starting again
TEMPERATURE = 0.7  # at 0.3 and at 1.1, successes were about half as frequent
# Costs, where each shaded cell too many with an image costs 1.
OPEN_CELL = 0.3
UNMATCHED_SEGMENT, SEGMENT_TOO_MANY = 0.25, 1.0
SHAPES = 0.03  # times the cost to the draft's preferences; at 0.1, a success took a third longer
LIKELY_GAIN = 5  # a try that costs this much more in borders is refused without solving

# Two regions that are joined lose a domino for the price of their short common border, which is
# the cheapest way to differ. Without joins, a success took over twice as long.
JOINS = 0.25
EXCHANGES = 0.25  # of the other tries, those in which the giver takes another cell in return
WITH_IMAGE = 0.5  # and those that are made on both sides
AT_BREAK, AT_DIFFERENCE = 0.35, 0.5  # the tries by an unmatched border, and by a differing cell

Moves = list[tuple[int, int]]  # cells, and the region that takes them


class Unsettling:
    def __init__(self, draft: SymmetricDraft, level: int, chance: Chance) -> None:
        self.draft, self.frame, self.symmetry = draft, draft.frame, draft.symmetry
        self.chance, self.last = chance, Stage.PARTNERS if level == 1 else Stage.WAYS
        self.layout = Layout(draft.frame, filter(None, draft.masks))
        self.borders, self.outcome = draft.borders, Outcome(draft.solution, 0, False, 0)
        self.cost = self._border_cost(self.borders) + self._answer_cost(self.outcome)
        self._solved: dict[tuple[int, ...], Outcome] = {}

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
        if chance.random() < JOINS:
            return [(mask, taker)]
        moves = [(cell, taker)]
        if mask.bit_count() == 2 or chance.random() < EXCHANGES:
            if not (rim := frame.beside(mask ^ cell) & ~mask):
                return []
            moves.append((chance.bit(rim), giver))
        if chance.random() < WITH_IMAGE:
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

    def _solve(self) -> Outcome:
        if (key := tuple(self.layout.masks)) not in self._solved:
            full = self.frame.full
            self._solved[key] = ladder().settle(self.layout, 0, full, full, self.last)
        return self._solved[key]

    def _answer_cost(self, outcome: Outcome) -> float:
        # Open cells count as if shaded like the rest, or opening them would pass for progress.
        differing = (
            outcome.shaded & ~self.symmetry.image(outcome.shaded | outcome.open)
        ).bit_count()
        shaded = (self.draft.solution if outcome.open else outcome.shaded).bit_count()
        wanted = shaded * (100 - MATCHED_SHADED) / 100
        return max(0, wanted - differing) + OPEN_CELL * outcome.open.bit_count()

    def _border_cost(self, borders: Borders) -> float:
        spare = self.symmetry.spare(borders)
        return SEGMENT_TOO_MANY * max(0, -spare) - UNMATCHED_SEGMENT * spare

    def _accepts(self, old: list[int], new: list[int]) -> bool:
        """Whether to keep some regions as they were just redrawn. If so, it takes them up."""
        frame, shape, before = self.frame, self.draft.shape_cost, self.outcome
        if any(mask.bit_count() == 1 or frame.flood(mask & -mask, mask) != mask for mask in new):
            return False
        borders = borders_of(frame, self.layout.masks)
        room = self.cost - (border_cost := self._border_cost(borders))
        room -= TEMPERATURE * log(1 - self.chance.random())
        room -= SHAPES * (sum(map(shape, new)) - sum(map(shape, old)))
        same = not before.open and all((mask & before.shaded).bit_count() == 2 for mask in new)
        if room < max(0, self._answer_cost(before) - (0 if same else LIKELY_GAIN)):
            return False
        if (outcome := self._solve()).failed or (answer_cost := self._answer_cost(outcome)) > room:
            return False
        self.outcome, self.borders, self.cost = outcome, borders, border_cost + answer_cost
        return True

    def run(self) -> SymmetricDraft | None:
        """A solvable draft in which the symmetry `holds`, or None if the tries run out."""
        masks, owner = self.layout.masks, self.layout.owner
        cells = self.frame.full.bit_count()
        # A large grid needs more breaks, and a fresh start would lose those that it has.
        for _ in range(TRIES_PER_CELL * cells * max(10, isqrt(cells)) // 10):
            if not (moves := self._moves()):
                continue
            old_masks, old_owner = masks[:], owner[:]
            changed = sorted(self._redraw(moves))
            if not self._accepts([old_masks[at] for at in changed], [masks[at] for at in changed]):
                masks[:], owner[:] = old_masks, old_owner
            elif not self.outcome.open and self.symmetry.holds(masks, self.outcome.shaded):
                regions = list(filter(None, masks))
                return SymmetricDraft(self.symmetry, regions, self.outcome.shaded, self.draft.prefs)
        return None

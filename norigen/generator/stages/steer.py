"""Redraw a draft wherever solving stalls, until it can be finished.

This is a local search with a random acceptance threshold, much like simulated annealing. Its
temperature rises with `stuck`, the count of proposals since the last progress.

Most changes are aimed at the stall. No deduction relies on the open part of the solution yet, so
they may turn, add or remove its dominoes too. Sliding a domino to the stall would be quicker, but
leaves clumps and large empty regions.
"""

from typing import Final

from norigen.core.chance import Chance
from norigen.core.frame import surround
from norigen.generator.draft import Change, carve, remainder
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.planting import place
from norigen.generator.search import search

# These were tuned together, for the least time at a given cost. More heat is quicker but uglier.
PROPOSALS_PER_CELL: Final = 18  # the budget; a draft that needs more is cheaper to start again
PROPOSALS_PER_SPOT: Final = 7  # the proposals without progress before the focus moves

START_TEMPERATURE: Final = 1.6  # a change that costs no more than this is always accepted
# The temperature rises by up to these factors times `stuck` and its square.
LINEAR_HEATING: Final = 0.45
QUADRATIC_HEATING: Final = 0.008
RESET_AFTER: Final = 65  # proposals without progress, after which the temperature starts over
CELL_REWARD: Final = 0.45  # the reward for each cell that a change solves
CELL_LOSS: Final = 1.1  # the cost of each cell that it reopens
# A change that costs this much over the threshold is refused without solving.
LIKELY_GAIN: Final = 2.2

# Targeted changes gain far more than random ones, but only random ones get out of a dead end.
# The shares of random changes and of replantings rise with `stuck`: a start, a rate and a cap.
RANDOM_AT_FIRST: Final = 0.075
MORE_RANDOM: Final = 0.02
MOST_RANDOM: Final = 0.15
MORE_REPLANTING: Final = 0.05
MOST_REPLANTING: Final = 0.3
# Times `stuck`, the chance that a random change may touch a region in `clues`.
CLUE_RISK: Final = 0.07
RANDOM_NEARBY: Final = 0.85  # the chance that a random change is at an open cell near the focus
PAIR_KNOWN: Final = 0.6  # the chance that a cut puts two known shaded cells in one region
# The chance that `replant` removes a region whose shaded cells are one open domino.
REMOVE: Final = 0.4


def _clue(solver: IncrementalSolver, cells: int, solution: int, start: int, chance: Chance) -> int:
    """Cut `cells`, four of which are shaded, into two regions, so that counting can use one.

    Either that region holds only `start`, another shaded cell and known dots, or both its shaded
    cells are known already. Returns the part without `start`, or 0.
    """
    draft, open_ = solver.draft, solver.open
    frame, shaded = draft.frame, cells & solution
    known, room = shaded ^ shaded & open_, cells ^ shaded
    if known.bit_count() > 1 and chance.random() < PAIR_KNOWN:
        end = chance.bit(shaded ^ known ^ start or known)
    else:
        room ^= room & open_
        near = frame.around[start.bit_length() - 1]
        reached = (
            frame.beside(frame.flood(start | near & room, room | start)) if near & room else near
        )
        ends = reached & (shaded ^ start)
        # A region around a whole domino is the easiest to find, so it would be too common.
        has_few = draft.crossing <= draft.prefs.crossing * draft.target + 1
        if has_few and chance.random() < draft.prefs.crossing:
            ends ^= ends & near
        if not ends:
            return 0
        end = chance.bit(ends)
    carved = carve(frame, start, end, room, chance)
    return carved and remainder(frame, solution, cells, carved)


def recut_for_clue(solver: IncrementalSolver, cell: int, chance: Chance) -> Change | None:
    """Recut the region at an open cell and a neighbour, so that counting can use one of them."""
    draft, open_ = solver.draft, solver.open
    frame, masks, owner, solution = draft.frame, draft.masks, draft.owner, draft.solution
    region = other = owner[cell]
    mask, start = masks[region], 1 << cell
    # A region that has given a shaded cell is left alone, or that deduction would be lost.
    rim = surround(frame, mask)
    rim ^= rim & (solver.clues | draft.locked)
    if not rim or mask & draft.locked:
        return None
    pivot = frame.around[cell] & solution
    if not start & solution and pivot.bit_count() == 1 and not draft.prefs.pinned:
        lifted = frame.around[pivot.bit_length() - 1] & solution
        home = owner[lifted.bit_length() - 1]
        if lifted & open_ and masks[home] & (mask | rim):
            other, solution = home, solution ^ start ^ lifted
    if other == region:
        other = owner[chance.bit(rim).bit_length() - 1]
    union = mask | masks[other]
    if not start & solution:
        if not (unknown := union & solution & open_):
            return None
        start = chance.bit(unknown & mask or unknown)
    rest = _clue(solver, union, solution, start, chance)
    return draft.priced(region, other, rest, solution) if rest else None


def replant(solver: IncrementalSolver, cell: int, chance: Chance) -> Change | None:
    """Add a domino to the region at an open cell and split it, or remove both."""
    draft, open_ = solver.draft, solver.open
    frame, solution, region = draft.frame, draft.solution, draft.owner[cell]
    mask = draft.masks[region]
    if mask & (solver.clues | draft.locked):
        return None
    own = mask & solution
    whole = own & open_ == own and own & frame.beside(own)
    if whole and chance.random() < REMOVE:
        if not (rim := surround(frame, mask) & ~(solver.clues | draft.locked)):
            return None
        other = draft.owner[chance.bit(rim).bit_length() - 1]
        return draft.priced(region, other, 0, solution ^ own)
    free = mask & open_ & ~frame.beside(solution ^ own if whole else solution)
    if not (domino := place(frame, free, 0, chance)):
        return None
    if whole:
        if not (moved := place(frame, free & ~frame.beside(domino), 0, chance)):
            return None
        solution ^= own ^ moved
    solution |= domino
    start = chance.bit(domino & frame.beside(mask & ~open_) or domino)
    if not (rest := _clue(solver, mask, solution, start, chance)):
        carved = carve(frame, start, domino ^ start, mask & ~(open_ | solution), chance)
        rest = remainder(frame, solution, mask, carved)
    return draft.priced(region, draft.empty_region(), rest, solution) if rest else None


class _Steering:
    """Where solving is stuck, and for how long it has been."""

    def __init__(self, solver: IncrementalSolver, chance: Chance) -> None:
        self.solver, self.chance = solver, chance
        self.open = self.stall = 0  # before the change: the open cells, and those beside a mark
        self.focus = self.near = self.wider = 0  # the cell that is worked at, and those around it
        self.stuck, self.stalled_at, self.fewest_open = 0, 0, solver.open.bit_count()
        self.budget = PROPOSALS_PER_CELL * solver.draft.frame.full.bit_count()

    def _refocus(self) -> None:
        """Stalls are picked at random, so no side of the grid is always finished last."""
        frame, open_, walls = self.solver.draft.frame, self.open, self.solver.draft.locked
        if open_ != self.stalled_at:  # drawn regions block solving, so it also starts beside them
            self.stall = frame.beside(frame.full ^ open_ | walls) & open_ & ~walls or open_
            self.stalled_at = open_
        self.focus = self.chance.bit(self.wider & self.stall or self.stall)
        near = frame.zone(self.focus)
        self.near, self.wider = near & open_, frame.zone(near)

    def move(self) -> Change | None:
        """The next change, or None once the budget is spent. Most proposals find no change."""
        solver, chance = self.solver, self.chance
        draft, random, change = solver.draft, chance.random, None
        self.open = open_ = solver.open
        while change is None and self.budget:
            self.budget -= 1
            stuck = self.stuck
            if not self.focus & open_ or (stuck + 1) % PROPOSALS_PER_SPOT == 0:
                self._refocus()
            self.stuck = stuck = stuck + 1
            if stuck > RESET_AFTER:
                self.stuck = stuck = 0
                self.fewest_open = open_.bit_count()
            near, draw = self.near & open_, random()
            replants = draw > 1 - MOST_REPLANTING and draw > 1 - MORE_REPLANTING * stuck
            if replants and not draft.prefs.pinned:
                change = replant(solver, chance.bit(near).bit_length() - 1, chance)
            elif draw < MOST_RANDOM and draw < RANDOM_AT_FIRST + MORE_RANDOM * stuck:
                cells = near if chance.random() < RANDOM_NEARBY else draft.frame.beside(self.near)
                spared = solver.clues if chance.random() > CLUE_RISK * stuck else 0
                change = draft.propose_among(cells, chance, spared=spared)
            else:
                cell = chance.bit(near & self.stall).bit_length() - 1
                change = recut_for_clue(solver, cell, chance)
        return change

    def temperature(self) -> float:
        rate = LINEAR_HEATING + QUADRATIC_HEATING * self.stuck
        return START_TEMPERATURE + self.chance.random() * rate * self.stuck

    def open_cells(self, change: Change) -> float:
        """The cost of the cells that a change reopens, or the reward for those that it solves."""
        self.solver.update(change.cells)
        lost = self.solver.open.bit_count() - self.open.bit_count()
        return (CELL_LOSS if lost > 0 else CELL_REWARD) * lost

    def kept(self) -> None:
        self.solver.deepen()
        if (left := self.solver.open.bit_count()) < self.fewest_open:
            self.fewest_open, self.stuck = left, 0


def steer(solver: IncrementalSolver, chance: Chance) -> bool:
    """Returns whether the solver finished within the budget."""
    solver.deepen()
    draft, steering = solver.draft, _Steering(solver, chance)
    search(
        solver,
        steering.budget,
        steering.move,
        threshold=steering.temperature,
        likely_gain=lambda _: LIKELY_GAIN,
        constraints=[draft.keeps_opening] if draft.has_opening else [],
        term=steering.open_cells,
        kept=steering.kept,
        until=lambda: not (solver.open and steering.budget),
    )
    return not solver.open

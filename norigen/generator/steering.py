"""Redraw a draft wherever solving stalls, until it can be finished.

This is a local search with a random acceptance threshold, much like simulated annealing. Its
temperature rises with `stuck`, the count of proposals since the last progress.
"""

from functools import lru_cache

from norigen.core.chance import Chance
from norigen.core.frame import Frame
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.targeting import recut_for_clue, replant

# These were tuned together, for the least time at a given cost. Hotter is quicker, and uglier.
PROPOSALS_PER_CELL = 18  # the budget; a draft that needs more is cheaper to start again
PROPOSALS_PER_SPOT = 7  # without progress, before moving along the stall

START_TEMPERATURE = 1.6  # a change that costs no more than this is always accepted
LINEAR_HEATING, QUADRATIC_HEATING = 0.45, 0.008  # it rises by up to these times stuck and stuck**2
RESET_AFTER = 65  # proposals without progress, after which the temperature starts over
CELL_REWARD, CELL_LOSS = 0.45, 1.1  # the reward for each cell solved, and the cost of each reopened
LIKELY_GAIN = 2.2  # a change that costs this much over the threshold is refused without solving

# Targeted changes gain far more than random ones, but only random ones get out of a dead end.
# The shares of random changes and of replantings rise with `stuck`: a start, a rate and a cap.
RANDOM_AT_FIRST, MORE_RANDOM, MOST_RANDOM = 0.075, 0.02, 0.15
MORE_REPLANTING, MOST_REPLANTING = 0.05, 0.3
CLUE_RISK = 0.07  # times `stuck`, the chance that a random change may touch a region in `clues`


@lru_cache(maxsize=512)
def _surroundings(frame: Frame, cell: int) -> tuple[int, int]:
    """The cells within two steps of one, and within four."""
    return (near := frame.zone(cell)), frame.zone(near)


def steer(solver: IncrementalSolver, chance: Chance, walls: int = 0) -> bool:
    """Returns whether the solver finished within the budget.

    Solving may be started afresh beside `walls`: cells that cannot be redrawn, and so block it.
    """
    draft = solver.draft
    frame, random = draft.frame, chance.random
    focus = wider = stuck = stalled_at = 0
    solver.deepen()
    best = solver.open.bit_count()
    for _ in range(PROPOSALS_PER_CELL * frame.width * frame.height):
        open_ = solver.open
        if not open_:
            break
        if not focus & open_ or stuck % PROPOSALS_PER_SPOT == PROPOSALS_PER_SPOT - 1:
            # Stalls are picked at random, so no side of the grid is always finished last.
            if open_ != stalled_at:
                stall = frame.beside(frame.full ^ open_ | walls) & open_ & ~walls or open_
                stalled_at = open_
            focus = chance.bit(wider & stall or stall)
            near, wider = _surroundings(frame, focus)
            near &= open_
        stuck += 1
        if stuck > RESET_AFTER:
            stuck, best = 0, open_.bit_count()
        if (draw := random()) > 1 - MOST_REPLANTING and draw > 1 - MORE_REPLANTING * stuck:
            change = replant(solver, chance.bit(near & open_).bit_length() - 1, chance)
        elif draw < MOST_RANDOM and draw < RANDOM_AT_FIRST + MORE_RANDOM * stuck:
            cells = near & open_ if random() < 0.85 else frame.beside(near)
            spared = solver.clues if random() > CLUE_RISK * stuck else 0
            change = draft.propose(chance.bit(cells).bit_length() - 1, chance, spared=spared)
        else:
            cell = chance.bit(near & open_ & stall).bit_length() - 1
            change = recut_for_clue(solver, cell, chance)
        if change is None:
            continue
        rate = LINEAR_HEATING + QUADRATIC_HEATING * stuck
        threshold = START_TEMPERATURE + random() * rate * stuck
        if change.cost > threshold + LIKELY_GAIN:
            continue
        before = solver.snapshot()
        undo = draft.apply(change)
        solver.update(change.cells)
        lost = solver.open.bit_count() - open_.bit_count()
        cost = change.cost + (CELL_LOSS if lost > 0 else CELL_REWARD) * lost
        if cost > threshold or draft.lost_opening:
            draft.apply(undo)
            solver.restore(before)
            continue
        solver.deepen()
        if solver.open.bit_count() < best:
            best, stuck = solver.open.bit_count(), 0
    return not solver.open

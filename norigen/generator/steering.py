"""Redraw a draft wherever solving stalls, as a setter would, until it can be finished."""

from norigen.core.chance import Chance
from norigen.generator.aiming import recast, replant
from norigen.generator.ledger import Ledger

# These were set together, for the least time at one cost in looks. Warmer is quicker, and uglier.
PROPOSALS_PER_CELL = 18  # a draft that needs more is cheaper to start again
PATIENCE = 7  # changes tried at one spot before moving along the stall

# A change may cost this much in looks. The allowance grows, ever faster, with each change that
# gains nothing, which shakes a dead end loose, and then starts over.
ALLOWANCE, WARMING, FEVER, HOTTEST = 1.6, 0.45, 0.008, 65
CELL_WORTH, CELL_LOSS = 0.45, 1.1  # a solved cell is easily lost and slower to win back
LIKELY_GAIN = 2.2  # a change that costs more than this on top is not worth solving

# Aimed changes gain far more than random ones, but only those get out of a dead end.
# So these shares start low and rise, up to a limit, with each change that gains nothing.
RANDOM_AT_FIRST, MORE_RANDOM, MOST_RANDOM = 0.075, 0.02, 0.15
MORE_REPLANTING, MOST_REPLANTING = 0.05, 0.3
DARING = 0.07  # the same, for a random change to touch a region that has given a clue
TIDYING_RECUTS = 0.3  # a finished draft seldom survives a recut


def steer(ledger: Ledger, chance: Chance) -> bool:
    """Returns whether the ledger finished within the budget."""
    draft = ledger.draft
    frame, random = draft.frame, chance.random
    focus = stuck = 0
    ledger.deepen()
    best = ledger.open.bit_count()
    for _ in range(PROPOSALS_PER_CELL * frame.width * frame.height):
        open_ = ledger.open
        if not open_:
            break
        if not focus & open_ or stuck % PATIENCE == PATIENCE - 1:
            # Stalls are picked at random, so no side of the grid is always finished last.
            stall = frame.beside(frame.full ^ open_) & open_ or open_
            focus = chance.bit(frame.zone(frame.zone(focus)) & stall or stall)
            near = frame.zone(focus) & open_
        stuck += 1
        if stuck > HOTTEST:
            stuck, best = 0, open_.bit_count()
        if (draw := random()) > 1 - MOST_REPLANTING and draw > 1 - MORE_REPLANTING * stuck:
            change = replant(ledger, chance.bit(near & open_).bit_length() - 1, chance)
        elif draw < MOST_RANDOM and draw < RANDOM_AT_FIRST + MORE_RANDOM * stuck:
            cells = near & open_ if random() < 0.85 else frame.beside(near)
            spared = ledger.clues if random() > DARING * stuck else 0
            change = draft.propose(chance.bit(cells).bit_length() - 1, chance, spared=spared)
        else:
            change = recast(ledger, chance.bit(near & open_ & stall).bit_length() - 1, chance)
        if change is None:
            continue
        allowance = ALLOWANCE + random() * (WARMING + FEVER * stuck) * stuck
        if change.cost > allowance + LIKELY_GAIN:
            continue
        before = ledger.snapshot()
        undo = draft.apply(change)
        ledger.revise(change.one_cells | change.other_cells)
        lost = ledger.open.bit_count() - open_.bit_count()
        if change.cost + (CELL_LOSS if lost > 0 else CELL_WORTH) * lost > allowance:
            draft.apply(undo)
            ledger.restore(before)
            continue
        ledger.deepen()
        if ledger.open.bit_count() < best:
            best, stuck = ledger.open.bit_count(), 0
    return not ledger.open


def tidy(ledger: Ledger, tries: int, chance: Chance) -> None:
    """Redraw a finished draft toward its hand, wherever it can still be finished."""
    draft = ledger.draft
    for _ in range(tries):
        change = draft.propose(
            chance.bit(draft.frame.full).bit_length() - 1, chance, False, TIDYING_RECUTS
        )
        if change is None or change.cost >= 0:
            continue
        before = ledger.snapshot()
        undo = draft.apply(change)
        ledger.revise(change.one_cells | change.other_cells)
        if ledger.open:
            draft.apply(undo)
            ledger.restore(before)

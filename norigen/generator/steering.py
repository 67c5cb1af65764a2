"""Reshape a draft wherever the easy techniques stall, until they finish it."""

from norigen.core.chance import Chance
from norigen.generator.ledger import Ledger

PROPOSALS_PER_CELL = 10  # a draft that needs more is cheaper to start again
PATIENCE = 6  # changes tried at one spot before moving along the stall

# A change may lose this much, in open cells plus style cost. The allowance grows while
# nothing is gained, which shakes a dead end loose, and then starts over.
ALLOWANCE = 1.5
WARMING = 0.4
HOTTEST = 50
LIKELY_GAIN = 3.0  # a change that costs more than this on top is not worth solving


def steer(ledger: Ledger, chance: Chance) -> bool:
    """Returns whether the ledger finished within the budget."""
    draft = ledger.draft
    frame = draft.frame
    focus = stuck = 0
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
        if chance.random() < 0.15:
            near |= frame.beside(near)
        change = draft.propose(chance.bit(near).bit_length() - 1, chance)
        if change is None:
            continue
        allowance = chance.random() * (ALLOWANCE + WARMING * stuck)
        if change.cost > allowance + LIKELY_GAIN:
            continue
        stuck += 1
        if stuck > HOTTEST:
            stuck, best = 0, open_.bit_count()
        before = ledger.snapshot()
        undo = draft.apply(change)
        ledger.revise(change.one_cells | change.other_cells)
        left = ledger.open.bit_count()
        if left - open_.bit_count() + change.cost > allowance:
            draft.apply(undo)
            ledger.restore(before)
        elif left < best:
            best, stuck = left, 0
    return not ledger.open

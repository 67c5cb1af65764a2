"""Changes to a draft that are aimed at getting a stalled solve further.

Nobody knows the open part of the solution yet, so they may turn its dominoes too. Sliding one
to the stall is quicker still, but leaves clumps and bare rooms that no setter would.
"""

from norigen.core.chance import Chance
from norigen.generator.draft import Change
from norigen.generator.ledger import Ledger
from norigen.generator.planting import place
from norigen.generator.reshaping import carve, give

ABSORB = 0.6  # of cuts through two known shaded cells, those that leave the two together
REMOVE = 0.4  # of replantings in a region that is one unknown domino, those that take it away


def _clue(ledger: Ledger, cells: int, solution: int, start: int, chance: Chance) -> int:
    """Cut cells with four shaded ones in two, so that counting alone can use one part.

    That part holds only the shaded cell `start`, another and known dots, or its two are known
    already. Returns the part without `start`, or 0.
    """
    draft, open_ = ledger.draft, ledger.open
    frame, shaded = draft.frame, cells & solution
    known, room = shaded & ~open_, cells ^ shaded
    if known.bit_count() > 1 and chance.random() < ABSORB:
        end = chance.bit(shaded ^ known ^ start or known)
    else:
        room &= ~open_
        ends = frame.beside(frame.flood(start, room | start)) & shaded & ~start
        # A whole domino is the easiest region to draw, so it is kept for when one is wanted.
        if draft.has_whole_dominoes_enough and chance.random() < draft.hand.crossing:
            ends &= ~frame.beside(start)
        if not ends:
            return 0
        end = chance.bit(ends)
    carved = carve(frame, start, end, room, chance)
    return carved and give(frame, solution, cells, carved)


def recast(ledger: Ledger, cell: int, chance: Chance) -> Change | None:
    """A change that makes a clue of the region at an open cell, or of a neighbour."""
    draft, open_ = ledger.draft, ledger.open
    frame, masks, owner, solution = draft.frame, draft.masks, draft.owner, draft.solution
    region = other = owner[cell]
    mask, start = masks[region], 1 << cell
    # A region that has shown where its shaded cells are would lose that in the change.
    rim = frame.beside(mask) & ~(mask | ledger.clues | draft.locked)
    if not rim or mask & draft.locked:
        return None
    hinge = frame.around[cell] & solution
    if not start & solution and hinge.bit_count() == 1:
        lifted = frame.around[hinge.bit_length() - 1] & solution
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
    rest = _clue(ledger, union, solution, start, chance)
    return draft.priced(region, other, rest, solution) if rest else None


def replant(ledger: Ledger, cell: int, chance: Chance) -> Change | None:
    """A domino more in the region at an open cell, which splits; or one less, and it goes."""
    draft, open_ = ledger.draft, ledger.open
    frame, solution, region = draft.frame, draft.solution, draft.owner[cell]
    mask = draft.masks[region]
    if mask & (ledger.clues | draft.locked):
        return None
    own = mask & solution
    whole = own & open_ == own and not draft.looks[region].apart
    if whole and chance.random() < REMOVE:
        if not (rim := frame.beside(mask) & ~(mask | ledger.clues | draft.locked)):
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
    if not (rest := _clue(ledger, mask, solution, start, chance)):
        carved = carve(frame, start, domino ^ start, mask & ~(open_ | solution), chance)
        rest = give(frame, solution, mask, carved)
    return draft.split(region, rest, solution) if rest else None

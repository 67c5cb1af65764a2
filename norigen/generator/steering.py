"""Redraw a draft wherever solving stalls, as a setter would, until it can be finished."""

from norigen.core.chance import Chance
from norigen.generator.draft import Change
from norigen.generator.ledger import Ledger
from norigen.generator.planting import place
from norigen.generator.reshaping import carve, give

# Each of these was set by timing a few values on the same drafts. Warmer is quicker, and uglier.
PROPOSALS_PER_CELL = 14  # a draft that needs more is cheaper to start again
PATIENCE = 6  # changes tried at one spot before moving along the stall

# A change may cost this much in looks. The allowance grows, ever faster, with each change that
# gains nothing, which shakes a dead end loose, and then starts over.
ALLOWANCE, WARMING, FEVER, HOTTEST = 1, 0.25, 0.005, 60
CELL_WORTH, CELL_LOSS = 0.4, 3  # a solved cell is easily lost and slow to win back
LIKELY_GAIN = 1.0  # a change that costs more than this on top is not worth solving

# Aimed changes gain ten times as much as random ones, but only those get out of a dead end.
# So these shares start low and rise, up to a limit, with each change that gains nothing.
RANDOM_AT_FIRST, MORE_RANDOM, MOST_RANDOM = 0.1, 0.03, 0.5
MORE_REPLANTING, MOST_REPLANTING = 0.06, 0.3
DARING = 0.03  # the same, for a random change to touch a region that has given a clue
TIDYING_RECUTS = 0.3  # a finished draft seldom survives a recut


def _aimed(ledger: Ledger, cell: int, chance: Chance) -> Change | None:
    """A change, to the region at an open cell and a neighbour, that counting alone can use.

    One new region holds only two shaded cells and known dots, or its two are known already.
    """
    draft, open_ = ledger.draft, ledger.open
    frame, masks, owner, solution = draft.frame, draft.masks, draft.owner, draft.solution
    region = owner[cell]
    if (mask := masks[region]) & draft.locked:
        return None
    # A region that has shown where its shaded cells are would lose that in the change.
    if not (rim := frame.beside(mask) & ~(mask | ledger.clues | draft.locked)):
        return None
    other = owner[chance.bit(rim).bit_length() - 1]
    union = mask | masks[other]
    shaded = union & solution
    if not (unknown := shaded & open_):
        return None
    start = chance.bit(unknown & mask or unknown)
    known, room = shaded ^ unknown, union ^ shaded
    if known.bit_count() > 1 and chance.random() < 0.6:
        end = chance.bit(unknown ^ start or known)
    else:
        room &= ~open_
        ends = frame.beside(frame.flood(start, room | start)) & shaded & ~start
        # A whole domino is the easiest region to draw, so it is kept for when one is wanted.
        if draft.has_whole_dominoes_enough and chance.random() < draft.hand.crossing:
            ends &= ~frame.beside(start)
        if not ends:
            return None
        end = chance.bit(ends)
    carved = carve(frame, start, end, room, chance)
    rest = carved and give(frame, solution, union, carved)
    return draft.priced(region, other, rest, solution) if rest else None


def _replanted(ledger: Ledger, cell: int, chance: Chance) -> Change | None:
    """A change to the unknown part of the solution, in the region at an open cell.

    A domino is added in a region of its own, or the region's is taken away with the region.
    """
    draft, open_ = ledger.draft, ledger.open
    frame, solution, region = draft.frame, draft.solution, draft.owner[cell]
    mask = draft.masks[region]
    if mask & (ledger.clues | draft.locked):
        return None
    own = mask & solution
    whole = own & open_ == own and not draft.looks[region].apart
    if whole and chance.random() < 0.4:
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
    end = domino & -domino
    carved = carve(frame, domino ^ end, end, mask & ~(open_ | solution), chance)
    rest = give(frame, solution, mask, carved)
    return draft.split(region, rest, solution) if rest else None


def steer(ledger: Ledger, chance: Chance) -> bool:
    """Returns whether the ledger finished within the budget."""
    draft = ledger.draft
    frame = draft.frame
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
        if (draw := chance.random()) > 1 - min(MOST_REPLANTING, MORE_REPLANTING * stuck):
            change = _replanted(ledger, chance.bit(near & open_).bit_length() - 1, chance)
        elif draw < min(MOST_RANDOM, RANDOM_AT_FIRST + MORE_RANDOM * stuck):
            cells = near & open_ if chance.random() < 0.85 else frame.beside(near)
            spared = ledger.clues if chance.random() > DARING * stuck else 0
            change = draft.propose(chance.bit(cells).bit_length() - 1, chance, spared=spared)
        else:
            change = _aimed(ledger, chance.bit(near & open_).bit_length() - 1, chance)
        allowance = ALLOWANCE + chance.random() * (WARMING + FEVER * stuck) * stuck
        if change is None or change.cost > allowance + LIKELY_GAIN:
            continue
        before = ledger.snapshot()
        undo = draft.apply(change)
        ledger.revise(change.one_cells | change.other_cells)
        lost = ledger.open.bit_count() - open_.bit_count()
        if change.cost + (CELL_LOSS * lost if lost > 0 else CELL_WORTH * lost) > allowance:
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

"""Changes aimed at the place where solving stalls.

No deduction relies on the open part of the solution yet, so these may move its dominoes too.
Sliding a domino to the stall would be quicker, but leaves clumps and large empty regions.
"""

from norigen.core.chance import Chance
from norigen.core.frame import surround
from norigen.generator.draft import Change
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.planting import place
from norigen.generator.reshaping import carve, remainder

PAIR_KNOWN = 0.6  # the chance that a cut puts two known shaded cells in one region
REMOVE = 0.4  # the chance that `replant` removes a region whose shaded cells are one open domino


def _clue(solver: IncrementalSolver, cells: int, solution: int, start: int, chance: Chance) -> int:
    """Cut cells with four shaded ones in two, so that counting alone can use one part.

    That part holds only the shaded cell `start`, another and known dots, or its two are known
    already. Returns the part without `start`, or 0.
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
        if draft.has_few_crossings and chance.random() < draft.prefs.crossing:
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
    if not start & solution and pivot.bit_count() == 1:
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
    whole = own & open_ == own and not draft.ratings[region].apart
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
    return draft.split(region, rest, solution) if rest else None

"""Make a finished puzzle harder, one cell at a time.

Giving a small region one more empty cell takes a clue away. Any new solution must
shade that cell, so the puzzle stays fair if the grade's techniques can still dot it:
from there the old solve goes through unchanged.
"""

from collections.abc import Iterator

from norigen.core.chance import Chance
from norigen.core.frame import indices
from norigen.core.names import Tier
from norigen.generator.draft import Change, Draft
from norigen.generator.guard import TrialGuard
from norigen.generator.ledger import Ledger

ROUNDS = 16  # by then the rising worth has let through every change that there is
LARGEST_TAKER = 8  # a larger region is too weak a clue to be worth weakening
WORTH = 3.0  # the style cost that a step of the top tier is worth
RISING_WORTH = 0.7  # more in each round, or a draft near its aims would run out of changes
SLACK: dict[Tier, float] = {"medium": 0.0, "hard": 1.0}  # and a change that drops a spare clue


def _by_comparing(ledger: Ledger, cell: int, change: Change) -> None:
    draft = ledger.draft
    frame = draft.frame
    changed = change.one_cells | change.other_cells
    todo = (changed | frame.beside(changed & ledger.open)) & ledger.open
    while todo and ledger.open & cell:
        mask = draft.masks[draft.owner[(todo & change.one_cells or todo).bit_length() - 1]]
        todo &= ~mask
        before = ledger.open
        if ledger.compare(mask):
            todo |= mask | frame.beside(before ^ ledger.open) & frame.zone(changed)
            todo &= ledger.open


def _by_trials(ledger: Ledger, cell: int, change: Change) -> None:
    frame = ledger.draft.frame
    reach = frame.zone(frame.zone(change.one_cells))
    todo = (frame.beside(change.one_cells) | ledger.lost_trials & frame.zone(reach)) & ledger.open
    while todo and ledger.open & cell:
        tried = todo & cell or todo & -todo
        todo ^= tried
        before = ledger.open
        if ledger.attempt(tried):
            todo = (todo | cell | frame.beside(before ^ ledger.open) & reach) & ledger.open


def _loosening(
    draft: Draft, region: int, tried: set[int], worth: float, chance: Chance
) -> Change | None:
    """A change, not tried before, that gives a region an empty cell of a larger neighbour."""
    frame, mask = draft.frame, draft.masks[region]
    size = mask.bit_count()
    if size > LARGEST_TAKER:
        return None
    for cell in chance.shuffled(list(indices(frame.beside(mask) & ~(mask | draft.solution)))):
        other = draft.owner[cell]
        grown, rest = mask | 1 << cell, draft.masks[other] ^ 1 << cell
        left = rest.bit_count()
        if left < 3 or grown in tried or frame.flood(rest & -rest, rest) != rest:
            continue
        # One roomy region stays, as in hand-set grids.
        if (
            left < draft.style.largest * 3 // 4
            and len(draft.masks) > 12
            and all(each.bit_count() <= left + 1 for each in draft.masks)
        ):
            continue
        change = draft.priced(region, other, grown, draft.solution)
        if change.cost <= worth:
            tried.add(grown)
            return change
    return None


def _loosen(
    ledger: Ledger, change: Change, tier: Tier, guard: TrialGuard | None, chance: Chance
) -> bool:
    """Make the change if the puzzle stays fair and gets no easier. Returns whether it did."""
    draft = ledger.draft
    cell = change.one_cells ^ draft.masks[change.one]
    changed = change.one_cells | change.other_cells
    before = ledger.snapshot()
    undo = draft.apply(change)
    keep = not (guard and guard.leak(change, cell))
    if keep:
        ledger.revise(changed)
        if ledger.open & cell:
            (_by_comparing if tier == "medium" else _by_trials)(ledger, cell, change)
            keep = not ledger.open & cell
        else:
            keep = change.cost <= SLACK[tier] + chance.random()
    if keep:
        ledger.resume(before.log, changed, cell)
    else:
        draft.apply(undo)
        ledger.restore(before)
    return keep


def harden(ledger: Ledger, tier: Tier, top_steps: int, chance: Chance) -> Iterator[None]:
    """Loosen regions in rounds, pausing whenever the draft may have `top_steps` of its tier."""
    draft = ledger.draft
    tried: set[int] = set()
    guard = None
    for done in range(ROUNDS):
        tried_before, loosened, worth = len(tried), False, WORTH + RISING_WORTH * done
        for region in chance.shuffled(range(len(draft.masks))):
            if change := _loosening(draft, region, tried, worth, chance):
                loosened |= _loosen(ledger, change, tier, guard, chance)
        if len(tried) == tried_before:
            return
        if loosened:
            guard = TrialGuard(ledger) if tier == "hard" else None
            # The ladder picks the shortest trial, not the most useful, so it stalls more often.
            if guard is None or 3 * len(guard.stalls) >= 2 * top_steps:
                yield

"""Make a finished puzzle harder, one cell at a time.

Giving a small region one more empty cell takes a clue away. Any new solution must
shade that cell, so the puzzle stays fair if the grade's techniques can still dot it:
from there the old solve goes through unchanged.
"""

from collections.abc import Iterator

from norigen.core.chance import Chance
from norigen.generator.draft import Change, Draft
from norigen.generator.guard import TrialGuard
from norigen.generator.inspection import OPEN_PERCENT, least_top_steps
from norigen.generator.ledger import Deduction, Ledger
from norigen.generator.reshaping import push

ROUNDS = 16  # by then the rising worth has let through every change that there is
ONE_WAY_ROUNDS = 4  # a draft that still has no need of `one-way` is quicker to start again
LARGEST_TAKER = 8  # a larger region is too weak a clue to be worth weakening
WORTH = 2.5  # the cost in looks that a step of the top level is worth
RISING_WORTH = 0.7  # more in each round, or a draft near its aims would run out of changes
SLACK = 1  # and a change that only drops a spare clue
# The ladder picks the shortest trial, not the most useful, so it stalls more often than the ledger.
STALLS_PER_STEP = 0.6
LONGEST_RUN = 25  # changes between pauses, so that a large grid is not loosened for nothing
PUSHES = 6  # that a region is offered in one round


def _by_trials(ledger: Ledger, cell: int, change: Change, old_log: list[Deduction]) -> None:
    """Work toward a dot on `cell`: by its own trial, those that served before, then others."""
    draft, frame = ledger.draft, ledger.draft.frame
    reach = frame.zone(frame.zone(frame.zone(change.one_cells)))
    near = frame.beside(change.one_cells | change.other_cells) & reach
    lost = ledger.lost_trials & frame.zone(reach)
    order = [cell, *(old.written for old in old_log if old.tried and old.written & lost), near, -1]
    todo = (near | lost) & ledger.open
    while todo and ledger.open & cell:
        tried = todo & next(cells for cells in order if cells & todo)
        before = ledger.open
        if not (wrong := ledger.attempt(tried & -tried)):
            todo = (todo | cell | frame.beside(before ^ ledger.open) & reach) & ledger.open
        elif wrong & cell and draft.has_rival(wrong):
            return
        else:
            todo &= ~wrong


def _loosening(
    draft: Draft, region: int, tried: set[int], worth: float, chance: Chance
) -> Change | None:
    """A change, not tried before, that gives a region an empty cell of a larger neighbour."""
    frame, mask = draft.frame, draft.masks[region]
    size = mask.bit_count()
    if not 0 < size <= LARGEST_TAKER or mask & draft.locked:
        return None
    room = frame.full & ~(mask | draft.solution | draft.locked)
    for _ in range(PUSHES):
        if not (gained := push(frame, mask, room, chance)):
            return None
        other = draft.owner[gained.bit_length() - 1]
        gained &= draft.masks[other]
        if chance.random() < 0.5:
            gained = 1 << gained.bit_length() - 1
        room &= ~gained
        grown, rest = mask | gained, draft.masks[other] ^ gained
        if rest.bit_count() < 3 or grown in tried or frame.flood(rest & -rest, rest) != rest:
            continue
        change = draft.priced(region, other, grown, draft.solution)
        if change and change.one_cells == grown and change.cost <= worth:
            tried.add(grown)
            return change
    return None


def _loosen(ledger: Ledger, change: Change, guard: TrialGuard | None, chance: Chance) -> bool:
    """Make the change if the puzzle stays fair and gets no easier. Returns whether it did."""
    draft = ledger.draft
    moved = change.one_cells ^ draft.masks[change.one]
    changed = change.one_cells | change.other_cells
    before = ledger.snapshot()
    undo = draft.apply(change)
    keep = not (guard and guard.leak(change, moved))
    if keep:
        ledger.revise(changed, moved)
        if not ledger.open & moved:
            keep = ledger.level == 2 or change.cost <= SLACK + chance.random()
        else:
            if ledger.level == 5:
                _by_trials(ledger, moved, change, before.log)
            else:
                ledger.deepen(moved)
            keep = not ledger.open & moved
    if keep:
        ledger.resume(before.log, changed, moved)
    else:
        draft.apply(undo)
        ledger.restore(before)
    return keep


def harden(ledger: Ledger, chance: Chance) -> Iterator[None]:
    """Loosen regions in rounds, pausing whenever the draft may be hard enough."""
    draft = ledger.draft
    tried: set[int] = set()
    guard, cells = None, draft.frame.full.bit_count()
    least_stalls, least_open = STALLS_PER_STEP * least_top_steps(cells), OPEN_PERCENT * cells // 100
    for done in range(ONE_WAY_ROUNDS if ledger.level == 2 else ROUNDS):
        tried_before, loosened, worth = len(tried), 0, WORTH + RISING_WORTH * done
        for region in chance.shuffled(range(len(draft.masks))):
            if ledger.level < 5 and draft.two_cell == 1 and draft.looks[region].two_cell:
                continue  # a solver needs it to open on
            change = _loosening(draft, region, tried, worth, chance)
            if change and _loosen(ledger, change, guard, chance):
                loosened += 1
                if ledger.level < 5 and not loosened % LONGEST_RUN:
                    yield
        if len(tried) == tried_before and done > ROUNDS // 4:
            return
        if loosened:
            guard = TrialGuard(ledger) if ledger.level == 5 else None
            if guard is None or (
                len(guard.stalls) >= least_stalls and guard.stalls[0].open.bit_count() >= least_open
            ):
                yield

"""Make a finished puzzle harder, one cell at a time.

Giving a small region one more empty cell takes a clue away. Any new solution must
shade that cell, so the puzzle stays unique if the grade's techniques can still dot it:
from there the old solve goes through unchanged.
"""

from collections.abc import Iterator

from norigen.core.chance import Chance
from norigen.core.frame import indices
from norigen.generator.draft import Change, Draft
from norigen.generator.incremental import Deduction, IncrementalSolver
from norigen.generator.inspection import OPEN_PERCENT, least_top_steps
from norigen.generator.reshaping import push
from norigen.generator.trial_guard import TrialGuard

ROUNDS = 16  # passes over all regions; by then the cost limit has let every change through
ONE_WAY_ROUNDS = 4  # at level 2; a draft that still needs no `one-way` is quicker to start again
LARGEST_TAKER = 8  # cells; a larger region is too weak a clue to be worth weakening
COST_LIMIT = 2.5  # the most that a change may cost in the first round
COST_LIMIT_RISE = 0.7  # added to that in each round, or a draft would run out of changes
IDLE_COST_LIMIT = 1  # plus up to 1 at random, for a change that leaves the puzzle no harder
# The stalls wanted for each trial that the grade needs. It is under 1 because the ladder picks the
# shortest trial, not the most useful, and so stalls more often than the incremental solver.
STALLS_PER_STEP = 0.6
LONGEST_RUN = 25  # changes between inspections, so that a large grid is not loosened for nothing
PUSHES = 6  # tries to enlarge each region in one round


def _by_trials(
    solver: IncrementalSolver, cell: int, change: Change, old_log: list[Deduction]
) -> None:
    """Work toward a dot on `cell`: by its own trial, those that served before, then others."""
    draft, frame = solver.draft, solver.draft.frame
    reach = frame.zone(frame.zone(frame.zone(change.one_cells)))
    near = frame.beside(change.one_cells | change.other_cells) & reach
    lost = solver.lost_trials & frame.zone(reach)
    order = [cell, *(old.written for old in old_log if old.tried and old.written & lost), near, -1]
    todo = (near | lost) & solver.open
    while todo and solver.open & cell:
        tried = todo & next(cells for cells in order if cells & todo)
        before = solver.open
        if not (wrong := solver.trial(tried & -tried)):
            todo = (todo | cell | frame.beside(before ^ solver.open) & reach) & solver.open
        elif wrong & cell and draft.has_second_solution(wrong):
            return
        else:
            todo &= ~wrong


def _loosening(
    draft: Draft, region: int, tried: set[int], cost_limit: float, chance: Chance
) -> Change | None:
    """A change, not tried before, that gives a region an empty cell of a larger neighbour."""
    frame, mask = draft.frame, draft.masks[region]
    size = mask.bit_count()
    if not 0 < size <= LARGEST_TAKER or mask & draft.locked:
        return None
    room = frame.full & ~(mask | draft.solution | draft.locked)
    least = max(3, draft.prefs.smallest)
    for _ in range(PUSHES):
        if not (gained := push(frame, mask, room, chance)):
            return None
        other = draft.owner[gained.bit_length() - 1]
        gained &= draft.masks[other]
        if chance.random() < 0.5:
            gained = 1 << gained.bit_length() - 1
        room &= ~gained
        grown, rest = mask | gained, draft.masks[other] ^ gained
        if rest.bit_count() < least or grown in tried or frame.flood(rest & -rest, rest) != rest:
            continue
        change = draft.priced(region, other, grown, draft.solution)
        if change and change.one_cells == grown and change.cost <= cost_limit:
            tried.add(grown)
            return change
    return None


def _lets_domino_move(draft: Draft, region: int, moved: int) -> bool:
    """Whether the cells that a region gained give a second solution, with one domino elsewhere.

    That is the commonest fault of a change, and far quicker to see than to solve for.
    """
    frame, solution = draft.frame, draft.solution
    own = region & solution
    for cell in indices(moved):
        flips = []
        for pivot in indices(frame.around[cell] & solution):  # a domino turns on one end
            flips.append(1 << cell | frame.around[pivot] & solution)
        if own & frame.beside(own):  # or the region's own is laid elsewhere in it
            partners = frame.around[cell] & region & ~solution
            flips += [1 << cell | 1 << partner | own for partner in indices(partners)]
        if any(draft.has_second_solution(flip) for flip in flips if flip & own):
            return True
    return False


def _loosen(
    solver: IncrementalSolver, change: Change, guard: TrialGuard | None, chance: Chance
) -> bool:
    """Make the change if the puzzle stays unique and gets no easier. Returns whether it did."""
    draft = solver.draft
    moved = change.one_cells ^ draft.masks[change.one]
    changed = change.one_cells | change.other_cells
    before = solver.snapshot()
    undo = draft.apply(change._replace(then=None) if change.then else change)
    keep = not _lets_domino_move(draft, change.one_cells, moved)
    keep = keep and not (guard and guard.removes_stall(change, moved))
    if keep:
        solver.update(changed, moved)
        if not solver.open & moved:
            keep = solver.level == 2 or change.cost <= IDLE_COST_LIMIT + chance.random()
        else:
            if solver.level == 5:
                _by_trials(solver, moved, change, before.log)
            else:
                solver.deepen(moved)
            keep = not solver.open & moved
    if keep:
        solver.replay(before.log, changed, moved)
        keep = (
            _loosen(solver, change.then, guard, chance) if change.then else not draft.lost_opening
        )
    if not keep:
        draft.apply(undo)
        solver.restore(before)
    return keep


def harden(solver: IncrementalSolver, chance: Chance) -> Iterator[None]:
    """Loosen regions in rounds, pausing whenever the draft may be hard enough."""
    draft = solver.draft
    tried: set[int] = set()
    guard, cells = None, draft.frame.full.bit_count()
    least_stalls, least_open = STALLS_PER_STEP * least_top_steps(cells), OPEN_PERCENT * cells // 100
    for done in range(ONE_WAY_ROUNDS if solver.level == 2 else ROUNDS):
        tried_before, loosened, cost_limit = len(tried), 0, COST_LIMIT + COST_LIMIT_RISE * done
        for region in chance.shuffled(range(len(draft.masks))):
            if solver.level < 5 and draft.two_cell == 1 and draft.ratings[region].two_cell:
                continue  # the last two-cell region, where solving starts
            change = _loosening(draft, region, tried, cost_limit, chance)
            if change and _loosen(solver, change, guard, chance):
                loosened += 1
                if solver.level < 5 and not loosened % LONGEST_RUN:
                    yield
        if len(tried) == tried_before and done > ROUNDS // 4:
            return
        if loosened:
            guard = TrialGuard(solver) if solver.level == 5 else None
            if guard is None or (
                len(guard.stalls) >= least_stalls and guard.stalls[0].open.bit_count() >= least_open
            ):
                yield

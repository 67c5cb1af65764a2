"""Make a finished puzzle harder, one cell at a time.

Giving a small region one more empty cell takes a clue away. Any new solution must
shade that cell, so the puzzle stays unique if the grade's techniques can still dot it:
from there the old solve goes through unchanged.
"""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import Final, NamedTuple

from norigen.core.chance import Chance
from norigen.core.frame import indices
from norigen.generator.draft import Change, Draft, push
from norigen.generator.incremental import Deduction, IncrementalSolver
from norigen.generator.inspect import OPEN_PERCENT, least_top_steps
from norigen.generator.search import search
from norigen.logic.bulk import settle, settle_medium
from norigen.logic.survivors import Survivors, strike
from norigen.logic.techniques import Stage
from norigen.logic.ways import Ways, consensus, list_ways


class Stall(NamedTuple):
    open: int
    ways: dict[int, Ways]  # the ways that survive there


class TrialGuard:
    """The stalls at which the ladder needs a trial, so that hardening does not remove them.

    A region that gives a cell away becomes a stronger clue. In a large grid, one such clue can
    let the medium techniques solve everything that needed trials before.
    """

    def __init__(self, solver: IncrementalSolver) -> None:
        """Solve in bulk, passing each stall by the solver's next deduction, which is a trial."""
        self.draft = draft = solver.draft
        self.stalls: list[Stall] = []
        survivors = Survivors(draft)
        deductions = (deduction.written for deduction in solver.log)
        # What the solver wrote before its first trial need not be found again.
        known = takewhile(lambda deduction: not deduction.tried, solver.log)
        fresh = draft.frame.full
        open_ = fresh ^ sum(deduction.written for deduction in known)
        while True:
            easy = settle(draft, draft.solution & ~open_, open_, fresh, Stage.PATTERNS)
            open_ = settle_medium(draft, easy, survivors, Stage.PATTERNS).open
            if not open_:
                break
            self.stalls.append(Stall(open_, dict(survivors.ways)))
            fresh = next(written & open_ for written in deductions if written & open_)
            open_ ^= fresh

    def removes_stall(self, change: Change, cell: int) -> bool:
        """Whether a change just made gets past the last stall at which its cell is still open."""
        draft = self.draft
        if not (stalls := [stall for stall in self.stalls if stall.open & cell]):
            return False
        open_, ways = stalls[-1].open, dict(stalls[-1].ways)
        for region in indices(redrawn := draft.regions_at(change.cells)):
            mask = draft.masks[region]
            if not mask & open_ & draft.solution:
                return True
            ways[region] = list_ways(draft.frame, mask, draft.solution & ~open_, open_)
        changed, _ = strike(draft, ways, redrawn, open_)
        return any(
            any(consensus(ways[region], draft.masks[region] & open_)) for region in indices(changed)
        )


ROUNDS: Final = 16  # passes over all regions; by then the cost limit has let every change through
# At level 2; a draft that still needs no `one-way` is quicker to start again.
ONE_WAY_ROUNDS: Final = 4
LARGEST_TAKER: Final = 8  # cells; a larger region is too weak a clue to be worth weakening
COST_LIMIT: Final = 2.5  # the most that a change may cost in the first round
COST_LIMIT_RISE: Final = 0.7  # added to that in each round, or a draft would run out of changes
IDLE_COST_LIMIT: Final = 1  # plus up to 1 at random, for a change that leaves the puzzle no harder
# The stalls wanted for each trial that the grade needs. It is under 1 because the ladder picks the
# shortest trial, not the most useful, and so stalls more often than the incremental solver.
STALLS_PER_STEP: Final = 0.6
# The most changes between inspections, so that a large grid is not loosened for nothing.
LONGEST_RUN: Final = 25
PUSHES: Final = 6  # tries to enlarge each region in one round


def _by_trials(
    solver: IncrementalSolver, cell: int, change: Change, old_log: list[Deduction]
) -> None:
    """Work toward a dot on `cell`: try it, then the trials that worked before, then others."""
    draft, frame = solver.draft, solver.draft.frame
    reach = frame.zone(frame.zone(frame.zone(draft.whole(cell))))
    near = frame.beside(change.cells) & reach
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
        if own & frame.beside(own):  # or the region's own domino moves within it
            partners = frame.around[cell] & region & ~solution
            flips += [1 << cell | 1 << partner | own for partner in indices(partners)]
        if any(draft.has_second_solution(flip) for flip in flips if flip & own):
            return True
    return False


class _Loosening:
    """The move and the constraint of hardening. In a round, each region may get more cells."""

    def __init__(self, solver: IncrementalSolver, chance: Chance) -> None:
        self.solver, self.chance = solver, chance
        self.guard: TrialGuard | None = None
        self.tried: set[int] = set()  # the enlarged regions, which are not tried twice
        self.regions: list[int] = []  # the regions that this round has yet to visit
        self.cost_limit, self.loosened = COST_LIMIT, 0
        self._moved = 0  # the cells that the current change hands over

    def move(self) -> Change | None:
        """A change, not tried before, that gives the next region empty cells of a larger one."""
        draft, chance, region = self.solver.draft, self.chance, self.regions.pop()
        frame, masks, mask = draft.frame, draft.masks, draft.masks[region]
        if self.solver.level < 5 and draft.two_cell == 1 and mask.bit_count() == 2:
            return None  # the last two-cell region, where solving starts
        if not 0 < mask.bit_count() <= LARGEST_TAKER or mask & draft.locked:
            return None
        room = frame.full & ~(mask | draft.solution | draft.locked)
        least = max(3, draft.prefs.smallest)
        for _ in range(PUSHES):
            if not (gained := push(frame, mask, room, chance)):
                return None
            other = draft.owner[gained.bit_length() - 1]
            gained &= masks[other]
            if chance.random() < 0.5:
                gained = 1 << gained.bit_length() - 1
            room &= ~gained
            grown, rest = mask | gained, masks[other] ^ gained
            is_new = rest.bit_count() >= least and grown not in self.tried
            if not is_new or frame.flood(rest & -rest, rest) != rest:
                continue
            change = draft.priced(region, other, grown, draft.solution)
            if change and change.one_cells == grown and change.cost <= self.cost_limit:
                self.tried.add(grown)
                image = change.then
                self._moved = gained | image.one_cells ^ masks[image.one] if image else gained
                return change
        return None

    def stays_a_puzzle(self, change: Change) -> bool:
        """Whether the draft is no easier, and the level can still dot the cells that moved."""
        solver, moved, changed, log = self.solver, self._moved, change.cells, self.solver.log
        if _lets_domino_move(solver.draft, change.one_cells, moved & change.one_cells):
            return False
        if self.guard and self.guard.removes_stall(change, moved):
            return False
        solver.update(changed, moved)
        if not solver.open & moved:  # the puzzle is no harder, so the change must be cheap
            if solver.level > 2 and change.cost > IDLE_COST_LIMIT + self.chance.random():
                return False
        elif solver.level == 5:
            _by_trials(solver, moved, change, log)
        else:
            solver.deepen(moved)
        if solver.open & moved:
            return False
        solver.replay(log, changed, moved)
        return True

    def count(self) -> None:
        self.loosened += 1


def harden(solver: IncrementalSolver, chance: Chance) -> Iterator[None]:
    """Loosen regions in rounds, pausing whenever the draft may be hard enough."""
    draft, work = solver.draft, _Loosening(solver, chance)
    constraints = [work.stays_a_puzzle, draft.keeps_opening]
    run = partial(search, solver, move=work.move, constraints=constraints, kept=work.count)
    cells = draft.frame.full.bit_count()
    least_stalls, least_open = STALLS_PER_STEP * least_top_steps(cells), OPEN_PERCENT * cells // 100
    for done in range(ONE_WAY_ROUNDS if solver.level == 2 else ROUNDS):
        tried_before, changed = len(work.tried), False
        work.cost_limit = COST_LIMIT + COST_LIMIT_RISE * done
        work.regions = chance.shuffled(range(len(draft.masks)))[::-1]
        pause = None if solver.level == 5 else lambda: work.loosened == LONGEST_RUN
        work.loosened = 0
        while run(len(work.regions), until=pause):
            work.loosened, changed = 0, True
            yield
        if len(work.tried) == tried_before and done > ROUNDS // 4:
            return
        if changed or work.loosened:
            guard = work.guard = TrialGuard(solver) if solver.level == 5 else None
            if guard is None or (
                len(guard.stalls) >= least_stalls and guard.stalls[0].open.bit_count() >= least_open
            ):
                yield

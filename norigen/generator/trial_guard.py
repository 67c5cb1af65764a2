"""The stalls at which the ladder needs a trial, so that hardening does not remove them.

A region that gives a cell away becomes a stronger clue. In a large grid, one such clue can
let the medium techniques solve everything that needed trials before.
"""

from itertools import takewhile
from typing import NamedTuple

from norigen.core.frame import indices
from norigen.generator.draft import Change
from norigen.generator.incremental import IncrementalSolver
from norigen.logic.survivors import Survivors, strike
from norigen.logic.techniques import with_patterns
from norigen.logic.ways import Ways, consensus, list_ways


class Stall(NamedTuple):
    open: int
    ways: dict[int, Ways]  # that survive there


class TrialGuard:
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
            easy = with_patterns().settle(draft, draft.solution & ~open_, open_, fresh)
            open_ = with_patterns().settle_medium(draft, easy, survivors).open
            if not open_:
                break
            self.stalls.append(Stall(open_, dict(survivors.ways)))
            fresh = next(written & open_ for written in deductions if written & open_)
            open_ ^= fresh

    def removes_stall(self, change: Change, cell: int) -> bool:
        """Whether a change just made gets past the last stall at which its cell is still open."""
        draft = self.draft
        stall = next((stall for stall in reversed(self.stalls) if stall.open & cell), None)
        if stall is None:
            return False
        open_, ways = stall.open, dict(stall.ways)
        for region in (change.one, change.other):
            mask = draft.masks[region]
            if not mask & open_ & draft.solution:
                return True
            ways[region] = list_ways(draft.frame, mask, draft.solution & ~open_, open_)
        changed, _ = strike(draft, ways, 1 << change.one | 1 << change.other, open_)
        return any(
            any(consensus(ways[region], draft.masks[region] & open_)) for region in indices(changed)
        )

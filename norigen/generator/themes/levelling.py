"""Break the symmetry of a small grid, and bring it to its level in the same search.

A small grid has so few regions that hardening them in pairs seldom gets there. But it is quick to
solve, so each try can be solved with all the techniques of the level.
"""

from norigen.core.chance import Chance
from norigen.generator.inspect import LEVEL_OPEN_PERCENT, OPEN_PERCENT, inspect
from norigen.generator.themes.symmetry import SymmetricDraft
from norigen.generator.themes.unsettling import Tuning, Unsettling, solved_at
from norigen.logic.bulk import Outcome
from norigen.sat.search import Search
from norigen.settings.request import Request

TOO_EASY_CELL = 0.3  # the cost of each cell by which the level below solves too much


class Levelling(Unsettling):
    # A long search that passes easily through grids with several solutions. With the usual
    # numbers, a 6x6 `turn` was never found at levels 2, 3 and 5.
    tuning = Tuning(
        tries_per_cell=400,
        temperature=0.6,
        open_cell=0.1,
        unmatched_segment=0.1,
        segment_too_many=0.5,
        shapes=0,
        joins=0.05,
        with_image=0.7,
    )

    def __init__(self, draft: SymmetricDraft, request: Request, chance: Chance) -> None:
        self.request, level = request, request.top_level
        percent = LEVEL_OPEN_PERCENT if level == 2 else OPEN_PERCENT
        self.least_open = percent * request.cells / 100
        self._refused: set[tuple[int, ...]] = set()
        super().__init__(draft, level, chance)

    def _by_sat(self) -> Outcome:
        """Solve with SAT. The cells at which two solutions differ count as open."""
        with Search(self.layout.to_grid()) as search:
            if not (solution := search.solution()):
                return Outcome(0, 0, True, 0)
            rival = search.differing(solution, solution) or solution
        return Outcome(solution & rival, solution ^ rival, False, 0)

    def _solve(self) -> tuple[Outcome, float]:
        outcome = below = solved_at(self.level - 1, self.layout)
        if below.open and not below.failed:
            outcome = self._by_sat() if self.level == 5 else solved_at(self.level, self.layout)
        return outcome, TOO_EASY_CELL * max(0, self.least_open - below.open.bit_count())

    def _finished(self) -> SymmetricDraft | None:
        if (key := tuple(self.layout.masks)) in self._refused or not (draft := super()._finished()):
            return None
        self._refused.add(key)
        return None if inspect(draft, self.request, unique=False).flaw else draft

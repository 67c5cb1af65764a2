"""Whether a grid has exactly one solution, and if not, why."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from norigen.core.errors import TimeLimitError
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.core.record import Record, write_url
from norigen.sat.search import Search, variables

REASON_BUDGET = 600_000  # of `Search.budget`, to say why a grid is rejected: about a second

VERDICT_TEXT = {
    "unique": "the grid has exactly one solution",
    "multiple": "the grid has more than one solution",
    "none": "the grid has no solution",
    "unknown": "the time ran out before the grid was judged; raise the time limit",
}


@dataclass(frozen=True)
class Verdict:
    """What the SAT solver proved.

    With `multiple`, `undecided` holds every cell on which solutions differ. With `none`,
    `conflict` is a minimal set of regions that cannot all be satisfied. If completing
    either would take too much work, `complete` is false.
    """

    grid: Grid
    verdict: Literal["unique", "multiple", "none", "unknown"]
    solutions: tuple[tuple[str, ...], ...] = ()
    undecided: tuple[Cell, ...] = ()
    conflict: tuple[int, ...] = ()
    complete: bool = True

    def __bool__(self) -> bool:
        """True only for `unique`, so that `if check(grid):` accepts puzzles alone."""
        return self.verdict == "unique"

    @property
    def text(self) -> str:
        return VERDICT_TEXT[self.verdict]

    def record(self) -> Record:
        """Its JSON record."""
        record: Record = {
            "url": write_url(self.grid),
            "verdict": self.verdict,
            "solutions": list(map(list, self.solutions)),
            "undecided": list(map(list, self.undecided)),
        }
        if self.verdict == "none":
            record["conflict"] = list(self.conflict)
        return record if self.complete else record | {"complete": False}

    @property
    def conflict_cells(self) -> tuple[Cell, ...]:
        return self.grid.frame.cells(sum(self.grid.masks[region] for region in self.conflict))


def is_only_solution(grid: Grid, solution: int) -> bool:
    """The proof behind every generated puzzle: `solution` is one, and there is no other."""
    # All solutions shade the same number of cells, so none can contain another.
    if solution.bit_count() != 2 * len(grid.masks) or solution & ~grid.frame.full:
        return False
    with Search(grid) as search:
        cells = variables(solution)
        if not search.satisfiable(cells):
            return False
        search.solver.add_clause([-cell for cell in cells])
        return not search.satisfiable([])


def rivals(search: Search, solution: int, undecided: int = 0) -> Iterator[int]:
    """Yield other solutions until each cell that can differ is seen or is in `undecided`."""
    while (other := search.differing(solution, search.frame.full ^ undecided)) is not None:
        undecided |= other ^ solution
        yield other


def conflict_of(grid: Grid, free: int = 0) -> tuple[tuple[int, ...], bool]:
    """Shrink an unsatisfiable core of regions until each one in it is needed."""
    for region, mask in enumerate(grid.masks):
        if (mask & ~free).bit_count() == 1:
            return (region,), True
    with Search(grid, switched=True, free=free) as search:
        needed: list[int] = []
        untried, search.budget = list(search.switches), REASON_BUDGET
        with suppress(TimeLimitError):
            search.satisfiable(untried)
            untried = sorted(search.solver.get_core())
            while untried:
                if search.satisfiable(needed + untried[:-1]):
                    needed.append(untried.pop())
                else:
                    untried = sorted(set(search.solver.get_core()) - set(needed))
        regions = sorted(switch - search.switches[0] for switch in needed + untried)
    return tuple(regions), not untried


def unsatisfied(grid: Grid) -> int:
    """How many regions, chosen greedily, must be exempt from the rule for the rest to be solved."""
    with Search(grid, switched=True) as search:
        kept: list[int] = []
        shaded = 0
        for switch, mask in zip(search.switches, grid.masks, strict=True):
            if (mask & shaded).bit_count() == 2:
                kept.append(switch)
            elif found := search.solution([*kept, switch]):
                kept.append(switch)
                shaded = found
    return len(grid.masks) - len(kept)


def judge(grid: Grid, why: bool = True) -> Verdict:
    """Count solutions up to two. Without `why`, skip the work of explaining a rejection."""
    frame = grid.frame
    with Search(grid) as search:
        try:
            solution = search.solution()
            # All solutions are the same size, so a second one must omit a cell of the first.
            rival = solution and search.differing(solution, solution)
        except TimeLimitError:
            return Verdict(grid, "unknown", complete=False)
        if solution and rival:
            undecided, complete, search.budget = solution ^ rival, False, REASON_BUDGET
            if why:
                with suppress(TimeLimitError):
                    for other in rivals(search, solution, undecided):
                        undecided |= other ^ solution
                    complete = True
            both = (frame.rows(solution), frame.rows(rival))
            return Verdict(grid, "multiple", both, frame.cells(undecided), complete=complete)
    if solution:
        return Verdict(grid, "unique", (frame.rows(solution),))
    conflict, complete = conflict_of(grid) if why else ((), False)
    return Verdict(grid, "none", conflict=conflict, complete=complete)

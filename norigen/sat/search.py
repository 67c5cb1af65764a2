"""The two rules as CNF, and a SAT solver loaded with them for one grid.

Variable `index + 1` is true when the cell at that bit is shaded.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import inf
from typing import Self

from pysat.formula import IDPool
from pysat.solvers import Solver

from norigen.core.clock import check_time
from norigen.core.errors import TimeLimitError, unknown
from norigen.core.frame import Frame, indices
from norigen.core.grid import Grid

Clause = list[int]


def variables(mask: int) -> list[int]:
    return [index + 1 for index in indices(mask)]


@lru_cache(maxsize=8)
def domino_rule(frame: Frame) -> list[Clause]:
    """A shaded cell has at least one shaded neighbour, and never two."""
    clauses = []
    for cell in variables(frame.full):
        neighbours = variables(frame.around[cell - 1])
        clauses.append([-cell, *neighbours])
        clauses += ([-cell, -one, -other] for one, other in combinations(neighbours, 2))
    return clauses


def region_rule(cells: list[int], pool: IDPool) -> Iterator[Clause]:
    """Exactly two of `cells` are shaded: a sequential counter, in plain clauses."""
    one, two = pool.id(), pool.id()  # true if at least one, or two, of the cells so far are shaded
    yield from ([-one], [-two])
    for cell in cells:
        now_one, now_two = pool.id(), pool.id()
        yield from ([-one, now_one], [-cell, now_one], [-now_one, one, cell])
        yield from ([-two, now_two], [-one, -cell, now_two], [-now_two, two, cell], [-now_two, one])
        yield [-two, -cell]
        one, two = now_one, now_two
    yield [two]


BACKEND_VARIABLE = "NORIGEN_SAT"
COUNTING_BACKENDS = ("minicard", "gluecard4")
BACKENDS = (*COUNTING_BACKENDS, "glucose4", "minisat22")

# Native cardinality constraints are quickest, but can take minutes on regions larger than this.
LARGEST_COUNTED = 60

# The solver runs in slices of this many propagations, a fraction of a second each.
# Between slices Python sees Ctrl-C and the time limit.
SLICE = 500_000


def backend() -> str:
    name = os.environ.get(BACKEND_VARIABLE) or BACKENDS[0]
    if name not in BACKENDS:
        raise unknown(f"SAT back end in {BACKEND_VARIABLE}:", name, BACKENDS)
    return name


class Search:
    """Use in a `with` block, which frees the native solver."""

    def __init__(self, grid: Grid, switched: bool = False, free: int = 0) -> None:
        """With `switched`, a region's rule holds only while its entry of `switches` is assumed.

        A region of `free` cells has no rule.
        """
        self.frame = grid.frame
        # The work that is left, counted so that it does not depend on the clock. A unit is a few
        # microseconds. The time of a conflict grows with the square of the largest region.
        self.budget, self._work = inf, 0.0
        self._conflict_cost = 10 + max(map(int.bit_count, grid.masks)) ** 2 / 1500
        name = backend()
        self.solver = Solver(name=name, bootstrap_with=domino_rule(self.frame))
        self.pool = IDPool(start_from=self.frame.full.bit_length() + 1)  # variables past the cells
        self.switches = [self.pool.id(("region", r)) for r in range(len(grid.masks) * switched)]
        for region, mask in enumerate(grid.masks):
            if mask & free:
                continue
            cells = variables(mask)
            if name in COUNTING_BACKENDS and not switched and 1 < len(cells) <= LARGEST_COUNTED:
                self.solver.add_atmost(cells, 2)
                self.solver.add_atmost([-cell for cell in cells], len(cells) - 2)
            else:
                guard = [-self.switches[region]] if switched else []
                for clause in region_rule(cells, self.pool):
                    self.solver.add_clause(clause + guard)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.solver.delete()

    def satisfiable(self, assumptions: list[int]) -> bool:
        while True:
            check_time("the solutions were counted")
            if self.budget < 0:
                raise TimeLimitError("the solver's budget of work ran out")
            self.solver.prop_budget(SLICE)
            if self.budget < inf:
                self.solver.conf_budget(1 + int(self.budget / self._conflict_cost))
            # expect_interrupt keeps PySAT from replacing Python's SIGINT handler.
            answer = self.solver.solve_limited(assumptions, expect_interrupt=True)
            if self.budget < inf:
                self._spend()
            if answer is not None:
                return bool(answer)

    def _spend(self) -> None:
        stats = self.solver.accum_stats()
        work = stats["conflicts"] * self._conflict_cost + stats["propagations"] / 10
        self.budget -= work - self._work + self.frame.width * self.frame.height
        self._work = work

    def solution(self, assumptions: list[int] | None = None) -> int | None:
        """The shaded cells of a solution, if there is one."""
        if not self.satisfiable(assumptions or []):
            return None
        model = self.solver.get_model()[: self.frame.full.bit_length()]
        return int("".join("01"[lit > 0] for lit in reversed(model)), 2) & self.frame.full

    def differing(self, solution: int, cells: int, assumptions: Sequence[int] = ()) -> int | None:
        """A solution that differs from `solution` on at least one of `cells`."""
        switch = self.pool.id()
        flips = [-(at + 1) if solution >> at & 1 else at + 1 for at in indices(cells)]
        self.solver.add_clause([-switch, *flips])
        found = self.solution([switch, *assumptions])
        self.solver.add_clause([-switch])
        return found

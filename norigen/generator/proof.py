"""Any grid held to the generator's standard: proved by SAT and graded by the ladder."""

from typing import NamedTuple

from norigen.core.errors import NotUniqueError
from norigen.core.grid import Grid
from norigen.core.names import Grade
from norigen.core.puzzle import Puzzle
from norigen.logic.grading import bare_grade, grading
from norigen.logic.layout import Layout
from norigen.sat.verdict import TIME_LIMIT, judge


class Proved(NamedTuple):
    """What printing and playing need. It is quicker to find than a whole `Puzzle`."""

    grid: Grid
    solution: int
    grade: Grade

    @property
    def label(self) -> str:
        return f"{self.grid.width}×{self.grid.height} {self.grade}"


def only_solution(grid: Grid, time_limit: float | None = TIME_LIMIT) -> int:
    verdict = judge(grid, time_limit, why=False)
    if verdict.verdict != "unique":
        raise NotUniqueError(verdict.text)
    return grid.frame.read(verdict.solutions[0])


def prove(grid: Grid, time_limit: float | None = TIME_LIMIT) -> Proved:
    solution = only_solution(grid, time_limit)
    return Proved(grid, solution, bare_grade(Layout.of(grid), solution))


def graded(grid: Grid, solution: int) -> Puzzle:
    """The puzzle of a grid whose only solution is `solution`."""
    found = grading(Layout.of(grid), solution)
    return Puzzle(grid, grid.frame.rows(solution), found.grade, found.score, found.techniques)

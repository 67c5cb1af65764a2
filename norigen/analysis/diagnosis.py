"""How far a grid is from what a repair must reach, and which cells could bring it nearer."""

from typing import NamedTuple

from norigen.analysis.proof import graded
from norigen.core.frame import indices
from norigen.core.grid import Grid
from norigen.core.names import GRADES, Tier
from norigen.core.puzzle import Puzzle
from norigen.logic.grading import bare_grade, score, stalls
from norigen.logic.layout import Layout
from norigen.sat.search import Search
from norigen.sat.verdict import conflict_of, rivals, unsatisfied

# The severities of a grid's fault, mildest first. MISFIT means that the answer which the repair
# must keep does not solve the grid.
DONE, WRONG_GRADE, AMBIGUOUS, UNSOLVABLE, MISFIT = range(5)


class Goal(NamedTuple):
    answer: int | None
    grade: Tier | None


class Diagnosis(NamedTuple):
    """`useful` masks every cell whose move could finish the repair, and `trouble` the likeliest."""

    cost: tuple[int, ...]  # the severity, then measures that break ties
    trouble: int = 0
    useful: int = 0
    puzzle: Puzzle | None = None


def _too_hard(grid: Grid, solution: int, goal: Goal) -> Diagnosis | None:
    """Diagnose where the wanted grade's techniques stall. None if they finish or do not apply."""
    if goal.grade not in ("easy", "medium"):
        return None
    frame, ends = grid.frame, stalls(Layout.of(grid))
    stall = (ends.easy if goal.grade == "easy" else ends.medium).open
    if not stall:
        return None
    # A stall often takes several moves to fix. Regions with few spare cells are nearest to a fix.
    room = sorted(
        free.bit_count() - (free & solution).bit_count()
        for mask in grid.masks
        if (free := mask & stall)
    )
    front = stall & frame.zone(frame.full ^ stall) or stall
    return Diagnosis((WRONG_GRADE, stall.bit_count(), *room), front & ~solution, frame.full)


def _unique(grid: Grid, solution: int, goal: Goal) -> Diagnosis:
    frame, layout = grid.frame, Layout.of(grid)
    ends = stalls(layout)
    if goal.grade is None or (grade := bare_grade(layout, solution, ends)[0]) == goal.grade:
        return Diagnosis((DONE,), puzzle=graded(grid, solution))
    points = score(frame.full.bit_count(), grade, ends, ends.medium.open.bit_count())
    # Small regions are the clues, so enlarging them makes a grid harder.
    trouble = ends.medium.open or frame.beside(
        sum(mask for mask in grid.masks if mask.bit_count() < 4)
    )
    cost = (WRONG_GRADE, 0, abs(100 * GRADES.index(goal.grade) - points))
    return Diagnosis(cost, trouble & ~solution, frame.full)


def _ambiguous(grid: Grid, solutions: list[int]) -> Diagnosis:
    """A solution survives the move of a cell that it leaves empty.

    A cell that is empty in two solutions therefore cannot make the grid unique.
    """
    once = twice = undecided = 0
    for solution in solutions:
        empty = grid.frame.full ^ solution
        once, twice = once | empty, twice | once & empty
        undecided |= solution ^ solutions[0]
    cost = (AMBIGUOUS, undecided.bit_count(), stalls(Layout.of(grid)).medium.open.bit_count())
    return Diagnosis(cost, undecided, grid.frame.full ^ twice)


def diagnose(grid: Grid, goal: Goal, worst: int = MISFIT) -> Diagnosis | None:
    """Returns None, without measuring further, if the grid is more severe than `worst`."""
    frame = grid.frame
    if goal.answer is not None:
        gaps = {mask: abs((mask & goal.answer).bit_count() - 2) for mask in grid.masks}
        if cells := sum(mask for mask, gap in gaps.items() if gap):
            near = cells | frame.beside(cells)
            misfit = Diagnosis((MISFIT, sum(gaps.values())), near & goal.answer, near)
            return misfit if worst == MISFIT else None
    with Search(grid) as search:
        solution = goal.answer or search.solution()
        if solution and (stalled := _too_hard(grid, solution, goal)):
            return stalled
        if solution and not search.differing(solution, solution):
            return _unique(grid, solution, goal)
        if solution and worst >= AMBIGUOUS:
            return _ambiguous(grid, [solution, *rivals(search, solution)])
    return Diagnosis((UNSOLVABLE, unsatisfied(grid))) if worst >= UNSOLVABLE else None


def nearest_first(grid: Grid, diagnosis: Diagnosis) -> list[int]:
    """The cells to try moving: the `trouble` first, then the others by their distance from it."""
    frame, trouble, useful = grid.frame, diagnosis.trouble, diagnosis.useful
    if diagnosis.cost[0] == UNSOLVABLE:  # a cell in or beside the conflict must move
        conflict = sum(grid.masks[region] for region in conflict_of(grid)[0])
        return list(indices(conflict | frame.beside(conflict)))
    order = [*indices(trouble & useful), *indices(trouble & ~useful)]
    reached = trouble
    while ring := (frame.beside(reached) if reached else frame.full) & ~reached:
        order += indices(ring & useful)
        reached |= ring
    return order

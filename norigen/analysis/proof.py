"""Proving any grid with the SAT solver and grading it with the ladder, as the generator does."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from norigen.core.errors import NotUniqueError, TimeLimitError
from norigen.core.grid import Grid
from norigen.core.puzzle import Puzzle
from norigen.core.record import carried
from norigen.formats.entry import Entry
from norigen.logic.grading import bare_grade, grading, level_of, score, stalls
from norigen.logic.layout import Layout
from norigen.logic.walks import effort_of_grid
from norigen.sat.verdict import Verdict, judge

Subject = Puzzle | Entry


def verdict_of(subject: Subject) -> Verdict:
    if isinstance(subject, Puzzle) and subject.proved:
        return Verdict(subject.grid, "unique", (subject.solution,))
    return judge(subject.grid)


def unique_verdict(subject: Subject) -> Verdict:
    if not (verdict := verdict_of(subject)):
        error = TimeLimitError if verdict.verdict == "unknown" else NotUniqueError
        raise error(verdict.text, verdict)
    return verdict


def only_solution(subject: Subject) -> int:
    return subject.grid.frame.read(unique_verdict(subject).solutions[0])


def prove(subject: Subject | Grid) -> Puzzle:
    """Like `grade_of`, but quicker, because it does not count the techniques."""
    if isinstance(subject, Puzzle) and subject.proved:
        return subject
    grid = subject if isinstance(subject, Grid) else subject.grid
    solution = only_solution(Entry(grid))
    ends = stalls(layout := Layout.of(grid))
    grade, left_open = bare_grade(layout, solution, ends)
    points = score(grid.width * grid.height, grade, ends, left_open)
    rows, level = grid.frame.rows(solution), level_of(layout, grade, ends)
    extra = {} if isinstance(subject, Grid) else fields_of(subject)
    return Puzzle(grid, rows, grade, points, {}, extra=extra, level=level)._vouched()


def with_level(puzzle: Puzzle) -> Puzzle:
    """Add the level to a unique puzzle that was stored without one."""
    if puzzle.level:
        return puzzle
    return replace(puzzle, level=level_of(Layout.of(puzzle.grid), puzzle.grade))


def effort_of(puzzle: Puzzle) -> int:
    """The effort of a unique puzzle, or 0 if the techniques cannot finish it."""
    return effort_of_grid(puzzle.grid, puzzle.grid.frame.read(puzzle.solution))


def fields_of(found: Subject) -> Mapping[str, Any]:
    """The fields that came with a grid, and that a new grading does not replace."""
    return found.other_fields() if isinstance(found, Puzzle) else carried(found.record)


def grade_of(found: Subject) -> Puzzle:
    """Prove, grade and score a grid, keeping the other fields of its record."""
    return graded(found.grid, only_solution(found), fields_of(found))


def graded(grid: Grid, solution: int, extra: Mapping[str, Any] | None = None) -> Puzzle:
    """The puzzle of a grid whose only solution is `solution`."""
    found, rows = grading(Layout.of(grid), solution), grid.frame.rows(solution)
    puzzle = Puzzle(
        grid, rows, found.grade, found.score, found.techniques, level=found.level, extra=extra or {}
    )
    return puzzle._vouched()

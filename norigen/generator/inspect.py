"""Judging a draft by the real ladder."""

from typing import NamedTuple

from norigen.generator.draft import Draft
from norigen.logic.bulk import settle
from norigen.logic.grading import Tally, grading, left_below, stalls
from norigen.logic.layout import Layout
from norigen.logic.position import Position
from norigen.logic.walks import simplest_walk
from norigen.sat.verdict import is_only_solution
from norigen.settings.request import Request

# The effort rules, which hand-set puzzles of each grade meet.
OPEN_PERCENT = 35  # the least share of the grid that the tier below must leave open
TOP_STEPS_PERCENT = 3  # the fewest steps of the top tier, for each 100 cells
LEVEL_OPEN_PERCENT = 25  # the same as OPEN_PERCENT for the level below, if one is asked for
LONGEST_CHAIN = 25  # the most steps in one trial


class Inspection(NamedTuple):
    """`flaw` says why a draft is no puzzle of its grade; `miss`, how far off the controls it is."""

    flaw: str | None
    graded: Tally | None = None
    miss: int = 0


def least_top_steps(cells: int) -> int:
    return max(1, (cells * TOP_STEPS_PERCENT + (99 if cells >= 100 else 25)) // 100)


def _miss(request: Request, layout: Layout, graded: Tally) -> int:
    used, (low, high) = graded.techniques, request.score_range
    lacking = sum(name not in used for name in request.needs_on_ladder)
    lacking += request.unmet_by_route(layout, graded.shaded)
    lacking += sum(mask.bit_count() < (request.min_region or 0) for mask in layout.masks)
    barred = sum(count for name, count in used.items() if name not in request.allowed)
    return 5 * (lacking + barred) + max(0, low - graded.score, graded.score - high)


def _two_at_a_time(layout: Layout) -> bool:
    """Whether every step uses at most one other region, like the incremental solver's steps."""
    uses = simplest_walk(Position(layout, 0, layout.frame.full, None), stand_ins=False)
    return all((use.others or 0).bit_count() <= 1 for use in uses)


def inspect(draft: Draft, request: Request, unique: bool = True) -> Inspection:
    """`unique` says whether the draft is already known to have one solution."""
    grade, cells = request.grade, request.cells
    if request.opens_on_two_cells and not draft.two_cell:
        return Inspection("no two-cell region")
    if grade != "easy" and unique:  # most rounds of hardening end here, so it is asked cheaply
        full = draft.frame.full
        if 100 * settle(draft, 0, full, full).open.bit_count() < OPEN_PERCENT * cells:
            return Inspection("too easy")
    layout = draft.in_reading_order()
    ends = stalls(layout)
    if grade != "easy" and 100 * ends.left_open(grade) < OPEN_PERCENT * cells:
        return Inspection("too easy")
    level = request.level
    if level and level > 1 and 100 * left_below(layout, level, ends) < LEVEL_OPEN_PERCENT * cells:
        return Inspection("too easy")
    if grade != "hard" and (ends.easy if grade == "easy" else ends.medium).open:
        return Inspection("too hard")
    if grade == "hard" and not unique and not is_only_solution(draft.to_grid(), draft.solution):
        return Inspection("not unique")
    graded = grading(layout, draft.solution, ends)
    if graded.grade != grade or (level and graded.level != level):
        return Inspection("too hard")
    if grade == "hard" and graded.level != 5:
        return Inspection("too easy")
    if max(graded.chains, default=0) > LONGEST_CHAIN:
        return Inspection("trial too long")
    if graded.top_steps < least_top_steps(cells):
        return Inspection("too few top steps")
    if not unique and graded.level == 4 and not _two_at_a_time(layout):
        return Inspection("too hard")
    return Inspection(None, graded, _miss(request, layout, graded))

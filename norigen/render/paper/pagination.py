"""Which grids go on which page, and where."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from norigen.core.errors import InputError
from norigen.core.grid import Grid
from norigen.core.puzzle import Puzzle
from norigen.render.paper.options import MM, Area, PackOptions, Sheet, sheet_for

HEAD, FOOT = 30.0, 22.0  # the room for a page's heading and its number
CAPTION, GAP = 18.0, 20.0
NARROWEST_SLOT = 100.0  # what a caption needs

PENCIL_CELL = 8 * MM  # a grid that would have smaller cells gets a page to itself
ANSWER_CELL = 3.4 * MM
LARGEST_CELL = 26 * MM
SMALLEST_CELL = 4.0
ANSWERS_PER_PAGE = (20, 12, 6, 2, 1)


class Page(NamedTuple):
    places: range  # of its puzzles in the set, from 0
    capacity: int


class Plan(NamedTuple):
    sheet: Sheet
    front: int  # the pages before the first puzzle
    puzzles: list[Page]
    answers: list[Page]


def body_of(sheet: Sheet, page: int) -> Area:
    area = sheet.area(page)
    return area._replace(top=area.top + HEAD, height=area.height - HEAD - FOOT)


def cell_size(grid: Grid, slot: Area) -> float:
    """The 0.1 leaves room for the outer half of the frame."""
    fitting = min(
        (slot.width - 2) / (grid.width + 0.1), (slot.height - CAPTION - 2) / (grid.height + 0.1)
    )
    return min(fitting, LARGEST_CELL)


def _slots(body: Area, across: int, down: int) -> list[Area]:
    width, height = (body.width + GAP) / across, (body.height + GAP) / down
    return [
        Area(body.left + column * width, body.top + row * height, width - GAP, height - GAP)
        for row in range(down)
        for column in range(across)
    ]


def slots_for(body: Area, capacity: int, grids: Sequence[Grid]) -> list[Area]:
    """The division of a page into `capacity` slots that gives `grids` the largest cells."""
    divisions = (
        _slots(body, n, capacity // n) for n in range(1, min(capacity, 4) + 1) if not capacity % n
    )
    roomy = (slots for slots in divisions if slots[0].width >= NARROWEST_SLOT)
    return max(roomy, key=lambda slots: min(cell_size(grid, slots[0]) for grid in grids))


def _cell_at(body: Area, capacity: int, grid: Grid) -> float:
    return cell_size(grid, slots_for(body, capacity, [grid])[0])


def _puzzles_per_page(body: Area, grid: Grid, per_page: int | None) -> int:
    if per_page is None:
        side = max(grid.width, grid.height)
        enough = min(PENCIL_CELL, _cell_at(body, 1, grid))
        per_page = 4 if side <= 7 else 2 if side == 8 or _cell_at(body, 2, grid) >= enough else 1
    if _cell_at(body, per_page, grid) < SMALLEST_CELL:
        raise InputError(
            f"a {grid.width}x{grid.height} grid is too large to print {per_page} to a page of this"
            " size; use a larger page or fewer puzzles on each"
        )
    return per_page


def _answers_per_page(body: Area, grid: Grid) -> int:
    return next((n for n in ANSWERS_PER_PAGE if _cell_at(body, n, grid) >= ANSWER_CELL), 1)


def sections_of(puzzles: Sequence[Puzzle]) -> list[range]:
    """The runs of one size and grade."""
    runs = (list(run) for _, run in groupby(range(len(puzzles)), lambda at: puzzles[at].label))
    return [range(run[0], run[-1] + 1) for run in runs]


def _suit_each_other(body: Area, capacity: int, puzzles: Sequence[Puzzle]) -> bool:
    """A wide grid and a tall one need the page divided in different ways."""
    grids = [puzzle.grid for puzzle in puzzles]
    if len({(grid.width, grid.height) for grid in grids}) == 1:
        return True
    slot = slots_for(body, capacity, grids)[0]
    return all(cell_size(grid, slot) >= 0.9 * _cell_at(body, capacity, grid) for grid in grids)


def _pages(
    body: Area, puzzles: Sequence[Puzzle], capacity_of: Callable[[Grid], int], apart: bool
) -> list[Page]:
    """With `apart`, a section that can fill a page shares none with another."""
    pages: list[Page] = []
    may_share = False
    for section in sections_of(puzzles):
        capacity = capacity_of(puzzles[section.start].grid)
        short = not apart or len(section) < capacity
        for at in section:
            last = pages[-1] if pages and (at > section.start or (short and may_share)) else None
            if (
                last
                and len(last.places) < (room := min(last.capacity, capacity))
                and _suit_each_other(body, room, puzzles[last.places.start : at + 1])
            ):
                pages[-1] = Page(range(last.places.start, at + 1), room)
            else:
                pages.append(Page(range(at, at + 1), capacity))
        may_share = short
    return pages


def _plan_on(sheet: Sheet, puzzles: Sequence[Puzzle], options: PackOptions) -> Plan:
    body = body_of(sheet, 1)
    pages = _pages(
        body, puzzles, lambda grid: _puzzles_per_page(body, grid, options.per_page), True
    )
    answered = puzzles if options.answers != "none" else ()
    answers = _pages(body, answered, lambda grid: _answers_per_page(body, grid), False)
    return Plan(sheet, 2 if options.book else 1, pages, answers)


def plan_for(puzzles: Sequence[Puzzle], options: PackOptions) -> Plan:
    """A book's inner margin depends on its length, and its length on the margin."""
    sheet = sheet_for(options, 0)
    while True:
        plan = _plan_on(sheet, puzzles, options)
        length = plan.front + len(plan.puzzles) + len(plan.answers) * (options.answers == "back")
        sheet = sheet_for(options, length + length % 2)
        if sheet.inner <= plan.sheet.inner:
            return plan

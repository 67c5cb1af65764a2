"""Which grids go on which page, and where."""

from collections.abc import Callable, Container, Sequence
from itertools import pairwise
from typing import NamedTuple

from norigen.core.errors import InputError
from norigen.core.grid import Grid
from norigen.core.paper import MM
from norigen.core.puzzle import Puzzle
from norigen.render.paper.sheet import Area, Sheet

GAP = 20.0

PENCIL_CELL = 8 * MM  # a page takes fewer grids if their cells would be much smaller
ANSWER_CELL = 3.2 * MM
LARGE_PRINT_CELL, LARGE_PRINT_ANSWER_CELL = 12 * MM, 6 * MM
LARGEST_CELL = 26 * MM
SMALLEST_CELL = 4.0
ANSWERS_PER_PAGE = (20, 12, 6, 4, 2, 1)


class Page(NamedTuple):
    places: range  # of its puzzles in the set, from 0
    capacity: int


class Body(NamedTuple):
    """The part of a page that holds grids."""

    area: Area
    caption: float  # the height kept over each grid
    narrowest: float  # the width that a caption needs
    large_print: bool

    @classmethod
    def of(cls, sheet: Sheet, area: Area) -> "Body":
        return cls(area, 44, 150, True) if sheet.large_print else cls(area, 18, 90, False)


def cell_size(grid: Grid, slot: Area, caption: float) -> float:
    """The 0.1 leaves room for the outer half of the frame."""
    fitting = min(
        (slot.width - 2) / (grid.width + 0.1), (slot.height - caption - 2) / (grid.height + 0.1)
    )
    return min(fitting, LARGEST_CELL)


def _slots(body: Area, across: int, down: int) -> list[Area]:
    width, height = (body.width + GAP) / across, (body.height + GAP) / down
    return [
        Area(body.left + column * width, body.top + row * height, width - GAP, height - GAP)
        for row in range(down)
        for column in range(across)
    ]


def slots_for(body: Body, capacity: int, grids: Sequence[Grid]) -> list[Area]:
    """The division of a page into `capacity` slots that gives `grids` the largest cells."""
    divisions = (
        _slots(body.area, n, capacity // n)
        for n in range(1, min(capacity, 4) + 1)
        if not capacity % n
    )
    column, *others = divisions
    roomy = [column, *(slots for slots in others if slots[0].width >= body.narrowest)]
    return max(roomy, key=lambda slots: min(cell_size(g, slots[0], body.caption) for g in grids))


def _cell_at(body: Body, capacity: int, grid: Grid) -> float:
    return cell_size(grid, slots_for(body, capacity, [grid])[0], body.caption)


def _puzzles_per_page(body: Body, grid: Grid, per_page: int | None) -> int:
    if per_page is None and body.large_print:
        per_page = next((n for n in (4, 2) if _cell_at(body, n, grid) >= LARGE_PRINT_CELL), 1)
    if per_page is None:
        per_page = 4 if max(grid.width, grid.height) <= 7 else 2
        enough = 0.95 * min(PENCIL_CELL, _cell_at(body, 1, grid))
        while per_page > 1 and _cell_at(body, per_page, grid) < enough:
            per_page //= 2
    return per_page


def check_cell(grid: Grid, cell: float, capacity: int) -> None:
    if cell < SMALLEST_CELL:
        raise InputError(
            f"a {grid.width}x{grid.height} grid is too large to print {capacity} to a page of this"
            " size; use a larger page or fewer puzzles on each"
        )


def _answers_per_page(body: Body, grid: Grid) -> int:
    least = LARGE_PRINT_ANSWER_CELL if body.large_print else ANSWER_CELL
    return next((n for n in ANSWERS_PER_PAGE if _cell_at(body, n, grid) >= least), 1)


def _runs(puzzles: Sequence[Puzzle], starts: Container[int]) -> list[range]:
    """The runs of one size and grade, cut at `starts`."""
    cuts = [
        at
        for at, puzzle in enumerate(puzzles)
        if not at or at in starts or puzzle.label != puzzles[at - 1].label
    ]
    return [range(*ends) for ends in pairwise([*cuts, len(puzzles)])]


def _suit_each_other(body: Body, capacity: int, puzzles: Sequence[Puzzle]) -> bool:
    """A wide grid and a tall one need the page divided in different ways."""
    grids = [puzzle.grid for puzzle in puzzles]
    if len({(grid.width, grid.height) for grid in grids}) == 1:
        return True
    slot = slots_for(body, capacity, grids)[0]
    return all(
        cell_size(grid, slot, body.caption) >= 0.9 * _cell_at(body, capacity, grid)
        for grid in grids
    )


def _pages(
    body: Body,
    puzzles: Sequence[Puzzle],
    capacity_of: Callable[[Grid], int],
    starts: Container[int],
    apart: Container[int],
) -> list[Page]:
    """A page begins at each of `starts`, and at each of `apart` beside a run that can fill one."""
    pages: list[Page] = []
    may_share = False
    for section in _runs(puzzles, starts):
        capacity = capacity_of(puzzles[section.start].grid)
        short = len(section) < capacity
        joins = section.start not in starts and (
            section.start not in apart or (short and may_share)
        )
        for at in section:
            last = pages[-1] if pages and (at > section.start or joins) else None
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


def puzzle_pages(
    body: Body,
    puzzles: Sequence[Puzzle],
    per_page: int | None,
    starts: Container[int],
    apart: Container[int],
) -> list[Page]:
    return _pages(
        body, puzzles, lambda grid: _puzzles_per_page(body, grid, per_page), starts, apart
    )


def answer_pages(body: Body, puzzles: Sequence[Puzzle]) -> list[Page]:
    return _pages(body, puzzles, lambda grid: _answers_per_page(body, grid), (), ())

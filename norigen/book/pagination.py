"""Which grids go on which page, and where."""

from collections.abc import Callable, Container, Sequence
from itertools import pairwise
from typing import NamedTuple

from norigen.book.page_setup import PageSize
from norigen.core.grid import Grid
from norigen.core.paper import MM
from norigen.core.puzzle import Puzzle

GAP = 20.0  # between two grids, in points

PENCIL_CELL = 8 * MM  # a page takes fewer grids if their cells would be much smaller
ANSWER_CELL = 3.2 * MM
LARGE_PRINT_CELL, LARGE_PRINT_ANSWER_CELL = 12 * MM, 6 * MM
LARGEST_CELL = 26 * MM
ANSWERS_PER_PAGE = (20, 12, 6, 4, 2, 1)


class Page(NamedTuple):
    places: range  # the indices of its puzzles in the set
    capacity: int
    across: int = 1


class Body(NamedTuple):
    """An estimate of the area of a page that holds grids. The design sets their final size."""

    width: float
    height: float
    caption: float  # the height kept over each grid
    narrowest: float  # the width that a caption needs
    large_print: bool

    @classmethod
    def of(cls, page: PageSize, large_print: bool) -> "Body":
        width, height = page.width - page.inner - page.outer, page.height - 2 * page.outer
        if large_print:
            return cls(width, height - 60, 44, 150, True)
        return cls(width, height - 48, 18, 90, False)

    def cell(self, grid: Grid, capacity: int, across: int) -> float:
        width = (self.width + GAP) / across - GAP
        height = (self.height + GAP) * across / capacity - GAP - self.caption
        return min((width - 4) / grid.width, (height - 4) / grid.height, LARGEST_CELL)

    def across(self, capacity: int, grids: Sequence[Grid]) -> int:
        """The number of columns that gives `grids` the largest cells."""
        roomy = (
            n
            for n in range(1, 5)
            if n == 1 or (not capacity % n and (self.width + GAP) / n - GAP >= self.narrowest)
        )
        return max(roomy, key=lambda n: min(self.cell(grid, capacity, n) for grid in grids))


def _cell_at(body: Body, capacity: int, grid: Grid) -> float:
    return body.cell(grid, capacity, body.across(capacity, [grid]))


def _puzzles_per_page(body: Body, grid: Grid, per_page: int | None) -> int:
    if per_page is None and body.large_print:
        per_page = next((n for n in (4, 2) if _cell_at(body, n, grid) >= LARGE_PRINT_CELL), 1)
    if per_page is None:
        per_page = 4 if max(grid.width, grid.height) <= 7 else 2
        enough = 0.95 * min(PENCIL_CELL, _cell_at(body, 1, grid))
        while per_page > 1 and _cell_at(body, per_page, grid) < enough:
            per_page //= 2
    return per_page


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
    """Whether these grids can share a page. A wide grid and a tall one need different layouts."""
    grids = [puzzle.grid for puzzle in puzzles]
    if len({(grid.width, grid.height) for grid in grids}) == 1:
        return True
    across = body.across(capacity, grids)
    return all(
        body.cell(grid, capacity, across) >= 0.9 * _cell_at(body, capacity, grid) for grid in grids
    )


def _pages(
    body: Body,
    puzzles: Sequence[Puzzle],
    capacity_of: Callable[[Grid], int],
    starts: Container[int],
    apart: Container[int],
) -> list[Page]:
    """Fill pages with grids, in order.

    A new page always begins at an index in `starts`. It begins at an index in `apart` too, unless
    the runs on both sides are each too short to fill a page.
    """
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
    return [
        Page(places, capacity, body.across(capacity, [puzzles[at].grid for at in places]))
        for places, capacity, _ in pages
    ]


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

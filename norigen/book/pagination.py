"""The size of a pack's pages, and which grids go on each. Lengths are in points."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from norigen.core.paper import INCH, MM, PAPERS
from norigen.core.puzzle import Puzzle, noted_effort
from norigen.settings.pack import Pack

# The least inner margin in inches, for a book of up to so many pages.
GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75))
WIDEST_GUTTER = 0.875
SPARE_GUTTER = 0.25  # so that a pencil reaches the cells beside the spine
BOOK_MARGIN, PACK_MARGIN = 0.55 * INCH, 15 * MM

GAP = 20.0  # between two grids
LARGEST_CELL = 26 * MM
ANSWERS_PER_PAGE = (20, 12, 6, 4, 2, 1)
SHEET_HEAD = 150  # roughly the height of a worksheet's title, name line and rules
KEY_HEAD, GROUP_HEAD = 60, 24  # the heights of the key's title, and of a sheet's heading in it

Size = tuple[int, int]  # a grid's width and height


class Page(NamedTuple):
    places: range  # the indices of its puzzles in the set
    capacity: int
    across: int


class PageSize(NamedTuple):
    width: float
    height: float
    inner: float
    outer: float  # also at the top and bottom


def page_size_for(book: Pack, pages: int) -> PageSize:
    if book.trim is None:
        return PageSize(*PAPERS[book.paper], PACK_MARGIN, PACK_MARGIN)
    gutter = next((least for most, least in GUTTERS if pages <= most), WIDEST_GUTTER)
    return PageSize(*book.trim, (gutter + SPARE_GUTTER) * INCH, BOOK_MARGIN)


def _sizes(puzzles: Iterable[Puzzle]) -> set[Size]:
    return {(puzzle.grid.width, puzzle.grid.height) for puzzle in puzzles}


def _hands(puzzles: Sequence[Puzzle], count: int) -> list[list[Puzzle]]:
    """Deal in rounds from the hardest down. The easiest hand so far gets each round's hardest."""
    hands: list[list[Puzzle]] = [[] for _ in range(count)]
    deck = sorted(puzzles, key=noted_effort, reverse=True)
    for start in range(0, len(deck), count):
        by_need = sorted(hands, key=lambda hand: sum(map(noted_effort, hand)))
        for hand, puzzle in zip(by_need, deck[start : start + count], strict=False):
            hand.append(puzzle)
    return [sorted(hand, key=lambda each: (each.level or 6, noted_effort(each))) for hand in hands]


class Pagination:
    """Puts grids on pages, by an estimate of the room. The design sets their final size."""

    def __init__(self, book: Pack, page: PageSize) -> None:
        self._book, large = book, book.large_print
        self._width = page.width - page.inner - page.outer
        self._height = page.height - 2 * page.outer - (60 if large else 48)
        self._head = SHEET_HEAD * (2 if large else 1) if book.sheets else 0
        self._caption_width, self._caption_height = (150, 44) if large else (90, 18)
        # A page takes fewer grids if their cells would be smaller than these.
        self._puzzle_cell, self._answer_cell = (12 * MM, 6 * MM) if large else (8 * MM, 3.2 * MM)

    def _column(self, across: int) -> float:
        return (self._width + GAP) / across - GAP

    def _cell(self, sizes: set[Size], capacity: int, across: int = 0) -> float:
        """The side of the smallest cells on a page. `across` is by default the best for them."""
        across = across or self._across(sizes, capacity)
        row = (self._height - self._head + GAP) * across / capacity - GAP - self._caption_height
        cells = (min((self._column(across) - 4) / w, (row - 4) / h) for w, h in sizes)
        return min(LARGEST_CELL, *cells)

    def _across(self, sizes: set[Size], capacity: int) -> int:
        """The number of columns that gives the largest cells."""
        even = (n for n in (2, 3, 4) if capacity % n == 0)
        roomy = (n for n in even if self._column(n) >= self._caption_width)
        return max([1, *roomy], key=lambda across: self._cell(sizes, capacity, across))

    def _puzzles_per_page(self, size: set[Size]) -> int:
        enough, counts = self._puzzle_cell, [4, 2]
        if not self._book.large_print:
            enough = 0.95 * min(enough, self._cell(size, 1))
            counts = [4, 2] if max(map(max, size)) <= 7 else [2]
        return self._book.per_page or next((n for n in counts if self._cell(size, n) >= enough), 1)

    def _answers_per_page(self, size: set[Size]) -> int:
        return next((n for n in ANSWERS_PER_PAGE if self._cell(size, n) >= self._answer_cell), 1)

    def _with_one_more(self, page: Page, capacity: int, puzzles: Sequence[Puzzle]) -> Page | None:
        """The page with the next grid added, if it has room and suits that grid's shape."""
        places, room = range(page.places.start, page.places.stop + 1), min(capacity, page.capacity)
        sizes = _sizes(puzzles[at] for at in places)
        across = self._across(sizes, room)
        squeezed = any(self._cell({s}, room, across) < 0.9 * self._cell({s}, room) for s in sizes)
        return None if len(places) > room or squeezed else Page(places, room, across)

    def _fill(
        self,
        puzzles: Sequence[Puzzle],
        chapters: Sequence[range],
        capacity_of: Callable[[set[Size]], int],
        share: bool = False,
    ) -> list[Page]:
        """Fill pages in order. With `share`, chapters too short to fill a page may share one."""
        pages: list[Page] = []
        was_short = False
        for chapter in chapters:
            for _, group in groupby(chapter, lambda at: puzzles[at].label):
                run = list(group)
                capacity = capacity_of(size := _sizes([puzzles[run[0]]]))
                across, short = self._across(size, capacity), len(run) < capacity
                for at in run:
                    joins = at > chapter.start or (share and short and was_short)
                    if joins and (fuller := self._with_one_more(pages[-1], capacity, puzzles)):
                        pages[-1] = fuller
                    else:
                        pages.append(Page(range(at, at + 1), capacity, across))
                was_short = short
        return pages

    def _sheets(
        self, puzzles: Sequence[Puzzle], chapters: list[range]
    ) -> tuple[list[Puzzle], list[Page]]:
        """Deal each chapter onto equally hard worksheets. Gives the new order, and the sheets."""
        dealt: list[Puzzle] = []
        sheets = []
        for chapter in chapters:
            sizes = _sizes(own := puzzles[chapter.start : chapter.stop])
            roomy = len(own) > 4 and self._cell(sizes, 6) >= self._puzzle_cell
            most = self._book.per_page or (6 if roomy else 4)
            for hand in _hands(own, ceil(len(own) / most)):
                capacity = most if self._book.per_page or len(hand) > 4 else 4
                places = range(len(dealt), len(dealt) + len(hand))
                sheets.append(Page(places, capacity, self._across(sizes, capacity)))
                dealt += hand
        return dealt, sheets

    def _key(self, puzzles: Sequence[Puzzle], sheets: Sequence[Page]) -> list[Page]:
        """Each page of the key has the answers of whole sheets, each in one row if that fits."""
        most = max(len(sheet.places) for sheet in sheets)
        width, height = map(max, zip(*_sizes(puzzles), strict=True))
        cells = {n: (self._column(n) - 4) / width for n in ((6, 3, 2) if most > 4 else (4, 2))}
        across = next((n for n in cells if cells[n] >= self._answer_cell), 2)
        rows = ceil(most / across)
        row = min(cells[across], 1.5 * self._answer_cell) * height + self._caption_height + GAP
        count = max(1, int((self._height - KEY_HEAD) / (GROUP_HEAD + rows * row)))
        groups = (sheets[at : at + count] for at in range(0, len(sheets), count))
        return [
            Page(range(group[0].places.start, group[-1].places.stop), count * rows * across, across)
            for group in groups
        ]

    def pages(
        self, puzzles: Sequence[Puzzle], chapters: list[range], titled: bool
    ) -> tuple[Sequence[Puzzle], list[Page], list[Page]]:
        """The puzzles in the order in which they print, their pages, and their answers' pages."""
        whole = [range(len(puzzles))]
        if self._book.sheets:
            dealt, sheets = self._sheets(puzzles, chapters if titled else whole)
            return dealt, sheets, self._key(dealt, sheets)
        share = not (titled or self._book.lessons)
        asked = self._fill(puzzles, chapters, self._puzzles_per_page, share)
        return puzzles, asked, self._fill(puzzles, whole, self._answers_per_page)

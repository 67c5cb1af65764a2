"""Checks on a finished book: page counts that printers refuse, and cells too small to mark."""

import math
from collections.abc import Iterator, Mapping, Sequence

from norigen.book.own_pages import OwnPages
from norigen.core.errors import InputError, excerpt, unknown
from norigen.core.job import Warn
from norigen.core.paper import INCH, MM, PAPERS
from norigen.core.puzzle import Puzzle
from norigen.settings.pack import Pack

SMALL_CELL, SMALLEST_CELL = 5 * MM, 4.0

# The most pages on white and on cream paper, for the trims at which KDP takes fewer than usual.
KDP_PAGES = {
    PAPERS["letter"]: (590, 550),
    (8.5 * INCH, 8.5 * INCH): (590, 550),
    (8.25 * INCH, 8.25 * INCH): (800, 776),
}


def page_warnings(book: Pack, pages: int) -> Iterator[str]:
    if not book.trim:
        return
    width, height = (round(side / INCH, 2) for side in book.trim)
    if not (4 <= width <= 8.5 and 6 <= height <= 11.69):
        yield (
            f"the trim is {width:g}x{height:g} in, and Amazon KDP prints 4 to 8.5 in wide by 6 to"
            " 11.69 in high"
        )
    cream = book.stock == "cream"
    near = (most for trim, most in KDP_PAGES.items() if math.dist(trim, book.trim) < 1)
    kdp = next(near, (828, 776))[cream]
    ranges = {"Amazon KDP": (24, kdp), "IngramSpark": (18, 1050 if cream else 1200)}
    if refusing := [
        f"{printer} takes {least} to {most}"
        for printer, (least, most) in ranges.items()
        if not least <= pages <= most
    ]:
        yield f"the book has {pages} pages; on {book.stock} paper, {' and '.join(refusing)}"


def check_fit(
    book: Pack, puzzles: Sequence[Puzzle], pages: int, cells: Mapping[str, float], warn: Warn
) -> None:
    """Refuse or warn of a poor fit.

    `cells` maps "puzzle 1", "answer 1" and so on to a cell size.
    """
    asked, answered = (
        [cells.get(f"{what} {at + 1}") for at in range(len(puzzles))]
        for what in ("puzzle", "answer")
    )
    for puzzle, cell in zip([*puzzles, *puzzles], asked + answered, strict=True):
        if cell and cell < SMALLEST_CELL:
            raise InputError(
                f"a {puzzle.grid.width}x{puzzle.grid.height} grid is too large to print on a page"
                " of this size; use a larger page or fewer puzzles on each"
            )
    for text in (
        *page_warnings(book, pages),
        *_cell_warnings(asked, "puzzle"),
        *_cell_warnings(answered if book.large_print else (), "answer"),
    ):
        warn(text)


def _cell_warnings(cells: Sequence[float | None], what: str) -> Iterator[str]:
    if small := [(cell, n) for n, cell in enumerate(cells, 1) if cell and cell < SMALL_CELL]:
        cell, number = min(small)
        yield (
            f"cells are under 5 mm in {len(small)} of the {what}s, down to"
            f" {int(10 * cell / MM) / 10} mm in {what} {number}; use a larger page or fewer on each"
        )


def titles_by_set(titles: Mapping[str, str], sets: Sequence[str]) -> dict[str, str]:
    """Key the titles by set name. A user may name a set, or give its position from 1."""
    known = {str(n): name for n, name in enumerate(sets, 1) if not name.isdecimal()}
    known |= {name: name for name in sets}
    found: dict[str, str] = {}
    for key, title in titles.items():
        if not sets:
            raise InputError(f"`chapter` names the set {excerpt(key)}, but no puzzle is in a set")
        if key not in known:
            raise InputError(f"`chapter`: {unknown('set', key, sets)}")
        if found.setdefault(known[key], title) != title:
            raise InputError(f"`chapter` gives the set {excerpt(known[key])} two titles")
    return found


def _in_mm(size: Sequence[float]) -> str:
    return f"{size[0] / MM:.0f}x{size[1] / MM:.0f} mm"


def placing_warnings(own: OwnPages, page: Sequence[float]) -> Iterator[str]:
    if other := [size for size in own.sizes if math.dist(size, page) > MM]:
        yield f"{own.path}: a page of {_in_mm(other[0])} is scaled to fit {_in_mm(page)}"

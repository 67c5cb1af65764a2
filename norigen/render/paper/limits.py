"""What a printer or a pencil would object to."""

from collections.abc import Iterator, Sequence

from norigen.core.paper import MM, PAPERS
from norigen.settings.pack import Pack

SMALL_CELL = 5 * MM


def page_warnings(book: Pack, pages: int) -> Iterator[str]:
    if not book.trim:
        return
    cream = (stock := book.stock) == "cream"
    kdp = (590, 550) if book.trim == PAPERS["letter"] else (828, 776)
    ranges = {"Amazon KDP": (24, kdp[cream]), "IngramSpark": (18, 1050 if cream else 1200)}
    if refusing := [
        f"{printer} takes {least} to {most}"
        for printer, (least, most) in ranges.items()
        if not least <= pages <= most
    ]:
        yield f"the book has {pages} pages; on {stock} paper, {' and '.join(refusing)}"


def cell_warnings(cells: Sequence[float], what: str) -> Iterator[str]:
    if small := [(cell, number) for number, cell in enumerate(cells, 1) if cell < SMALL_CELL]:
        cell, number = min(small)
        yield (
            f"cells are under 5 mm in {len(small)} of the {what}s, down to"
            f" {int(10 * cell / MM) / 10} mm in {what} {number}; use a larger page or fewer on each"
        )

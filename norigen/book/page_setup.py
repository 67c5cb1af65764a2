"""The options for typesetting a pack, and the size and margins of its pages, in points."""

from typing import TYPE_CHECKING, NamedTuple

from norigen.book.boards import Data
from norigen.book.typeset import Design
from norigen.core.paper import INCH, MM, PAPERS
from norigen.draw.typeface import Typeface
from norigen.words.voice import Voice

if TYPE_CHECKING:
    from norigen.settings.pack import Pack

# The least inner margin in inches, for a book of up to so many pages.
GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75))
WIDEST_GUTTER = 0.875
SPARE_GUTTER = 0.25  # so that a pencil reaches the cells beside the spine
BOOK_MARGIN, PACK_MARGIN = 0.55 * INCH, 15 * MM


class PackOptions(NamedTuple):
    """The settings, and the contents of the files that they name."""

    settings: "Pack"
    voice: Voice
    design: Design
    typeface: Typeface
    imprint: str = ""
    blurb: str = ""
    front: tuple[Data, ...] = ()  # a section for each file of the user's own pages
    back: tuple[Data, ...] = ()
    cover_art: bytes = b""  # a CMYK JPEG

    def data(self) -> Data:
        """The data that the interior, the worksheets and the cover all get."""
        book = self.settings
        return {
            "title": book.title,
            "subtitle": book.subtitle,
            "author": book.author,
            "lang": self.voice.code.partition("-")[0],
            "book": bool(book.book),
            "large_print": book.large_print,
        }


class PageSize(NamedTuple):
    width: float
    height: float
    inner: float
    outer: float  # also at the top and bottom


def page_size_for(settings: "Pack", pages: int) -> PageSize:
    if settings.trim is None:
        return PageSize(*PAPERS[settings.paper], PACK_MARGIN, PACK_MARGIN)
    gutter = next((least for most, least in GUTTERS if pages <= most), WIDEST_GUTTER)
    return PageSize(*settings.trim, (gutter + SPARE_GUTTER) * INCH, BOOK_MARGIN)

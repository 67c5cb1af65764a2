"""What a pack is set with, and the size and margins of its pages, in points."""

from typing import TYPE_CHECKING, NamedTuple

from norigen.core.paper import INCH, MM, PAPERS
from norigen.words.voice import Voice

if TYPE_CHECKING:
    from norigen.settings.pack import Pack

LARGE_TYPE = 16.0

# The least inner margin in inches, for a book of up to so many pages.
GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75))
WIDEST_GUTTER = 0.875
SPARE_GUTTER = 0.25  # so that a pencil reaches the cells beside the spine
BOOK_MARGIN, PACK_MARGIN = 0.55 * INCH, 15 * MM


class PackOptions(NamedTuple):
    """The settings, and what is in the files that they name."""

    settings: "Pack"
    voice: Voice
    font: bytes | None
    imprint: str
    blurb: str


class Area(NamedTuple):
    """A rectangle, measured from the page's top left corner."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> float:
        return self.left + self.width / 2


class Sheet(NamedTuple):
    width: float
    height: float
    inner: float
    outer: float  # also at the top and bottom
    large_print: bool = False

    def type_size(self, usual: float) -> float:
        return max(usual, LARGE_TYPE) if self.large_print else usual

    def area(self, page: int) -> Area:
        """What lies within the margins. Odd pages have their spine on the left."""
        left = self.inner if page % 2 else self.outer
        return Area(
            left, self.outer, self.width - self.inner - self.outer, self.height - 2 * self.outer
        )


def sheet_for(settings: "Pack", pages: int) -> Sheet:
    if settings.trim is None:
        return Sheet(*PAPERS[settings.paper], PACK_MARGIN, PACK_MARGIN, settings.large_print)
    gutter = next((least for most, least in GUTTERS if pages <= most), WIDEST_GUTTER)
    return Sheet(*settings.trim, (gutter + SPARE_GUTTER) * INCH, BOOK_MARGIN, settings.large_print)

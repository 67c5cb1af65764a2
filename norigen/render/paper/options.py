"""The settings of a pack or book, and the size and margins of its pages, in points."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from norigen.core.errors import InputError, excerpt, unknown

INCH = 72.0
MM = INCH / 25.4

PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (8.5 * INCH, 11 * INCH)}
TRIMS = ("6x9", "7x10", "8x10", "8.5x11")
PER_PAGE = (1, 2, 4, 6)
ANSWERS = ("back", "none", "separate")
KEYS = ("title", "subtitle", "paper", "book", "per_page", "answers", "font")
LONGEST_TITLE = 200

# The least inner margin in inches, for a book of up to so many pages.
GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75))
WIDEST_GUTTER = 0.875
SPARE_GUTTER = 0.25  # so that a pencil reaches the cells beside the spine
BOOK_MARGIN, PACK_MARGIN = 0.45 * INCH, 15 * MM


def _choice(name: str, value: object, known: tuple[str, ...]) -> str:
    text = re.sub(r"\s|in$", "", str(value).lower().replace("×", "x"))
    if text not in known:
        raise unknown(name, value, known)
    return text


def parse_title(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be some text, not {excerpt(value)}")
    if len(value) > LONGEST_TITLE:
        raise InputError(
            f"the {name} has {len(value)} characters, and the limit is {LONGEST_TITLE}"
        )
    return " ".join(value.split())


@dataclass(frozen=True)
class PackOptions:
    title: str
    subtitle: str
    paper: str
    book: str | None  # the trim
    per_page: int | None
    answers: str
    font: bytes | None

    @classmethod
    def parse(cls, fields: Mapping[str, object], font: bytes | None = None) -> Self:
        """Read the `KEYS` of flags or a recipe; None stands for a missing one."""
        given = {key: value for key, value in fields.items() if value is not None}
        if "paper" in given and "book" in given:
            raise InputError("give a paper or a book trim, not both")
        per_page = given.get("per_page")
        if per_page is not None and (type(per_page) is not int or per_page not in PER_PAGE):
            raise InputError(f"puzzles per page must be 1, 2, 4 or 6, not {excerpt(per_page)}")
        return cls(
            parse_title("title", given.get("title", "Norinori")),
            parse_title("subtitle", given.get("subtitle", "")),
            _choice("paper", given.get("paper", "a4"), tuple(PAPERS)),
            _choice("book trim", given["book"], TRIMS) if "book" in given else None,
            per_page,
            _choice("place for answers", given.get("answers", "back"), ANSWERS),
            font,
        )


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

    def area(self, page: int) -> Area:
        """What lies within the margins. Odd pages have their spine on the left."""
        left = self.inner if page % 2 else self.outer
        return Area(
            left, self.outer, self.width - self.inner - self.outer, self.height - 2 * self.outer
        )


def sheet_for(options: PackOptions, pages: int) -> Sheet:
    if options.book is None:
        return Sheet(*PAPERS[options.paper], PACK_MARGIN, PACK_MARGIN)
    width, height = (float(side) * INCH for side in options.book.split("x"))
    gutter = next((least for most, least in GUTTERS if pages <= most), WIDEST_GUTTER)
    return Sheet(width, height, (gutter + SPARE_GUTTER) * INCH, BOOK_MARGIN)

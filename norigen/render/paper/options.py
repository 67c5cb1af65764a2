"""The settings of a pack or book, and the size and margins of its pages, in points."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from norigen.core.errors import InputError, excerpt, unknown
from norigen.words.voice import ENGLISH, Voice

INCH = 72.0
MM = INCH / 25.4

PAPERS = {
    "a4": (210 * MM, 297 * MM),
    "a5": (148 * MM, 210 * MM),
    "letter": (8.5 * INCH, 11 * INCH),
}
UNITS = {"in": INCH, "mm": MM, "cm": 10 * MM}
SHORTEST_SIDE, LONGEST_SIDE = 100 * MM, 17 * INCH
PER_PAGE = (1, 2, 4, 6)
ANSWERS = ("back", "none", "separate")
COVER_KEYS = ("stock", "spine_mm", "blurb", "accent")
FILE_KEYS = ("font", "imprint", "blurb", "lang")  # that may hold a path
KEYS = (
    *("title", "subtitle", "author", "imprint", "paper", "book", "per_page", "answers", "font"),
    *("lang", "lessons", "nudges", "large_print", "cover", *COVER_KEYS),
)
LARGE_TYPE = 16.0
LONGEST_TITLE = 200

# The least inner margin in inches, for a book of up to so many pages.
GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75))
WIDEST_GUTTER = 0.875
SPARE_GUTTER = 0.25  # so that a pencil reaches the cells beside the spine
BOOK_MARGIN, PACK_MARGIN = 0.55 * INCH, 15 * MM


def _choice(name: str, value: object, known: tuple[str, ...]) -> str:
    text = re.sub(r"\s|in$", "", str(value).lower().replace("×", "x"))
    if text not in known:
        raise unknown(name, value, known)
    return text


def _trim(value: object) -> tuple[float, float]:
    text = re.sub(r"\s", "", str(value).lower().replace("×", "x").replace(",", "."))
    if text in PAPERS:
        return PAPERS[text]
    side = r"([0-9]+(?:\.[0-9]+)?)"
    if not (found := re.fullmatch(rf"{side}(in|mm|cm)?x{side}(in|mm|cm)?", text)):
        raise InputError(
            f"unknown book trim {excerpt(value)}; give a4, a5, letter, or a width and height such"
            " as 6x9 (inches) or 170x240mm"
        )
    width = float(found[1]) * UNITS[found[2] or found[4] or "in"]
    height = float(found[3]) * UNITS[found[4] or found[2] or "in"]
    if min(width, height) < SHORTEST_SIDE - 0.01 or max(width, height) > LONGEST_SIDE:
        raise InputError(
            f"each side of the book trim {excerpt(value)} must be from 100 mm to 17 inches;"
            " a trim is in inches unless it ends in mm"
        )
    return width, height


def _switch(given: Mapping[str, object], key: str) -> bool:
    if not isinstance(value := given.get(key, False), bool):
        raise InputError(f"{key} must be true or false, not {excerpt(value)}")
    return value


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
    book: tuple[float, float] | None  # the trim
    per_page: int | None
    answers: str
    font: bytes | None
    voice: Voice
    author: str
    imprint: str
    lessons: bool
    nudges: bool
    large_print: bool
    cover: bool
    stock: str

    @classmethod
    def parse(
        cls, fields: Mapping[str, object], font: bytes | None = None, voice: Voice = ENGLISH
    ) -> Self:
        """Read the `KEYS` of flags or a recipe, with the imprint as text. None is a missing one."""
        given = {key: value for key, value in fields.items() if value is not None}
        if "paper" in given and "book" in given:
            raise InputError("give a paper or a book trim, not both")
        if (cover := _switch(given, "cover")) and "book" not in given:
            raise InputError("a cover needs a book trim, such as 6x9")
        for key in COVER_KEYS:
            if key in given and key != "stock" and not cover:
                raise InputError(f"{key} is for the cover, so ask for a cover too")
        per_page = given.get("per_page")
        if per_page is not None and (type(per_page) is not int or per_page not in PER_PAGE):
            raise InputError(f"puzzles per page must be 1, 2, 4 or 6, not {excerpt(per_page)}")
        return cls(
            parse_title("title", given.get("title", "Norinori")),
            parse_title("subtitle", given.get("subtitle", "")),
            _choice("paper", given.get("paper", "a4"), tuple(PAPERS)),
            _trim(given["book"]) if "book" in given else None,
            per_page,
            _choice("place for answers", given.get("answers", "back"), ANSWERS),
            font,
            voice,
            parse_title("author", given.get("author", "")),
            str(given.get("imprint", "")).strip(),
            _switch(given, "lessons"),
            _switch(given, "nudges"),
            _switch(given, "large_print"),
            cover,
            _choice("stock", given.get("stock", "white"), ("white", "cream")),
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
    large_print: bool = False

    def type_size(self, usual: float) -> float:
        return max(usual, LARGE_TYPE) if self.large_print else usual

    def area(self, page: int) -> Area:
        """What lies within the margins. Odd pages have their spine on the left."""
        left = self.inner if page % 2 else self.outer
        return Area(
            left, self.outer, self.width - self.inner - self.outer, self.height - 2 * self.outer
        )


def sheet_for(options: PackOptions, pages: int) -> Sheet:
    if options.book is None:
        return Sheet(*PAPERS[options.paper], PACK_MARGIN, PACK_MARGIN, options.large_print)
    gutter = next((least for most, least in GUTTERS if pages <= most), WIDEST_GUTTER)
    return Sheet(*options.book, (gutter + SPARE_GUTTER) * INCH, BOOK_MARGIN, options.large_print)

"""The `[pack]` table of a recipe, the flags of `print`, and the arguments of `pack`."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from norigen.core.errors import InputError, excerpt, one_of
from norigen.core.names import BUNDLED, set_label
from norigen.core.paper import INCH, MM, PAPERS
from norigen.settings.language import is_catalog
from norigen.settings.model import (
    File,
    Settings,
    choice,
    is_file,
    is_file_name,
    must_be,
    read_by,
    setting,
)
from norigen.settings.page import ColourText, Page, Title, title_text

UNITS = {"in": INCH, "mm": MM, "cm": 10 * MM}
SHORTEST_SIDE, LONGEST_SIDE = 100 * MM, 17 * INCH
NOT_ON_SHEETS = ("book", "cover", "lessons", "nudges", "front", "back")


def _squeezed(value: object) -> str:
    return re.sub(r"\s", "", str(value).lower())


def _trim(value: object) -> tuple[float, float]:
    text = _squeezed(value).replace("×", "x").replace(",", ".")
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


def _book(_key: str, value: object) -> object:
    _trim(value)
    return value


def _files(key: str, value: object) -> tuple[object, ...]:
    names = tuple(value) if isinstance(value, list | tuple) else (value,)
    if not all(map(is_file_name, names)):
        raise InputError(f"{key} must be the name of a file, or a list, not {excerpt(value)}")
    return names


def _chapters(key: str, value: object) -> dict[str, str]:
    """Read chapter titles from a table, or from the SET=TITLE of each flag."""
    given = value if isinstance(value, list | tuple) else [value]
    pairs = value.items() if isinstance(value, Mapping) else (str(n).split("=", 1) for n in given)
    titles: dict[str, str] = {}
    for name, *rest in pairs:
        if not (rest and (title := title_text("title of a chapter", rest[0]))):
            raise InputError(f"{key} {excerpt(name)} has no title; give it as SET=TITLE")
        if titles.setdefault(set_label(name), title) != title:
            raise InputError(f"{key} {excerpt(name)} is given two titles")
    return titles


Files = Annotated[tuple[File, ...], read_by(_files)]
Paper = Annotated[str, read_by(lambda key, name: one_of(key, _squeezed(name), PAPERS))]
Stock = Annotated[str, choice(("white", "cream"))]
Answers = Annotated[str, choice(("back", "none", "separate"), "place for answers")]
PerPage = Annotated[int, must_be("1, 2, 4 or 6", lambda n: type(n) is int and n in (1, 2, 4, 6))]
Spine = Annotated[float, Field(gt=0, le=100)]


class Cover(Settings):
    stock: Stock = setting("white", "The book's paper: white or cream. Default: white.", "STOCK")
    spine_mm: Spine | None = setting(None, "The spine's width. Default: by pages and stock.")
    blurb: File | None = setting(None, "A text file, for the back cover.")
    cover_art: File | None = setting(None, "A picture for the front cover.")
    accent: ColourText = setting("#1f4e9c", "The cover's colour, such as '#1d4ed8'.", "COLOUR")


class Pack(Cover, Page):
    subtitle: Title = setting("", "A line under the title.")
    author: Title = setting("", "For the title page and the cover.")
    imprint: File | None = setting(None, "A text file, for the title page's back.")
    paper: Paper = setting("a4", "a4, a5 or letter. Default: a4.", "PAPER")
    book: Annotated[str, read_by(_book)] | None = setting(
        None, "Make a book for print on demand: a5, a4, 6x9, 170x240mm...", "TRIM"
    )
    per_page: PerPage | None = setting(None, "1, 2, 4 or 6. Default: by the size of the grids.")
    font: File | None = setting(None, "A TrueType or OpenType font to embed.")
    design: File = setting(
        "classic", "classic, modern, or a folder of your own. Default: classic.", "NAME|FOLDER"
    )
    front: Files = setting((), "Your own pages, PDF or Markdown, after the imprint. Repeatable.")
    back: Files = setting((), "Your own pages, after the answers. Repeatable.")
    chapter: Annotated[dict[str, str], read_by(_chapters)] = setting(
        {}, "Another title for a set, by its name or number. Repeatable.", "SET=TITLE"
    )
    sheets: bool = setting(False, "Make worksheets: each page has the rules and a name line.")
    lessons: bool = setting(False, "Teach the techniques that these puzzles need.")
    nudges: bool = setting(False, "Picture each puzzle's hard spots, before the answers.")
    large_print: bool = setting(False, "Set every word in black, at 16 pt or more.")
    # On the command line, these two follow from the files that are named.
    answers: Answers = "back"
    cover: bool = False

    @model_validator(mode="after")
    def _agree(self) -> Self:
        for key in NOT_ON_SHEETS if self.sheets else ():
            if getattr(self, key):
                raise InputError(f"each page of `sheets` stands alone, so leave out `{key}`")
        if self.sheets and self.per_page in (1, 2):
            raise InputError(f"with `sheets`, puzzles per page must be 4 or 6, not {self.per_page}")
        if self.book and "paper" in self.model_fields_set:
            raise InputError("give a paper or a book trim, not both")
        if self.cover and not self.book:
            raise InputError("a cover needs a book trim; give `book`, such as 6x9")
        for key in self.given(Cover):
            if key != "stock" and not self.cover:
                raise InputError(f"{key} is for the cover, so ask for a cover too")
        return self

    @classmethod
    def changed(cls, stored: Mapping[str, Any], changes: Mapping[str, Any]) -> Self:
        """The `stored` settings with `changes` made. A stored key that they rule out is dropped."""
        changes = {key: value for key, value in changes.items() if value is not None}
        dropped = set()
        if changes.get("book"):
            dropped |= {"paper"}
        if changes.get("paper"):
            dropped |= {"book", "cover"}
        if changes.get("sheets"):
            dropped |= {*NOT_ON_SHEETS, "per_page"}
        if any(map(changes.get, NOT_ON_SHEETS)):
            dropped |= {"sheets"}
        if not changes.get("cover", stored.get("cover") and "cover" not in dropped):
            dropped |= Cover.model_fields.keys() - {"stock"}
        return cls.parse({key: stored[key] for key in stored.keys() - dropped} | changes)

    @property
    def trim(self) -> tuple[float, float] | None:
        """A book's width and height, in points."""
        return _trim(self.book) if self.book else None


def is_path(key: str, value: object) -> bool:
    """Whether a setting names the user's files. Pages and exports share these keys with packs."""
    if key == "design":
        return str(value).lower() not in BUNDLED
    if key == "lang":
        return is_catalog(str(value))
    return key in Pack.model_fields and is_file(Pack.model_fields[key].annotation)

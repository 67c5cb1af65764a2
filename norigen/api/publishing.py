"""Pictures, packs, pages and sites."""

import datetime
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from norigen.api.grids import FilePath, GridLike, Marks, as_grid
from norigen.generator.proof import Proved, prove
from norigen.publish.daily import chosen_date
from norigen.publish.files import naming
from norigen.publish.printing import pack_options
from norigen.publish.site import TITLE, write_site
from norigen.render.paper import parse_title
from norigen.render.pictures import scene_of, to_picture
from norigen.render.player import to_page

if TYPE_CHECKING:
    from norigen.render.pack import Pack


def _proved(grids: Iterable[GridLike]) -> list[Proved]:
    puzzles = []
    for number, grid in enumerate(grids, 1):
        with naming(f"puzzle {number}"):
            puzzles.append(prove(as_grid(grid)))
    return puzzles


def picture(
    grid: GridLike,
    kind: str = "svg",
    *,
    solution: bool = False,
    marks: Marks | None = None,
    cell: int | None = None,
) -> bytes:
    """An `svg` or `png` of a grid. A rejected one has its undecided or conflicting cells marked."""
    return to_picture(scene_of(as_grid(grid), solution, marks)[0], kind, cell)


def pack(
    grids: Iterable[GridLike],
    *,
    title: str | None = None,
    subtitle: str | None = None,
    paper: str | None = None,
    book: str | None = None,
    per_page: int | None = None,
    answers: str = "back",
    font: FilePath | None = None,
) -> "Pack":
    """A printable pack, as `.pdf`. With `answers="separate"`, `.answers` is a second PDF."""
    from norigen.render.pack import to_pack  # reportlab is slow to import

    layout = {"paper": paper, "book": book, "per_page": per_page, "answers": answers}
    options = pack_options({"title": title, "subtitle": subtitle, "font": font, **layout})
    return to_pack(_proved(grids), options)


def page(grids: Iterable[GridLike], *, title: str = "Norinori") -> str:
    """One self-contained HTML page on which to play."""
    return to_page(_proved(grids), parse_title("title", title))


def site(
    archive: FilePath,
    folder: FilePath,
    *,
    date: datetime.date | str | None = None,
    title: str = TITLE,
) -> list[datetime.date]:
    """Write the static site of an archive up to a date, and return the days in it."""
    return write_site(Path(archive), Path(folder), chosen_date(date, "UTC"), title)

"""Pictures, printable packs and their designs, and pages to play on."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from norigen.analysis.proof import Subject, fields_of, only_solution, prove, verdict_of
from norigen.api.arguments import FilePath, GridLike, Marks, as_board, as_subject, checked
from norigen.api.each_grid import Day, Grids, each_accepted, paths_among, span
from norigen.core.clock import TIME_LIMIT, limited
from norigen.core.errors import InputError, UnmetError, one_of
from norigen.core.job import Job, OnRejected, Warn, ignore
from norigen.core.puzzle import Puzzle
from norigen.draw.geometry import Scene
from norigen.draw.picture import to_picture
from norigen.formats.records import tints
from norigen.logic.hints import broken_hint
from norigen.publish.playable import playable
from norigen.sat.verdict import Verdict
from norigen.settings.language import Language, voice_for
from norigen.storage.store import open_store
from norigen.web.player import to_page

if TYPE_CHECKING:
    from norigen.book.interior import Printed

T = TypeVar("T")


def _proved(work: Callable[[Puzzle], T], found: Subject) -> T:
    return work(prove(found))


@checked
def picture(
    grid: GridLike,
    kind: str = "svg",
    *,
    solution: bool = False,
    marks: Marks | None = None,
    cell: int | None = None,
    rulers: bool = False,
    tint: bool = True,
    time_limit: float | None = TIME_LIMIT,
    on_verdict: Callable[[Verdict], object] = ignore,
) -> bytes:
    """An `svg`, `png` or `pdf` of a grid. If it is rejected, the faulty cells are marked.

    Given neither `solution` nor `marks`, the grid is judged, and `on_verdict` gets the verdict.
    """
    found = as_subject(grid)
    if solution and marks is not None:
        raise InputError("draw the solution or the marks, not both")
    fields = fields_of(found)
    tinted = tints(found.grid, fields) if tint else {}
    scene = partial(Scene, found.grid, rulers=rulers, tinted=tinted)
    with limited(time_limit):
        if solution:
            drawn = scene(found.grid.frame.rows(only_solution(found)))
        elif marks is not None:
            broken = broken_hint(board := as_board(found, marks))
            drawn = scene(board.marks, broken.cells if broken else (), "!")
        else:
            on_verdict(verdict := verdict_of(found))
            conflict = verdict.conflict_cells
            drawn = scene((), conflict or verdict.undecided, "!" if conflict else "?")
    return to_picture(drawn, kind, cell)


@checked
def pack(
    grids: Grids,
    *,
    title: str | None = None,
    subtitle: str | None = None,
    paper: str | None = None,
    book: str | None = None,
    per_page: int | None = None,
    answers: str | None = None,
    font: FilePath | None = None,
    design: FilePath | None = None,
    lang: Language = None,
    author: str | None = None,
    imprint: FilePath | None = None,
    front: FilePath | Sequence[FilePath] | None = None,
    back: FilePath | Sequence[FilePath] | None = None,
    chapter: Mapping[Any, str] | None = None,
    sheets: bool | None = None,
    lessons: bool | None = None,
    nudges: bool | None = None,
    large_print: bool | None = None,
    tint: bool | None = None,
    cover: bool | None = None,
    stock: str | None = None,
    spine_mm: float | None = None,
    blurb: FilePath | None = None,
    accent: str | None = None,
    cover_art: FilePath | None = None,
    from_: Day = None,
    to: Day = None,
    time_limit: float | None = TIME_LIMIT,
    on_rejected: OnRejected = None,
    warn: Warn = ignore,
    jobs: int = 1,
) -> "Printed":
    """A printable pack or book, as `.pdf`, with `.answers` and `.cover` if they are asked for.

    Given a batch's folder, it starts from the batch's `[pack]`, and the arguments change that.
    """
    given = dict(locals())
    from norigen.publish.batch.stored_pack import stored_pack
    from norigen.publish.book import Book  # Typst and pydantic are slow to import
    from norigen.settings.pack import Pack

    changes = {key: given[key] for key in Pack.model_fields}
    settings = Pack.changed(stored_pack(paths_among(grids)), changes)
    job = Job(warn, time_limit, jobs, on_rejected, days=span(from_, to))
    layout = Book(settings, warn)  # this checks the settings' files before any grid is read
    return layout.printed(list(each_accepted(grids, partial(_proved, layout.prepare), job)), warn)


@checked
def page(
    grids: Grids,
    *,
    title: str | None = None,
    lang: Language = None,
    tint: bool = True,
    from_: Day = None,
    to: Day = None,
    time_limit: float | None = TIME_LIMIT,
    on_rejected: OnRejected = None,
    warn: Warn = ignore,
    jobs: int = 1,
) -> str:
    """One self-contained HTML page on which to play."""
    from norigen.settings.page import Page  # pydantic is slow to import

    settings = Page.parse({"title": title, "lang": lang})
    voice = voice_for(settings.lang, warn)
    job = Job(warn, time_limit, jobs, on_rejected, days=span(from_, to))
    return to_page(
        list(each_accepted(grids, partial(_proved, partial(playable, tint=tint)), job)),
        settings.titled(voice).title,
        voice,
    )


@checked
def design(name: str | None = None, *, folder: FilePath) -> list[Path]:
    """Write a copy of a bundled design, for `pack(design=folder)`. Gives its files."""
    from norigen.book.typeset import BUNDLED, Design  # Typst is slow to import

    files = Design(BUNDLED[0] if name is None else one_of("design", name, BUNDLED)).files()
    with open_store(Path(folder), Job()) as store:
        for own, source in files.items():
            if os.path.lexists(path := store.folder / own):
                raise UnmetError(f"{path} exists and may hold your changes; choose another folder")
            store.write(own, source.read_bytes())
        store.commit()
    return [store.folder / own for own in files]

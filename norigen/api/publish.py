"""Publishing puzzles: pictures, packs and their designs, pages, exports, sites and reports."""

import datetime
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from norigen.analysis.proof import Subject, fields_of, only_solution, prove, verdict_of
from norigen.api.arguments import FilePath, GridLike, Marks, as_board, as_subject, checked
from norigen.api.inputs import Day, Grids, Inputs, T, attempts
from norigen.core.clock import TIME_LIMIT, limited
from norigen.core.errors import InputError, NotUniqueError, UnmetError, naming, one_of
from norigen.core.job import Job, OnRejected, Progress, Warn, ignore
from norigen.core.names import BUNDLED
from norigen.core.puzzle import Puzzle
from norigen.draw.geometry import Scene
from norigen.draw.picture import KINDS, Artwork, to_picture
from norigen.draw.typeface import Typeface
from norigen.formats.reading import files_in
from norigen.formats.records import tints
from norigen.logic.hints import broken_hint
from norigen.publish.batch.extras import stored_pack
from norigen.publish.export.index import Index
from norigen.publish.export.reexport import Files, settings_for
from norigen.publish.export.writing import Exporter, Yesterdays
from norigen.publish.ownership import EXPORT, MANIFEST, keep_apart
from norigen.publish.playable import playable
from norigen.publish.report import Report, measure
from norigen.sat.verdict import Verdict
from norigen.settings.export import WEB, Export
from norigen.settings.language import Language, voice_for
from norigen.settings.pack import Pack
from norigen.settings.page import Page, Site
from norigen.storage.files import read_bytes
from norigen.storage.store import open_store
from norigen.web.player import to_page
from norigen.web.report import Measured

if TYPE_CHECKING:
    from norigen.publish.book import Printed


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
    from norigen.publish.book import Book  # Typst is slow to import

    changes = {key: given[key] for key in Pack.model_fields}
    inputs, job = Inputs.of(grids, from_, to), Job(warn, time_limit, jobs, on_rejected)
    # This checks the settings' files before any grid is made or read.
    layout = Book(Pack.changed(stored_pack(inputs.paths), changes), warn)
    return layout.printed(list(inputs.accepted(partial(_proved, layout.prepare), job)), warn)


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
    settings = Page.parse({"title": title, "lang": lang})
    voice = voice_for(settings.lang, warn)
    job = Job(warn, time_limit, jobs, on_rejected)
    work = partial(_proved, partial(playable, tint=tint))
    puzzles = list(Inputs.of(grids, from_, to).accepted(work, job))
    return to_page(puzzles, settings.titled(voice).title, voice)


@checked
def design(name: str | None = None, *, folder: FilePath) -> list[Path]:
    """Write a copy of a bundled design, for `pack(design=folder)`. Gives its files."""
    from norigen.book.typeset import Design  # Typst is slow to import

    files = Design(BUNDLED[0] if name is None else one_of("design", name, BUNDLED)).files
    with open_store(Path(folder), Job()) as store:
        for own, source in files.items():
            if os.path.lexists(path := store.folder / own):
                raise UnmetError(f"{path} exists and may hold your changes; choose another folder")
            store.write(own, source.read_bytes())
        store.commit()
    return [store.folder / own for own in files]


@checked
def export(
    grids: Grids,
    folder: FilePath,
    *,
    kind: str | None = None,
    add: bool = False,
    names: str | None = None,
    from_: Day = None,
    to: Day = None,
    width_mm: float | None = None,
    line_pt: float | None = None,
    border_pt: float | None = None,
    caption: bool | None = None,
    block: bool | None = None,
    design: FilePath | None = None,
    title: str | None = None,
    beside: bool | None = None,
    tint: bool | None = None,
    steps: bool | None = None,
    lang: Language = None,
    font: FilePath | None = None,
    force: bool = False,
    time_limit: float | None = TIME_LIMIT,
    on_rejected: OnRejected = None,
    warn: Warn = ignore,
    jobs: int = 1,
) -> int:
    """Write each puzzle and its answer as `svg`, `pdf` or `png`, and index.csv. Gives the count.

    The `kind` `web` writes each puzzle's data, with the modules that play it and give its hints.
    A setting that is left out is as in the folder's last export, or else as on the command line.
    """
    arguments = dict(locals())
    given = Export.parse({key: arguments[key] for key in Export.model_fields}).given()
    if Path(folder).suffix[1:].lower() in (*KINDS, "csv") and not Path(folder).is_dir():
        advice = "`norigen print` makes one PDF, and `norigen render` one picture"
        raise InputError(f"an export is a folder, so not {folder}; {advice}")
    keep_apart(Path(folder), EXPORT)
    job = Job(warn, time_limit, jobs, on_rejected, force=force)
    inputs = Inputs.of(list(grids) if isinstance(grids, Iterator) else grids, from_, to)
    with open_store(Path(folder), job) as store:
        settings, restyled = settings_for(store, given)
        voice, own = voice_for(settings.lang, warn), Path(settings.font) if settings.font else None
        kind = "svg" if settings.kind == WEB else settings.kind
        if own and kind == "svg":  # an SVG uses no font, but the folder remembers it for later
            with naming(f"cannot read the font file {own}"):
                read_bytes(own)
        typeface = Typeface(None if kind == "svg" else own, voice.code)
        files = Files(store, Index(store.folder, settings, add), inputs.paths, restyled)
        yesterdays = Yesterdays(inputs.paths, store)
        sizes = settings.width_mm, settings.line_pt, settings.border_pt
        exporter = Exporter(settings, Artwork(kind, *sizes, typeface), voice)
        with closing(inputs.accepted(exporter.graded, job, yesterdays.left_out)) as puzzles:
            return exporter.write(puzzles, files, yesterdays)


@checked
def site(
    archive: FilePath,
    folder: FilePath,
    *,
    date: datetime.date | str | None = None,
    tz: str | datetime.tzinfo | None = None,
    config: FilePath | None = None,
    title: str | None = None,
    lang: Language = None,
    tint: bool | None = None,
    time_limit: float | None = TIME_LIMIT,
    progress: Progress = ignore,
    force: bool = False,
    warn: Warn = ignore,
    jobs: int = 1,
) -> list[datetime.date]:
    """Write the static site of an archive up to a date, and return the days in it.

    The archive remembers `config`, and the site its `title`, `lang` and `tint`.
    `warn` is told of gaps. A bad day raises its error once the other days are published.
    """
    from norigen.publish.daily.site import archive_for, write_site  # Pillow is slow to import

    job = Job(warn, time_limit, jobs, progress=progress, force=force)
    opened = archive_for(Path(archive), Path(folder), config, job)
    flags = Site.parse({"title": title, "lang": lang, "tint": tint})
    return write_site(opened, Path(folder), opened.schedule.day(date, tz), date is not None, flags)


def _folder_of(path: Path) -> Path | None:
    """The batch or archive whose puzzles are those of this input."""
    if path.name == "puzzles.jsonl" and path.with_name(MANIFEST).exists():
        return path.parent
    return path if files_in(path) != [path] else None


@checked
def report(grids: Grids, *, time_limit: float | None = TIME_LIMIT, jobs: int = 1) -> Report:
    """A set's climb, repeats and rejects. A rejected grid is listed, and raises no error."""
    inputs = Inputs.of(grids)
    puzzles, rejected = [], []
    with attempts(inputs, measure, Job(time_limit=time_limit, jobs=jobs)) as results:
        for (_, subject, number), result in results:
            if isinstance(result, NotUniqueError):
                rejected.append((number, subject.grid, str(result)))
            else:
                puzzles.append(Measured(number, *result))
    if not puzzles and not rejected:
        raise InputError("there are no grids to report on")
    paths = inputs.paths
    if len(paths) != 1 or not os.path.exists(paths[0]):  # noqa: PTH110 - a link may be too long
        return Report(puzzles, rejected)
    folder = _folder_of(paths[0])
    return Report(puzzles, rejected, (folder or paths[0]).resolve().name, folder)

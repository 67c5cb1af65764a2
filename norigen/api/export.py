"""Files for layout programs and apps."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from norigen.api.arguments import FilePath, checked
from norigen.api.each_grid import Day, Grids, each_accepted, paths_among, span
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, unknown
from norigen.core.job import Job, OnRejected, Warn, ignore
from norigen.draw.pdf import own_font
from norigen.draw.print_size import KINDS, Artwork
from norigen.draw.typeface import Typeface
from norigen.publish.export.index import Index
from norigen.publish.export.previous_answer import Yesterdays
from norigen.publish.export.reexport import retired_from, settings_for
from norigen.publish.export.writing import Exporter
from norigen.settings.export import WEB, Export
from norigen.settings.language import Language, voice_for
from norigen.storage.files import read_font
from norigen.storage.store import open_store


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
        raise InputError(
            f"an export is a folder, so not {folder}; `norigen print` makes one PDF, and"
            " `norigen render` one picture"
        )
    job = Job(warn, time_limit, jobs, on_rejected, force=force, days=span(from_, to))
    if isinstance(grids, Iterator):
        grids = list(grids)
    inputs = paths_among(grids)
    with open_store(Path(folder), job) as store:
        settings, changed = settings_for(store, given)
        if settings.kind not in (*KINDS, WEB):
            raise unknown("kind of picture", settings.kind, (*KINDS, WEB))
        if settings.kind == WEB and (settings.caption or settings.block):
            raise InputError(
                "`caption` and `block` are for pictures, and an export as web has none"
            )
        voice, own = voice_for(settings.lang, warn), Path(settings.font) if settings.font else None
        if own:
            read_font(own)
        kind = "svg" if settings.kind == WEB else settings.kind
        typeface = Typeface(None if kind == "svg" else own, voice.code)
        index, yesterdays = Index(store.folder, settings.names, add), Yesterdays(inputs, store)
        with own_font(typeface) as embedded:
            sizes = settings.width_mm, settings.line_pt, settings.border_pt
            exporter = Exporter(settings, Artwork(kind, *sizes, typeface, embedded), voice, changed)
            accepted = each_accepted(grids, exporter.graded, job, left_out=yesterdays.left_out)
            with closing(accepted) as puzzles:
                return exporter.write(store, index, puzzles, yesterdays, retired_from(inputs))

"""Files for layout programs and apps."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from os import PathLike
from pathlib import Path

from norigen.api.accepting import Day, Grids, NamedGrids, each_accepted, span
from norigen.api.arguments import FilePath, checked
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, unknown
from norigen.core.job import Job, OnRejected, Warn, ignore
from norigen.publish.export.writing import Exporter
from norigen.publish.export.yesterday import Yesterdays
from norigen.render.board.artwork import KINDS, Artwork
from norigen.render.board.pdf import own_font
from norigen.render.typeface import Typeface
from norigen.settings.export import WEB, Export
from norigen.settings.language import Language, voice_for
from norigen.storage.files import read_font


def _paths_among(grids: Grids) -> Sequence[Path]:
    if isinstance(grids, NamedGrids):
        return grids.paths
    if isinstance(grids, str | PathLike):
        return [Path(grids)]
    return [Path(each) for each in grids if isinstance(each, PathLike)]


@checked
def export(
    grids: Grids,
    folder: FilePath,
    *,
    kind: str = "svg",
    add: bool = False,
    names: str = "place",
    from_: Day = None,
    to: Day = None,
    width_mm: float = 80,
    line_pt: float | None = None,
    border_pt: float | None = None,
    caption: bool = False,
    block: bool = False,
    tint: bool = True,
    steps: bool = False,
    lang: Language = None,
    font: FilePath | None = None,
    time_limit: float | None = TIME_LIMIT,
    on_rejected: OnRejected = None,
    warn: Warn = ignore,
    jobs: int = 1,
) -> int:
    """Write each puzzle and its answer as `svg`, `pdf` or `png`, and index.csv. Gives the count.

    The `kind` `web` writes each puzzle's data, with the modules that play it and give its hints.
    """
    given = dict(locals())
    settings = Export.parse({key: given[key] for key in Export.model_fields})
    if kind not in (*KINDS, WEB):
        raise unknown("kind of picture", kind, (*KINDS, WEB))
    if kind == WEB and (caption or block):
        raise InputError("`caption` and `block` are for pictures, and an export as web has none")
    voice = voice_for(lang, warn)
    if font is not None:
        read_font(Path(font))
    typeface = Typeface(None if font is None or kind in ("svg", WEB) else Path(font), voice.code)
    job = Job(warn, time_limit, jobs, on_rejected, days=span(from_, to))
    if block and isinstance(grids, Iterator):
        grids = list(grids)
    yesterdays = Yesterdays(_paths_among(grids) if block else (), job)
    with own_font(typeface) as own:
        sizes = width_mm, line_pt, border_pt
        artwork = None if kind == WEB else Artwork(kind, *sizes, typeface, own)
        exporter = Exporter(settings, artwork, voice)
        accepted = each_accepted(grids, exporter.graded, job, left_out=yesterdays.left_out)
        with closing(accepted) as puzzles:
            return exporter.write(puzzles, Path(folder), job, yesterdays)

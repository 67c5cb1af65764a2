"""Files for layout programs and apps."""

from contextlib import closing
from pathlib import Path

from norigen.api.accepting import Day, Grids, each_accepted, span
from norigen.api.arguments import FilePath, checked
from norigen.core.clock import TIME_LIMIT
from norigen.core.job import Job, OnRejected, Warn, ignore
from norigen.publish.export.writing import Exporter
from norigen.render.board.artwork import Artwork
from norigen.settings.export import Export
from norigen.settings.language import Language, voice_for
from norigen.storage.files import read_font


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
    line_pt: float = 0.5,
    border_pt: float = 2,
    caption: bool = False,
    steps: bool = False,
    lang: Language = None,
    font: FilePath | None = None,
    time_limit: float | None = TIME_LIMIT,
    on_rejected: OnRejected = None,
    warn: Warn = ignore,
    jobs: int = 1,
) -> int:
    """Write each puzzle and its answer as `svg`, `pdf` or `png`, and index.csv. Gives the count."""
    given = dict(locals())
    settings = Export.parse({key: given[key] for key in Export.model_fields})
    artwork = Artwork(
        kind, width_mm, line_pt, border_pt, None if font is None else read_font(Path(font))
    )
    exporter = Exporter(settings, artwork, voice_for(lang, warn))
    job = Job(warn, time_limit, jobs, on_rejected, days=span(from_, to))
    with closing(each_accepted(grids, exporter.graded, job)) as puzzles:
        return exporter.write(puzzles, Path(folder), job)

"""Files for layout programs and apps."""

from contextlib import closing
from functools import partial
from pathlib import Path

from norigen.analysis.proof import Subject, grade_of
from norigen.api.accepting import Grids, each_accepted
from norigen.api.arguments import FilePath, checked
from norigen.core.clock import TIME_LIMIT
from norigen.core.job import Job, OnRejected, Warn, ignore
from norigen.core.puzzle import Puzzle
from norigen.publish.export import walk_of, write_export
from norigen.render.board.artwork import Artwork
from norigen.settings.language import Language, voice_for
from norigen.storage.files import read_font
from norigen.words.voice import Voice


def _ready(steps_in: Voice | None, found: Subject) -> tuple[Puzzle, str | None]:
    puzzle = grade_of(found)
    return puzzle, walk_of(puzzle, steps_in) if steps_in else None


@checked
def export(
    grids: Grids,
    folder: FilePath,
    *,
    kind: str = "svg",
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
    artwork = Artwork(
        kind, width_mm, line_pt, border_pt, None if font is None else read_font(Path(font))
    )
    voice = voice_for(lang, warn)
    job = Job(warn, time_limit, jobs, on_rejected)
    with closing(each_accepted(grids, partial(_ready, voice if steps else None), job)) as puzzles:
        return write_export(puzzles, Path(folder), artwork, voice if caption else None, jobs)

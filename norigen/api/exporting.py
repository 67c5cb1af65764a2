"""Files for layout programs and apps."""

from collections.abc import Callable, Iterable
from pathlib import Path

from norigen.api.arguments import FilePath, GridLike, checked
from norigen.api.grids import grade
from norigen.api.publishing import OnRejected, each_accepted
from norigen.core.clock import TIME_LIMIT
from norigen.core.puzzle import Puzzle
from norigen.formats.fonts import read_font
from norigen.formats.language import Language, voice_for
from norigen.formats.records import Record
from norigen.formats.turns import turn_at
from norigen.publish.export import walk_of, write_export
from norigen.render.board.artwork import Artwork


@checked
def export(
    grids: Iterable[GridLike] | FilePath,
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
    warn: Callable[[str], object] = lambda _: None,
) -> int:
    """Write each puzzle and its answer as `svg`, `pdf` or `png`, and index.csv. Gives the count."""
    artwork = Artwork(
        kind, width_mm, line_pt, border_pt, None if font is None else read_font(Path(font))
    )
    voice = voice_for(lang, warn)

    def ready(grid: GridLike) -> tuple[Puzzle, list[Record] | None]:
        puzzle = grade(grid, time_limit=None)
        return puzzle, walk_of(puzzle, voice) if steps else None

    puzzles = each_accepted(grids, ready, time_limit, on_rejected, warn)
    with turn_at(Path(folder)):
        return write_export(puzzles, Path(folder), artwork, caption, voice)

"""Analysing a setter's sketch."""

from collections.abc import Mapping

from norigen.analysis.forcing import Analysis, analysis_of
from norigen.api.arguments import GridLike, as_subject, checked
from norigen.api.completing import _as_sketch
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError
from norigen.core.grid import Grid
from norigen.core.job import Warn, ignore
from norigen.core.puzzle import Puzzle
from norigen.formats.entry import Entry
from norigen.formats.links import LINK
from norigen.formats.sketch import Sketch
from norigen.settings.language import Language, voice_for

__all__ = ["Analysis", "analyse"]


@checked
def analyse(
    sketch: GridLike,
    *,
    level: int | None = None,
    lang: Language = None,
    warn: Warn = ignore,
    time_limit: float | None = TIME_LIMIT,
) -> Analysis:
    """What a sketch, whose free cells are `.`, or a finished grid forces so far."""
    if level is not None and not 1 <= level <= 5:
        raise InputError(f"level must be from 1 to 5, not {level}")
    if isinstance(sketch, Sketch):
        grid, free = sketch.grid, sketch.free
    elif isinstance(sketch, Grid | Puzzle | Entry | Mapping) or LINK.match(str(sketch)):
        grid, free = as_subject(sketch).grid, 0
    else:
        grid, free, _ = _as_sketch(sketch)
    return analysis_of(grid, free, level, voice_for(lang, warn), time_limit)

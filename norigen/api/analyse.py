"""Analysing a setter's sketch."""

import os
from pathlib import Path

from norigen.analysis.forcing import Analysis, analysis_of
from norigen.api.arguments import GridLike, as_subject, checked
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, naming
from norigen.core.job import Warn, ignore
from norigen.formats.sketch import Sketch, sketch_in_text, sketch_in_value
from norigen.logic.techniques import levels
from norigen.settings.language import Language, voice_for
from norigen.storage.files import read_small
from norigen.storage.text import GRIDS


def _sketch_in(source: object) -> Sketch | None:
    if isinstance(source, Sketch):
        return source
    if isinstance(source, str):
        return sketch_in_text(source)
    if isinstance(source, os.PathLike) and Path(source).is_file():
        with naming(os.fspath(source)):
            return sketch_in_text(read_small(Path(source), wording=GRIDS))
    return sketch_in_value(source)


@checked
def analyse(
    sketch: GridLike,
    *,
    level: int | None = None,
    lang: Language = None,
    warn: Warn = ignore,
    time_limit: float | None = TIME_LIMIT,
) -> Analysis:
    """What a sketch, whose free cells are `.`, or a finished grid forces so far.

    Its `steps` use the techniques up to `level`. Raises NotUniqueError if the time runs out.
    """
    if level is not None and level not in levels().values():
        raise InputError(f"level must be a whole number from 1 to 5, not {level}")
    if found := _sketch_in(sketch):
        grid, free = found.grid, found.free
    else:
        grid, free = as_subject(sketch).grid, 0
    return analysis_of(grid, free, level, voice_for(lang, warn), time_limit)

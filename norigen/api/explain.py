"""Explaining in words: walks, hints, what a sketch forces, and catalogs of those words."""

import os
from pathlib import Path

from norigen.analysis.forcing import Analysis, analysis_of
from norigen.analysis.proof import only_solution, prove
from norigen.api.arguments import GridLike, Marks, as_board, as_subject, checked, from_text
from norigen.core.board import Board
from norigen.core.clock import TIME_LIMIT, limited
from norigen.core.errors import InputError, NotUniqueError, one_of
from norigen.core.job import Warn, ignore
from norigen.formats.reading import sketch_in_text, sketch_in_value
from norigen.formats.sketch import Sketch
from norigen.logic.hints import Hint, broken_hint, next_hint
from norigen.logic.step import Step
from norigen.logic.techniques import LEVEL_OF
from norigen.logic.walks import ORDERS, steps_from
from norigen.settings.language import Language, voice_for


@checked
def explain(
    grid: GridLike,
    *,
    order: str = "simplest",
    lang: Language = None,
    warn: Warn = ignore,
    time_limit: float | None = TIME_LIMIT,
) -> list[Step]:
    """Every step from the blank grid, in `simplest` or `ladder` order. Raises NotUniqueError."""
    found = as_subject(grid)
    order = one_of("order", order, ORDERS)
    voice = voice_for(lang, warn)
    with limited(time_limit):
        steps = steps_from(Board(found.grid), only_solution(found), order)
        return [step.said(voice) for step in steps]


@checked
def hint(
    grid: GridLike,
    marks: Marks | None = None,
    *,
    order: str = "simplest",
    lang: Language = None,
    warn: Warn = ignore,
    time_limit: float | None = TIME_LIMIT,
) -> Hint:
    """The next step from a position: rows of `#`, `+` and `.`. Raises NotUniqueError."""
    found = as_subject(grid)
    board = Board(found.grid) if marks is None else as_board(found, marks)
    order = one_of("order", order, ORDERS)
    voice = voice_for(lang, warn)
    with limited(time_limit):
        try:
            solution = only_solution(found)
        except NotUniqueError:
            if broken := broken_hint(board):  # a broken rule can be shown without a solution
                return broken.said(voice)
            raise
        return next_hint(board, solution, order).said(voice)


@checked
def walkthrough(
    grid: GridLike,
    *,
    order: str = "simplest",
    lang: Language = None,
    warn: Warn = ignore,
    time_limit: float | None = TIME_LIMIT,
) -> str:
    """An HTML page with a picture of every step of a walk. Raises NotUniqueError."""
    from norigen.web.teaching import to_walkthrough  # only this function needs the pages

    found = as_subject(grid)
    with limited(time_limit):
        puzzle = prove(found)
        steps = steps_from(Board(found.grid), only_solution(puzzle), one_of("order", order, ORDERS))
        return to_walkthrough(found.grid, steps, puzzle.level, voice_for(lang, warn))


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
    if level is not None and level not in LEVEL_OF.values():
        raise InputError(f"level must be a whole number from 1 to 5, not {level}")
    if isinstance(sketch, str) or (isinstance(sketch, os.PathLike) and Path(sketch).is_file()):
        found = from_text(sketch, sketch_in_text)
    else:
        found = sketch if isinstance(sketch, Sketch) else sketch_in_value(sketch)
    grid, free = (found.grid, found.free) if found else (as_subject(sketch).grid, 0)
    return analysis_of(grid, free, level, voice_for(lang, warn), time_limit)


@checked
def catalog(code: str | None = None) -> str:
    """The text of a gettext catalog to fill in. For a language that ships, it comes filled."""
    from norigen.words.catalogs import template  # Babel is slow to import

    return template(code)

"""Explaining a puzzle step by step, and giving hints."""

from norigen.analysis.proof import only_solution, prove
from norigen.api.arguments import (
    GridLike,
    Marks,
    as_board,
    as_subject,
    checked,
)
from norigen.core.board import Board
from norigen.core.clock import TIME_LIMIT, limited
from norigen.core.errors import NotUniqueError, one_of
from norigen.core.job import Warn, ignore
from norigen.logic.hints import Hint, broken_hint, next_hint
from norigen.logic.step import Step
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
    from norigen.web.walkthrough import to_walkthrough  # only this function needs the pages

    found = as_subject(grid)
    with limited(time_limit):
        puzzle = prove(found)
        steps = steps_from(Board(found.grid), only_solution(puzzle), one_of("order", order, ORDERS))
        return to_walkthrough(found.grid, steps, puzzle.level, voice_for(lang, warn))

"""The nudges for a puzzle's hardest steps, and the techniques that the puzzle needs."""

from typing import Literal, NamedTuple

from norigen.core.board import Board
from norigen.core.frame import Cell
from norigen.core.puzzle import Puzzle
from norigen.logic.explaining import step_of
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.techniques import LEVEL_OF
from norigen.logic.walks import simplest_walk

MOST_NUDGES = {1: 0, 2: 1, 3: 1, 4: 2, 5: 3}  # by the level of the puzzle's hardest step


class Nudge(NamedTuple):
    """A nudge names a place and a technique, and never gives the result away."""

    board: Board
    technique: str
    region: int | None
    cells: tuple[Cell, ...]  # the place to look at, if it is not a whole region
    try_mark: Literal["shade", "dot", "both"] | None


class Coaching(NamedTuple):
    techniques: set[str]  # the techniques that the simplest walk uses
    nudges: list[Nudge]


def _nudge(puzzle: Puzzle, use: Use) -> Nudge:
    frame = puzzle.grid.frame
    board = Board(puzzle.grid, use.shaded, frame.full & ~use.open & ~use.shaded)
    if use.technique == "both-marks":
        return Nudge(board, use.technique, None, frame.cells(1 << use.subject), "both")
    step = step_of(Layout.of(puzzle.grid), use)
    if step.trials:
        return Nudge(board, use.technique, None, (step.trials[0].cell,), step.trials[0].mark)
    cells = step.message.args.get("cell" if step.region is None else "square", ())
    return Nudge(board, use.technique, step.region, cells, None)


def coaching(puzzle: Puzzle) -> Coaching:
    """Nudge at the first of the hardest steps, and then at those that unlock the most cells."""
    position = Position.of(Board(puzzle.grid), puzzle.grid.frame.read(puzzle.solution))
    uses = list(simplest_walk(position))
    top = max((LEVEL_OF[use.technique] for use in uses), default=1)
    hard = [use for use in uses if LEVEL_OF[use.technique] == top]
    until = [*(use.open for use in hard[1:]), position.open]
    freed = [(use.open ^ end).bit_count() for use, end in zip(hard, until, strict=False)]
    ranked = sorted(range(len(hard)), key=lambda at: (at > 0, -freed[at]))
    chosen = sorted(ranked[: MOST_NUDGES[top]])
    return Coaching({use.technique for use in uses}, [_nudge(puzzle, hard[at]) for at in chosen])

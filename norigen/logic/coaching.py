"""The nudges for a puzzle's hardest steps, and the techniques that the puzzle needs."""

from typing import Literal, NamedTuple

from norigen.core.board import Board
from norigen.core.frame import Cell
from norigen.core.puzzle import Puzzle
from norigen.logic.position import Position, Use
from norigen.logic.techniques import with_patterns
from norigen.logic.walks import simplest_walk, step_of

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
    frame, technique = puzzle.grid.frame, with_patterns().by_name[use.technique]
    board = Board(puzzle.grid, use.shaded, frame.full & ~use.open & ~use.shaded)
    mark: Literal["shade", "dot", "both"] | None = None
    if use.technique in ("other-mark", "both-marks"):
        mark = "both" if use.technique == "both-marks" else "shade" if use.dot else "dot"
        return Nudge(board, use.technique, None, frame.cells(1 << use.subject), mark)
    if technique.about_region:
        return Nudge(board, use.technique, use.subject, (), None)
    step = step_of(Position.of(board), use)
    args = step.message.args
    return Nudge(
        board, use.technique, step.region, args.get("square") or args.get("cell", ()), None
    )


def coaching(puzzle: Puzzle) -> Coaching:
    """Nudge at the first of the hardest steps, and then at those that unlock the most cells."""
    position = Position.of(Board(puzzle.grid), puzzle.grid.frame.read(puzzle.solution))
    uses = list(simplest_walk(position))
    levels = [with_patterns().by_name[use.technique].stage.level for use in uses]
    top = max(levels, default=1)
    hard = [use for use, level in zip(uses, levels, strict=True) if level == top]
    until = [*(use.open for use in hard[1:]), position.open]
    freed = [(use.open ^ end).bit_count() for use, end in zip(hard, until, strict=False)]
    ranked = sorted(range(len(hard)), key=lambda at: (at > 0, -freed[at]))
    chosen = sorted(ranked[: MOST_NUDGES[top]])
    return Coaching({use.technique for use in uses}, [_nudge(puzzle, hard[at]) for at in chosen])

"""What a book's puzzles need taught, and where each first gets hard."""

from typing import NamedTuple

from norigen.core.board import Board
from norigen.core.puzzle import Puzzle
from norigen.logic.position import Position, Use
from norigen.logic.simplest import simplest_walk
from norigen.logic.techniques import with_patterns
from norigen.words import covers, reasons
from norigen.words.lessons import NAMES
from norigen.words.phrase import Message


def _nudge(position: Position, use: Use) -> Message:
    """It names the place and the technique, and never the mark."""
    layout, name = position.layout, NAMES[use.technique]()
    if not with_patterns().by_name[use.technique].about_region:
        return covers.NUDGE_CELL(cell=layout.frame.cells(1 << use.subject), name=name)
    region = layout.named(1 << use.subject)
    if use.others:
        return covers.NUDGE_BETWEEN(region=region, others=layout.named(use.others), name=name)
    return covers.NUDGE_REGION(region=region, name=name)


class Coaching(NamedTuple):
    techniques: set[str]  # that the simplest walk uses
    nudge: Message  # for its first hardest step


def coaching(puzzle: Puzzle) -> Coaching:
    techniques = with_patterns().by_name
    position = Position.of(Board(puzzle.grid), puzzle.grid.frame.read(puzzle.solution))
    uses = list(simplest_walk(position))
    hardest = max(uses, key=lambda use: techniques[use.technique].stage.level, default=None)
    nudge = _nudge(position, hardest) if hardest else reasons.STUCK()
    return Coaching({use.technique for use in uses}, nudge)

"""The order of the techniques, and the walk that follows it."""

from collections.abc import Iterator

from norigen.logic.position import Move, Position
from norigen.logic.techniques import MEDIUM, PLAIN, Finder, one_way
from norigen.logic.trials import both_marks, other_mark

LADDER: tuple[Finder, ...] = (*PLAIN, one_way, *MEDIUM, other_mark, both_marks)


def walk(position: Position) -> Iterator[Move]:
    """Every move until the board is full or the ladder stalls.

    Each is written on `position` after the caller has seen it. The marks so far must
    agree with a solution.
    """
    while position.open:
        for find in LADDER:
            if move := next(find(position), None):
                break
        else:
            return
        yield move
        position.write(move.shade, move.dot)

"""Steering toward answers that the search would seldom find by itself.

Left alone, the search turns dominoes wherever that helps, and on a small grid it ends at the same
few answers. So an attempt can be *pinned*: its planted answer may not change. A hash sorts all
answers into classes, and a pinned attempt plants one of a chosen class. Puzzles of different
classes cannot share an answer, whichever is made first, and so a year of dailies has no repeat.
"""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from norigen.core.chance import Chance
from norigen.core.dates import DAYS
from norigen.core.frame import Frame

# A seed that ends in `@K/N`, as a daily puzzle's does, asks for class K of N.
_IN_SEED = re.compile(r"@([0-9]{1,4})/([1-9][0-9]{0,3})$")
DAILY_ATTEMPTS = 150  # in that class, and then as many in the whole class of its day
DAILY_CELLS = range(36, 100)  # smaller grids have too few answers, and larger ones never repeat any
# On a tiny grid, each daily puzzle and every second other one is pinned to one of fewer classes.
TINY_CELLS, TINY_CLASSES = range(25, 36), 23
TINY_ATTEMPTS, TINY_TURNS = 6, 20  # attempts at one class, and classes tried

_PRIME, _FACTOR = 2**61 - 1, 0x1E3779B97F4A7C15  # of a multiplicative hash


@lru_cache(maxsize=4096)
def _images(frame: Frame, cells: int) -> tuple[int, ...]:
    """A few cells in each orientation of the grid that is at least as wide as it is high."""
    rows, columns, images = range(frame.height), range(frame.width), []
    side = max(frame.width, frame.height)
    for down, across in product((rows, rows[::-1]), (columns, columns[::-1])):
        moved = [(down[row], across[column]) for row, column in frame.cells(cells)]
        if frame.width == side:
            images.append(sum(1 << row * side + column for row, column in moved))
        if frame.height == side:
            images.append(sum(1 << column * side + row for row, column in moved))
    return tuple(images)


class AnswerClass(NamedTuple):
    """The answers whose hash leaves `number` when it is divided by `classes`."""

    number: int
    classes: int

    def has(self, frame: Frame, parts: list[int]) -> bool:
        """Whether it has the answer with these parts. Dominoes are quickest, as they recur."""
        least = min(map(sum, zip(*[_images(frame, each) for each in parts], strict=True)))
        return least * _FACTOR % _PRIME % self.classes == self.number % self.classes


def pin_for(cells: int, seed: str, index: int, attempt: int) -> AnswerClass | None:
    """The class of answer for one attempt at a puzzle, or None to leave the answer free.

    A class may hold no answer of the level, so after some attempts another is tried, and then none.
    """
    asked = _IN_SEED.search(seed)
    if cells in TINY_CELLS and (asked or index % 2) and attempt < TINY_ATTEMPTS * TINY_TURNS:
        first = int(asked[1]) + index if asked else Chance(seed).below(TINY_CLASSES) + index // 2
        return AnswerClass(first + attempt // TINY_ATTEMPTS * 7, TINY_CLASSES)
    if cells in DAILY_CELLS and asked and attempt < 2 * DAILY_ATTEMPTS:
        return AnswerClass(int(asked[1]), int(asked[2]) if attempt < DAILY_ATTEMPTS else DAYS)
    return None

"""Steering toward answers that the search would seldom find by itself.

Left alone, the search turns dominoes wherever that helps, and on a small grid it ends at the same
few answers. So an attempt can be *pinned*: its planted answer may not change. A hash sorts all
answers into classes, and a pinned attempt plants one of a chosen class. Puzzles of different
classes cannot share an answer, whichever is made first, and so a year of dailies has no repeat.
"""

from functools import cache
from typing import NamedTuple

from norigen.core.frame import Frame, indices

_PRIME, _FACTOR = 2**61 - 1, 0x1E3779B97F4A7C15  # of a multiplicative hash


@cache
def _images(frame: Frame, cells: int) -> tuple[int, ...]:
    """A few cells in each orientation of the grid that is at least as wide as it is high."""
    width, height, side = frame.width, frame.height, max(frame.width, frame.height)
    images = []
    for flip_rows in (False, True):
        for flip_columns in (False, True):
            moved = [
                (height - 1 - row if flip_rows else row, width - 1 - col if flip_columns else col)
                for row, col in frame.cells(cells)
            ]
            if width >= height:
                images.append(sum(1 << row * side + col for row, col in moved))
            if height >= width:
                images.append(sum(1 << col * side + row for row, col in moved))
    return tuple(images)


class AnswerClass(NamedTuple):
    """The answers whose hash leaves `number` when it is divided by `classes`."""

    number: int
    classes: int

    def has_dominoes(self, frame: Frame, dominoes: list[int]) -> bool:
        least = min(map(sum, zip(*[_images(frame, each) for each in dominoes], strict=True)))
        return least * _FACTOR % _PRIME % self.classes == self.number % self.classes

    def has(self, frame: Frame, solution: int) -> bool:
        return self.has_dominoes(frame, [1 << cell for cell in indices(solution)])

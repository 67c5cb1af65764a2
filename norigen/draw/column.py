"""Boards and centred text, one below another, as the shapes of one picture."""

import re
from collections.abc import Callable, Iterator
from math import ceil, floor

from norigen.draw.geometry import (
    DEEP_TINT,
    INK,
    PAPER,
    SHADE,
    TINT,
    Box,
    Label,
    Line,
    Pen,
    Scene,
    Shape,
    shapes,
)

SMALLEST_TYPE = 6  # points
LEADING = 1.3
ANSWER = "#808080"  # dark, and yet a black border shows across it
IN_BLACK_INK = {SHADE: ANSWER, TINT: "#ebebeb", DEEP_TINT: "#d1d1d1"}

# A line may end after a space, or between Chinese or Japanese characters unless a stop follows.
# A last digit, such as a level, stays with its word.
_WIDE = "\u2e80-\u9fff\uff00-\uffef"
_CLOSING = "、。）」ーァィゥェォッャュョっゃゅょ"
_WORD = re.compile(f"[（「]?(?:\\d*[{_WIDE}]|[^ {_WIDE}]+(?: \\d$)?)[{_CLOSING}]* *")

Measure = Callable[[str], float]  # the width of a text, in multiples of its size


def wrapped(text: str, room: float, measure: Measure) -> Iterator[str]:
    """A word that is longer than a line breaks anywhere."""
    line = ""
    for word in _WORD.findall(text):
        for piece in [word] if measure(word.rstrip()) <= room else word:
            if line and measure((line + piece).rstrip()) > room:
                yield line.rstrip()
                line = ""
            line += piece
    if line:
        yield line.rstrip()


class Column:
    """Its methods take points. Its shapes are in the cells of its main board, from its corner."""

    def __init__(self, width: float, cell: float, edge: float, measure: Measure) -> None:
        """`edge` is how far the main board's frame reaches beyond its cells."""
        self.shapes: list[Shape] = []
        self._width, self._cell, self._measure = width, cell, measure
        self._corner = self._bottom = -edge / cell
        self._middle = self._corner + width / cell / 2

    @property
    def bounds(self) -> Box:
        corner = self._corner
        return Box(corner, corner, self._width / self._cell, self._bottom - corner, PAPER)

    def skip(self, height: float) -> None:
        self._bottom += height / self._cell

    def text(self, text: str, largest: float, one_line: bool = True) -> None:
        """With `one_line` it shrinks to the smallest type before it wraps."""
        if not text:
            return
        room = 0.97 * self._width  # an SVG's viewer may have a slightly wider font
        points = min(largest, room / max(1, self._measure(text))) if one_line else largest
        # SVG gives a size in whole hundredths of a cell.
        size = max(floor(100 * points / self._cell), ceil(100 * SMALLEST_TYPE / self._cell)) / 100
        self._bottom += 0.3 * size
        for line in wrapped(text, room / (size * self._cell), self._measure):
            middle = self._bottom + LEADING * size / 2
            self.shapes.append(Label(self._middle, middle, size, line, INK))
            self._bottom += LEADING * size
        self._bottom += 0.2 * size

    def board(self, scene: Scene, cell: float, line: float, border: float) -> None:
        """A puzzle or its answer, which has only boxes and lines."""
        scale = cell / self._cell
        left = self._middle - scale * scene.grid.width / 2
        top = self._bottom + border / self._cell / 2
        for shape in shapes(scene, Pen(line / cell, border / cell, INK)):
            x, y = left + scale * shape[0], top + scale * shape[1]
            if isinstance(shape, Line):
                end = left + scale * shape.x2, top + scale * shape.y2
                self.shapes.append(Line(x, y, *end, scale * shape.width, shape.colour))
            elif isinstance(shape, Box):
                colour = IN_BLACK_INK.get(shape.colour, shape.colour)
                self.shapes.append(Box(x, y, scale * shape.width, scale * shape.height, colour))
        self.skip(cell * scene.grid.height + border)

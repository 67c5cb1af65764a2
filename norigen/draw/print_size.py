"""A board at an exact width in millimetres, in black ink, for a newspaper or magazine page."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape
from math import ceil, floor
from unicodedata import east_asian_width

from norigen.core.errors import InputError, excerpt, unknown
from norigen.core.grid import Grid
from norigen.core.paper import MM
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
    in_batches,
    shapes,
)
from norigen.draw.pdf import OwnFont, to_pdf
from norigen.draw.svg import element
from norigen.draw.typeface import Typeface

SMALLEST_TYPE = 6  # points
LEADING = 1.3
ANSWER = "#808080"  # dark, but light enough for a black border to show across it
IN_BLACK_INK = {SHADE: ANSWER, TINT: "#ebebeb", DEEP_TINT: "#d1d1d1"}

# A line may end after a space, or between Chinese or Japanese characters unless a stop follows.
# A final digit, such as a level, stays on the line of the word before it.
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
    """Boards and centred text, stacked as the shapes of one picture.

    Methods take lengths in points. The shapes are measured in cells of the main board, from its top
    left corner.
    """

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
        """Add centred text. With `one_line`, it shrinks to the smallest type before it wraps."""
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
        """Add a puzzle or its answer. Only its boxes and lines are drawn."""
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


KINDS = ("svg", "pdf", "png")
DPI = 300
LINE, BORDER = 0.5, 2.0  # points, where the cells are large enough
CAPTION, HEADING, SMALL_PRINT = 9, 11, 7  # the largest sizes of type, in points

Captioned = tuple[Scene, str]


def _weights_for(cell: float) -> tuple[float, float]:
    """The weights of cell lines and of borders, in points, that suit a cell size."""
    border = min(BORDER, max(0.6, 0.115 * cell))
    return min(LINE, max(0.2, border / 4)), border


@dataclass(frozen=True)
class Artwork:
    """How to draw boards for print. `width_mm` runs to the outer edge of the frame."""

    kind: str
    width_mm: float
    line_pt: float | None  # None chooses a weight that suits the cell size
    border_pt: float | None
    typeface: Typeface
    font: OwnFont | None = None  # the user's font, prepared for a PDF

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise unknown("kind of picture", self.kind, KINDS)
        if not 10 <= self.width_mm <= 600:
            raise InputError(f"the width is 10 to 600 mm, not {excerpt(self.width_mm)}")
        line = 0.1 if self.line_pt is None else self.line_pt
        if not 0.1 <= line < (BORDER if self.border_pt is None else self.border_pt) <= 10:
            raise InputError("lines are 0.1 to 10 pt, and borders are heavier than cell lines")

    def draw(self, scene: Scene, caption: str = "") -> bytes:
        column, cell, line, border = self._column(scene.grid)
        column.board(scene, cell, line, border)
        column.text(self._settable(caption), CAPTION)
        return self._file(column, cell, line, caption)

    def block(self, puzzle: Scene, caption: str, rules: str, answer: Captioned | None) -> bytes:
        """A puzzle under its caption, the rules, and another puzzle's answer, small."""
        column, cell, line, border = self._column(puzzle.grid)
        width = self.width_mm * MM
        column.text(self._settable(caption), HEADING)
        column.skip(2)
        column.board(puzzle, cell, line, border)
        column.skip(1)
        column.text(self._settable(rules), min(SMALL_PRINT, width / 22), one_line=False)
        if answer:
            scene, words = answer
            side = max(scene.grid.width, scene.grid.height)
            small = max(0.42 * width / side, min(4.5, 0.75 * width / side))
            thin, thick = _weights_for(small)
            column.skip(4)
            column.board(scene, small, min(line, thin), min(border, thick))
            column.text(self._settable(words), SMALL_PRINT)
        return self._file(column, cell, line, caption)

    def _column(self, grid: Grid) -> tuple[Column, float, float, float]:
        """An empty column, the cell size, and the weights of lines and borders."""
        width = self.width_mm * MM
        line, border = _weights_for(width / grid.width)
        border = self.border_pt or max(border, min(BORDER, 2.5 * (self.line_pt or 0)))
        line = self.line_pt or min(line, max(0.1, border / 2))
        cell = (width - border) / grid.width
        if cell < 2 * border:
            raise InputError(f"{grid.width} cells need more width, or lighter borders")
        return Column(width, cell, border / 2, self._measure), cell, line, border

    def _settable(self, text: str) -> str:
        """Check that the font has the text. An SVG needs no check, as its viewer picks the font."""
        return text if self.kind == "svg" else self.typeface.settable(text)

    def _measure(self, text: str) -> float:
        from norigen.draw.png import text_width  # Pillow is slow to import

        if self.kind != "svg":
            return text_width(text, self.typeface)
        narrow = "".join(char for char in text if east_asian_width(char) not in "WF")
        return text_width(narrow, Typeface()) + len(text) - len(narrow)

    def _file(self, column: Column, cell: float, line: float, title: str) -> bytes:
        bounds = column.bounds
        if self.kind == "pdf":
            return to_pdf(column.shapes, bounds, cell, self.font)
        if self.kind == "png":
            from norigen.draw.png import painted

            pixels = round(cell * DPI / 72)
            stream, dpi = io.BytesIO(), round(bounds.width * pixels) * 25.4 / self.width_mm
            image = painted(column.shapes, bounds, pixels, 1.001 * line / cell, self.typeface)
            image.convert("L").save(stream, "PNG", dpi=(dpi, dpi))
            return stream.getvalue()
        parts = [element([bounds]), *map(element, in_batches(column.shapes))]
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width_mm:g}mm"'
            f' height="{bounds.height * cell / MM:.3f}mm"'
            f' viewBox="{" ".join(f"{value:.5f}" for value in bounds[:4])}">'
            f"<title>{escape(title or 'Norinori')}</title>{''.join(parts)}</svg>\n"
        ).encode(errors="replace")

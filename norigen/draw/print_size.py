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
IN_BLACK_INK = {SHADE: ANSWER, TINT: "#cccccc", DEEP_TINT: "#a3a3a3"}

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
    """A board and its caption, as the shapes of one picture.

    Methods take lengths in points. The shapes are measured in cells of the board, from its top
    left corner.
    """

    def __init__(self, width: float, cell: float, edge: float, measure: Measure) -> None:
        """`edge` is how far the board's frame reaches beyond its cells."""
        self.shapes: list[Shape] = []
        self._width, self._cell, self._measure = width, cell, measure
        self._corner = self._bottom = -edge / cell
        self._middle = self._corner + width / cell / 2

    @property
    def bounds(self) -> Box:
        corner = self._corner
        return Box(corner, corner, self._width / self._cell, self._bottom - corner, PAPER)

    def text(self, text: str, largest: float) -> None:
        """Add centred text. It shrinks to the smallest type before it wraps."""
        if not text:
            return
        room = 0.97 * self._width  # an SVG's viewer may have a slightly wider font
        points = min(largest, room / max(1, self._measure(text)))
        # SVG gives a size in whole hundredths of a cell.
        size = max(floor(100 * points / self._cell), ceil(100 * SMALLEST_TYPE / self._cell)) / 100
        self._bottom += 0.3 * size
        for line in wrapped(text, room / (size * self._cell), self._measure):
            middle = self._bottom + LEADING * size / 2
            self.shapes.append(Label(self._middle, middle, size, line, INK))
            self._bottom += LEADING * size
        self._bottom += 0.2 * size

    def board(self, scene: Scene, line: float, border: float) -> None:
        """Add the puzzle or its answer, before any text."""
        for shape in shapes(scene, Pen(line / self._cell, border / self._cell, INK)):
            self.shapes.append(shape._replace(colour=IN_BLACK_INK.get(shape.colour, shape.colour)))
        self._bottom += scene.grid.height + border / self._cell


KINDS = ("svg", "pdf", "png")
DPI = 300
LINE, BORDER = 0.5, 2.0  # points, where the cells are large enough
CAPTION = 9  # the largest size of a caption, in points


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
        column.board(scene, line, border)
        column.text(self._settable(caption), CAPTION)
        return self._file(column, cell, line, caption)

    def weights(self, cells: int) -> tuple[float, float]:
        """The weights of cell lines and of borders, in points, for so many cells across."""
        border = min(BORDER, max(0.6, 0.115 * self.width_mm * MM / cells))
        line = min(LINE, max(0.2, border / 4))
        border = self.border_pt or max(border, min(BORDER, 2.5 * (self.line_pt or 0)))
        return self.line_pt or min(line, max(0.1, border / 2)), border

    def _column(self, grid: Grid) -> tuple[Column, float, float, float]:
        """An empty column, the cell size, and the weights of lines and borders."""
        width = self.width_mm * MM
        line, border = self.weights(grid.width)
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

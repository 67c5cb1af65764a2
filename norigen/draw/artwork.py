"""A board at a real size, in black lines, for placing on someone else's page."""

import io
from dataclasses import dataclass
from html import escape
from unicodedata import east_asian_width

from norigen.core.errors import InputError, excerpt, unknown
from norigen.core.grid import Grid
from norigen.core.paper import MM
from norigen.draw.column import Column
from norigen.draw.geometry import Scene, in_batches
from norigen.draw.pdf import OwnFont, to_pdf
from norigen.draw.svg import element
from norigen.draw.typeface import Typeface

KINDS = ("svg", "pdf", "png")
DPI = 300
LINE, BORDER = 0.5, 2.0  # points, where the cells are large enough
CAPTION, HEADING, SMALL_PRINT = 9, 11, 7  # the largest sizes of type, in points

Captioned = tuple[Scene, str]


def _weights_for(cell: float) -> tuple[float, float]:
    """Of cell lines and borders."""
    border = min(BORDER, max(0.6, 0.115 * cell))
    return min(LINE, max(0.2, border / 4)), border


@dataclass(frozen=True)
class Artwork:
    """The width is that of the whole file, to the outer edge of the frame."""

    kind: str
    width_mm: float
    line_pt: float | None  # without one, a weight suits the cells
    border_pt: float | None
    typeface: Typeface
    font: OwnFont | None = None  # the typeface's own, as a PDF needs it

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
        """An empty one, with the size of a cell and the weights of lines and borders."""
        width = self.width_mm * MM
        line, border = _weights_for(width / grid.width)
        border = self.border_pt or max(border, min(BORDER, 2.5 * (self.line_pt or 0)))
        line = self.line_pt or min(line, max(0.1, border / 2))
        cell = (width - border) / grid.width
        if cell < 2 * border:
            raise InputError(f"{grid.width} cells need more width, or lighter borders")
        return Column(width, cell, border / 2, self._measure), cell, line, border

    def _settable(self, text: str) -> str:
        """An SVG is set in the fonts of whatever shows it."""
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

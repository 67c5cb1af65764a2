"""A board at a real size, in black lines, for placing on someone else's page."""

import io
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from norigen.core.errors import InputError, excerpt, unknown
from norigen.core.paper import MM
from norigen.render.board.geometry import INK, PAPER, Box, Label, Pen, Scene, batches
from norigen.render.board.svg import element
from norigen.render.paper.sheet import Sheet

if TYPE_CHECKING:
    from norigen.render.paper.typeface import Typeface

KINDS = ("svg", "pdf", "png")
DPI = 300


@dataclass(frozen=True)
class Artwork:
    """The width is that of the whole file, to the outer edge of the frame."""

    kind: str
    width_mm: float
    line_pt: float
    border_pt: float
    font: bytes | None = None  # for captions

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise unknown("kind of picture", self.kind, KINDS)
        if not 10 <= self.width_mm <= 600:
            raise InputError(f"the width is 10 to 600 mm, not {excerpt(self.width_mm)}")
        if not 0.1 <= self.line_pt < self.border_pt <= 10:
            raise InputError("lines are 0.1 to 10 pt, and borders are heavier than cell lines")

    def draw(self, scene: Scene, caption: str = "") -> bytes:
        grid, width = scene.grid, self.width_mm * MM
        cell = (width - self.border_pt) / grid.width
        if cell < 2 * self.border_pt:
            raise InputError(f"{grid.width} cells need more width, or lighter borders")
        pen = Pen(self.line_pt / cell, self.border_pt / cell, INK)
        # A Western glyph is not much wider than 0.7 of the type size, on average.
        ems = sum(1 if east_asian_width(char) in "WF" else 0.7 for char in caption)
        size = min(9, width / ems) / cell if caption else 0
        edge = pen.thick / 2
        bounds = Box(-edge, -edge, width / cell, grid.height + pen.thick + 1.8 * size, PAPER)
        label = Label(grid.width / 2, grid.height + edge + size, size, caption, INK)
        if self.kind == "pdf":
            return _pdf(scene, pen, bounds, label, cell, _typeface(self.font))
        labels = [label] if caption else []
        if self.kind == "png":
            from norigen.render.board.png import painted

            _typeface(self.font).settable(caption)  # Pillow would draw a box for a missing glyph
            pixels = round(cell * DPI / 72)
            stream, dpi = io.BytesIO(), round(bounds.width * pixels) * 25.4 / self.width_mm
            image = painted(scene, pixels, pen, bounds, labels, smooth=False, font=self.font)
            image.convert("L").save(stream, "PNG", dpi=(dpi, dpi))
            return stream.getvalue()
        parts = [
            element([bounds]),
            *map(element, batches(scene, pen)),
            *(element([x]) for x in labels),
        ]
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width_mm:g}mm"'
            f' height="{bounds.height * cell / MM:.3f}mm"'
            f' viewBox="{" ".join(f"{value:.5f}" for value in bounds[:4])}">'
            f"<title>{escape(caption or 'Norinori')}</title>{''.join(parts)}</svg>\n"
        ).encode(errors="replace")


@lru_cache(maxsize=1)
def _typeface(font: bytes | None) -> "Typeface":
    from norigen.render.paper.typeface import Typeface  # reportlab is slow to import

    return Typeface(font)


def _pdf(
    scene: Scene, pen: Pen, bounds: Box, label: Label, cell: float, typeface: "Typeface"
) -> bytes:
    from norigen.render.paper.pdf import page_of  # reportlab is slow to import

    sheet = Sheet(bounds.width * cell, bounds.height * cell, 0, 0)
    document = page_of(scene, sheet, bounds, cell, pen)
    if label.text:
        document.typeface = typeface
        baseline = (label.y - bounds.y + 0.36 * label.size) * cell
        document.text(sheet.width / 2, baseline, label.text, label.size * cell, "centre")
    return document.finish()

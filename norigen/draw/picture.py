"""A board as a file: in colour for a screen, or in black ink at an exact width for print."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from math import ceil, floor
from pathlib import Path
from typing import Any

from norigen.core.errors import InputError, excerpt, unknown
from norigen.core.paper import INCH, MM
from norigen.draw import geometry
from norigen.draw.geometry import INK, Box, Label, Pen, Scene, Shape, in_batches, shapes
from norigen.draw.svg import elements, to_svg
from norigen.draw.typeface import Typeface, typst_fonts

KINDS = ("svg", "pdf", "png")
SMALLEST_CELL, LARGEST_CELL = 8, 400  # pixels
DPI = 300
LINE, BORDER = 0.5, 2.0  # the weights in points, where the cells are large enough
SMALLEST_TYPE, LARGEST_TYPE = 6, 9  # the size of a caption, in points
LEADING = 1.3
# An answer is dark, but light enough for a black border to show across it.
IN_BLACK_INK = {geometry.SHADE: "#808080", geometry.TINT: "#cccccc", geometry.DEEP_TINT: "#a3a3a3"}

# A line may end after a space, or between Chinese or Japanese characters unless a stop follows.
# A final digit, such as a level, stays on the line of the word before it.
_WIDE = "\u2e80-\u9fff\uff00-\uffef"
_CLOSING = "、。）」ーァィゥェォッャュョっゃゅょ"
_WORD = re.compile(f"[（「]?(?:\\d*[{_WIDE}]|[^ {_WIDE}]+(?: \\d$)?)[{_CLOSING}]* *")

_cached_fonts = lru_cache(maxsize=1)(typst_fonts)


def in_device_grey(pdf: bytes) -> bytes:
    """Replace Typst's grey ICC profile, which printers refuse, keeping every byte offset."""
    for number in re.findall(rb"\n(\d+) 0 obj\n<</Length \d+/N 1/", pdf):
        space = b"\n[/ICCBased %s 0 R]\n" % number
        pdf = pdf.replace(space, b"\n/DeviceGray".ljust(len(space) - 1) + b"\n")
    return pdf


def _to_pdf(drawn: list[Shape], bounds: Box, cell: float, typeface: Typeface) -> bytes:
    """`cell` is in points, and `bounds` fill the page."""
    import typst

    layers = [(type(batch[0]).__name__, batch[0].colour, batch) for batch in in_batches(drawn)]
    data = json.dumps(bounds._asdict() | {"cell": cell, "font": typeface.family, "layers": layers})
    source, fonts = Path(__file__).with_name("picture.typ"), _cached_fonts(*typeface.folders)
    compiler: Any = typst.Compiler(source, source.parent, fonts, sys_inputs={"data": data})
    return in_device_grey(compiler.compile(timestamp=0, pdf_tags=False))


def to_picture(scene: Scene, kind: str, cell: int | None = None) -> bytes:
    """A picture for a screen. `cell` is in pixels."""
    if kind not in KINDS:
        raise unknown("kind of picture", kind, KINDS)
    if cell is None:
        cell = max(20, min(60, 1600 // max(scene.grid.width, scene.grid.height)))
    if not SMALLEST_CELL <= cell <= LARGEST_CELL:
        raise InputError(f"a cell is {SMALLEST_CELL} to {LARGEST_CELL} pixels, not {excerpt(cell)}")
    if kind == "svg":
        return to_svg(scene, cell).encode() + b"\n"
    drawn = list(shapes(scene, Pen()))
    if kind == "pdf":  # as large as the SVG prints
        return _to_pdf(drawn, scene.bounds(), 0.75 * cell, Typeface())
    from norigen.draw.png import to_png  # Pillow is slow to import

    return to_png(drawn, scene.bounds(), cell, Typeface())


@dataclass(frozen=True)
class Artwork:
    """How to draw boards for print. `width_mm` runs to the outer edge of the frame."""

    kind: str
    width_mm: float
    line_pt: float | None  # None chooses a weight that suits the cell size
    border_pt: float | None
    typeface: Typeface

    def __post_init__(self) -> None:
        if not 10 <= self.width_mm <= 600:
            raise InputError(f"the width is 10 to 600 mm, not {excerpt(self.width_mm)}")
        line = 0.1 if self.line_pt is None else self.line_pt
        if not 0.1 <= line < (BORDER if self.border_pt is None else self.border_pt) <= 10:
            raise InputError("lines are 0.1 to 10 pt, and borders are heavier than cell lines")

    def weights(self, cells: int) -> tuple[float, float]:
        """The weights of cell lines and of borders, in points, for so many cells across."""
        border = min(BORDER, max(0.6, 0.115 * self.width_mm * MM / cells))
        line = min(LINE, max(0.2, border / 4))
        border = self.border_pt or max(border, min(BORDER, 2.5 * (self.line_pt or 0)))
        return self.line_pt or min(line, max(0.1, border / 2)), border

    def draw(self, scene: Scene, caption: str = "") -> bytes:
        line, border = self.weights(scene.grid.width)
        cell = (self.width_mm * MM - border) / scene.grid.width
        if cell < 2 * border:
            raise InputError(f"{scene.grid.width} cells need more width, or lighter borders")
        coloured = shapes(scene, Pen(line / cell, border / cell, INK))
        drawn = [s._replace(colour=IN_BLACK_INK.get(s.colour, s.colour)) for s in coloured]
        bounds = scene.bounds(margin=border / cell / 2)
        if caption:
            labels = self._caption(caption, bounds, cell)
            bottom = labels[-1].y + (LEADING / 2 + 0.2) * labels[-1].size
            drawn, bounds = [*drawn, *labels], bounds._replace(height=bottom - bounds.y)
        if self.kind == "pdf":
            return _to_pdf(drawn, bounds, cell, self.typeface)
        if self.kind == "png":
            from norigen.draw.png import to_png  # Pillow is slow to import

            inches = self.width_mm * MM / INCH
            return to_png(drawn, bounds, round(cell * DPI / INCH), self.typeface, inches)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width_mm:g}mm"'
            f' height="{bounds.height * cell / MM:.3f}mm"'
            f' viewBox="{" ".join(f"{value:.5f}" for value in bounds[:4])}">'
            f"<title>{escape(caption or 'Norinori')}</title>{elements([bounds, *drawn])}</svg>\n"
        ).encode(errors="replace")

    def _caption(self, text: str, board: Box, cell: float) -> list[Label]:
        """Centred lines under a board. The text shrinks to the smallest type before it wraps."""
        from norigen.draw.png import text_width  # Pillow is slow to import

        if self.kind != "svg":  # the viewer of an SVG finds a font itself
            text = self.typeface.settable(text)
        room = 0.97 * board.width  # that font may be slightly wider than ours
        size = min(LARGEST_TYPE / cell, room / max(1, text_width(text, self.typeface)))
        # SVG gives a size in whole hundredths of a cell.
        size = max(floor(100 * size), ceil(100 * SMALLEST_TYPE / cell)) / 100

        def fits(line: str) -> bool:
            return size * text_width(line.rstrip(), self.typeface) <= room

        lines = [""]
        for word in _WORD.findall(text):
            for piece in [word] if fits(word) else word:  # an overlong word breaks anywhere
                if lines[-1] and not fits(lines[-1] + piece):
                    lines.append("")
                lines[-1] += piece
        x, top = board.x + board.width / 2, board.y + board.height + 0.3 * size
        return [
            Label(x, top + (at + 0.5) * LEADING * size, size, line.rstrip(), INK)
            for at, line in enumerate(lines)
        ]

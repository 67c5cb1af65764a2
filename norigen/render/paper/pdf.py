"""A PDF document to draw on, in points from the top left corner of the page."""

import io
from typing import Literal

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from norigen.render.board.geometry import FAINT, INK, Box, Disc, Label, Line, Pen, Scene, batches
from norigen.render.paper.sheet import Area, Sheet
from norigen.render.paper.typeface import Typeface

THINNEST = 0.75  # printers ask for no less
SQUARE_CAP = 2


def _grey(colour: str) -> float:
    """Pages are in greys alone, so that they print with black ink only."""
    return float(HexColor(colour).green)


class Document:
    def __init__(
        self,
        sheet: Sheet,
        typeface: Typeface,
        title: str,
        author: str = "",
        lang: str | None = None,
    ) -> None:
        self.sheet, self.typeface = sheet, typeface
        self.page = 1
        self._stream = io.BytesIO()
        # `invariant` leaves out the time. Without a first font, reportlab lists Helvetica.
        self._canvas = Canvas(
            self._stream,
            (sheet.width, sheet.height),
            invariant=1,
            lang=lang,
            initialFontName=typeface.font_for("a"),  # type: ignore[arg-type]
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor(author)
        self._canvas.setSubject("Norinori")
        self._canvas.setCreator("norigen")

    @property
    def area(self) -> Area:
        return self.sheet.area(self.page)

    def turn(self) -> None:
        self._canvas.showPage()
        self.page += 1

    def finish(self) -> bytes:
        self._canvas.save()
        return self._stream.getvalue()

    def text(
        self,
        x: float,
        baseline: float,
        text: str,
        size: float,
        align: Literal["left", "centre", "right"] = "left",
        bold: bool = False,
        colour: str = INK,
    ) -> None:
        x -= self.typeface.width(text, size, bold) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._canvas.setFont(self.typeface.font_for(text, bold), size)
        self._canvas.setFillGray(_grey(INK if self.sheet.large_print else colour))
        # reportlab draws a character past U+FFFF, but records it as another one.
        astral = any(ord(char) > 0xFFFF for char in text)
        if astral:
            actual = text.encode("utf-16-be").hex()
            self._canvas.addLiteral(f"/Span << /ActualText <feff{actual}> >> BDC")
        self._canvas.drawString(x, self.sheet.height - baseline, text)
        if astral:
            self._canvas.addLiteral("EMC")

    def paragraph(
        self, area: Area, text: str, size: float, centred: bool = False, bold: bool = False
    ) -> float:
        """Set text from the top of `area`, and return where it ends."""
        y = area.top
        for line in self.typeface.wrapped(text, size, area.width, bold):
            x = area.middle if centred else area.left
            self.text(x, y + size, line, size, "centre" if centred else "left", bold)
            y += 1.35 * size
        return y

    def _stroke(self, width: float, colour: str) -> None:
        self._canvas.setLineWidth(width)
        self._canvas.setLineCap(SQUARE_CAP)
        self._canvas.setStrokeGray(_grey(colour))

    def rule(self, area: Area, y: float, colour: str) -> None:
        self._stroke(THINNEST, colour)
        self._canvas.line(
            area.left + 1, self.sheet.height - y, area.right - 1, self.sheet.height - y
        )

    def board(
        self, scene: Scene, left: float, top: float, cell: float, pen: Pen | None = None
    ) -> None:
        """Draw a scene with the corner of the first cell in view at `left` and `top`."""
        rows, columns = scene.view
        left, down = left - cell * columns.start, top - cell * rows.start
        top = self.sheet.height - down
        pen = pen or Pen(THINNEST / cell, min(3.2, max(1.7, 0.09 * cell)) / cell)
        for batch in batches(scene, pen):
            path = self._canvas.beginPath()
            for shape in batch:
                if isinstance(shape, Box):
                    x, y, width, height = (cell * value for value in shape[:4])
                    path.rect(left + x, top - y - height, width, height)
                elif isinstance(shape, Line):
                    path.moveTo(left + cell * shape.x1, top - cell * shape.y1)
                    path.lineTo(left + cell * shape.x2, top - cell * shape.y2)
                elif isinstance(shape, Disc):
                    path.circle(left + cell * shape.x, top - cell * shape.y, cell * shape.radius)
                else:
                    size, bold = cell * shape.size, shape.colour != FAINT
                    x, y = left + cell * shape.x, down + cell * shape.y + 0.36 * size
                    self.text(x, y, shape.text, size, "centre", bold, shape.colour)
            if isinstance(head := batch[0], Line):
                self._stroke(round(head.width * cell, 3), head.colour)
                self._canvas.drawPath(path)
            elif not isinstance(head, Label):
                self._canvas.setFillGray(_grey(head.colour))
                self._canvas.drawPath(path, stroke=0, fill=1)


class Rehearsal(Document):
    """For counting pages. It leaves out the slow work of drawing."""

    def text(self, *_args: object, **_style: object) -> None:
        pass

    def board(self, *_args: object, **_style: object) -> None:
        pass


def page_of(scene: Scene, sheet: Sheet, bounds: Box, cell: float, pen: Pen) -> Document:
    """A document of one board, whose `bounds` fill the sheet."""
    document, (rows, columns) = Document(sheet, Typeface(), "Norinori"), scene.view
    document.board(
        scene, (columns.start - bounds.x) * cell, (rows.start - bounds.y) * cell, cell, pen
    )
    return document

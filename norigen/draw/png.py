"""A scene as PNG."""

import io
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from norigen.core.errors import InputError
from norigen.draw.geometry import Box, Disc, Label, Line, Pen, Scene, Shape, shapes
from norigen.draw.typeface import BOLD, FONTS, Typeface

LONGEST_SIDE = 8000  # pixels
SMOOTH_UP_TO = 2500  # a smaller picture is drawn enlarged and scaled down, for round dots


@lru_cache(maxsize=16)
def _font(path: Path, index: int, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, index)


def _runs(text: str, typeface: Typeface, size: float) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """Split a text into runs that each use one font, as Pillow has no font fallback."""
    return [("".join(run), _font(*face, size)) for face, run in groupby(text, typeface.face_for)]


def text_width(text: str, typeface: Typeface) -> float:
    """The width of a text, in multiples of its font size."""
    return sum(font.getlength(run) for run, font in _runs(text, typeface, 1000)) / 1000


def to_png(scene: Scene, cell: int) -> bytes:
    """`cell` is in pixels. Every straight edge falls on a whole pixel."""
    stream = io.BytesIO()
    painted(shapes(scene, Pen()), scene.bounds(), cell, Pen().thin).save(stream, "PNG")
    return stream.getvalue()


def painted(
    drawn: Iterable[Shape], bounds: Box, cell: int, thin: float, typeface: Typeface | None = None
) -> Image.Image:
    """Paint shapes on an image.

    Lines wider than `thin` get at least two pixels. With a `typeface` the image is for print, and
    is not smoothed.
    """
    size = round(bounds.width * cell), round(bounds.height * cell)
    if max(size) > LONGEST_SIDE:
        raise InputError(
            f"the picture would be {size[0]}x{size[1]} pixels, and the limit is {LONGEST_SIDE}"
            " a side; use a smaller size, or SVG"
        )
    zoom = 3 if not typeface and max(size) <= SMOOTH_UP_TO else 1
    image = Image.new("RGB", (size[0] * zoom, size[1] * zoom), bounds.colour)
    draw = ImageDraw.Draw(image)
    left, top = round(bounds.x * cell), round(bounds.y * cell)

    def fill(x1: float, y1: float, x2: float, y2: float, stroke: int, colour: str) -> None:
        x, y = -left - stroke // 2, -top - stroke // 2
        near = round(x1 * cell) + x, round(y1 * cell) + y
        far = round(x2 * cell) + x + stroke, round(y2 * cell) + y + stroke
        draw.rectangle(
            (near[0] * zoom, near[1] * zoom, far[0] * zoom - 1, far[1] * zoom - 1), colour
        )

    def point(x: float, y: float) -> tuple[float, float]:
        return (x * cell - left) * zoom, (y * cell - top) * zoom

    for shape in drawn:
        match shape:
            case Box(x, y, width, height, colour):
                fill(x, y, x + width, y + height, 0, colour)
            case Line(x1, y1, x2, y2, width, colour) if x1 != x2 and y1 != y2:
                stroke = max(1, round(width * cell * zoom))
                draw.line((point(x1, y1), point(x2, y2)), colour, stroke)
            case Line(x1, y1, x2, y2, width, colour):
                fill(x1, y1, x2, y2, max(round(width * cell), 1 + (width > thin)), colour)
            case Disc(x, y, radius, colour):
                draw.ellipse((point(x - radius, y - radius), point(x + radius, y + radius)), colour)
            case Label(x, y, height, text, colour) if typeface:
                runs = _runs(text, typeface, height * cell)
                start, baseline = point(x, y + 0.36 * height)
                start -= sum(font.getlength(run) for run, font in runs) / 2
                for run, font in runs:
                    draw.text((start, baseline), run, colour, font, "ls")
                    start += font.getlength(run)
            case Label(x, y, height, text, colour):
                font = _font(FONTS / BOLD, 0, round(height * cell * zoom))
                draw.text(point(x, y), text, colour, font, "mm")
    return image.reduce(zoom)

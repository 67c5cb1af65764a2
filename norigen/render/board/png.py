"""A scene as PNG."""

import io
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from norigen.core.errors import InputError
from norigen.render.assets import BOLD, font_bytes
from norigen.render.board.geometry import Box, Disc, Label, Line, Pen, Scene, shapes

LONGEST_SIDE = 8000  # pixels
SMOOTH_UP_TO = 2500  # a smaller picture is drawn enlarged and scaled down, for round dots


@lru_cache(maxsize=8)
def _font(size: int, own: bytes | None) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(own or font_bytes(BOLD)), size)


def to_png(scene: Scene, cell: int) -> bytes:
    """`cell` is in pixels. Every straight edge falls on a whole pixel."""
    stream = io.BytesIO()
    painted(scene, cell, Pen(), scene.bounds()).save(stream, "PNG")
    return stream.getvalue()


def painted(
    scene: Scene,
    cell: int,
    pen: Pen,
    bounds: Box,
    labels: Sequence[Label] = (),
    smooth: bool = True,
    font: bytes | None = None,
) -> Image.Image:
    size = round(bounds.width * cell), round(bounds.height * cell)
    if max(size) > LONGEST_SIDE:
        raise InputError(
            f"the picture would be {size[0]}x{size[1]} pixels, and the limit is {LONGEST_SIDE}"
            " a side; use a smaller size, or SVG"
        )
    zoom = 3 if smooth and max(size) <= SMOOTH_UP_TO else 1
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

    for shape in (*shapes(scene, pen), *labels):
        match shape:
            case Box(x, y, width, height, colour):
                fill(x, y, x + width, y + height, 0, colour)
            case Line(x1, y1, x2, y2, width, colour) if x1 != x2 and y1 != y2:
                stroke = max(1, round(width * cell * zoom))
                draw.line((point(x1, y1), point(x2, y2)), colour, stroke)
            case Line(x1, y1, x2, y2, width, colour):
                fill(x1, y1, x2, y2, max(round(width * cell), 1 + (width > pen.thin)), colour)
            case Disc(x, y, radius, colour):
                draw.ellipse((point(x - radius, y - radius), point(x + radius, y + radius)), colour)
            case Label(x, y, height, text, colour):
                draw.text(point(x, y), text, colour, _font(round(height * cell * zoom), font), "mm")
    return image.reduce(zoom)

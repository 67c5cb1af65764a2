"""Shapes as PNG. Pillow paints them three times as fast as Typst, and on whole pixels."""

import io
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from norigen.core.errors import InputError
from norigen.draw.geometry import Box, Disc, Label, Line, Shape
from norigen.draw.typeface import Typeface

LONGEST_SIDE = 8000  # pixels

_font = lru_cache(maxsize=16)(FreeTypeFont)
_DISC = Image.new("L", (256, 256))  # scaled down for each dot, which smooths the dot's edge
ImageDraw.Draw(_DISC).ellipse((0, 0, 255, 255), 255)


def _runs(text: str, typeface: Typeface, size: float) -> list[tuple[str, FreeTypeFont]]:
    """Split a text into runs that each use one font, as Pillow has no font fallback."""
    runs = groupby(text, lambda char: typeface.face_for(char) or typeface.faces[0])
    return [("".join(run), _font(path, size, index)) for (path, index), run in runs]


def text_width(text: str, typeface: Typeface) -> float:
    """The width of a text, in multiples of its size. A character that no font has counts as 1."""
    known = "".join(filter(typeface.face_for, text))
    width = sum(font.getlength(run) for run, font in _runs(known, typeface, 1000)) / 1000
    return width + len(text) - len(known)


def to_png(
    drawn: Sequence[Shape], bounds: Box, cell: int, typeface: Typeface, inches: float = 0
) -> bytes:
    """`cell` is in pixels. A picture for print is grey, and has its width in `inches`."""
    size = round(bounds.width * cell), round(bounds.height * cell)
    if max(size) > LONGEST_SIDE:
        raise InputError(
            f"the picture would be {size[0]}x{size[1]} pixels, and the limit is {LONGEST_SIDE}"
            " a side; use a smaller size, or SVG"
        )
    draw = ImageDraw.Draw(image := Image.new("L" if inches else "RGB", size, bounds.colour))
    thinnest = min(shape.width for shape in drawn if isinstance(shape, Line))

    def pixel(x: float, y: float, shift: int = 0) -> tuple[int, int]:
        left, top = round(bounds.x * cell), round(bounds.y * cell)
        return round(x * cell) - left + shift, round(y * cell) - top + shift

    for shape in drawn:
        match shape:
            case Box(x, y, width, height, colour):
                draw.rectangle((pixel(x, y), pixel(x + width, y + height, -1)), colour)
            case Line(x1, y1, x2, y2, width, colour):
                # However small the cells are, a border stays heavier than a cell line.
                stroke = max(round(width * cell), 2 if width > thinnest else 1)
                corners = pixel(x1, y1, -(stroke // 2)), pixel(x2, y2, (stroke - 1) // 2)
                draw.rectangle(corners, colour)
            case Disc(x, y, radius, colour):
                side = round(2 * radius * cell)
                draw.bitmap(pixel(x, y, -(side // 2)), _DISC.resize((side, side)), colour)
            case Label(x, y, height, text, colour):
                runs = _runs(text, typeface, height * cell)
                middle, baseline = pixel(x, y + 0.36 * height)
                start = middle - sum(font.getlength(run) for run, font in runs) / 2
                for run, font in runs:
                    draw.text((start, baseline), run, colour, font, "ls")
                    start += font.getlength(run)
    dpi = (size[0] / inches, size[0] / inches) if inches else None
    image.save(stream := io.BytesIO(), "PNG", dpi=dpi)
    return stream.getvalue()

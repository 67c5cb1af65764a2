"""A page of grids, each under its caption."""

from collections.abc import Sequence
from typing import NamedTuple

from norigen.render.board.geometry import FAINT, INK, Scene
from norigen.render.paper.pagination import Body, cell_size, check_cell, slots_for
from norigen.render.paper.pdf import Document
from norigen.render.paper.sheet import Area
from norigen.render.paper.typeface import Typeface

SIZES = (9.0, 8.5, 8.0, 7.5, 7.0)


class Caption(NamedTuple):
    number: str
    words: Sequence[str]
    reference: str  # to another page


class _Piece(NamedTuple):
    text: str
    line: int
    left: float
    right: float


def _set(typeface: Typeface, caption: Caption, size: float, width: float) -> list[_Piece]:
    """The number, and then each text: on the same line if it fits there whole."""
    pieces = [_Piece(caption.number, 0, 0, typeface.width(caption.number, size + 2, True))]
    for text in filter(None, (*caption.words, caption.reference)):
        for part in typeface.wrapped(text, size, width):
            line, left, long = (
                pieces[-1].line,
                pieces[-1].right + 0.7 * size,
                typeface.width(part, size),
            )
            if left + long > width + 0.01:
                line, left = line + 1, 0
            pieces.append(_Piece(part, line, left, left + long))
    return pieces


def _lines(typeface: Typeface, captions: Sequence[Caption], size: float, width: float) -> int:
    return 1 + max(_set(typeface, caption, size, width)[-1].line for caption in captions)


def _draw_caption(
    document: Document, caption: Caption, size: float, span: Area, room: float
) -> None:
    """As wide as the grid, or wider within `room` if that saves a line."""
    needed = max(piece.right for piece in _set(document.typeface, caption, size, room))
    width = max(span.width, needed)
    number, *pieces = _set(document.typeface, caption, size, width)
    last, left = (pieces or [number])[-1], span.middle - width / 2
    first = span.top - 2 * size / 3 - last.line * 1.3 * size
    document.text(left, first, number.text, size + 2, bold=True)
    for piece in pieces:
        refers = piece.text == caption.reference
        x = left + piece.left + (width - piece.right if refers and piece.left else 0)
        document.text(
            x, first + piece.line * 1.3 * size, piece.text, size, colour=FAINT if refers else INK
        )


def draw_grids(
    document: Document,
    area: Area,
    capacity: int,
    scenes: Sequence[Scene],
    captions: Sequence[Caption],
) -> list[float]:
    """Returns the side of each grid's cells."""
    typeface, sheet = document.typeface, document.sheet
    slots = slots_for(Body.of(sheet, area), capacity, [scene.grid for scene in scenes])
    room = slots[0].width
    lines = {
        size: _lines(typeface, captions, size, room) for size in set(map(sheet.type_size, SIZES))
    }
    size = min(lines, key=lambda size: (lines[size], -size))
    above, cells = (lines[size] * 1.3 + 0.7) * size, []
    for scene, caption, slot in zip(scenes, captions, slots, strict=False):
        cells.append(cell := cell_size(scene.grid, slot, above))
        check_cell(scene.grid, cell, capacity)
        width, height = cell * scene.grid.width, cell * scene.grid.height
        top = slot.top + above + min((slot.height - above - height) / 3, 36)
        span = Area(slot.middle - width / 2, top, width, height)
        document.board(scene, span.left, top, cell)
        _draw_caption(document, caption, size, span, room)
    return cells

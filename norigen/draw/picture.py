"""One picture of a puzzle, its solution, a position or a rejected grid."""

from norigen.core.errors import InputError, excerpt, unknown
from norigen.draw.geometry import Pen, Scene, shapes
from norigen.draw.pdf import to_pdf
from norigen.draw.svg import to_svg

KINDS = ("svg", "png", "pdf")
SMALLEST_CELL, LARGEST_CELL = 8, 400


def to_picture(scene: Scene, kind: str, cell: int | None = None) -> bytes:
    if kind not in KINDS:
        raise unknown("kind of picture", kind, KINDS)
    if cell is None:
        cell = max(20, min(60, 1600 // max(scene.grid.width, scene.grid.height)))
    if not SMALLEST_CELL <= cell <= LARGEST_CELL:
        raise InputError(f"a cell is {SMALLEST_CELL} to {LARGEST_CELL} pixels, not {excerpt(cell)}")
    if kind == "svg":
        return to_svg(scene, cell).encode() + b"\n"
    if kind == "pdf":
        points = 0.75 * cell  # as large as the SVG prints
        return to_pdf(shapes(scene, Pen()), scene.bounds(), points, bold=True)
    from norigen.draw.png import to_png

    return to_png(scene, cell)

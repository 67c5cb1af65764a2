"""Which cells of a finished puzzle are tinted, by the `sketch` field of its record."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from norigen.core.frame import Cell
from norigen.core.grid import Grid

FREE = "."  # in a sketch, a cell that is not yet in a region


def _shapes(grid: Grid, sketch: object) -> list[set[Cell]]:
    """From the form of `Sketch.rows`. They need not be regions, since a shape may have been cut."""
    if not isinstance(sketch, list | tuple) or not all(isinstance(row, str) for row in sketch):
        return []
    rows = [row.split() if " " in row else row for row in sketch]
    if list(map(len, rows)) != [grid.width] * grid.height:
        return []
    shapes: dict[str, set[Cell]] = defaultdict(set)
    for r, row in enumerate(rows):
        for c, label in enumerate(row):
            shapes[label].add((r, c))
    has_ground = shapes.pop(FREE, None)
    return list(shapes.values()) if has_ground and all(map(str.isalnum, shapes)) else []


def tints(grid: Grid, fields: Mapping[str, Any]) -> dict[Cell, bool]:
    """Each drawn cell, and whether its tint is the deep one. An unfit or full sketch has none.

    From the largest down, a shape takes the tint that it touches less, so that eyes show in a face.
    """
    deep: dict[Cell, bool] = {}
    for shape in sorted(_shapes(grid, fields.get("sketch")), key=len, reverse=True):
        around = [
            deep.get(cell)
            for r, c in shape
            for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
        ]
        deep |= dict.fromkeys(shape, around.count(False) > around.count(True))
    return dict(sorted(deep.items()))

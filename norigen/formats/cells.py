"""Regions given as lists of their cells: (row, column) pairs, x and y, or cell numbers."""

import re
from collections.abc import Collection, Sequence
from itertools import product
from math import isqrt
from typing import Any

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Cell
from norigen.core.grid import Grid, check_sides

_AXES = (("row", "column"), ("row", "col"), ("r", "c"), ("y", "x"))


def _is_group(value: object) -> bool:
    return isinstance(value, list | tuple | set) and bool(value)


def _cell(value: Any) -> Cell | None:
    if isinstance(value, dict):
        value = next(([value[a], value[b]] for a, b in _AXES if a in value and b in value), None)
    if isinstance(value, list | tuple) and len(value) == 2:
        row, column = (re.fullmatch(r"(-?[0-9]{1,9})(\.0)?", str(each)) for each in value)
        if row and column:
            return int(row[1]), int(column[1])
    return None


def _groups(value: Any) -> list[Collection[Any]]:
    """The regions of a list, or of a table by name; each perhaps an object with `cells`."""
    items = value.values() if isinstance(value, dict) else value if _is_group(value) else ()
    groups = [item.get("cells") if isinstance(item, dict) else item for item in items]
    return groups if all(map(_is_group, groups)) else []  # type: ignore[return-value]


def _tiled(regions: Sequence[Sequence[Cell]]) -> Grid:
    owner: dict[Cell, int] = {}
    for number, cells in enumerate(regions, 1):
        for cell in cells:
            if owner.setdefault(cell, number) != number:
                raise InputError(f"the cell {cell} is in regions {owner[cell]} and {number}")
    start = min(map(min, owner))
    if start not in (0, 1):
        raise InputError(f"rows and columns count from 0 or 1, but these start at {excerpt(start)}")
    rows, columns = (range(start, max(axis) + 1) for axis in zip(*owner, strict=True))
    check_sides(columns.stop - start, rows.stop - start)
    for cell in product(rows, columns):
        if cell not in owner:
            raise InputError(f"the cell {cell} is in none of the regions' lists of cells")
    return Grid([[owner[row, column] for column in columns] for row in rows])


def from_pairs(value: Any) -> Grid | None:
    """None unless `value` is regions of cells."""
    groups = _groups(value)
    regions = [[_cell(each) for each in group] for group in groups]
    cells = [cell for region in regions for cell in region]
    # Grids that are two cells wide look the same, but their rows repeat.
    if 4 * len(set(cells) - {None}) <= 3 * len(cells):
        return None
    for stray in (each for group in groups for each in group if _cell(each) is None):
        raise InputError(f"{excerpt(stray)} is among regions' cells, but is no row and column")
    return _tiled([list(filter(None, region)) for region in regions])


def from_numbers(value: Any, width: int | None) -> Grid | None:
    """None unless `value` is regions of cell numbers, which run in reading order from 0 or 1."""
    groups = _groups(value)
    numbers = [number for group in groups for number in group]
    if {type(number) for number in numbers} != {int} or len(set(numbers)) < len(numbers):
        return None
    start, count = min(numbers), len(numbers)
    ragged = len(set(map(len, groups))) > 1
    in_rows = numbers == sorted(numbers) or not 0 <= start <= 1
    if not ragged and in_rows and width in (None, len(groups[0])):
        return None  # rows of labels, every cell a region
    if start not in (0, 1) or max(numbers) != start + count - 1:
        missing = min(set(range(start != 0, count + 2)).difference(numbers))
        raise InputError(f"these look like lists of cell numbers, but none holds cell {missing}")
    if width is None:
        width = isqrt(count)
        if width * width != count:
            raise InputError(f"{count} numbered cells are not a square; give the grid's `width`")
    if width < 1 or count % width:
        raise InputError(f"{count} numbered cells do not fill rows of width {width}")
    return _tiled([[divmod(number - start, width) for number in group] for group in groups])

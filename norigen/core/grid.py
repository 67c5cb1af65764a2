"""A rectangle cut into connected regions."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product
from typing import TypeVar

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Cell, Frame, cell_name, frame_of

MAX_SIDE = 100

T = TypeVar("T")
Rows = tuple[tuple[int, ...], ...]


def check_sides(width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise InputError(f"a {width}x{height} grid has no cells")
    if width > MAX_SIDE or height > MAX_SIDE:
        raise InputError(f"the grid is {width}x{height}, and the limit is {MAX_SIDE} cells a side")


def _numbered(rows: Sequence[Sequence[Hashable]]) -> Rows:
    numbers: dict[Hashable, int] = {}
    return tuple(tuple([numbers.setdefault(label, len(numbers)) for label in row]) for row in rows)


def views(rows: Sequence[Sequence[T]]) -> Iterator[Sequence[Sequence[T]]]:
    """A table in all eight rotations and reflections, starting with itself."""
    for table in (rows, tuple(zip(*rows, strict=True))):
        for view in (table, [row[::-1] for row in table]):
            yield view
            yield view[::-1]


def _patches(width: int, height: int, joined: Callable[[Cell, Cell], bool]) -> Rows:
    """Number the connected patches; `joined` is asked about cells in reading order."""
    rows = [[-1] * width for _ in range(height)]
    numbers = count()
    for row, column in product(range(height), range(width)):
        if rows[row][column] >= 0:
            continue
        number = rows[row][column] = next(numbers)
        stack = [(row, column)]
        while stack:
            cell = y, x = stack.pop()
            for r, c in (y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x):
                is_new = 0 <= r < height and 0 <= c < width and rows[r][c] < 0
                if is_new and (joined(cell, (r, c)) if cell < (r, c) else joined((r, c), cell)):
                    rows[r][c] = number
                    stack.append((r, c))
    return tuple(map(tuple, rows))


def _label_patches(rows: Sequence[Sequence[Hashable]]) -> Rows:
    width = len(rows[0]) if rows else 0
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(f"row {number} has {len(row)} cells, but row 1 has {width}")
    check_sides(width, len(rows))
    return _patches(width, len(rows), lambda a, b: rows[a[0]][a[1]] == rows[b[0]][b[1]])


@dataclass(frozen=True, init=False)
class Grid:
    """An immutable grid. `Grid(["AAB", "CCB"])` takes rows of any labels.

    `regions[row][column]` numbers the regions from 0 in reading order, so two grids
    are equal when their borders are.
    """

    regions: Rows

    def __init__(self, regions: Sequence[Sequence[Hashable]]) -> None:
        patches = _label_patches(regions)
        starts: dict[Hashable, Cell] = {}
        for r, row in enumerate(regions):
            for c, label in enumerate(row):
                start = starts.setdefault(label, (r, c))
                if patches[start[0]][start[1]] != patches[r][c]:
                    raise InputError(
                        f"label {excerpt(label)} is on two separate patches, at {cell_name(start)}"
                        f" and {cell_name((r, c))}; join them or give one another label"
                    )
        object.__setattr__(self, "regions", patches)

    @classmethod
    def _trusted(cls, regions: Rows) -> Grid:
        grid = object.__new__(cls)
        object.__setattr__(grid, "regions", regions)
        return grid

    @classmethod
    def _of_connected(cls, rows: Sequence[Sequence[Hashable]]) -> Grid:
        """Build a grid without checks, from rows in which each label is known to be connected."""
        return cls._trusted(_numbered(rows))

    @classmethod
    def from_patches(cls, rows: Sequence[Sequence[Hashable]]) -> Grid:
        """Like `Grid(rows)`, but one label on two patches makes two regions."""
        return cls._trusted(_label_patches(rows))

    @classmethod
    def from_walls(cls, width: int, height: int, right: set[Cell], below: set[Cell]) -> Grid:
        """The grid with a wall to the right of each cell in `right`, and under each in `below`."""
        check_sides(width, height)
        return cls._trusted(
            _patches(width, height, lambda a, b: a not in (right if a[0] == b[0] else below))
        )

    @property
    def width(self) -> int:
        return len(self.regions[0])

    @property
    def height(self) -> int:
        return len(self.regions)

    @property
    def frame(self) -> Frame:
        return frame_of(self.width, self.height)

    @cached_property
    def masks(self) -> tuple[int, ...]:
        """The cells of each region, as bits of `frame`."""
        masks = [0] * (max(map(max, self.regions)) + 1)
        stride = self.width + 1
        for r, row in enumerate(self.regions):
            for index, region in enumerate(row, r * stride):
                masks[region] |= 1 << index
        return tuple(masks)

    def region_name(self, region: int) -> str:
        """The name of the region's first cell, by which messages refer to it."""
        return cell_name(self.frame.cells(self.masks[region])[0])

    def orientations(self) -> Iterator[Grid]:
        """All eight rotations and reflections, starting with this one."""
        return (Grid._of_connected(view) for view in views(self.regions))

    @cached_property
    def id(self) -> str:
        """A hash shared by all eight orientations. Stored sets depend on it, so it must stay."""
        least = min(each.regions for each in self.orientations())
        text = "/".join(",".join(map(str, row)) for row in least)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

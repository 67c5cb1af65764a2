"""Marks on a grid, and the two rules that judge them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Cell, first, indices
from norigen.core.grid import Grid

FaultKind = Literal["too-many", "too-few", "too-long", "alone"]


@dataclass(frozen=True)
class Fault:
    """One way in which a board is broken, and the cells to highlight."""

    kind: FaultKind
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Board:
    """A grid with its shaded cells and dots, as bits of the grid's frame."""

    grid: Grid
    shaded: int = 0
    dots: int = 0

    @classmethod
    def from_marks(cls, grid: Grid, marks: str | Sequence[str]) -> Board:
        """Read rows of `#` (shaded), `+` (dot) and `.` (open), listed or joined by `/`."""
        rows = re.split(r"[/\n]", marks.strip().rstrip("/")) if isinstance(marks, str) else marks
        rows = ["".join(row.split()) for row in rows]
        if len(rows) != grid.height:
            raise InputError(f"the marks have {len(rows)} rows, but the grid has {grid.height}")
        for number, row in enumerate(rows, 1):
            if stray := row.strip("#+."):
                raise InputError(
                    f"row {number} of the marks holds {excerpt(stray[0])};"
                    " use # for shaded, + for a dot and . for open"
                )
            if len(row) != grid.width:
                raise InputError(
                    f"row {number} of the marks has {len(row)} cells, but the grid has {grid.width}"
                )
        return cls(grid, grid.frame.read(rows, "#"), grid.frame.read(rows, "+"))

    def after(self, shade: Iterable[Cell], dot: Iterable[Cell]) -> Board:
        """The board with these marks written, over any that were there."""
        shaded, dots = map(self.grid.frame.mask, (shade, dot))
        return Board(self.grid, self.shaded & ~dots | shaded, self.dots & ~shaded | dots)

    @property
    def open(self) -> int:
        return self.grid.frame.full & ~(self.shaded | self.dots)

    @property
    def marks(self) -> tuple[str, ...]:
        frame = self.grid.frame
        return tuple(
            "".join("+" if dot == "#" else mark for mark, dot in zip(shaded, dots, strict=True))
            for shaded, dots in zip(frame.rows(self.shaded), frame.rows(self.dots), strict=True)
        )

    @property
    def solved(self) -> bool:
        """Whether the shaded cells obey both rules, whatever the dots."""
        frame, shaded = self.grid.frame, self.shaded
        return (
            all((region & shaded).bit_count() == 2 for region in self.grid.masks)
            and not shaded & ~frame.beside(shaded)
            and not shaded & frame.beside_two(shaded)
        )

    def faults(self) -> Iterator[Fault]:
        """Every way in which the board is broken."""
        frame, shaded = self.grid.frame, self.shaded
        live = frame.full & ~self.dots
        for region in self.grid.masks:
            if (region & shaded).bit_count() > 2:
                yield Fault("too-many", frame.cells(region & shaded))
        for region in self.grid.masks:
            if (region & live).bit_count() < 2:
                yield Fault("too-few", frame.cells(region))
        crowded = shaded & frame.beside_two(shaded)
        while crowded:
            group = frame.flood(1 << first(crowded), shaded)
            yield Fault("too-long", frame.cells(group))
            crowded &= ~group
        for index in indices(shaded & ~frame.beside(live)):
            yield Fault("alone", frame.cells(1 << index))

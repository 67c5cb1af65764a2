"""Sketches: grids in which `.` marks a cell that is not yet in a region."""

from string import ascii_letters
from typing import NamedTuple

from norigen.core.frame import first
from norigen.core.grid import Grid
from norigen.formats.labels import Table, typed_grid

FREE = "."


class Sketch(NamedTuple):
    """A partly drawn grid. Each pocket, or connected group of `free` cells, is one region."""

    grid: Grid
    free: int
    labels: tuple[str, ...]  # of the regions of `grid`, as typed
    comments: tuple[str, ...] = ()  # the lines that hold a record's fields, as JSON

    @property
    def drawn(self) -> list[int]:
        return [mask for mask in self.grid.masks if not mask & self.free]

    @property
    def pockets(self) -> list[int]:
        return [mask for mask in self.grid.masks if mask & self.free]

    @property
    def rows(self) -> list[str]:
        """Lines that read back as this sketch, whatever its labels were."""
        drawn = [region for region, label in enumerate(self.labels) if label != FREE]
        few = len(drawn) <= len(ascii_letters)
        names = {
            region: ascii_letters.swapcase()[at] if few else str(at)
            for at, region in enumerate(drawn)
        }
        gap = "" if few else " "
        return [gap.join(names.get(region, FREE) for region in row) for row in self.grid.regions]


def sketch_of(rows: Table) -> Sketch:
    """A sketch from rows of labels."""

    def named(label: str, patch: int) -> str:
        return f"pocket {patch}" if label == FREE else label

    patches = Grid.from_patches(rows).regions
    grid = typed_grid([list(map(named, *pair)) for pair in zip(rows, patches, strict=True)])
    starts = (divmod(first(mask), grid.frame.stride) for mask in grid.masks)
    labels = tuple(rows[row][column] for row, column in starts)
    free = sum(mask for mask, label in zip(grid.masks, labels, strict=True) if label == FREE)
    return Sketch(grid, free, labels)

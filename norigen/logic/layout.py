"""A grid's regions, indexed for the questions that techniques ask."""

from collections.abc import Iterable
from typing import Self

from mypy_extensions import mypyc_attr

from norigen.core.frame import Cell, Frame, first, indices, surround
from norigen.core.grid import Grid


@mypyc_attr(allow_interpreted_subclasses=True)
class Layout:
    counted = -1  # the cells that have a region: all but the free cells of a sketch

    def __init__(self, frame: Frame, masks: Iterable[int]) -> None:
        self.frame = frame
        self.masks = list(masks)
        self.owner = [-1] * len(frame.around)
        self._bordering: dict[int, list[int]] = {}
        for region, mask in enumerate(self.masks):
            for index in indices(mask):
                self.owner[index] = region

    @classmethod
    def of(cls, grid: Grid, free: int = 0) -> Self:
        """A region of `free` cells keeps its number, but holds no cells and so has no rule."""
        layout = cls(grid.frame, [mask & ~free for mask in grid.masks])
        layout.counted = ~free
        return layout

    def to_grid(self) -> Grid:
        frame = self.frame
        rows = [self.owner[at : at + frame.width] for at in range(0, len(self.owner), frame.stride)]
        joined = all(frame.flood(mask & -mask, mask) == mask for mask in self.masks)
        return Grid._of_connected(rows) if joined and sum(self.masks) == frame.full else Grid(rows)

    def regions_at(self, cells: int) -> int:
        """The regions that hold any of `cells`, one bit a region."""
        owner, masks = self.owner, self.masks
        found, cells = 0, cells & self.counted
        while cells:
            region = owner[cells.bit_length() - 1]
            found |= 1 << region
            cells ^= cells & masks[region]
        return found

    def cells_of(self, regions: int) -> int:
        """The cells of some regions, given one bit a region."""
        return sum([self.masks[region] for region in indices(regions)])

    def named(self, regions: int) -> dict[str, tuple[Cell, ...]]:
        """Regions as an argument of a message, where each is named by its first cell."""
        starts = sum(1 << first(self.masks[region]) for region in indices(regions))
        return {"regions": self.frame.cells(starts)}

    def whole(self, cells: int) -> int:
        """`cells`, together with every other cell of the regions that they lie in."""
        owner, masks = self.owner, self.masks
        found = cells
        cells &= self.counted
        while cells:
            mask = masks[owner[cells.bit_length() - 1]]
            found |= mask
            cells ^= cells & mask
        return found

    def bordering(self, region: int) -> list[int]:
        """The regions that share a border with `region`."""
        found = self._bordering.get(region)
        if found is None:
            mask = self.masks[region]
            found = list(indices(self.regions_at(surround(self.frame, mask))))
            self._bordering[region] = found
        return found

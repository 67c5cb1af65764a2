"""A grid's regions, indexed for the questions that techniques ask."""

from functools import cached_property

from norigen.core.frame import indices
from norigen.core.grid import Grid


class Layout:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.frame = grid.frame
        self.masks = grid.masks
        self.owner = [region for row in grid.regions for region in (*row, -1)]

    def regions_at(self, cells: int) -> int:
        """The regions that hold any of `cells`, one bit a region."""
        owner, masks = self.owner, self.masks
        found = 0
        while cells:
            region = owner[cells.bit_length() - 1]
            found |= 1 << region
            cells ^= cells & masks[region]
        return found

    def cells_of(self, regions: int) -> int:
        """The cells of some regions, given one bit a region."""
        return sum(self.masks[region] for region in indices(regions))

    @cached_property
    def bordering(self) -> list[list[int]]:
        """For each region, those that share a border with it."""
        beside = self.frame.beside
        return [list(indices(self.regions_at(beside(mask) & ~mask))) for mask in self.masks]

"""Nearly symmetric regions with no planted solution, and the small moves that redraw them."""

from functools import cache
from typing import NamedTuple

from norigen.core.chance import Chance
from norigen.core.frame import first, indices
from norigen.generator.themes.symmetry import Symmetry, spare_segments
from norigen.logic.layout import Layout

EXCHANGES = 0.25  # the share of moved cells for which the giver takes another in return
PIECE_GROWS = 0.4  # the chance that a piece which is split off gets one more cell

Moves = list[tuple[int, int]]  # cells of one region, and the region that takes them
# Two masks: the cells with a border to their right, and the cells with a border below. The higher
# bits of each mask hold the borders of the grid's image, so that one operation redraws both.
Segments = tuple[int, int]


class Redraw(NamedTuple):
    regions: dict[int, int]  # the new cells of each region that changes
    segments: Segments
    cost: float


class Redrawing(Layout):
    def __init__(self, symmetry: Symmetry, masks: list[int], smallest: int) -> None:
        """`smallest` is the fewest cells that a region may have."""
        super().__init__(frame := symmetry.frame, filter(None, masks))
        self.smallest = smallest
        self._image, self._higher = symmetry.image, len(frame.around) + frame.stride
        self._both = cache(lambda cells: cells | self._image(cells) << self._higher)
        full, regions = self._both(frame.full), list(map(self._both, self.masks))
        self.segments: Segments = (
            full & full >> 1 & ~sum(mask & mask >> 1 for mask in regions),
            full & full >> frame.stride & ~sum(mask & mask >> frame.stride for mask in regions),
        )

    def spare(self, segments: Segments) -> float:
        (vertical, horizontal), higher = segments, self._higher
        matched = (vertical & vertical >> higher).bit_count()
        matched += (horizontal & horizontal >> higher).bit_count()
        return spare_segments((vertical.bit_count() + horizontal.bit_count()) // 2, matched)

    def at_breaks(self) -> int:
        """The cells beside a segment with no image, and their images."""
        frame = self.frame
        vertical, horizontal = (
            (each ^ each >> self._higher) & frame.full for each in self.segments
        )
        return vertical | vertical << 1 | horizontal | horizontal << frame.stride

    def split(self, cell: int, chance: Chance) -> Moves:
        """Make a new region of a few cells."""
        if (mask := self.masks[self.owner[cell]]).bit_count() <= 2 * self.smallest:
            return []  # both parts would be of the least size, or under it
        piece = 1 << cell | chance.bit(self.frame.around[cell] & mask)
        while (
            piece.bit_count() < self.smallest or chance.random() < PIECE_GROWS
        ) and piece != mask:
            piece |= chance.bit(self.frame.beside(piece) & mask & ~piece)
        if 0 not in self.masks:
            self.masks.append(0)
        return [(piece, self.masks.index(0))] if piece != mask else []

    def join(self, cell: int, chance: Chance) -> Moves:
        """Give a whole region to the one across a border."""
        across = self.frame.around[cell] & ~(mask := self.masks[self.owner[cell]])
        return [(mask, self.owner[first(chance.bit(across))])] if across else []

    def shift(self, cell: int, with_image: bool, chance: Chance) -> Moves:
        """Give a cell to the region across a border, and perhaps take another."""
        frame, mask = self.frame, self.masks[self.owner[cell]]
        if not (across := frame.around[cell] & ~mask):
            return []
        pairs = [(1 << cell, chance.bit(across))]  # a cell that moves, and one of its new region
        if mask.bit_count() == self.smallest or chance.random() < EXCHANGES:
            kept = mask ^ 1 << cell
            if not (rim := frame.beside(kept) & ~mask):
                return []
            pairs.append((taken := chance.bit(rim), frame.beside(taken) & kept))
        if with_image:
            pairs += [(self._image(moved), self._image(held)) for moved, held in pairs]
        return [(moved, self.owner[first(held)]) for moved, held in pairs]

    def after(self, moves: Moves) -> tuple[dict[int, int], Segments]:
        """The regions that some moves would change, and the borders then."""
        masks, both, stride = self.masks, self._both, self.frame.stride
        vertical, horizontal = self.segments
        regions: dict[int, int] = {}
        for cells, taker in moves:
            giver = self.owner[cells.bit_length() - 1]
            gives, takes = regions.get(giver, masks[giver]), regions.get(taker, masks[taker])
            if giver != taker and gives & cells:
                regions[giver], regions[taker] = gives ^ cells, takes | cells
                moved, union = both(cells), both(gives) | both(takes)
                vertical ^= (moved ^ moved >> 1) & union & union >> 1
                horizontal ^= (moved ^ moved >> stride) & union & union >> stride
        return regions, (vertical, horizontal)

    def apply(self, change: Redraw) -> Redraw:
        """Make a change, and return the one that takes it back."""
        before = Redraw({region: self.masks[region] for region in change.regions}, self.segments, 0)
        for region, mask in change.regions.items():
            for cell in indices(mask & ~self.masks[region]):
                self.owner[cell] = region
            self.masks[region] = mask
        self.segments = change.segments
        self._bordering.clear()
        return before

    def undo(self, applied: Redraw) -> None:
        self.apply(applied)

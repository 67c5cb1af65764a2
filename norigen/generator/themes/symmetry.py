"""Images of cells under a left-right mirror or a half turn, and drafts that follow them."""

from functools import lru_cache

from norigen.core.chance import Chance
from norigen.core.frame import Frame, first, indices
from norigen.generator.draft import Borders, Change, Draft
from norigen.generator.planting import place

MATCHED_BORDERS = 90  # the least percentage of inner border segments that have an image
MATCHED_SHADED = 75  # the highest percentage of shaded cells that have an image


class Symmetry:
    def __init__(self, frame: Frame, turned: bool) -> None:
        self.frame, self.turned = frame, turned
        self.image = lru_cache(maxsize=4096)(self._image)
        self._digits = f"0{frame.height * frame.stride - 1}b"
        column = frame.mask((row, 0) for row in range(frame.height))
        self._columns = [(column << at, at, frame.width - 1 - at) for at in range(frame.width)]

    def _image(self, cells: int) -> int:
        if self.turned:
            return int(format(cells, self._digits)[::-1], 2)
        return sum((cells & column) >> at << to for column, at, to in self._columns)

    def place(self, frame: Frame, free: int, edge_chance: float, chance: Chance) -> int:
        """A random domino together with its image, within a symmetric `free`; 0 if none fits."""
        while domino := place(frame, free, edge_chance, chance):
            if (image := self.image(domino)) == domino or not image & frame.beside(domino):
                return domino | image
            free ^= chance.bit(domino)
        return 0

    def breaks(self, borders: Borders) -> tuple[int, int]:
        """The vertical and the horizontal segments at which a grid and its image differ."""
        (vertical, horizontal), up = borders, self.frame.stride if self.turned else 0
        return vertical ^ self.image(vertical) >> 1, horizontal ^ self.image(horizontal) >> up

    def spare(self, borders: Borders) -> float:
        """How many more border segments may lack an image. Negative if too many do."""
        total = sum(map(int.bit_count, borders))
        unmatched = sum(map(int.bit_count, self.breaks(borders))) / 2
        return total * (100 - MATCHED_BORDERS) / 100 - unmatched

    def holds(self, borders: Borders, shaded: int) -> bool:
        """Whether the borders are nearly symmetric, and the shaded cells are not."""
        matched = (shaded & self.image(shaded)).bit_count()
        return self.spare(borders) >= 0 and 100 * matched <= MATCHED_SHADED * shaded.bit_count()


class SymmetricDraft(Draft):
    """A change is made together with its image, or not at all."""

    def __init__(self, symmetry: Symmetry, masks: list[int], solution: int, like: Draft) -> None:
        """The preferences and the locked cells are taken from the draft `like`."""
        super().__init__(like.frame, [*filter(None, masks)], solution, like.prefs, like.locked)
        self.symmetry = symmetry
        self._finished = symmetry.holds(self.borders, solution)  # if so, it must go on holding

    def copy(self) -> Draft:
        return SymmetricDraft(self.symmetry, self.masks, self.solution, self)

    def _mate(self, region: int) -> int:
        """The region that covers most of this region's image. Empty regions pair up."""
        masks = self.masks
        if not masks[region]:
            return self.empty_region(besides=region)
        image = self.symmetry.image(masks[region])
        if masks[mate := self.owner[first(image)]] == image:
            return mate
        return max(indices(self.regions_at(image)), key=lambda at: (masks[at] & image).bit_count())

    def _sound(self, mask: int, solution: int) -> bool:
        """Whether a region is empty, or is connected, large enough and has two shaded cells."""
        return not mask or (
            (mask & solution).bit_count() == 2
            and mask.bit_count() >= self.prefs.smallest
            and self.frame.flood(mask & -mask, mask) == mask
        )

    def priced(self, region: int, other: int, cells: int, solution: int) -> Change | None:
        if (change := super().priced(region, other, cells, solution)) is None:
            return None
        frame, masks, symmetry = self.frame, self.masks, self.symmetry
        flipped = solution ^ self.solution
        solution = self.solution ^ (flipped | symmetry.image(flipped))
        if flipped and solution & frame.beside(solution) & ~frame.beside_two(solution) != solution:
            return None
        if (one := self._mate(region)) == (two := self._mate(other)):
            return None
        gained = symmetry.image(change.one_cells & masks[other])
        lost = symmetry.image(change.other_cells & masks[region])
        # On the axis the two changes share a region, so the second is worked out after the first.
        undo = self.apply(change)
        union = masks[one] | masks[two]
        cells = (masks[one] | gained) & ~lost & union
        after = {region: masks[region], other: masks[other], one: cells, two: union ^ cells}
        is_within = not (solution ^ self.solution) & ~union
        sound = is_within and all(self._sound(mask, solution) for mask in after.values())
        then = super().priced(one, two, cells, solution) if sound else None
        self.apply(undo)
        if not sound or (self._finished and not symmetry.holds((then or change).borders, solution)):
            return None
        return change._replace(then=then, cost=(change.cost + then.cost) / 2) if then else change

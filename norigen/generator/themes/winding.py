"""Winding: long regions, mostly one cell wide."""

from dataclasses import asdict

from norigen.core.chance import Chance
from norigen.core.frame import Frame
from norigen.generator.draft import Draft
from norigen.generator.preferences import Preferences, beside_three, wide
from norigen.generator.themes.style import Style, StylePreferences
from norigen.settings.request import Request

LONG = 6  # a long region has this many cells outside any 2x2
BLOCK, FORK = 2.5, 0.7  # the costs of each 2x2, and of each cell at which a region branches
LENGTH = 0.5  # the reward for each cell from a region's fifth to its ninth
STEERING_WEIGHT = 0.4  # the weight of the three costs above in steering
CROSSING = 0.65  # the share of crossing dominoes; a long region's ends lie in different ones
AIM = 0.65  # the share of the grid in long regions at which tidying stops


class WindingPreferences(StylePreferences):
    def cost(self, frame: Frame, mask: int) -> float:
        size, stride = mask.bit_count(), frame.stride
        if size < 4:
            return self.three_cell * (size == 3)
        across = mask & mask >> 1
        blocks, forks = across & across >> stride, mask & beside_three(frame, mask)
        cost = BLOCK * blocks.bit_count() + FORK * forks.bit_count() - LENGTH * min(size - 4, 5)
        return self.weight * cost + self.oversize * max(0, size - self.largest)


def _wide_and_long(frame: Frame, masks: list[int]) -> tuple[int, int]:
    """The cells in a 2x2 within their region, and the other cells of long regions."""
    wides = sum(wide(frame, mask) for mask in masks)
    strands = (mask & ~wides for mask in masks)
    return wides, sum(strand for strand in strands if strand.bit_count() >= LONG)


class Winding(Style):
    tidy_weight, final_weight, tidy_tries = 2.0, 0.7, 40

    def preferences(self, request: Request, chance: Chance) -> Preferences:
        natural = asdict(super().preferences(request, chance))
        natural["crossing"] = CROSSING
        return WindingPreferences(**natural, weight=STEERING_WEIGHT)

    def cells_to_tidy(self, draft: Draft) -> int:
        wides, long = _wide_and_long(draft.frame, draft.masks)
        full = draft.frame.full
        return full ^ long if long.bit_count() < AIM * full.bit_count() else wides

    def flaw(self, frame: Frame, masks: list[int]) -> str | None:
        cells = frame.width * frame.height
        wides, long = _wide_and_long(frame, masks)
        if 5 * wides.bit_count() > cells:
            return "too wide"
        return "too few long regions" if 2 * long.bit_count() < cells else None

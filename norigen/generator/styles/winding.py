"""Winding: long regions, mostly one cell wide."""

from dataclasses import asdict, replace

from norigen.core.chance import Chance
from norigen.core.frame import Frame
from norigen.generator.draft import Draft
from norigen.generator.hand import Hand
from norigen.generator.request import Request
from norigen.generator.styles.base import Style, StyledHand
from norigen.generator.styles.shapes import wide

LONG = 6  # cells outside any 2x2
BLOCK, FORK = 2.5, 0.7  # the costs of each 2x2, and of each cell at which a region branches
LENGTH = 0.5  # the worth of each cell from a region's fifth to its ninth
MILD = 0.4  # how much these count in steering
CROSSING = 0.65  # the ends of a long region lie in different dominoes
AIM = 0.65  # the share of the grid in long regions at which mending stops


class WindingHand(StyledHand):
    def cost(self, frame: Frame, mask: int) -> float:
        size, stride = mask.bit_count(), frame.stride
        if size < 4:
            return self.three_cell * (size == 3)
        east, south = mask & mask >> 1, mask & mask >> stride
        west, north = east << 1, south << stride
        blocks = east & east >> stride
        forks = east & west & (south | north) | south & north & (east | west)
        cost = BLOCK * blocks.bit_count() + FORK * forks.bit_count() - LENGTH * min(size - 4, 5)
        return self.zeal * cost + self.oversize * max(0, size - self.largest)


def _wide_and_long(frame: Frame, masks: list[int]) -> tuple[int, int]:
    """The cells in a 2x2 within their region, and the other cells of long regions."""
    wides = sum(wide(frame, mask) for mask in masks)
    strands = (mask & ~wides for mask in masks)
    return wides, sum(strand for strand in strands if strand.bit_count() >= LONG)


class Winding(Style):
    strict, after, mends = 2.0, 0.7, 40

    def hand(self, request: Request, chance: Chance) -> Hand:
        hand = WindingHand(**asdict(super().hand(request, chance)), zeal=MILD)
        return replace(hand, crossing=CROSSING)

    def faults(self, draft: Draft) -> int:
        wides, long = _wide_and_long(draft.frame, draft.masks)
        full = draft.frame.full
        return full ^ long if long.bit_count() < AIM * full.bit_count() else wides

    def lack(self, frame: Frame, masks: list[int]) -> str | None:
        cells = frame.width * frame.height
        wides, long = _wide_and_long(frame, masks)
        if 5 * wides.bit_count() > cells:
            return "too wide"
        return "too few long regions" if 2 * long.bit_count() < cells else None

"""Winding: long regions, mostly one cell wide."""

from dataclasses import asdict, dataclass, replace

from norigen.core.chance import Chance
from norigen.core.frame import Frame
from norigen.generator.draft import Draft
from norigen.generator.hand import OVERSIZE, Hand
from norigen.generator.ledger import Ledger
from norigen.generator.request import Request
from norigen.generator.start import Start
from norigen.generator.styles.mending import change_hand, mend
from norigen.generator.styles.shapes import wide

LONG = 6  # cells outside any 2x2
BLOCK, FORK = 2.5, 0.7  # the costs of each 2x2, and of each cell at which a region branches
LENGTH = 0.5  # the worth of each cell from a region's fifth to its ninth
MILD, STRICT = 0.5, 2.0  # how much these count, in steering and after it
CROSSING = 0.65  # the ends of a long region lie in different dominoes
MENDS = 30  # for each region
PRE = 8
TWO = 0.8


@dataclass
class WindingHand(Hand):
    zeal: float

    def cost(self, frame: Frame, mask: int) -> float:
        size, stride = mask.bit_count(), frame.stride
        if size < 4:
            return self.three_cell * (size == 3)
        east, south = mask & mask >> 1, mask & mask >> stride
        west, north = east << 1, south << stride
        blocks = east & east >> stride
        forks = east & west & (south | north) | south & north & (east | west)
        cost = BLOCK * blocks.bit_count() + FORK * forks.bit_count() - LENGTH * min(size - 4, 5)
        return self.zeal * cost + OVERSIZE * max(0, size - self.largest)


def _wide_and_long(draft: Draft) -> tuple[int, int]:
    """The cells in a 2x2 within their region, and the other cells of long regions."""
    wides = sum(wide(draft.frame, mask) for mask in draft.masks)
    strands = (mask & ~wides for mask in draft.masks)
    return wides, sum(strand for strand in strands if strand.bit_count() >= LONG)


def _faults(draft: Draft) -> int:
    """The cells to mend: the short regions while there are too many, and the wide spots."""
    wides, long = _wide_and_long(draft)
    full = draft.frame.full
    return full ^ long if 5 * long.bit_count() < 3 * full.bit_count() else wides


class Winding(Start):
    def hand(self, request: Request, chance: Chance) -> Hand:
        hand = WindingHand(**asdict(super().hand(request, chance)), zeal=MILD)
        return replace(hand, crossing=CROSSING, two_cell=hand.two_cell * TWO)

    def draft(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        if draft := super().draft(request, hand, chance):
            for _ in range(PRE * len(draft.masks)):
                change = draft.propose(chance.bit(draft.frame.full).bit_length() - 1, chance, False)
                if change and change.cost < 0.3:
                    draft.apply(change)
        return draft

    def dress(self, ledger: Ledger, chance: Chance) -> None:
        draft = ledger.draft
        assert isinstance(draft.hand, WindingHand)
        change_hand(draft, replace(draft.hand, zeal=STRICT))
        mend(ledger, _faults, MENDS * len(draft.masks), chance)

    def flaw(self, draft: Draft) -> str | None:
        cells = draft.frame.full.bit_count()
        wides, long = _wide_and_long(draft)
        if 5 * wides.bit_count() > cells:
            return "too wide"
        return "too few long regions" if 2 * long.bit_count() < cells else None

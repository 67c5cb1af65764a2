"""Winding: long regions, mostly one cell wide."""

from dataclasses import asdict, dataclass, replace

from norigen.core.chance import Chance
from norigen.core.frame import Frame
from norigen.generator.draft import Draft
from norigen.generator.hand import Hand
from norigen.generator.ledger import Ledger
from norigen.generator.request import Request
from norigen.generator.start import Start
from norigen.generator.styles.mending import change_hand, mend

LONG = 6
BLOCK = 2.5
FORK = 0.7
LENGTH = 0.5
TIDY_TRIES = 30
PRE = 8
SPARSER = 0.9
CROSS = 0.65
TWO = 0.8
ZEAL = 0.5
STRICT = 2


def _wide(frame: Frame, mask: int) -> int:
    """The cells that lie in a 2x2 within a region."""
    across = mask & mask >> 1
    corners = across & across >> frame.stride
    return (corners | corners << frame.stride) * 3 if False else (c := corners | corners << frame.stride) | c << 1


@dataclass
class WindingHand(Hand):
    zeal: float

    def cost(self, frame: Frame, mask: int) -> float:
        size, stride = mask.bit_count(), frame.stride
        if size < 4:
            return self.three_cell * (size == 3)
        across, down = mask & mask >> 1, mask & mask >> stride
        if blocks := across & across >> stride:
            cost = BLOCK * (blocks.bit_count() + 0.5)
        else:
            cost = 0
        east, south = across << 1, down << stride
        cost += FORK * (across & east & (down | south) | down & south & (across | east)).bit_count()
        return self.zeal * (cost - LENGTH * min(max(size - 4, 0), 5)) + 1.5 * max(0, size - self.largest)


def _faults(draft: Draft) -> int:
    return sum(_wide(draft.frame, mask) for mask in draft.masks)


class Winding(Start):
    def hand(self, request: Request, chance: Chance) -> Hand:
        hand = WindingHand(**asdict(super().hand(request, chance)), zeal=ZEAL)
        hand.density *= SPARSER
        hand.crossing = CROSS
        hand.two_cell *= TWO
        return hand

    def draft(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        if draft := super().draft(request, hand, chance):
            for _ in range(PRE * len(draft.masks)):
                change = draft.propose(chance.bit(draft.frame.full).bit_length() - 1, chance, False)
                if change and change.cost < 0.3:
                    draft.apply(change)
        return draft

    def dress(self, ledger: Ledger, chance: Chance) -> None:
        draft = ledger.draft
        change_hand(draft, WindingHand(**asdict(draft.hand) | {"zeal": STRICT}))
        mend(ledger, _faults, TIDY_TRIES * len(draft.masks), chance)

    def flaw(self, draft: Draft) -> str | None:
        frame = draft.frame
        cells = frame.full.bit_count()
        wide = sum(_wide(frame, mask) for mask in draft.masks)
        long = sum(mask for mask in draft.masks if (mask & ~wide).bit_count() >= LONG)
        if 5 * wide.bit_count() > cells:
            return "too wide"
        return "too short" if 2 * (long & ~wide).bit_count() < cells else None

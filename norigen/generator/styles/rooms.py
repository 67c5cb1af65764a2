"""Rooms: one or two very large regions, with small ones in and around them."""

from dataclasses import asdict, dataclass

from norigen.core.chance import Chance
from norigen.core.frame import Frame
from norigen.generator.draft import Draft
from norigen.generator.hand import Hand
from norigen.generator.request import Request
from norigen.generator.reshaping import nudge
from norigen.generator.start import Start

LARGEST_DEMAND = 45  # cells: a fifth of a 15x15
MARGIN = 1.35
SPACE = 1.0
SHORT = 2.0
POURS = 6
SPARSER = 0.95


def least_room(cells: int) -> int:
    return min(LARGEST_DEMAND, -(-cells // 5))


@dataclass
class RoomsHand(Hand):
    least: int
    room: int

    def cost(self, frame: Frame, mask: int) -> float:
        size = mask.bit_count()
        if size <= self.largest:
            return super().cost(frame, mask)
        edges = mask ^ mask << 1
        corners = (edges ^ edges << frame.stride).bit_count()
        return (
            0.15 * corners
            - SPACE * (min(size, self.room) - self.largest)
            - SHORT * (min(size, self.least + 1) - self.largest)
        )


def _pour(draft: Draft, room: int, size: int, chance: Chance) -> None:
    frame, masks = draft.frame, draft.masks
    for _ in range(POURS * size):
        mask = masks[room]
        shore = frame.beside(mask) & ~(mask | draft.solution)
        if mask.bit_count() >= size or not shore:
            return
        other = draft.owner[chance.bit(shore).bit_length() - 1]
        if kept := nudge(frame, draft.solution, mask, masks[other], chance):
            change = draft.priced(room, other, mask | masks[other] ^ kept, draft.solution)
            if change:
                draft.apply(change)
                room = draft.owner[mask.bit_length() - 1]


class Rooms(Start):
    def hand(self, request: Request, chance: Chance) -> Hand:
        least = max(8, least_room(request.cells))
        room = round(max(least, min(request.cells / 5, 120)) * MARGIN)
        hand = RoomsHand(**asdict(super().hand(request, chance)), least=least, room=room)
        hand.largest = min(hand.largest, max(least * 2 // 3, 6))
        hand.density *= SPARSER
        return hand

    def draft(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        draft = super().draft(request, hand, chance)
        if draft and isinstance(hand, RoomsHand):
            room = max(range(len(draft.masks)), key=lambda r: draft.masks[r].bit_count())
            _pour(draft, room, hand.room, chance)
        return draft

    def flaw(self, draft: Draft) -> str | None:
        cells = draft.frame.full.bit_count()
        return "no large room" if draft.largest < max(8, least_room(cells)) else None

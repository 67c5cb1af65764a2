"""Rooms: one or two very large regions, with small ones in and around them."""

from dataclasses import asdict, dataclass

from norigen.core.chance import Chance
from norigen.core.frame import Frame, frame_of
from norigen.generator.draft import Draft
from norigen.generator.hand import Hand
from norigen.generator.request import Request
from norigen.generator.reshaping import give, nudge
from norigen.generator.growth import grow_regions
from norigen.generator.planting import place, plant
from norigen.generator.start import SPARE_CROSSING, Start

LARGEST_DEMAND = 45  # cells: a fifth of a 15x15
MARGIN = 1.35
SPACE = 1.0
SHORT = 2.0
POURS = 6
SPARSER = 1
HALL = 0.9
EMPTY = 0.8
ISLAND = 22
OPEN = 0.5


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
        across = mask & mask >> 1
        return (
            0.15 * corners
            - OPEN * min(self.room // 2, (across & across >> frame.stride).bit_count())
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


def _hall(frame: Frame, area: float, chance: Chance) -> int:
    """A rectangle of about `area` cells, anywhere in the grid."""
    width = min(frame.width, max(round(area**0.5 * chance.between(0.7, 1.4)), round(area / frame.height)))
    height = min(frame.height, round(area / width))
    left, top = chance.below(frame.width - width + 1), chance.below(frame.height - height + 1)
    return frame.mask((top + y, left + x) for y in range(height) for x in range(width))


class Rooms(Start):
    def hand(self, request: Request, chance: Chance) -> Hand:
        least = max(8, least_room(request.cells))
        room = round(max(least, min(request.cells / 5, 120)) * MARGIN)
        hand = RoomsHand(**asdict(super().hand(request, chance)), least=least, room=room)
        hand.largest = min(hand.largest, max(least * 2 // 3, 6))
        hand.density *= SPARSER
        return hand

    def draft(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        assert isinstance(hand, RoomsHand)
        frame = frame_of(request.width, request.height)
        hall = _hall(frame, HALL * hand.room, chance)
        count = round(self.count(request, hand, chance) * (1 - EMPTY * hall.bit_count() / request.cells))
        dominoes = plant(frame, frame.full ^ hall, count, hand, chance)
        free = hall & ~frame.beside(sum(dominoes)) & ~frame.beside(frame.full ^ hall)
        islands = []
        for _ in range(int(hall.bit_count() / ISLAND + chance.random())):
            if island := place(frame, free, 0, chance):
                islands.append(island)
                free &= ~frame.zone(island)
        regions = grow_regions(frame, dominoes, SPARE_CROSSING * hand.crossing, chance)
        solution = sum(dominoes)
        # The room is the region that already has most of the hall.
        regions.sort(key=lambda mask: -(mask & hall).bit_count())
        room = regions[0]
        for _ in range(2):
            for at, mask in enumerate(regions[1:], 1):
                taken = frame.flood(room, room | mask & hall) & mask
                if taken and (kept := give(frame, solution, mask, taken)):
                    regions[at], room = kept, room | mask ^ kept
        regions[0] = room
        for island in islands:
            if island & room == island and give(frame, solution, room, island) == room ^ island:
                regions[0] = room = room ^ island
                regions.append(island)
                solution |= island
        draft = Draft(frame, regions, solution, hand)
        _pour(draft, 0, hand.room, chance)
        return draft

    def flaw(self, draft: Draft) -> str | None:
        cells = draft.frame.full.bit_count()
        return "no large room" if draft.largest < max(8, least_room(cells)) else None

"""Rooms: a very large region, with small ones in and around it."""

from dataclasses import asdict, dataclass, replace

from norigen.core.chance import Chance
from norigen.core.frame import Frame, frame_of
from norigen.generator.draft import Draft
from norigen.generator.growth import grow_regions
from norigen.generator.hand import Hand
from norigen.generator.limits import room_size
from norigen.generator.planting import place, plant
from norigen.generator.request import Request
from norigen.generator.reshaping import give
from norigen.generator.start import SPARE_CROSSING
from norigen.generator.styles.base import Style, StyledHand
from norigen.generator.styles.shapes import corners, wide

HALL = 0.3  # of the grid
LARGEST_HALL = 200  # cells
ISLAND = 16  # cells of the hall for each island
CORNER, CORRIDOR = 0.2, 0.3  # the costs of a room's corners, and of its cells outside any 2x2
MILD = 0.7  # in steering, the worth of a cell of open floor
EMPTY = 0.9  # of the dominoes that the hall would hold, the share that is left out
HARD_TWO_CELL = 0.4  # of the natural share; a room breeds such regions, and they give much away


@dataclass
class RoomsHand(StyledHand):
    hall: int  # the cells that the room is meant to cover

    def cost(self, frame: Frame, mask: int) -> float:
        area = self.hall.bit_count()
        if 5 * (mask & self.hall).bit_count() < 2 * area:
            return super().cost(frame, mask)
        open_ = wide(frame, mask)
        return (
            CORNER * corners(frame, mask)
            + CORRIDOR * (mask ^ open_).bit_count()
            - self.zeal * min(area, open_.bit_count())
        )


def _hall(frame: Frame, chance: Chance) -> int:
    """A rectangle, anywhere in the grid."""
    area = min(HALL * frame.width * frame.height, LARGEST_HALL)
    width = max(area**0.5 * chance.between(0.75, 1.35), area / frame.height)
    width = min(frame.width, round(width))
    height = min(frame.height, round(area / width))
    left, top = chance.below(frame.width - width + 1), chance.below(frame.height - height + 1)
    return frame.mask((top + y, left + x) for y in range(height) for x in range(width))


def _with_room(frame: Frame, regions: list[int], solution: int, hall: int) -> list[int]:
    """The regions, once the one with most of the hall has taken the rest of it. It comes first."""
    room, *others = sorted(regions, key=lambda mask: -(mask & hall).bit_count())
    for at in 2 * list(range(len(others))):
        mask = others[at]
        taken = mask & hall and frame.flood(room, room | mask & hall) & mask
        if taken and (kept := give(frame, solution, mask, taken)):
            others[at], room = kept, room | mask ^ kept
    return [room, *others]


class Rooms(Style):
    strict, after, mends = 4.0, 0.7, 12

    def hand(self, request: Request, chance: Chance) -> Hand:
        hall = _hall(frame_of(request.width, request.height), chance)
        hand = RoomsHand(**asdict(super().hand(request, chance)), hall=hall, zeal=MILD)
        if request.grade == "hard":
            hand.two_cell *= HARD_TWO_CELL
        # The room stands out only if the others are much smaller.
        return replace(hand, largest=min(hand.largest, max(5, hall.bit_count() // 3)))

    def regions(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        assert isinstance(hand, RoomsHand)
        frame, hall = frame_of(request.width, request.height), hand.hall
        share = 1 - EMPTY * hall.bit_count() / request.cells
        count = round(share * self.count(request, hand, chance))
        dominoes = plant(frame, frame.full ^ hall, count, hand, chance)
        solution = sum(dominoes)
        regions = grow_regions(frame, dominoes, SPARE_CROSSING * hand.crossing, chance)
        regions = _with_room(frame, regions, solution, hall)
        for _ in range(int(hall.bit_count() / ISLAND + chance.random())):
            room = regions[0]
            island = place(frame, room & ~frame.beside(frame.full ^ room | solution), 0, chance)
            if island and give(frame, solution, room, island) == room ^ island:
                regions = [room ^ island, *regions[1:], island]
                solution |= island
        return Draft(frame, regions, solution, hand)

    def faults(self, draft: Draft) -> int:
        room = max(draft.masks, key=int.bit_count)
        large = sum(mask for mask in draft.masks if 3 * mask.bit_count() > room.bit_count())
        return (draft.frame.beside(room) | large) & ~room

    def lack(self, frame: Frame, masks: list[int]) -> str | None:
        room, *others = sorted(masks, key=int.bit_count, reverse=True)
        if wide(frame, room).bit_count() < room_size(frame.width * frame.height):
            return "no large room"
        rivals = sum(2 * mask.bit_count() > room.bit_count() for mask in others)
        return "too many rooms" if rivals > 1 else None

"""Rooms: a very large region, with small ones in and around it."""

from dataclasses import asdict, dataclass, replace

from norigen.core.chance import Chance
from norigen.core.frame import Frame, frame_of
from norigen.generator.draft import Draft
from norigen.generator.moves import remainder
from norigen.generator.planting import grow_regions, place, plant
from norigen.generator.preferences import Preferences, corners, wide
from norigen.generator.strategy import SPARE_CROSSING
from norigen.generator.themes.style import Style, StylePreferences
from norigen.settings.request import Request, room_size

ROOM_SHARE = 0.3  # the share of the grid that is set aside for the room
LARGEST_ROOM = 200  # but no more cells than this
CELLS_PER_ISLAND = 16  # cells of that area for each two-cell region within the room
CORNER, CORRIDOR = 0.2, 0.3  # the costs of a room's corners, and of its cells outside any 2x2
STEERING_WEIGHT = 0.7  # in steering, the reward for each of its cells in a 2x2
EMPTY = 0.9  # of the dominoes that the area would hold, the share that is left out
HARD_TWO_CELL = 0.4  # reduces a hard puzzle's two-cell regions, since a room causes many


@dataclass
class RoomsPreferences(StylePreferences):
    reserved: int  # the cells that the room is meant to cover

    def cost(self, frame: Frame, mask: int) -> float:
        area = self.reserved.bit_count()
        if 5 * (mask & self.reserved).bit_count() < 2 * area:
            return super().cost(frame, mask)
        floor = wide(frame, mask)
        return (
            CORNER * corners(frame, mask)
            + CORRIDOR * (mask ^ floor).bit_count()
            - self.weight * min(area, floor.bit_count())
        )


def _reserve(frame: Frame, chance: Chance) -> int:
    """A rectangle, anywhere in the grid."""
    area = min(ROOM_SHARE * frame.width * frame.height, LARGEST_ROOM)
    width = max(area**0.5 * chance.between(0.75, 1.35), area / frame.height)
    width = min(frame.width, round(width))
    height = min(frame.height, round(area / width))
    left, top = chance.below(frame.width - width + 1), chance.below(frame.height - height + 1)
    return frame.mask((top + y, left + x) for y in range(height) for x in range(width))


def _with_room(frame: Frame, regions: list[int], solution: int, reserved: int) -> list[int]:
    """Extend the region with most of `reserved` over the rest of it, and list that room first."""
    room, *others = sorted(regions, key=lambda mask: -(mask & reserved).bit_count())
    for at in 2 * list(range(len(others))):
        mask = others[at]
        taken = mask & reserved and frame.flood(room, room | mask & reserved) & mask
        if taken and (kept := remainder(frame, solution, mask, taken)):
            others[at], room = kept, room | mask ^ kept
    return [room, *others]


class Rooms(Style):
    tidy_weight, final_weight, tidy_tries = 4.0, 0.7, 12

    def preferences(self, request: Request, chance: Chance) -> Preferences:
        reserved = _reserve(frame_of(request.width, request.height), chance)
        natural = asdict(super().preferences(request, chance))
        prefs = RoomsPreferences(**natural, reserved=reserved, weight=STEERING_WEIGHT)
        if request.grade == "hard":
            prefs.two_cell *= HARD_TWO_CELL
        # The room stands out only if the others are much smaller.
        return replace(prefs, largest=min(prefs.largest, max(5, reserved.bit_count() // 3)))

    def regions(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        assert isinstance(prefs, RoomsPreferences)
        frame, reserved = frame_of(request.width, request.height), prefs.reserved
        share = 1 - EMPTY * reserved.bit_count() / request.cells
        count = round(share * self.count(request, prefs, chance))
        dominoes = plant(frame, frame.full ^ reserved, count, prefs, chance)
        solution = sum(dominoes)
        regions = grow_regions(frame, dominoes, SPARE_CROSSING * prefs.crossing, chance, None)
        regions = _with_room(frame, regions, solution, reserved)
        for _ in range(int(reserved.bit_count() / CELLS_PER_ISLAND + chance.random())):
            room = regions[0]
            island = place(frame, room & ~frame.beside(frame.full ^ room | solution), 0, chance)
            if island and remainder(frame, solution, room, island) == room ^ island:
                regions = [room ^ island, *regions[1:], island]
                solution |= island
        return Draft(frame, regions, solution, prefs)

    def cells_to_tidy(self, draft: Draft) -> int:
        room = max(draft.masks, key=int.bit_count)
        large = sum(mask for mask in draft.masks if 3 * mask.bit_count() > room.bit_count())
        return (draft.frame.beside(room) | large) & ~room

    def flaw(self, frame: Frame, masks: list[int]) -> str | None:
        room, *others = sorted(masks, key=int.bit_count, reverse=True)
        if wide(frame, room).bit_count() < room_size(frame.width * frame.height):
            return "no large room"
        large = sum(2 * mask.bit_count() > room.bit_count() for mask in others)
        return "too many rooms" if large > 1 else None

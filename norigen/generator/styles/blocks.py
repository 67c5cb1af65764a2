"""Blocks: three regions in four, or more, are rectangles."""

from dataclasses import asdict

from norigen.core.chance import Chance
from norigen.core.frame import Frame, frame_of
from norigen.generator.draft import Draft
from norigen.generator.hand import Hand
from norigen.generator.planting import plant
from norigen.generator.request import Request
from norigen.generator.styles.base import Style, StyledHand
from norigen.generator.styles.shapes import corners

MILD = 2.0  # in steering, the cost of a region that is no rectangle
CORNER = 0.2
STOUT = 0.5  # the worth of a rectangle that is no mere line
ROOMIER = 1.3  # the few crooked regions take up what the rectangles leave
AIM = 0.87  # the share of rectangles at which mending stops; hardening spoils some
# Rectangles seldom need level 2, unless they are many and most dominoes cross a border.
SECOND_DENSER, SECOND_CROSSING = 1.1, 0.8


class BlocksHand(StyledHand):
    def cost(self, frame: Frame, mask: int) -> float:
        size, count = mask.bit_count(), corners(frame, mask)
        cost = self.oversize * max(0, size - ROOMIER * self.largest)
        if count > 4:
            return cost + self.zeal + CORNER * (count - 4)
        return cost - STOUT if mask & mask >> 1 and mask & mask >> frame.stride else cost


def _tiling(frame: Frame, solution: int, chance: Chance) -> list[int]:
    """Rectangles with two shaded cells each, made by cuts from side to side. Empty if none."""
    stride = frame.stride
    column = sum(1 << y * stride for y in range(frame.height))
    halves = [column * ((1 << x) - 1) for x in range(1, frame.width)]
    halves += [(1 << y * stride) - 1 for y in range(1, frame.height)]
    known: dict[int, list[int]] = {}

    def tiles(box: int) -> list[int]:
        shaded = box & solution
        if shaded.bit_count() == 2:
            return [box]
        if box not in known:
            known[box] = []
            cuts = [
                h for h in halves if 0 != h & shaded != shaded and not (h & shaded).bit_count() % 2
            ]
            for half in chance.shuffled(cuts):
                if (one := tiles(box & half)) and (other := tiles(box & ~half)):
                    known[box] = one + other
                    break
        return known[box]

    return tiles(frame.full)


def _crooked(frame: Frame, masks: list[int], share: float) -> int:
    """The cells of the regions that are no rectangles, or 0 if that `share` of regions are."""
    count = len(masks) - masks.count(0)
    crooked = [mask for mask in masks if corners(frame, mask) > 4]
    return sum(crooked) if count - len(crooked) < share * count else 0


class Blocks(Style):
    strict, after, mends = 10.0, 4.0, 60

    def hand(self, request: Request, chance: Chance) -> Hand:
        hand = BlocksHand(**asdict(super().hand(request, chance)), zeal=MILD)
        if request.level == 2:
            hand.crossing, hand.density = SECOND_CROSSING, SECOND_DENSER * hand.density
        return hand

    def regions(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        frame = frame_of(request.width, request.height)
        solution = sum(plant(frame, frame.full, self.count(request, hand, chance), hand, chance))
        regions = _tiling(frame, solution, chance)
        return Draft(frame, regions, solution, hand) if regions else None

    def faults(self, draft: Draft) -> int:
        return _crooked(draft.frame, draft.masks, AIM)

    def lack(self, frame: Frame, masks: list[int]) -> str | None:
        return "too few rectangles" if _crooked(frame, masks, 3 / 4) else None

"""Blocks: three regions in four, or more, are rectangles."""

from dataclasses import asdict, dataclass, replace

from norigen.core.chance import Chance
from norigen.core.frame import Frame, frame_of
from norigen.generator.draft import Draft
from norigen.generator.hand import Hand
from norigen.generator.ledger import Ledger
from norigen.generator.planting import plant
from norigen.generator.request import Request
from norigen.generator.start import Start
from norigen.generator.styles.mending import change_hand, mend
from norigen.generator.styles.shapes import corners

MILD, STRICT = 2.0, 10.0  # the cost of a region that is no rectangle, in steering and after it
CORNER = 0.2
ROOMIER = 1.3  # the few crooked regions take up what the rectangles leave
AIM = 0.85  # the share of rectangles at which mending stops; hardening spoils some
MENDS = 60  # for each region
DENSER = 1


@dataclass
class BlocksHand(Hand):
    crooked: float

    def cost(self, frame: Frame, mask: int) -> float:
        return super().cost(frame, mask) + self.crooked * (corners(frame, mask) > 4)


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
            cuts = [h for h in halves if 0 != h & shaded != shaded and not (h & shaded).bit_count() % 2]
            for half in chance.shuffled(cuts):
                if (one := tiles(box & half)) and (other := tiles(box & ~half)):
                    known[box] = one + other
                    break
        return known[box]

    return tiles(frame.full)


def _crooked(draft: Draft, share: float = AIM) -> int:
    """The cells of the regions that are no rectangles, or 0 if that `share` of regions are."""
    regions = [mask for mask in draft.masks if mask]
    crooked = [mask for mask in regions if corners(draft.frame, mask) > 4]
    return sum(crooked) if len(regions) - len(crooked) < share * len(regions) else 0


class Blocks(Start):
    def hand(self, request: Request, chance: Chance) -> Hand:
        hand = BlocksHand(**asdict(super().hand(request, chance)), crooked=MILD)
        return replace(hand, corner=CORNER, largest=round(ROOMIER * hand.largest), density=hand.density * DENSER)

    def draft(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        frame = frame_of(request.width, request.height)
        solution = sum(plant(frame, frame.full, self.count(request, hand, chance), hand, chance))
        regions = _tiling(frame, solution, chance)
        return Draft(frame, regions, solution, hand) if regions else None

    def dress(self, ledger: Ledger, chance: Chance) -> None:
        draft = ledger.draft
        assert isinstance(draft.hand, BlocksHand)
        change_hand(draft, replace(draft.hand, crooked=STRICT))
        mend(ledger, _crooked, MENDS * len(draft.masks), chance)

    def flaw(self, draft: Draft) -> str | None:
        return "too few rectangles" if _crooked(draft, 3 / 4) else None

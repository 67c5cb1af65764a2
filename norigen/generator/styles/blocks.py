"""Blocks: three regions in four, or more, are rectangles."""

from dataclasses import asdict, dataclass, replace

from norigen.core.chance import Chance
from norigen.core.frame import Frame, first, frame_of
from norigen.generator.draft import Draft
from norigen.generator.hand import Hand
from norigen.generator.ledger import Ledger
from norigen.generator.planting import plant
from norigen.generator.request import Request
from norigen.generator.start import Start
from norigen.generator.styles.mending import change_hand, mend

CROOKED = 4.0  # the cost of a region that is no rectangle
CORNER = 0.2
TIDY_TRIES = 30  # for each region
DENSER = 1.0
TILE = 1
STRICT = 10
AIM = 0.82
LARGEST = 1


def is_rectangle(frame: Frame, mask: int) -> bool:
    edges = mask ^ mask << 1
    return (edges ^ edges << frame.stride).bit_count() == 4


@dataclass
class BlocksHand(Hand):
    crooked: float

    def cost(self, frame: Frame, mask: int) -> float:
        return super().cost(frame, mask) + (0 if is_rectangle(frame, mask) else self.crooked)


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


def _crooked(draft: Draft) -> int:
    regions = [mask for mask in draft.masks if mask]
    crooked = [mask for mask in regions if not is_rectangle(draft.frame, mask)]
    return sum(crooked) if len(crooked) > (1 - AIM) * len(regions) else 0


class Blocks(Start):
    def hand(self, request: Request, chance: Chance) -> Hand:
        hand = BlocksHand(**asdict(super().hand(request, chance)), crooked=CROOKED)
        hand.corner = CORNER
        hand.largest = round(hand.largest * LARGEST)
        hand.density *= DENSER
        return hand

    def draft(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        if not TILE:
            return super().draft(request, hand, chance)
        frame = frame_of(request.width, request.height)
        solution = sum(plant(frame, frame.full, self.count(request, hand, chance), hand, chance))
        regions = _tiling(frame, solution, chance)
        return Draft(frame, regions, solution, hand) if regions else None

    def dress(self, ledger: Ledger, chance: Chance) -> None:
        draft = ledger.draft
        change_hand(draft, BlocksHand(**asdict(draft.hand) | {"crooked": STRICT}))
        mend(ledger, _crooked, TIDY_TRIES * len(draft.masks), chance)

    def flaw(self, draft: Draft) -> str | None:
        regions = [mask for mask in draft.masks if mask]
        rectangles = sum(is_rectangle(draft.frame, mask) for mask in regions)
        return "too few rectangles" if 4 * rectangles < 3 * len(regions) else None

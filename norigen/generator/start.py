"""How an attempt begins and is finished off. Styles and sketches each vary this."""

from norigen.core.chance import Chance
from norigen.core.frame import frame_of
from norigen.generator.draft import Draft
from norigen.generator.growth import grow_regions
from norigen.generator.hand import Hand, draw_hand
from norigen.generator.ledger import Ledger
from norigen.generator.planting import plant
from norigen.generator.request import Request
from norigen.generator.steering import tidy

FEWEST_REGIONS = 4  # with three, a 4x4 is hardly ever unique, and never medium or hard
SPARE_CROSSING = 2.7  # steering heals about one cut domino in three


class Start:
    """The natural look."""

    # Steering with more than the easy techniques is slower than hardening afterwards.
    steering_level = 2

    def hand(self, request: Request, chance: Chance) -> Hand:
        return draw_hand(frame_of(request.width, request.height), request.grade, chance)

    def count(self, request: Request, hand: Hand, chance: Chance) -> int:
        """How many regions to begin with."""
        # A domino keeps others a cell away, but needs no such room at the frame.
        room = (request.width + 1) * (request.height + 1) / 1.21
        # Regions average at most three quarters of the cap, or there is no room to reshape them.
        for_the_cap = min(request.cells * 4 // (3 * hand.largest), request.cells // 4)
        return max(int(room * hand.density + chance.random()), for_the_cap, FEWEST_REGIONS)

    def draft(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        """Regions with a planted solution, or None if this try gave none."""
        frame = frame_of(request.width, request.height)
        dominoes = plant(frame, frame.full, self.count(request, hand, chance), hand, chance)
        regions = grow_regions(frame, dominoes, SPARE_CROSSING * hand.crossing, chance, hand)
        return Draft(frame, regions, sum(dominoes), hand)

    def dress(self, ledger: Ledger, chance: Chance) -> None:
        """Improve the looks of a draft that the ledger finishes, and keep it so."""
        tidy(ledger, round(ledger.draft.hand.care * len(ledger.draft.masks)), chance)

    def flaw(self, draft: Draft) -> str | None:
        """Why a draft does not look as it must."""
        return None

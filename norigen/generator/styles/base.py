"""What the styles share.

A draft that is held to a look from the start seldom gets finished. So it is steered with a
mild taste for the look, then mended with a strict one, and then kept from losing it.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from norigen.core.chance import Chance
from norigen.core.frame import Frame
from norigen.generator.draft import Change, Draft
from norigen.generator.hand import Hand
from norigen.generator.ledger import Ledger
from norigen.generator.request import Request
from norigen.generator.start import Start

LEEWAY = 0.6  # a change may cost this much in mending, since it can lead on to others


@dataclass
class StyledHand(Hand):
    zeal: float  # how much the style's own costs count


class StyledDraft(Draft):
    level = 2  # the highest that mending may rely on
    keeper: "Style | None" = None  # once set, no change that it finds a flaw in is offered

    def priced(self, region: int, other: int, cells: int, solution: int) -> Change | None:
        change = super().priced(region, other, cells, solution)
        if change and self.keeper:
            masks = self.masks[:]
            masks[region], masks[other] = change.one_cells, change.other_cells
            if self.keeper.lack(self.frame, masks):
                return None
        return change

    def set_zeal(self, zeal: float) -> None:
        assert isinstance(self.hand, StyledHand)
        self.hand.zeal = zeal
        self.reprice()


class Style(Start, ABC):
    strict: float  # the zeal in mending
    after: float  # and from then on
    mends: int  # tries for each region

    @abstractmethod
    def lack(self, frame: Frame, masks: list[int]) -> str | None:
        """Why regions do not have the look."""

    @abstractmethod
    def faults(self, draft: Draft) -> int:
        """The cells at which to mend, or 0 once the look is there with some to spare."""

    def regions(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        """The first regions, on a planted solution."""
        return super().draft(request, hand, chance)

    def draft(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        if (plain := self.regions(request, hand, chance)) is None:
            return None
        draft = StyledDraft(plain.frame, plain.masks, plain.solution, hand)
        draft.level = request.level or (2 if request.grade == "easy" else 4)
        return draft

    def dress(self, ledger: Ledger, chance: Chance) -> None:
        """Mend the faults, wherever the ledger can still finish."""
        draft = ledger.draft
        assert isinstance(draft, StyledDraft)
        draft.set_zeal(self.strict)
        ledger.level = min(draft.level, 4)
        cells = self.faults(draft)
        for _ in range(self.mends * len(draft.masks)):
            if not cells:
                break
            change = draft.propose(chance.bit(cells).bit_length() - 1, chance, False)
            if change is None or change.cost > LEEWAY * chance.random():
                continue
            before = ledger.snapshot()
            undo = draft.apply(change)
            ledger.revise(change.one_cells | change.other_cells)
            ledger.deepen()
            if ledger.open:
                draft.apply(undo)
                ledger.restore(before)
            else:
                cells = self.faults(draft)
        draft.set_zeal(self.after)
        draft.keeper = self

    def flaw(self, draft: Draft) -> str | None:
        return self.lack(draft.frame, draft.masks)

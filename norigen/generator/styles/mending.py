"""Redraw a finished draft where it falls short of its style."""

from collections.abc import Callable

from norigen.core.chance import Chance
from norigen.generator.draft import Draft
from norigen.generator.hand import Hand
from norigen.generator.ledger import Ledger

LEEWAY = 0.6  # a change may cost this much, which leads on to others


def change_hand(draft: Draft, hand: Hand) -> None:
    draft.hand = hand
    draft.looks = Draft(draft.frame, draft.masks, draft.solution, hand).looks


def mend(ledger: Ledger, faults: Callable[[Draft], int], tries: int, chance: Chance) -> None:
    """Make changes at the cells that `faults` gives, until it gives none or the tries run out."""
    draft = ledger.draft
    cells = faults(draft)
    for _ in range(tries):
        if not cells:
            return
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
            cells = faults(draft)

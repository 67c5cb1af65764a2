"""The generator's incremental solve, held to the slow reference."""

import pytest

from norigen.core.chance import Chance
from norigen.generator import maker
from norigen.generator.hardening import harden
from norigen.generator.ledger import Ledger
from norigen.generator.request import Request
from norigen.generator.steering import steer
from tests.support.reference import Reference


def check_log(ledger):
    """Each deduction follows from its own regions and marks, and nothing else."""
    draft, known = ledger.draft, 0
    frame, grid = draft.frame, draft.to_grid()
    right = {c: "#" if frame.mask([c]) & draft.solution else "+" for c in frame.cells(frame.full)}
    for regions, marks, written, tried in ledger.log:
        reference = Reference(grid).only(n for n, mask in enumerate(grid.masks) if mask & regions)
        premises = known & (marks if regions else ~marks)
        board = reference.board() | {cell: right[cell] for cell in frame.cells(premises)}
        for cell in frame.cells(written):
            if tried:
                assert reference.trial(board, cell, "#+".replace(right[cell], "")) is None
            else:
                assert reference.settled(board)[cell] == right[cell]
        known |= written
    assert known == frame.full ^ ledger.open


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
@pytest.mark.parametrize("seed", range(3))
def test_each_logged_deduction_follows_from_its_premises(grade, seed):
    request, chance = Request(6, 6, grade), Chance("ledger", seed)
    ledger = Ledger(maker._first_draft(request, 0, chance), request.allowed)
    if steer(ledger, chance) and grade != "easy":
        next(harden(ledger, grade, 1, chance), None)
    assert ledger.log
    check_log(ledger)

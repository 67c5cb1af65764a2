"""The generator's incremental solve, held to the slow reference."""

import pytest

from norigen.core.chance import Chance
from norigen.generator.hardening import harden
from norigen.generator.ledger import Ledger
from norigen.generator.request import Request
from norigen.generator.start import Start
from norigen.generator.steering import steer
from tests.support.reference import Reference


def check_log(ledger):
    """Each deduction follows from its own regions and marks, and nothing else."""
    draft, known = ledger.draft, 0
    frame, grid = draft.frame, draft.to_grid()
    right = {c: "#" if frame.mask([c]) & draft.solution else "+" for c in frame.cells(frame.full)}
    for regions, marks, written, tried, _ in ledger.log:
        reference = Reference(grid).only(n for n, mask in enumerate(grid.masks) if mask & regions)
        premises = known & (marks if regions else ~marks)
        board = reference.board() | {cell: right[cell] for cell in frame.cells(premises)}
        for cell in frame.cells(written):
            if tried:
                assert reference.trial(board, cell, "#+".replace(right[cell], "")) is None
            else:
                dots = {dot for _, dot in reference.patterns(board)}
                assert cell in dots or reference.settled(board)[cell] == right[cell]
        known |= written
    assert known == frame.full ^ ledger.open


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("seed", range(3))
def test_each_logged_deduction_follows_from_its_premises(level, seed):
    request, chance, start = Request.parse({"level": level}), Chance("ledger", seed), Start()
    ledger = Ledger(
        start.draft(request, start.hand(request, chance), chance), request.allowed, level
    )
    if steer(ledger, chance) and level > 1:
        check_log(ledger)
        next(harden(ledger, chance), None)
    assert ledger.log
    check_log(ledger)

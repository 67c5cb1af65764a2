"""The generator's incremental solver, held to the slow reference."""

import pytest

from norigen.generator.incremental import IncrementalSolver
from norigen.generator.make import Maker
from norigen.generator.stages.harden import harden
from norigen.generator.stages.steer import steer
from norigen.settings.request import Request
from tests.support.reference import Reference


def check_log(solver):
    """Each deduction follows from its own regions and marks, and nothing else."""
    draft, known = solver.draft, 0
    frame, grid = draft.frame, draft.to_grid()
    right = {c: "#" if frame.mask([c]) & draft.solution else "+" for c in frame.cells(frame.full)}
    for regions, marks, written, tried, _ in solver.log:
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
    assert known == frame.full ^ solver.open


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("seed", range(3))
def test_each_logged_deduction_follows_from_its_premises(level, seed):
    maker = Maker(Request.parse({"level": level}), "ledger", seed)
    draft, chance = maker.draft(maker.preferences()), maker.chance
    solver = IncrementalSolver(draft, maker.request.allowed, level)
    if steer(solver, chance) and level > 1:
        check_log(solver)
        next(harden(solver, chance), None)
    assert solver.log
    check_log(solver)

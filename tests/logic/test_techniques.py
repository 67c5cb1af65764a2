"""Each technique, on a position where it is the next step."""

import pytest

from norigen import Grid
from norigen.core.board import Board
from norigen.core.frame import cell_name
from norigen.logic.techniques import TIER_OF
from norigen.logic.walks import steps_from
from tests.support.grids import EASY, HARD, WIDE
from tests.support.reference import Reference

CORNERED = Grid(["AAABB", "CBBBD", "CBBED", "BBBED", "BBDDD"])
FORKED = Grid(["AABCC", "AABBC", "AADDC", "AADCC", "AADCC"])  # it has several solutions

# The grid, its marks, the cells that the step shades, and those that it dots.
CASES = {
    "two-cells": (EASY, "...../...../...../...../.....", "r1c4 r1c5", ""),
    "two-left": (EASY, "..+##/...+./#..../#...#/....#", "r1c1 r1c2", ""),
    "already-two": (HARD, "##+++/++..+/##+../.+#../#....", "", "r4c1"),
    "beside-pair": (EASY, "...##/...../#..../#...#/....#", "", "r1c3 r2c4"),
    "no-partner": (CORNERED, "+##+./#+++./#++#+/+.+#+/...+.", "", "r5c5"),
    "only-partner": (HARD, "##+++/++..+/.#+../.+#../#....", "r3c1", ""),
    "one-way": (WIDE, ".+##+/.#++./...#./.....", "r2c1 r4c2", "r1c1 r3c1 r3c2 r4c1"),
    "neighbours-leave": (HARD, "...++/...../.#+../.+#../#....", "r1c1 r1c2", "r1c3 r2c1 r2c2 r2c5"),
    "every-pair": (HARD, "...++/...../..+../...../.....", "r5c1", ""),
    "no-pair": (HARD, "...../...../...../...../.....", "", "r1c4"),
    "other-mark": (HARD, "...++/...../..+../..#../#....", "", "r4c2"),
    "both-marks": (FORKED, "...+./.+.../...../...../.....", "", "r4c4"),
}


def next_step(technique):
    grid, marks, _, _ = CASES[technique]
    reference = Reference(grid)
    step = next(steps_from(Board.from_marks(grid, marks), order="ladder"))
    return step, reference, reference.board(marks.split("/"))


@pytest.mark.parametrize("technique", TIER_OF)
def test_the_step(technique):
    step, reference, board = next_step(technique)
    shade, dot = (" ".join(map(cell_name, cells)) for cells in (step.shade, step.dot))
    assert (step.technique, shade, dot) == (technique, *CASES[technique][2:])
    assert step.because and all(name in step.text for name in f"{shade} {dot}".split())
    solutions = reference.solutions(board)
    assert solutions
    assert all(each >= set(step.shade) and each.isdisjoint(step.dot) for each in solutions)


def test_a_failing_trial_keeps_its_chain():
    step, _, _ = next_step("other-mark")
    (trial,) = step.trials
    assert (trial.cell, trial.mark, trial.fails_at) == ((3, 1), "shade", ((4, 0),))
    assert [link.technique for link in trial.chain] == ["beside-pair"]


def test_both_marks_applies_only_where_no_trial_fails():
    step, reference, board = next_step("both-marks")
    assert next(reference.uses(board), None) is None
    name, marks = reference.hard_use(board)
    assert name == "both-marks" and marks[3, 3] == "+"
    assert [trial.mark for trial in step.trials] == ["shade", "dot"]
    assert all((3, 3) in trial.chain[-1].dot for trial in step.trials)

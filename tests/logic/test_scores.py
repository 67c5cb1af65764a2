"""Scores, and the shortcuts that must change no result."""

import pytest
from hypothesis import given, settings

import norigen
from norigen.core.board import Board
from norigen.logic import ways
from norigen.logic.finders import uses
from norigen.logic.position import Position
from norigen.logic.techniques import STAGE_OF
from norigen.logic.walks import ladder_walk
from tests.support.grids import BEYOND_URL, EASY, HARD, WIDE, puzzles


@pytest.mark.parametrize(
    ("grid", "score"),
    [
        (EASY, 5),
        (WIDE, 47),
        (HARD, 283),
        (BEYOND_URL, 385),
        ("norinori/8/8/60qka8qfqekgsor777652370", 22),
        ("norinori/8/8/a5tflsqdcuh0ag5e0emaul50", 131),
        ("norinori/8/8/2sfmfvtutm40h1qh590a87h0", 268),
    ],
)
def test_exact_scores(grid, score):
    assert norigen.grade(grid).score == score


@settings(max_examples=15)
@given(puzzles())
def test_finders_leave_the_position_as_it_was(puzzle):
    position = Position.of(Board(puzzle.grid))
    for use in ladder_walk(position):
        marks, stage = (position.shaded, position.open), STAGE_OF[use.technique]
        found = uses(position, stage)
        assert use.chains or use in found
        assert uses(position, stage) == found
        assert (position.shaded, position.open) == marks


@settings(max_examples=20)
@given(puzzles(("8", "10")))
def test_ways_kept_as_crowds_give_the_same_puzzle(puzzle):
    expected = norigen.grade(puzzle.grid)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ways, "FEW_GROUPS", 2)
        patch.setattr(ways, "MOST_LISTED_BITS", 0)
        found = norigen.grade(puzzle.grid)
    assert (found.grade, found.score) == (expected.grade, expected.score)

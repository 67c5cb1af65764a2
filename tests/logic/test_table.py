"""The table of techniques is the one place that knows them."""

import pytest
from hypothesis import given, settings

import norigen
from norigen import Grid
from norigen.analysis.proof import prove
from norigen.core.board import Board
from norigen.core.frame import indices
from norigen.logic import techniques, ways
from norigen.logic.layout import Layout
from norigen.logic.position import Position
from norigen.logic.technique import Stage, Technique
from norigen.words.phrase import Phrase
from tests.support.grids import BEYOND_URL, EASY, HARD, WIDE, puzzles


class Unused(Technique):
    """A cell that no way of its own region uses is a dot."""

    name, stage = "unused", Stage.WAYS

    def find(self, position):
        for region, mask in enumerate(position.layout.masks):
            free = mask & position.open
            if free and (mask & position.shaded).bit_count() < 2:
                listed = ways.list_ways(position.frame, mask, position.shaded, position.open)
                for cell in indices(ways.consensus(listed, free)[1]):
                    yield position.use(self.name, region, dot=1 << cell)

    def relies_on(self, layout, use):
        return layout.frame.zone(layout.masks[use.subject])

    def reason(self, layout, use):
        return UNUSED(cell=layout.frame.cells(use.dot))


UNUSED = Phrase("test.unused", "Its region has no use for {cell}")
MEDIUM = Grid(["AAABBB", "CAAADD", "CEEDDD", "EEDDDD", "FFFDDG", "FFFFFG"])


def test_a_technique_is_added_through_the_table_alone(monkeypatch):
    def left_open():
        layout, full = Layout.of(MEDIUM), MEDIUM.frame.full
        return techniques.ladder().settle(layout, 0, full, full).open

    assert norigen.grade(MEDIUM).grade == "medium" and left_open()
    table = techniques.TABLE
    monkeypatch.setattr(techniques, "TABLE", [*table[:7], Unused(), *table[7:]])
    puzzle = norigen.grade(MEDIUM)
    assert puzzle.grade == "easy" and puzzle.score < 100 and puzzle.techniques["unused"]
    assert not left_open()
    assert prove(MEDIUM).grade == "easy"
    board = Board(MEDIUM)
    for step in norigen.explain(MEDIUM, order="ladder"):
        if step.technique == "unused":
            break
        board = board.after(step.shade, step.dot)
    assert (
        step.text.startswith("Its region has no use for r") and ". So put a dot in r" in step.text
    )
    assert norigen.hint(MEDIUM, board.marks, order="ladder").step == step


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
    position, ladder = Position.of(Board(puzzle.grid)), techniques.ladder()
    for use in ladder.walk(position):
        marks, technique = (position.shaded, position.open), ladder.by_name[use.technique]
        found = list(technique.find(position))
        assert use in found and list(technique.find(position)) == found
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

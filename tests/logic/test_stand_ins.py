"""`square` and `dominoes`, which take the place of clumsier steps."""

from hypothesis import given, settings

import norigen
from tests.support.grids import BEYOND_URL, made, puzzles
from tests.support.stand_ins import confirmed_stand_ins


@settings(max_examples=40)
@given(puzzles(("5", "6", "8", "9x6")))
def test_they_agree_with_the_solution_and_the_reference(puzzle):
    confirmed_stand_ins(puzzle)


def test_the_simplest_walk_alone_uses_them():
    hard = [made("8", "hard", index) for index in range(8)]
    used = {name for puzzle in hard for name in confirmed_stand_ins(puzzle)}
    assert used == {"square", "dominoes"}
    for puzzle in hard:
        assert used.isdisjoint(
            [*puzzle.techniques, *(s.technique for s in norigen.explain(puzzle, order="ladder"))]
        )


def test_they_go_no_further_than_the_ladder():
    for order in ("ladder", "simplest"):
        assert (
            sum(len(s.shade + s.dot) for s in norigen.explain(BEYOND_URL, order=order)) == 64 - 55
        )


def test_dominoes_lists_whole_ways():
    step = norigen.hint(
        "AAAAA/ABBAA/BBCDD/EECCD/EEEED", "...../...../...+./...../.....", order="simplest"
    ).step
    assert (step.technique, step.region, step.dot) == ("dominoes", 3, ((3, 3),))
    assert sorted(step.ways) == [
        ((1, 4), (2, 4), (4, 3), (4, 4)),
        ((2, 4), (3, 4)),
        ((3, 4), (4, 4)),
    ]

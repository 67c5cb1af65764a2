import pytest
from hypothesis import given, settings

import norigen
from norigen import Grid, InputError, UnmetError
from tests.support.grids import (
    EASY,
    EASY_SOLUTION,
    HARD,
    MULTIPLE,
    NONE,
    any_grids,
    made,
    one_move_away,
    spoiled,
)


def replayed(grid, moves):
    rows = [list(row) for row in grid.regions]
    for move in moves:
        r, c = move.cell
        assert rows[r][c] == move.giver != move.taker
        rows[r][c] = move.taker
    return Grid(rows)


def repaired(grid, **options):
    mended = norigen.repair(grid, **options)
    assert replayed(grid, mended.moves) == mended.puzzle.grid
    assert norigen.grade(mended.puzzle.grid) == mended.puzzle
    return mended


@settings(max_examples=120)
@given(any_grids(4, 5))
def test_if_one_move_is_enough_it_is_found(grid):
    if norigen.check(grid).verdict == "unique":
        assert repaired(grid).moves == ()
    elif any(norigen.check(other).verdict == "unique" for _, other in one_move_away(grid)):
        assert len(repaired(grid).moves) == 1
    else:
        with pytest.raises(UnmetError, match="gave up"):
            norigen.repair(grid, max_moves=1)


@pytest.mark.parametrize("grid", [MULTIPLE, NONE, Grid(["AAAA", "ABCC", "AACC", "DDDD"])])
def test_rejected_grids_become_puzzles(grid):
    assert repaired(grid).moves


@pytest.mark.parametrize("seed", range(8))
def test_the_answer_is_kept(seed):
    puzzle = made("8", "medium", seed)
    mended = repaired(spoiled(puzzle.grid, puzzle.solution, 2, seed), answer=puzzle.solution)
    assert mended.puzzle.solution == puzzle.solution
    assert len(mended.moves) <= 2


def test_an_answer_that_the_regions_do_not_hold_yet():
    grid = Grid(["AAABB", "CCCCC", "DCEEC", "DCCEF", "CCCCC"])
    assert repaired(grid, answer=EASY_SOLUTION).puzzle.solution == EASY_SOLUTION


def test_locked_regions_keep_their_shape():
    puzzle = made("8", "easy")
    grid = spoiled(puzzle.grid, puzzle.solution, 1, 1)
    (move,) = repaired(grid).moves
    assert grid.masks[move.giver] in repaired(grid, lock=[move.cell]).puzzle.grid.masks


@pytest.mark.parametrize(
    ("grid", "grade"), [(EASY, "medium"), (EASY, "hard"), (HARD, "easy"), (MULTIPLE, "medium")]
)
def test_a_grade_is_reached(grid, grade):
    assert repaired(grid, grade=grade).puzzle.grade == grade


def test_giving_up():
    with pytest.raises(UnmetError, match="gave up"):
        norigen.repair(MULTIPLE, lock=[(0, 0), (0, 3), (3, 0)])
    with pytest.raises(UnmetError, match="time limit"):
        norigen.repair(MULTIPLE, time_limit=-1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lock": [(5, 0)]}, "r6c1: it is outside"),
        ({"answer": "###../...../...../...../....."}, "not all dominoes: see r1c2"),
        ({"answer": "##.../...../...../...../....."}, "6 regions need 12"),
        ({"grade": "beyond"}, "unknown grade"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        norigen.repair(EASY, **options)

"""Levels, the simplest walk and the reasons of steps, held to the reference."""

import re
from itertools import combinations

import pytest
from hypothesis import given, settings

import norigen
from norigen.core.board import Board
from norigen.logic.grading import grading
from norigen.logic.hints import next_hint
from norigen.logic.layout import Layout
from norigen.logic.walks import ORDERS, steps_from
from norigen.words.voice import ENGLISH
from tests.support.grids import BEYOND_URL, EASY, HARD, made, partial_marks, puzzles, seeds
from tests.support.reference import Reference

LARGER = ("5", "6", "8", "9x6", "12", "13x11")


def solution_of(puzzle):
    return puzzle.grid.frame.read(puzzle.solution)


def level_of(grid):
    return grading(Layout.of(grid)).level


def walked(puzzle, order="simplest"):
    """Each step, with the board before it."""
    board = Board(puzzle.grid)
    for step in steps_from(board, solution_of(puzzle), order):
        yield board, step
        board = board.after(step.shade, step.dot)
    assert not board.open


def within(step):
    for supposition in (*step.trials, *step.cases):
        for link in supposition.chain:
            yield link
            yield from within(link)


@settings(max_examples=50)
@given(puzzles())
def test_the_level_is_the_references(puzzle):
    assert level_of(puzzle.grid) == Reference(puzzle.grid).level()


def test_a_hard_grid_may_be_of_level_four():
    assert list(map(level_of, (EASY, HARD, *norigen.read(BEYOND_URL)))) == [1, 4, None]


@settings(max_examples=25)
@given(puzzles(LARGER))
def test_the_hardest_step_has_the_level_of_every_orientation(puzzle):
    steps = [step for _, step in walked(puzzle)]
    assert {max(step.level for step in steps)} == set(map(level_of, puzzle.grid.orientations()))
    for step in steps:
        assert all(puzzle.solution[r][c] == "#" for r, c in step.shade)
        assert all(puzzle.solution[r][c] == "." for r, c in step.dot)


@pytest.mark.parametrize("order", ORDERS)
@settings(max_examples=25)
@given(puzzle=puzzles(LARGER))
def test_a_step_follows_from_its_regions_and_its_cases_cover_the_rest(order, puzzle):
    whole = Reference(puzzle.grid)
    for before, step in walked(puzzle, order):
        board = whole.board(before.marks)
        if step.level == 3:
            assert {(step.technique, cell) for cell in step.dot} <= set(whole.patterns(board))
        if step.level not in (2, 4) or step.technique == "square":
            continue
        reference = whole.only([step.region, *step.others])

        def pairs(ways):
            return {tuple(cell for cell in way if way[cell] == "#") for way in ways}

        surviving, own = pairs(reference.surviving(board)[0]), pairs(reference.ways(board, 0))
        assert surviving and surviving <= set(step.ways) <= own
        assert all(set(step.shade) <= set(w) and set(step.dot).isdisjoint(w) for w in step.ways)
        ruled_out = {pair for case in step.cases for pair in (case.shade, *case.alike)}
        assert ruled_out and not ruled_out & surviving
        assert own == set(step.ways) | (ruled_out & own if step.others else set())
        assert all(case.fails_at for case in step.cases)


@settings(max_examples=25)
@given(puzzles(("6", "7")))
def test_a_medium_step_takes_the_fewest_other_regions(puzzle):
    whole = Reference(puzzle.grid)
    for before, step in walked(puzzle):
        board = whole.board(before.marks)
        if step.level >= 4:
            assert not [*whole.uses(board, medium=False), *whole.patterns(board)]
        if step.technique in ("square", "dominoes"):
            continue
        for scope in combinations(range(len(whole.regions)), len(step.others)):
            assert not step.others or not list(whole.only(scope).uses(board))


@settings(max_examples=25)
@given(puzzles(LARGER))
def test_sentences(puzzle):
    for _, step in walked(puzzle):
        assert step.text == ENGLISH.step(step.message)
        assert re.fullmatch(r"([A-Z]|r\d).*\. So (shade|put a dot in) r[^{}]*\.", step.text)
        assert not re.search(r"If (r\d+c\d+) were shaded, \1 would be shaded", step.text)
        for link in within(step):
            assert "would be" in link.text and not re.search("So shade|put a dot", link.text)


def test_a_sentence_gives_its_reason():
    step = next(step for _, step in walked(norigen.grade(HARD)) if step.others and step.cases)
    assert step.text == (
        "Without r2c3, the region at r2c3 would have to take r2c4 and r3c4, and then r4c3, r5c1,"
        " r5c2 and r5c3 would be joined, too many for a domino. So shade r2c3."
    )


@settings(max_examples=10)
@given(puzzles(("6", "8")))
def test_hints_from_a_blank_board_follow_the_walk(puzzle):
    for board, step in walked(puzzle):
        assert board.solved or next_hint(board, solution_of(puzzle), "simplest").step == step


def hints_to_finish(puzzle, board):
    count = 0
    while step := next_hint(board, solution_of(puzzle), "simplest").step:
        cells = puzzle.grid.frame.mask(step.shade + step.dot)
        assert cells & board.open and puzzle.grid.frame.mask(step.shade) == cells & solution_of(
            puzzle
        )
        board, count = board.after(step.shade, step.dot), count + 1
    assert board.solved
    return count


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_the_last_cell_comes_within_four_hints(grade):
    puzzle = made("10", grade)
    for cell in puzzle.grid.frame.cells(solution_of(puzzle)):
        board = Board(puzzle.grid, solution_of(puzzle) ^ puzzle.grid.frame.mask([cell]))
        assert hints_to_finish(puzzle, board) <= 4


@settings(max_examples=25)
@given(puzzles(("6", "8")), seeds)
def test_hints_finish_from_any_correct_marks(puzzle, seed):
    marks = [row.replace("+", ".+"[seed % 2]) for row in partial_marks(puzzle.solution, seed)]
    assert hints_to_finish(puzzle, Board.from_marks(puzzle.grid, marks)) <= "".join(marks).count(
        "."
    )


def test_a_hint_names_the_wrong_marks():
    board = Board.from_marks(EASY, "+..../#..../...../...../.....")
    assert next_hint(board, solution_of(norigen.grade(EASY))).wrong == ((0, 0), (1, 0))

"""The steps and the bulk solver, each held to the reference."""

from hypothesis import given, settings

import norigen
from norigen.analysis.proof import prove
from norigen.core.board import Board
from norigen.logic.bulk import settle, settle_medium
from norigen.logic.layout import Layout
from norigen.logic.survivors import Survivors
from norigen.logic.techniques import TIER_OF
from norigen.logic.walks import steps_from
from tests.support.grids import any_grids, partial_marks, puzzles, seeds
from tests.support.reference import Reference


def written(step):
    return dict.fromkeys(step.shade, "#") | dict.fromkeys(step.dot, "+")


def walk(puzzle, marks):
    board = Board.from_marks(puzzle.grid, marks)
    return steps_from(board, puzzle.grid.frame.read(puzzle.solution), "ladder")


@settings(max_examples=60)
@given(puzzles(), seeds)
def test_every_step_is_the_one_that_the_definitions_give(puzzle, seed):
    reference, marks = Reference(puzzle.grid), partial_marks(puzzle.solution, seed, seed % 4 / 20)
    board = reference.board(marks)
    for step in walk(puzzle, marks):
        expected = next(reference.uses(board), None)
        if expected:
            assert (step.technique, written(step)) == expected
        else:
            (trial,) = step.trials
            assert step.technique == "other-mark"
            assert reference.trial(board, trial.cell, "#" if trial.mark == "shade" else "+") is None
        board |= written(step)
    assert "." not in board.values()


@given(puzzles(("5", "7", "9x6", "10")), seeds)
def test_no_step_contradicts_the_solution(puzzle, seed):
    marks = partial_marks(puzzle.solution, seed)
    steps = list(steps_from(Board.from_marks(puzzle.grid, marks)))
    for step in steps:
        assert all(puzzle.solution[r][c] == "#" for r, c in step.shade)
        assert all(puzzle.solution[r][c] == "." for r, c in step.dot)
    assert sum(len(written(step)) for step in steps) == "".join(marks).count(".")


@settings(max_examples=150)
@given(any_grids(3, 5), seeds)
def test_bulk_solving_ends_where_the_reference_does(grid, seed):
    """On any grid and from one mark, right or wrong, as in a trial."""
    reference, layout, frame = Reference(grid), Layout.of(grid), grid.frame
    cell, mark = reference.cells[seed % len(reference.cells)], "#+"[seed // 100 % 2]
    bit = frame.mask([cell])
    easy = settle(layout, bit if mark == "#" else 0, frame.full ^ bit, frame.full)
    ours = settle_medium(layout, easy, Survivors(layout))
    expected = reference.trial(reference.board(), cell, mark)
    assert ours.failed == (expected is None)
    if expected:
        marks = Board(grid, ours.shaded, frame.full ^ ours.shaded ^ ours.open).marks
        assert reference.board(marks) == expected


@settings(max_examples=40)
@given(puzzles())
def test_a_step_follows_from_the_marks_that_it_relies_on(puzzle):
    reference = Reference(puzzle.grid)
    board = reference.board()
    for step in norigen.explain(puzzle, order="ladder"):
        bare = reference.board() | {cell: board[cell] for cell in step.because}
        if TIER_OF[step.technique] == "hard":
            (trial,) = step.trials
            assert reference.trial(bare, trial.cell, "#" if trial.mark == "shade" else "+") is None
        else:
            uses = reference.uses(bare, medium=TIER_OF[step.technique] == "medium")
            found = {pair for _, marks in uses for pair in marks.items()}
            assert set(written(step).items()) <= found, step
        board |= written(step)


@settings(max_examples=30)
@given(puzzles())
def test_grades_agree_with_the_reference(puzzle):
    assert puzzle.grade == prove(puzzle.grid).grade == Reference(puzzle.grid).grade()
    assert puzzle.score == prove(puzzle.grid).score


@given(puzzles(("5", "7x4", "8")))
def test_grade_score_and_id_are_the_same_in_all_orientations(puzzle):
    found = {(p.grade, p.score, p.id) for p in map(norigen.grade, puzzle.grid.orientations())}
    assert found == {(puzzle.grade, puzzle.score, puzzle.id)}

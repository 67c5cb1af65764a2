import pytest

import norigen
from tests.support.grids import BEYOND_URL, EASY, EASY_SOLUTION, HARD, MULTIPLE, NONE


def outline(steps):
    return [(step.technique, step.shade + step.dot) for step in steps]


def test_the_easy_walk():
    steps = norigen.explain(EASY, order="ladder")
    assert norigen.solve(EASY) == EASY_SOLUTION
    assert [step.technique for step in steps[:3]] == ["two-cells"] * 3
    assert outline(steps[3:5]) == [
        ("beside-pair", ((0, 2), (1, 3))),
        ("two-left", ((0, 0), (0, 1))),
    ]
    assert steps[3].because == ((0, 3), (0, 4))
    assert (
        steps[3].text
        == "r1c4 already forms a domino with r1c5, and the other cells beside r1c4 must stay empty."
        " So put a dot in r1c3 and r2c4."
    )


def test_the_hard_walk():
    steps = norigen.explain(HARD, order="ladder")
    assert norigen.solve(HARD) == ("##...", "..##.", "##...", "..##.", "##...")
    assert outline(steps[:5]) == [
        *[("no-pair", (cell,)) for cell in ((0, 3), (0, 4), (2, 2))],
        *[("every-pair", (cell,)) for cell in ((4, 0), (3, 2))],
    ]
    (trial,) = steps[5].trials
    assert (steps[5].technique, trial.cell, trial.fails_at) == ("other-mark", (3, 1), ((4, 0),))
    assert outline(trial.chain) == [("beside-pair", ((3, 0), (4, 1)))]
    assert norigen.grade(HARD).grade == "hard"


def test_the_ladder_stalls_on_a_grid_beyond_it():
    marks = [["."] * 8 for _ in range(8)]
    for step in norigen.explain(BEYOND_URL, order="ladder"):
        for cells, mark in ((step.shade, "#"), (step.dot, "+")):
            for r, c in cells:
                marks[r][c] = mark
    rows = ["".join(row) for row in marks]
    assert "".join(rows).count(".") == 55
    assert norigen.hint(BEYOND_URL, rows).status == "stuck"
    assert norigen.grade(BEYOND_URL).grade == "beyond"


def test_a_wrong_mark_that_breaks_nothing_is_ignored():
    assert norigen.hint(EASY, "...../#..../...../...../.....") == norigen.hint(EASY)
    assert norigen.hint(EASY).step.technique == "two-cells"


def test_a_step_may_overwrite_a_wrong_mark():
    assert norigen.hint(HARD, "...#./...../...../...../.....", order="ladder").step.dot == ((0, 3),)


def test_broken_and_solved_boards_get_no_step():
    broken = norigen.hint(EASY, "...+./...../...../...../.....")
    assert (broken.status, broken.step, broken.cells) == ("broken", None, ((0, 3), (0, 4)))
    assert norigen.hint(EASY, EASY_SOLUTION).status == "solved"


@pytest.mark.parametrize("job", [norigen.hint, norigen.grade, norigen.explain, norigen.solve])
@pytest.mark.parametrize(("grid", "message"), [(MULTIPLE, "more than one"), (NONE, "no solution")])
def test_a_rejected_grid_has_no_grade_or_steps(job, grid, message):
    with pytest.raises(norigen.NotUniqueError, match=message):
        job(grid)

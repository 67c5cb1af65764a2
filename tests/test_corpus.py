"""Other people's puzzles, with results from an independent program."""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

import norigen
from benchmarks.common import auc
from norigen.analysis import proof
from norigen.analysis.proof import prove
from tests.support.grids import spoiled
from tests.support.stand_ins import confirmed_stand_ins


@pytest.fixture(scope="module")
def proved_once():
    """`check`, `grade` and `prove` all begin with the same SAT proof, so they share it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(proof, "judge", cache(proof.judge))
        yield


def test_published_verdicts_solutions_and_grades(corpus, proved_once):
    for row in corpus("published"):
        (grid,) = norigen.read(row["url"])
        assert norigen.check(grid).verdict == row["verdict"], row["number"]
        if row["verdict"] == "unique":
            puzzle, proved = norigen.grade(grid), prove(grid)
            assert list(puzzle.solution) == row["solution"], row["number"]
            assert puzzle.grade == proved.grade == row["grade"], row["number"]
            assert puzzle.level == proved.level == row["level"], row["number"]


def test_puzzle_177_is_rejected_and_repaired(corpus):
    (row,) = (row for row in corpus("published") if row["number"] == 177)
    assert norigen.check(row["url"]).verdict == "multiple"
    mended = norigen.repair(row["url"])
    assert len(mended.moves) == 1
    assert norigen.check(mended.puzzle).verdict == "unique"


@pytest.fixture(scope="module")
def labelled(corpus, proved_once):
    return [(row, norigen.grade(row["url"])) for row in corpus("labelled")]


def test_labelled_grades_and_the_order_of_scores(labelled):
    scores = defaultdict(list)
    for row, puzzle in labelled:
        assert row["verdict"] == "unique"
        proved = prove(puzzle.grid)
        assert puzzle.grade == proved.grade == row["grade"]
        assert puzzle.score == proved.score, row["url"]
        assert puzzle.level == row["level"], row["url"]
        scores[row["width"], row["label"]].append(puzzle.score)
    for side in (6, 8, 10):
        assert auc(scores[side, "hard"], scores[side, "normal"]) >= 0.95


@pytest.mark.slow
def test_squares_and_dominoes(corpus, labelled):
    published = [norigen.grade(r["url"]) for r in corpus("published") if r["verdict"] == "unique"]
    puzzles = [*published, *(puzzle for _, puzzle in labelled[::5])]
    used = [name for p in puzzles if (p.level or 5) > 3 for name in confirmed_stand_ins(p)]
    assert set(used) == {"square", "dominoes"}


def test_walks(corpus):
    for row in corpus("walks"):
        steps = norigen.explain(row["url"], order="ladder")[: len(row["steps"])]
        ours = [
            {
                "technique": s.technique,
                "shade": list(map(list, s.shade)),
                "dot": list(map(list, s.dot)),
            }
            for s in steps
        ]
        assert ours == row["steps"], row["url"]


def test_inputs_from_the_wild(corpus):
    for row in corpus("wild"):
        (grid,) = norigen.read(row["text"])
        assert [grid] == norigen.read(row["url"]), row["source"]
        assert norigen.check(grid).verdict == row["verdict"], row["source"]


def test_two_moved_cells_are_repaired_in_three_moves(corpus):
    rows = [
        r
        for r in corpus("published")
        if (r["width"], r["height"], r["verdict"]) == (10, 10, "unique")
    ]
    for row in rows[::3]:
        grid = spoiled(norigen.read(row["url"])[0], row["solution"], 2, row["number"])
        assert 1 <= len(norigen.repair(grid).moves) <= 3


@pytest.mark.parametrize(
    ("name", "grade"), [("combs-20", "medium"), ("halves-50", "hard"), ("combs-100", None)]
)
def test_huge_regions_get_their_grade_or_run_out_of_time(corpus, cli, name, grade):
    path = Path(os.environ["NORIGEN_CORPUS"], "costly", f"{name}.txt")
    if grade:
        assert norigen.grade(path, time_limit=None).grade == grade
    else:
        assert "time ran out" in cli("grade", path, "--time-limit", 1, code=1).output

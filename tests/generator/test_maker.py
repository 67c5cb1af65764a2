from dataclasses import replace
from statistics import median, stdev

import pytest

import norigen
from benchmarks.common import LEVELS
from benchmarks.seeds import outcome
from benchmarks.shape import figures
from norigen import InputError, UnmetError
from norigen.core.chance import Chance
from norigen.generator import inspect as inspection
from norigen.generator import make as maker
from norigen.generator.draft import Draft
from norigen.generator.preferences import Preferences
from norigen.settings.request import Request
from tests.support.grids import made

GRADES = ["easy", "medium", "hard"]


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("size", ["5", "6", "7", "8", "9", "4x20", "30x12", "20"])
def test_a_puzzle_is_unique_and_of_its_grade(size, grade):
    for index in range(4 if len(size) == 1 else 1):
        puzzle = made(size, grade, index)
        again = norigen.grade(puzzle.grid)
        assert (again.solution, again.grade, again.score) == (puzzle.solution, grade, puzzle.score)
        assert again.techniques == puzzle.techniques
        assert min(mask.bit_count() for mask in puzzle.grid.masks) >= 2


def test_the_width_comes_first():
    assert (made("10x6", "easy").grid.width, made("10x6", "easy").grid.height) == (10, 6)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("size", ["5", "7", "10", "4x20"])
def test_a_level_is_met_within_the_rules_of_effort(size, level):
    for seed in range(4 if size in "57" else 1):
        assert outcome({"size": size, "grade": LEVELS[level], "level": level}, seed)[0] == []


@pytest.mark.parametrize("grade", GRADES)
def test_a_grade_has_its_own_levels(grade):
    assert {LEVELS[made("6", grade, index).level] for index in range(8)} == {grade}


def test_puzzles_differ_as_setters_do():
    sample = [figures(made("10", "easy", index)) for index in range(30)]
    crossing = [each["crossing"] for each in sample]
    assert 0.35 < median(crossing) < 0.65 and stdev(crossing) > 0.1
    assert 10 <= median(each["largest"] for each in sample) <= 16


def test_no_puzzle_leaves_without_its_proof(monkeypatch):
    monkeypatch.setattr(maker, "is_only_solution", lambda grid, solution: False)
    monkeypatch.setattr(maker, "ATTEMPT_CELLS", 0)
    with pytest.raises(UnmetError, match=r"in 12 attempts .*not unique"):
        norigen.generate(5, seed="proof")


@pytest.mark.parametrize(
    ("size", "grade", "needs"),
    [(6, "easy", ["one-way", "no-partner"]), (8, "medium", ["neighbours-leave", "every-pair"])],
)
def test_needs(size, grade, needs):
    for puzzle in norigen.generate_many(2, size, grade, seed="needs", needs=needs):
        assert set(needs) <= {step.technique for step in norigen.explain(puzzle, order="ladder")}


@pytest.mark.parametrize("size", [6, 8])
def test_allow(size):
    allow = ["two-cells", "two-left", "beside-pair"]
    for puzzle in norigen.generate_many(4, size, seed="allow", allow=allow):
        assert {step.technique for step in norigen.explain(puzzle, order="ladder")} <= set(allow)


def test_a_score_range_and_a_largest_region():
    for puzzle in norigen.generate_many(
        2, 8, "medium", seed="s", min_score=160, max_score=164, max_region=7
    ):
        assert 160 <= norigen.grade(puzzle.grid).score <= 164
        assert max(mask.bit_count() for mask in puzzle.grid.masks) <= 7


def test_a_request_that_cannot_be_met_ends(monkeypatch):
    monkeypatch.setattr("norigen.generator.make.SEARCH_CELLS", 0)
    with pytest.raises(UnmetError, match=r"no 4x4 easy puzzle in \d+ attempts .*25 missed the"):
        norigen.generate(4, seed="never", min_score=99)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"size": 3}, "from 4 to 50"),
        ({"size": "51x6"}, "from 4 to 50"),
        ({"size": "big"}, "not like 8 or 10x6"),
        ({"grade": "beyond"}, "choose from easy, medium, hard"),
        ({"needs": "no-pair"}, "of level 4, but the grade is easy"),
        ({"needs": "oneway"}, "did you mean 'one-way'"),
        ({"needs": "one-way", "allow": "two-cells,beside-pair"}, "which allow leaves out"),
        ({"grade": "hard", "allow": "two-cells,beside-pair"}, "no hard technique"),
        ({"allow": "two-left,beside-pair"}, "leaves out two-cells"),
        ({"min_score": 30, "max_score": 20}, "range is empty"),
        ({"min_score": 150}, "score 0 to 99"),
        ({"style": "rooms", "size": 10, "max_region": 12}, "needs a region of 20"),
        ({"size": 4, "level": 3}, "too small for level 3"),
        ({"max_region": 2}, "too small"),
        ({"max_region": "7"}, "whole number"),
    ],
)
def test_contradictions_are_refused(fields, message):
    with pytest.raises(InputError, match=message):
        Request.parse(fields)


@pytest.mark.parametrize(("longest", "flaw"), [(25, None), (26, "trial too long")])
def test_no_chain_is_over_25_steps(monkeypatch, longest, flaw):
    puzzle = made("8", "hard")
    grid, real = puzzle.grid, inspection.grading
    draft = Draft(
        grid.frame,
        list(grid.masks),
        grid.frame.read(puzzle.solution),
        Preferences(grid.frame, "hard", Chance()),
    )
    monkeypatch.setattr(inspection, "grading", lambda *a: replace(real(*a), chains=(3, longest)))
    assert inspection.inspect(draft, Request(size="8x8", grade="hard")).flaw == flaw


def test_two_levels_from_one_seed_are_not_twins():
    for index in range(3):
        three, four = (norigen.generate(8, level=n, seed="w", index=index) for n in (3, 4))
        assert three.solution != four.solution

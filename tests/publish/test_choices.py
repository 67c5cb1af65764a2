"""Levels, styles and different answers, wherever puzzles can be asked for."""

import json

import pytest

import norigen
from norigen import InputError, UnmetError
from norigen.settings import request as limits
from norigen.settings.daily import Schedule
from norigen.settings.recipe import read_recipe
from norigen.settings.request import Request

SET = "[[set]]\nsize = {}\ncount = {}\n{}\n"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("norigen.publish.series.MOST_REPEATS", 12)


def answer(rows):
    views = set()
    for _ in range(4):
        rows = tuple(zip(*rows[::-1], strict=True))
        views |= {rows, rows[::-1]}
    return frozenset(views)


def run(tmp_path, text):
    (tmp_path / "r.toml").write_text(text)
    manifest = norigen.batch(tmp_path / "r.toml", tmp_path)
    return manifest, list(map(json.loads, (tmp_path / "puzzles.jsonl").read_text().splitlines()))


def test_a_level_implies_its_grade():
    grades = [Request.parse({"level": level}).grade for level in range(1, 6)]
    assert grades == ["easy", "easy", "medium", "medium", "hard"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--level 3 --grade easy", "level 3 is medium, but the grade is easy"),
        ("--level 0", "from 1 to 5"),
        ("--level 6", "from 1 to 5"),
        ("--level 1 --needs one-way", "the level is 1"),
        ("--level 2 --needs every-pair", "the level is 2"),
        ("--level 2 --allow two-cells,beside-pair", "leaves out one-way"),
        ("--level 4 --allow two-cells,beside-pair", "no medium technique"),
        ("--style block", "did you mean 'blocks'"),
        ("--distinct solution", "did you mean 'solutions'"),
    ],
)
def test_refusals(cli, flags, message):
    assert message in cli("generate", *flags.split(), code=2).stderr


@pytest.mark.parametrize("level", [True, 2.0, "2", [2]])
def test_a_level_is_a_whole_number(level):
    with pytest.raises(InputError, match="from 1 to 5"):
        Request.parse({"level": level})


def test_a_size_that_is_too_small_is_refused(monkeypatch):
    monkeypatch.setitem(limits.LEAST_CELLS_FOR_STYLE, "rooms", 80)
    for fields in ({"level": 3}, {"style": "rooms"}):
        assert Request.parse({"size": "4x20", **fields}).controls == fields
        with pytest.raises(InputError, match="4x4 is too small for"):
            Request.parse({"size": 4, **fields})


def test_a_record_with_a_level_says_how_to_make_it_again(cli):
    [r] = cli("generate", "--level", 4, "--seed", "a", "--format", "jsonl").records
    assert (r["grade"], r["level"], r["controls"]) == ("medium", 4, {"level": 4})
    for grade in (None, r["grade"]):
        assert norigen.generate(6, grade, seed="a", index=r["index"], **r["controls"]).id == r["id"]


def test_a_weekday_overrides_grade_and_level_together():
    week = (
        Schedule.parse({"grade": "hard", "style": "rooms", "monday": {"level": 1}}).plans[""].week
    )
    assert list(map(str, week[:2])) == ["6x6 easy level 1 rooms", "6x6 hard rooms"]
    table = {"level": 3, "monday": {"grade": "easy"}, "tuesday": {"size": 8}}
    assert list(map(str, Schedule.parse(table).plans[""].week[:2])) == [
        "6x6 easy",
        "8x8 medium level 3",
    ]


def test_sets_of_other_levels_and_styles_have_seeds_of_their_own(tmp_path):
    keys = ("level = 1", "level = 2", 'grade = "easy"\nstyle = "blocks"')
    (tmp_path / "r.toml").write_text("".join(SET.format(6, 1, each) for each in keys))
    assert [*map(read_recipe(tmp_path / "r.toml").seed_of, range(3))] == ["r", "r/2", "r/3"]
    with pytest.raises(InputError, match="a grade or a level"):
        run(tmp_path, SET.format(6, 1, ""))


def test_spelling_out_the_defaults_changes_no_batch(tmp_path):
    first = run(tmp_path, SET.format(5, 2, 'grade = "easy"'))
    spelt = 'grade = "easy"\nstyle = "natural"\ndistinct = "grids"'
    assert run(tmp_path, SET.format(5, 2, spelt)) == first


def test_answers_that_run_out_are_kept(cli, impatient):
    flags = ("--size", 4, "--count", 99, "--seed", "a", "--jobs", 1, "--format", "jsonl")
    result = cli("generate", *flags, "--distinct", "solutions", code=1)
    made = len(result.records)
    assert "ran out of new answers" in result.stderr and f"made {made} of 99" in result.stderr
    assert len({answer(r["solution"]) for r in result.records}) == made > 1
    with pytest.raises(UnmetError) as caught:
        norigen.generate_many(99, 4, seed="a", distinct="solutions")
    assert [puzzle.id for puzzle in caught.value.puzzles] == [r["id"] for r in result.records]


def test_answers_differ_across_sets_and_orientations(tmp_path, impatient):
    sets = SET.format('"5x4"', 3, "level = 1") + SET.format('"4x5"', 99, 'grade = "easy"')
    free = SET.format('"5x4"', 9, 'grade = "easy"\ndistinct = "grids"')
    manifest, records = run(tmp_path, 'distinct = "solutions"\n' + sets + free)
    assert "new answers" in manifest["sets"][1]["shortfall"] and manifest["sets"][2]["made"] == 9
    answers = [answer(r["solution"]) for r in records]
    assert len(set(answers[:-9])) == len(answers) - 9 and len(set(answers)) < len(answers)

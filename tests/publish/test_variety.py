"""Answers do not repeat while new ones can be had, and are spread out after that."""

from collections import Counter
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

import norigen
from norigen.publish.candidates import Result
from norigen.publish.series import Series
from norigen.settings.request import Request


def answers(puzzles):
    """Counted by an independent method: each answer as the set of its eight images."""

    def images(rows):
        for _ in range(4):
            yield (rows := tuple(zip(*rows[::-1], strict=True)))
            yield rows[::-1]

    return Counter(frozenset(images(puzzle.solution)) for puzzle in puzzles)


def chosen(answer_at, wanted, grids=None):
    """The answers that a series takes from made-up candidates, and how many it looks at."""
    numbers = count()

    def source(tasks):
        for _, n in zip(tasks, numbers, strict=False):
            n %= grids or n + 1
            yield Result(SimpleNamespace(id=n, solution=["#" * (1 + answer_at(n))]), {})

    series = Series(Request.parse({"size": 5}), "s", wanted)
    return [len(puzzle.solution[0]) for puzzle in series.draw(source, set())], next(numbers)


def test_repeats_are_spread_out_at_a_bounded_cost():
    taken, looked_at = chosen(lambda n: n // 2 % 50 * (n % 2), 500)
    assert len(set(taken[:40])) == 40 and set(Counter(taken).values()) == {10}
    assert looked_at < 2.5 * 500


def test_one_answer_never_ends_a_run_short():
    assert len(chosen(lambda n: 0, 30, grids=30)[0]) == 30
    assert chosen(lambda n: 0, 3)[1] < 30


def test_the_summary_counts_repeats(cli):
    result = cli("generate", "-s", 4, "-c", 25, "--seed", 1, "-o", "a.jsonl")
    repeats = 25 - len(answers(map(norigen.grade, norigen.read(Path("a.jsonl")))))
    assert f"{repeats} of the 25 puzzles repeat an answer" in result.stderr and repeats


def test_a_top_up_and_a_replacement_bring_new_answers(cli):
    for number in (15, 30):
        Path("r.toml").write_text(f"[[set]]\nsize = 5\nlevel = 1\ncount = {number}")
        norigen.batch("r.toml", "B", update=True)
    norigen.replace("B", [1, 2, 3])
    assert len(answers(map(norigen.grade, norigen.read(Path("B"))))) == 30


def test_a_record_makes_its_puzzle_again():
    for puzzle in norigen.generate_many(12, 5, seed="again")[-3:]:
        assert norigen.generate(5, seed="again", index=puzzle.origin.index) == puzzle


def test_days_do_not_share_answers_whichever_is_made_first(cli):
    days = norigen.daily_many(70, "2030-01-01", archive="a")
    assert len(answers(days)) == 70 and norigen.daily("2030-03-11", archive="b") == days[-1]
    assert norigen.generate(seed=days[0].origin.seed) == days[0]


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_the_promised_counts(cli, level):
    assert len(answers(norigen.generate_many(40, 5, level=level, seed="many"))) == 40
    assert len(answers(norigen.generate_many(365, 6, level=level, seed="many"))) == 365
    Path("c.toml").write_text(f'salt = "year"\nlevel = {level}')
    assert len(answers(norigen.daily_many(366, "2030-05-01", archive="a", config="c.toml"))) == 366

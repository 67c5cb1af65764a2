"""When a series gives up. Work is counted here as it is there: in attempts."""

from itertools import chain, cycle
from types import SimpleNamespace

import pytest

from norigen import UnmetError
from norigen.publish.candidates import Result, executor_for
from norigen.publish.series import RanOut, Series
from norigen.settings.request import Request


def drawn(ids, count, attempts, size=4, excluded=()):
    """How many puzzles are made of these candidates, and how many candidates that takes."""
    ids, taken, made = iter(ids), [], []

    def source(tasks):
        for task in tasks:
            taken.append(task)
            yield Result(SimpleNamespace(id=next(ids), solution=["##"]), {"too easy": attempts - 1})

    series = Series(Request.parse({"size": size}), "s", count, distinct="grids")
    try:
        made.extend(series.draw(source, set(), excluded))
    except UnmetError as error:
        assert isinstance(error, RanOut) and "ran out of new" in str(error)
    return len(made), len(taken)


def test_a_handful_of_puzzles_is_given_up_by_the_work_in_all():
    assert drawn(cycle(range(6)), 40, attempts=25) == (6, 28)
    assert drawn(cycle(range(6)), 7, attempts=25) == (6, 45)
    assert drawn(cycle(range(6)), 1, attempts=25, excluded=range(6)) == (0, 45)


def test_a_larger_stock_is_given_up_by_the_work_since_the_last_find():
    assert drawn(cycle(range(100)), 101, attempts=25) == (100, 145)


def test_cheap_repeats_get_two_hundred_turns():
    assert drawn(chain([0] * 200, [1]), 2, attempts=1) == (2, 201)
    assert drawn(cycle([0]), 2, attempts=1) == (1, 201)


def test_a_few_costly_repeats_are_only_bad_luck():
    assert drawn(chain([0] * 15, [1]), 2, attempts=1000) == (2, 16)


def test_a_second_volume_from_one_seed_gets_past_the_first():
    assert drawn(range(200), 50, attempts=20, size=10, excluded=range(150)) == (50, 200)


def test_forty_hard_4x4s_end_at_one_place_whatever_the_workers():
    outcomes = []
    for jobs in (1, 2):
        series, ids = Series(Request.parse({"size": 4, "grade": "hard"}), "a", 40), []
        with executor_for(jobs) as source, pytest.raises(UnmetError, match=r"made \d+ of 40"):
            ids.extend(puzzle.id for puzzle in series.draw(source, set()))
        outcomes.append((ids, series.rejected))
    assert outcomes[0] == outcomes[1] and len(set(ids)) == series.made > 0
    assert series.rejected.total() < 1100

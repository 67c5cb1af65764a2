import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import norigen
from tests.support.grids import WIDE, WIDE_SOLUTION, WIDE_URL

SMALL = [["AABB", "AABB"], ["AAA", "BBA", "BBA"], ["AAB", "CCB", "CCB"], ["AAAA", "AAAA"]]


def solves(rows, shaded):
    beside = ((0, 1), (1, 0), (0, -1), (-1, 0))
    labels = sorted(rows[r][c] for r, c in shaded)
    return labels == sorted(2 * list(set("".join(rows)))) and all(
        sum((r + dr, c + dc) in shaded for dr, dc in beside) == 1 for r, c in shaded
    )


@given(st.sampled_from(SMALL), st.sampled_from(".+"))
def test_verify_agrees_with_brute_force_on_every_shading(rows, blank):
    width = len(rows[0])
    for marks in product("#" + blank, repeat=width * len(rows)):
        shaded = {divmod(at, width) for at, mark in enumerate(marks) if mark == "#"}
        lines = ["".join(marks[at : at + width]) for at in range(0, len(marks), width)]
        result = norigen.verify(rows, lines)
        assert bool(result) == solves(rows, shaded) == (not result.cells)


def test_the_command_names_the_broken_rule(cli):
    right = cli("verify", WIDE_URL, "--marks", "/".join(WIDE_SOLUTION), "--format", "jsonl")
    assert right.records == [{"solved": True}]
    assert "has fewer" in cli("verify", WIDE_URL, "--marks", "/".join(["....."] * 4), code=1).stdout
    assert "--marks" in cli("verify", WIDE_URL, code=2).stderr
    assert norigen.verify(["AAA"], "#.#").record() == {
        "solved": False,
        "text": "Shaded cells must form dominoes, and r1c1 has no shaded neighbour.",
        "cells": [[0, 0]],
    }


def test_errors_tell_a_rejection_from_a_lack_of_time():
    with pytest.raises(norigen.NotUniqueError) as caught:
        norigen.page([["AAA"]])
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.verdict.verdict == "multiple" and not isinstance(error, norigen.TimeLimitError)
    with pytest.raises(norigen.TimeLimitError):
        norigen.grade(WIDE, time_limit=1e-9)


def test_records_are_what_the_commands_print(cli):
    assert [norigen.grade(WIDE).record()] == cli("grade", WIDE_URL, "--format", "jsonl").records
    (printed,) = cli("check", WIDE_URL, "-j", 2, "--format", "jsonl").records
    assert {"source": WIDE_URL} | norigen.check(WIDE).record() == json.loads(json.dumps(printed))


def test_the_reason_for_a_rejection_has_a_budget():
    verdict = norigen.check(["A" * 90] * 90, time_limit=None)
    assert (verdict.verdict, verdict.complete) == ("multiple", False) and verdict.undecided


def test_calls_from_several_threads_agree():
    def work(_):
        return norigen.picture(WIDE, "pdf"), norigen.grade(WIDE), norigen.generate(seed="threads")

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(work, range(8)))) == 1

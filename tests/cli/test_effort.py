import csv
import json

import pytest

import norigen
from tests.support.grids import BEYOND_URL, EASY, HARD, made


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_it_weighs_each_step_and_each_link_of_a_trial(level):
    puzzle, weights = norigen.generate(8, level=level, seed="effort"), [1, 10, 15, 30, 60]
    steps = norigen.explain(puzzle, order="simplest")
    links = sum(len(trial.chain) for step in steps for trial in step.trials)
    assert norigen.effort(puzzle) == sum(weights[step.level - 1] for step in steps) + 3 * links


def test_the_library_gives_it():
    assert norigen.effort(EASY) == len(norigen.explain(EASY))  # all are of level 1
    assert norigen.effort(BEYOND_URL) is None


def test_grade_sorts_by_it(cli, tmp_path):
    grids = [BEYOND_URL, made("6", "hard"), EASY, HARD]
    (source := tmp_path / "in.txt").write_text("\n".join(map(norigen.convert, grids)))
    expected = [*sorted(map(norigen.effort, grids[1:])), None]

    def written(name, jobs=1):
        cli("grade", source, "--sort", "effort", "-j", jobs, "-o", tmp_path / name)
        return (tmp_path / name).read_text("utf-8-sig").splitlines()

    records = list(map(json.loads, written("out.jsonl")))
    assert list(map(json.loads, written("two.jsonl", jobs=2))) == records
    assert [r["effort"] for r in records] == [norigen.effort(r) for r in records] == expected
    assert [row["effort"] for row in csv.DictReader(written("out.csv"))] == [
        str(e or "") for e in expected
    ]
    assert len(norigen.read(tmp_path / "out.csv")) == 4
    heads = [line for line in written("out.txt") if "score" in line]
    assert [line.partition(", effort ")[2] for line in heads] == [str(e or "") for e in expected]


@pytest.mark.parametrize(("stored", "kept"), [(9999, 9999), ("an evening", "an evening")])
def test_a_records_own_effort_is_kept(stored, kept):
    record = json.loads(norigen.convert(norigen.grade(EASY), "jsonl")) | {"effort": stored}
    assert json.loads(norigen.convert(norigen.grade(record), "jsonl")).get("effort") == kept

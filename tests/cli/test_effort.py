import csv
import json

import pytest

import norigen
from norigen.logic.step import Step, Trial
from norigen.logic.walks import effort_of
from tests.support.grids import BEYOND_URL, EASY, HARD, made


def test_the_weights():
    steps = [Step("any", (), (), (), "", level=level) for level in range(1, 6)]
    assert [effort_of([step]) for step in steps] == [1, 10, 15, 30, 60]
    trial = Trial((0, 0), "dot", tuple(steps[:4]), (), "")
    assert effort_of([steps[0], Step("any", (), (), (), "", (trial,), level=5)]) == 1 + 60 + 12


def test_the_library_gives_it():
    assert norigen.effort(EASY) == len(norigen.explain(EASY))  # all are of level 1
    assert norigen.effort(BEYOND_URL) is None


@pytest.mark.parametrize("jobs", [1, 2])
def test_grade_sorts_by_it(cli, tmp_path, jobs):
    grids = [BEYOND_URL, made("8", "hard"), EASY, HARD]
    (source := tmp_path / "in.txt").write_text("\n".join(map(norigen.convert, grids)))
    expected = [*sorted(map(norigen.effort, grids[1:])), None]

    def written(name):
        cli("grade", source, "--sort", "effort", "-j", jobs, "-o", tmp_path / name)
        return (tmp_path / name).read_text("utf-8-sig").splitlines()

    records = list(map(json.loads, written("out.jsonl")))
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

"""The real puzz.link engine reads what norigen writes."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import norigen
from norigen.formats.pzpr import write_pzprv3
from tests.support.grids import made
from tests.support.processes import ROOT


@pytest.mark.skipif(
    not shutil.which("node") or not (ROOT / "node_modules/pzpr").exists(),
    reason="needs Node and `npm ci`",
)
@pytest.mark.parametrize(
    ("size", "grade"), [("5", "easy"), ("10x6", "medium"), ("4x20", "hard"), ("20", "easy")]
)
def test_the_engine_loads_our_files_and_accepts_our_solutions(size, grade):
    puzzle = made(size, grade)
    url, wrong = (
        norigen.convert(puzzle),
        (puzzle.solution[0].replace("#", "."), *puzzle.solution[1:]),
    )
    texts = [url, *(write_pzprv3(puzzle.grid, marks) for marks in ((), puzzle.solution, wrong))]
    script = Path(__file__).with_name("pzpr_engine.cjs")
    seen = json.loads(subprocess.check_output(["node", script], input=json.dumps(texts), text=True))
    assert [each["url"].split("?")[1] for each in seen] == [url.split("?")[1]] * 4
    assert [each["complete"] for each in seen] == [False, False, True, False]

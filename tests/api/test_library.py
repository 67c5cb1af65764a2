import inspect
import json
import re
from dataclasses import replace

import pytest

import norigen
from norigen.analysis import proof
from norigen.core.errors import TimeLimitError
from norigen.draw.lesson_figures import EXAMPLE, EXAMPLE_SOLUTION
from tests.support.grids import MULTIPLE, WIDE, WIDE_SOLUTION, WIDE_URL

PROMISED = """Grid Hint InputError NorigenError NotUniqueError Puzzle Repair Step UnmetError Verdict
batch check complete convert daily explain generate generate_many grade hint pack page picture
read repair site solve"""


def test_every_promised_name_is_there():
    assert set(norigen.__all__) >= set(PROMISED.split())
    for name in norigen.__all__:
        assert getattr(norigen, name).__name__ == name


def test_type_checkers_see_the_same_names():
    imports = re.findall(r"from (\S+) import (\w+) as \2", inspect.getsource(norigen))
    assert {name: module for module, name in imports} == {
        name: getattr(norigen, name).__module__ for name in norigen.__all__
    }


def test_a_grid_may_be_given_in_any_form(tmp_path):
    (path := tmp_path / "grid.txt").write_text(WIDE_URL)
    for grid in (WIDE, WIDE_URL, path, WIDE.regions, {"url": WIDE_URL}, norigen.grade(WIDE)):
        assert norigen.solve(grid) == WIDE_SOLUTION


def test_nothing_is_printed(capfd, tmp_path):
    puzzles = norigen.generate_many(2, 5, jobs=2)
    assert norigen.pack(puzzles).pdf.startswith(b"%PDF") and "<!doctype" in norigen.page(puzzles)
    norigen.daily("2027-01-01", archive=tmp_path / "a")
    assert len(norigen.site(tmp_path / "a", tmp_path / "s", date="2027-01-02")) == 1
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: norigen.check(7), "not a grid"),
        (lambda: norigen.check(f"{WIDE_URL}\n{WIDE_URL}"), "holds 2 grids"),
        (lambda: norigen.generate(need=["one-way"]), "did you mean 'needs'"),
        (lambda: norigen.convert(WIDE, "xml"), "unknown format"),
        (lambda: norigen.picture(WIDE, "gif"), "unknown kind"),
        (lambda: norigen.pack([]), "no puzzles"),
        (lambda: norigen.page([WIDE, MULTIPLE]), "puzzle 2: the grid has more than one"),
    ],
)
def test_errors_are_norigens_own(call, message):
    with pytest.raises(norigen.NorigenError, match=message):
        call()


FUNCTIONS = [name for name in norigen.__all__ if name.islower()]
GOOD = {
    **dict.fromkeys(("grid", "source"), WIDE_URL),
    **dict.fromkeys(("count", "days", "which"), 1),
    **dict.fromkeys(("recipe", "archive", "folder", "file"), "missing"),
    "grids": [WIDE],
    "marks": "..##./##.../...##/.##..",
    "sketch": "AA...\n.....\n.....\n.....",
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_argument_refuses_a_wrong_type(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function = getattr(norigen, name)
    parameters = inspect.signature(function).parameters
    good = {key: value for key, value in GOOD.items() if key in parameters}
    controls = ("needs", "allow", "min_score", "max_score", "max_region")
    for parameter in parameters:
        for key in controls if parameter == "controls" else [parameter]:
            for wrong in (2j, [2j], {2j: 2j}):
                with pytest.raises(norigen.InputError, match=r"2j|no 'regions'|list of grids"):
                    function(**good | {key: wrong})
    assert not list(tmp_path.iterdir())


def test_a_record_keeps_its_fields():
    record = json.loads(norigen.convert(norigen.generate(seed="s"), "jsonl")) | {"notes": "mine"}
    assert record["seed"] == "s" and record["grade"] == "easy"
    assert json.loads(norigen.convert(record, "jsonl")) == record
    assert json.loads(norigen.convert(norigen.grade(record), "jsonl")) == record


def test_a_lock_may_be_named():
    cell = norigen.repair(MULTIPLE).moves[0].cell
    name = f"r{cell[0] + 1}c{cell[1] + 1}"
    locked = norigen.repair(MULTIPLE, lock=[cell])
    assert norigen.repair(MULTIPLE, lock=name) == locked != norigen.repair(MULTIPLE)


def test_days_in_a_row(tmp_path):
    days = norigen.daily_many(2, "2027-01-31", archive=tmp_path)
    assert [day.extra["date"] for day in days] == ["2027-01-31", "2027-02-01"]
    assert days[1] == norigen.daily("2027-02-01", archive=tmp_path)


def test_the_example_in_the_rules_has_its_solution():
    assert norigen.solve(EXAMPLE) == EXAMPLE_SOLUTION


@pytest.fixture
def proofs(monkeypatch):
    judged, judge = [], proof.judge
    monkeypatch.setattr(proof, "judge", lambda grid: judged.append(grid) or judge(grid))
    return judged


def test_a_puzzle_is_proved_once(proofs):
    puzzles = [norigen.grade(WIDE), *norigen.generate_many(2, jobs=2)]
    norigen.pack(puzzles), norigen.page(puzzles), norigen.explain(puzzles[1])
    assert proofs == [WIDE]


def test_a_changed_puzzle_is_proved_again():
    with pytest.raises(norigen.NotUniqueError):
        norigen.page([replace(norigen.grade(WIDE), grid=MULTIPLE)])


def test_a_batch_proves_only_what_it_reads_back(proofs, tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text('pack = true\npage = true\n[[set]]\nsize = 5\ngrade = "easy"\ncount = 3')
    norigen.batch(recipe, tmp_path / "set")
    page = (tmp_path / "set/index.html").read_bytes()
    assert not proofs
    norigen.batch(recipe, tmp_path / "set")
    assert len(proofs) == 3 and (tmp_path / "set/index.html").read_bytes() == page


@pytest.mark.parametrize("name", ["solve", "grade", "explain", "hint", "repair", "walkthrough"])
def test_the_time_runs_out(name):
    with pytest.raises(norigen.UnmetError, match="time ran out"):
        getattr(norigen, name)(WIDE, time_limit=-1)


@pytest.mark.parametrize("command", [["grade"], ["check", "--keep", "kept.jsonl"]])
def test_a_ladder_out_of_time_does_not_stop_the_next_grid(cli, monkeypatch, command):
    grading = proof.grading

    def once(*_):
        monkeypatch.setattr(proof, "grading", grading)
        raise TimeLimitError

    monkeypatch.setattr(proof, "grading", once)
    slow, quick = cli(*command, WIDE_URL, WIDE_URL, "--format", "jsonl", code=1).records
    assert slow["verdict"] == "unknown" and quick.get("verdict", "unique") == "unique"


def test_a_puzzle_built_from_the_released_fields_is_equal():
    found = norigen.grade(WIDE)
    assert norigen.Puzzle(WIDE, WIDE_SOLUTION, "easy", found.score, found.techniques) == found

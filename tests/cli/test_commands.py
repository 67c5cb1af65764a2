import json
import os
import shlex
import subprocess
import sys

import pytest

import norigen
from norigen.cli.app import app
from tests.support.grids import (
    BEYOND_URL,
    EASY,
    HARD,
    MULTIPLE,
    NONE,
    WIDE,
    WIDE_SOLUTION,
    WIDE_URL,
)
from tests.support.processes import COMMAND, environment, run, start

URLS = {
    name: norigen.convert(grid)
    for name, grid in {"easy": EASY, "hard": HARD, "multiple": MULTIPLE, "none": NONE}.items()
}


@pytest.fixture
def mixed(tmp_path):
    (tmp_path / "mine.txt").write_text(
        "\n".join([WIDE_URL, URLS["multiple"], URLS["none"], URLS["hard"]])
    )
    return "mine.txt"


@pytest.mark.parametrize("name", app.commands)
def test_each_help_has_an_example_that_parses(cli, name):
    examples = cli(name, "--help").stdout.split("Example:\n")[1].split("\n\n")[0].splitlines()
    for example in examples:
        program, command, *args = shlex.split(example)
        assert (program, command) == ("norigen", name)
        app.commands[name].make_context(name, args)


def test_the_version():
    assert run("--version").stdout.startswith(f"norigen {norigen.__version__} (generator ")


def test_generate_reports_a_seed_that_makes_it_again(cli):
    first = cli("generate", "--format", "jsonl")
    (record,) = first.records
    assert (record["format"], record["width"], record["height"], record["grade"]) == (
        1,
        6,
        6,
        "easy",
    )
    assert first.stderr == f"Seed: {record['seed']}\n"
    assert cli("generate", "--seed", record["seed"], "--format", "jsonl").stdout == first.stdout


@pytest.mark.parametrize("format_", ["text", "jsonl", "url", "pzprv3", "grid"])
def test_what_is_printed_reads_back(cli, format_):
    grids = [puzzle.grid for puzzle in norigen.generate_many(3, "7x5", seed="x")]
    text = cli("generate", "--size", "7x5", "--count", 3, "--seed", "x", "--format", format_).stdout
    assert norigen.read(text) == grids
    for command in ("solve", "convert"):
        assert norigen.read(cli(command, "-", "--format", format_, stdin=text).stdout) == grids
    assert norigen.read(cli("repair", URLS["multiple"], "--format", format_).stdout) == [
        norigen.repair(MULTIPLE).puzzle.grid
    ]
    assert norigen.read(cli("daily", "--date", "2027-01-01", "--format", format_).stdout) == [
        norigen.daily("2027-01-01").grid
    ]


def test_a_run_that_dries_up_keeps_what_it_made(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("norigen.publish.series.MOST_REPEATS", 4)
    result = cli(
        "generate", "--size", 4, "--count", 9999, "--jobs", 1, "--seed", 1, "-o", "a.jsonl", code=1
    )
    ids = [grid.id for grid in norigen.read(tmp_path / "a.jsonl")]
    assert len(ids) == len(set(ids)) and f"made {len(ids)} of 9999" in result.stderr
    assert f"Wrote {len(ids)} puzzles to a.jsonl" in result.stderr


@pytest.mark.parametrize("command", [["generate"], ["complete", "-"]])
def test_a_written_file_is_named(cli, command):
    args, sketch = [*command, "--seed", 1, "--count", 2], "AA....\n" + "......\n" * 5
    result = cli(*args, "-o", "a.jsonl", stdin=sketch)
    assert "Wrote 2 puzzles to a.jsonl\n" in result.stderr and not result.stdout
    assert "Wrote" not in cli(*args, "-o", "-", stdin=sketch).stderr


def test_a_terminal_without_box_characters_gets_ascii():
    text = run("solve", WIDE_URL, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "+---" in text and "###" in text and norigen.read(text) == [WIDE]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_progress_shows_only_on_a_terminal():
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    args = ["generate", "--count", "9999", "--seed", "1", "--jobs", "1"]
    with subprocess.Popen(
        [*COMMAND, *args], stdout=subprocess.DEVNULL, stderr=theirs, env=environment()
    ) as shown:
        os.close(theirs)
        bar = b""
        while b"]" not in bar:
            bar += os.read(ours, 999)
        shown.kill()
    os.close(ours)
    assert b"/9999" in bar
    assert run("generate", "--count", 150, "--seed", 1).stderr == ""


def test_a_reader_that_leaves_early():
    process = start("generate", "--count", 9999, "--seed", 1)
    process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == "" and process.wait() == 1


def test_check_as_records(cli, mixed, tmp_path):
    result = cli("check", mixed, "--keep", "good.jsonl", "--format", "jsonl", code=1)
    unique, multiple, none, _ = result.records
    assert unique == {
        "source": "mine.txt:1",
        "url": WIDE_URL,
        "verdict": "unique",
        "solutions": [list(WIDE_SOLUTION)],
        "undecided": [],
    }
    assert (multiple["verdict"], len(multiple["solutions"]), len(multiple["undecided"])) == (
        "multiple",
        2,
        8,
    )
    assert (none["verdict"], none["conflict"]) == ("none", [0, 1])
    assert result.stderr == "2 accepted, 2 rejected\n"
    assert norigen.read(tmp_path / "good.jsonl") == [WIDE, HARD]


def test_check_draws_why(cli, mixed):
    text = cli("check", mixed, code=1).stdout
    assert "┐    ┌" in text and text.count("?") == 2 * 8 + 1
    assert "the regions at r1c1, r1c3, marked !" in text and "│ !   ! │ !   ! │" in text
    assert text.endswith("2 accepted, 2 rejected\n")
    assert (
        "r2c2, marked !, has only one cell"
        in cli("check", "-", stdin="AAA\nABA\nAAA", code=1).stdout
    )


def test_a_time_limit_never_gives_unique(cli):
    (record,) = cli("check", WIDE_URL, "--time-limit", "1e-9", "--format", "jsonl", code=1).records
    assert record["verdict"] == "unknown"


def test_an_unreadable_grid_does_not_stop_the_rest(cli):
    text = f"{WIDE_URL[:-1]}\n{WIDE_URL}"
    result = cli("solve", "missing.txt", "-", "--format", "jsonl", stdin=text, code=2)
    assert [record["solution"] for record in result.records] == [list(WIDE_SOLUTION)]
    assert (
        "missing.txt: this file does not exist" in result.stderr
        and "stdin:1: the URL is truncated" in result.stderr
    )


@pytest.mark.parametrize("command", ["solve", "grade"])
def test_a_rejected_grid_gets_a_verdict(cli, mixed, command):
    records = cli(command, mixed, "--format", "jsonl", code=1).records
    assert [record.get("verdict") for record in records] == [None, "multiple", "none", None]


def test_grade(cli):
    assert "5x5 hard, level 4, score" in cli("grade", URLS["hard"]).stdout
    (record,) = cli("grade", BEYOND_URL, "--format", "jsonl").records
    assert record["grade"] == "beyond" and record["score"] >= 300


def test_a_record_keeps_its_own_fields_but_not_a_stale_solution(cli):
    (record,) = cli("generate", "--seed", 1, "--format", "jsonl").records
    noted = record | {"note": "for Anna"}
    assert cli(
        "grade", "-", "--format", "jsonl", stdin=json.dumps(noted | {"grade": "hard"})
    ).records == [noted]
    stale = json.dumps(noted | {"solution": record["solution"][::-1]})
    (converted,) = cli("convert", "-", "--format", "jsonl", stdin=stale).records
    assert "solution" not in converted and converted["note"] == "for Anna"


def test_explain(cli):
    steps = cli("explain", URLS["hard"], "--order", "ladder", "--format", "jsonl").records
    assert list(steps[0])[:5] == ["technique", "shade", "dot", "because", "text"]
    assert steps[5]["trials"][0]["chain"][0]["technique"] == "beside-pair"
    assert (
        "Try shading r4c2" in cli("explain", URLS["hard"], "--chains", "--order", "ladder").stdout
    )
    assert "Try shading" not in cli("explain", URLS["hard"]).stdout
    assert "55 cells are still open" in cli("explain", BEYOND_URL).stderr
    assert "more than one solution" in cli("explain", URLS["multiple"], code=1).stderr


def test_hint(cli):
    def hint(marks, code=0):
        return cli("hint", URLS["easy"], "--marks", marks, "--format", "jsonl", code=code).records[
            0
        ]

    assert hint("...../" * 5)["status"] == "step"
    assert hint("##.##/...../#.##./#...#/.##.#") == {"status": "solved", "wrong": []}
    broken = hint("...+./...../...../...../.....", 1)
    assert (broken["status"], broken["cells"]) == ("broken", [[0, 3], [0, 4]]) and broken["text"]
    assert "two-cells: The region at r1c4 has only two" in cli("hint", URLS["easy"]).stdout


def test_hint_starts_from_a_files_marks(cli):
    saved = cli("solve", WIDE_URL, "--format", "pzprv3").stdout
    assert cli("hint", "-", "--format", "jsonl", stdin=saved).records == [
        {"status": "solved", "wrong": []}
    ]
    assert "two-cells" in cli("hint", "-", "--marks", "...../" * 4, stdin=saved).stdout


def test_repair(cli):
    (record,) = cli(
        "repair", URLS["easy"], "--grade", "medium", "--lock", "r1c4", "--format", "jsonl"
    ).records
    assert record["grade"] == "medium" and set(record["moves"][0]) == {"cell", "from", "to"}
    assert "gave up" in cli("repair", URLS["multiple"], "--max-moves", 1, code=1).stderr


def test_one_grid_of_many(cli, mixed):
    assert cli("explain", mixed, "-n", 4).stdout == cli("explain", URLS["hard"]).stdout


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("generate --size 3", "from 4 to 50"),
        ("generate --grade meduim", "did you mean 'medium'"),
        ("generate --count 0", "--count"),
        ("generate --seed ''", "seed must be"),
        ("generate -o a.pdf", "`norigen print` makes"),
        ("batch nothing.toml", "nothing.toml: this file does not exist"),
        ("check .", "a folder, not a file"),
        ("check mine.txt --time-limit nan", "more than 0 seconds"),
        ("check mine.txt --keep mine.txt", "also an input"),
        ("convert mine.txt -o ./mine.txt", "also an input"),
        ("convert https://example.org/puzzle", "never fetched"),
        ("explain mine.txt", "choose one with --number"),
        ("explain mine.txt -n 9", "holds 4"),
        ("hint mine.txt -n 1 --marks ..", "the marks have 1 rows"),
        ("repair mine.txt -n 2 --lock A", "like r3c4"),
        ("render mine.txt -n 1 -o a.gif", "must end in .svg or .png or .pdf"),
        ("render mine.txt -n 1 -o a.png --cell 1", "8 to 400 pixels"),
        ("render mine.txt -n 1 -o a.png --marks saved", "no saved marks"),
        ("print mine.txt -o a.pdf --per-page 3", "1, 2, 4 or 6"),
        ("print mine.txt -o a.pdf --book pocket", "unknown book trim"),
        ("print mine.txt -o a.pdf --font mine.txt", "neither TrueType nor"),
    ],
)
def test_bad_usage_gets_one_message_and_changes_nothing(cli, mixed, tmp_path, command, message):
    before = (tmp_path / mixed).read_text()
    result = cli(*shlex.split(command), code=2)
    assert message in result.stderr and result.stderr.count("Error:") == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize(
    "command", ["check", "explain", "hint", "analyse", "complete", "batch", "play -o a.html"]
)
def test_a_missing_input_is_said_not_to_exist(cli, command):
    said = cli(*command.split(), "gone.txt", code=2).stderr
    assert said == "Error: gone.txt: this file does not exist\n"


def test_a_failed_run_leaves_the_old_output(cli, tmp_path):
    (tmp_path / "old.txt").write_text("precious")
    cli("convert", "missing.txt", "-o", "old.txt", code=2)
    cli("check", "missing.txt", "--keep", "old.txt", code=2)
    assert (tmp_path / "old.txt").read_text() == "precious"
    assert "old.txt" in cli("convert", WIDE_URL, "-o", "old.txt/new.txt", code=1).stderr


def test_play_opens_a_fresh_puzzle(cli, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda url: opened.append(url) or True)
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    cli("play", WIDE_URL, "-o", "a.html")
    assert opened == []
    cli("play")
    (page,) = tmp_path.glob("norigen-pages/*.html")
    assert opened == [page.as_uri()] and '"width":6,"height":6' in page.read_text("utf-8")


def test_the_same_puzzles_open_from_the_same_file(cli, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda url: opened.append(url) or True)
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    cli("play", WIDE_URL)
    cli("play", WIDE_URL, "--lang", "de", "--title", "Anders")
    cli("play")
    assert opened[0] == opened[1] != opened[2]

"""No command destroys a file."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import click
import psutil
import pytest

import norigen
from norigen.cli.main import main
from norigen.storage.files import guarding_inputs, read_small, write_file
from tests.support.grids import WIDE, WIDE_URL
from tests.support.processes import ROOT, finish, gone, run, start, wait_until

RECIPE = '[[set]]\nsize = 5\ngrade = "easy"\ncount = 1\n'
AMBIGUOUS = "AA\nAA\n"


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def desk(cli):
    Path("set").mkdir()
    Path("a").mkdir()
    for name in ("g.txt", "g.svg", "g.pdf", "g.html", "set/puzzles.jsonl", "a/2026-01-01.json"):
        Path(name).write_text(WIDE_URL)
    Path("d.toml").write_text('salt = "secret"')
    Path("r.toml").write_text(RECIPE)
    Path("set/manifest.json").write_text(RECIPE)
    Path("set/pack.pdf").write_bytes(min(ROOT.glob("norigen/draw/fonts/*.ttf")).read_bytes())
    Path("font.toml").write_text(RECIPE + '[pack]\nfont = "set/pack.pdf"')
    Path("soft.txt").symlink_to("g.txt")
    Path("hard.txt").hardlink_to("g.txt")
    Path("day.txt").hardlink_to("a/2026-01-01.json")
    Path("index.txt").hardlink_to("d.toml")


@pytest.mark.parametrize(
    "command",
    [
        *(f"{name} g.txt -o g.txt" for name in ("check", "solve", "grade", "hint", "repair")),
        "convert g.txt -o soft.txt",
        "convert soft.txt -o hard.txt",
        "check g.txt --keep hard.txt --append",
        "explain g.html -o g.html",
        "play g.html -o g.html",
        "render g.svg -o g.svg",
        "print g.pdf -o new.pdf --answers-file g.pdf",
        "print g.txt --font set/pack.pdf -o set/pack.pdf",
        "daily --config d.toml -o d.toml",
        "daily -o index.txt --config d.toml",
        "daily --archive a -o day.txt",
        "batch r.toml -o set --force --exclude set/puzzles.jsonl",
        "batch set/manifest.json -o set --force",
        "batch font.toml -o set --force",
    ],
)
def test_no_output_replaces_an_input(cli, desk, command):
    before = contents()
    assert "is also an input" in cli(*command.split(), code=2).stderr
    assert contents() == before


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("generate -o soft.txt", "g.txt"),
        ("daily -o g.txt", "g.txt"),
        ("check g.svg --keep g.txt --append", "g.txt"),
        ("print g.txt -o new.pdf --answers-file g.pdf", "g.pdf"),
        ("batch r.toml -o set --force", "set/puzzles.jsonl"),
    ],
)
def test_no_output_replaces_a_read_only_file(cli, desk, command, name):
    Path(name).chmod(0o444)
    before = contents()
    assert "is read-only" in cli(*command.split(), code=2).stderr
    assert contents() == before


def test_redirected_standard_input_is_an_input(desk):
    with Path("g.txt").open() as stream:
        result = run("convert", "-", "-o", "g.txt", stdin=stream)
    assert result.returncode == 2 and "is also an input" in result.stderr
    assert Path("g.txt").read_text() == WIDE_URL


def test_the_rule_holds_in_the_library_and_unannounced(desk):
    before = contents()
    with pytest.raises(norigen.InputError, match="also an input"):
        norigen.batch("font.toml", "set", force=True)
    with pytest.raises(norigen.InputError, match="also an input"):
        norigen.keep([Path("g.txt")], "hard.txt")
    with guarding_inputs(), pytest.raises(norigen.InputError, match="also an input"):
        write_file(Path("hard.txt"), read_small(Path("g.txt")))
    assert contents() == before
    assert len(norigen.keep(norigen.read(Path("g.txt")), "g.txt")) == 1  # two jobs


def test_keep_loses_nothing_and_append_adds_no_repeats(cli):
    kept, other = Path("kept.jsonl"), norigen.generate(5, seed="other")
    cli("check", WIDE_URL, "--keep", kept)
    kept.write_bytes(old := b"\xef\xbb\xbf" + kept.read_bytes().strip())
    turned = [norigen.convert(each) for grid in (WIDE, other.grid) for each in grid.orientations()]
    assert "Added 1 puzzle to" in cli("check", *turned, "--keep", kept, "--append").stderr
    assert kept.read_bytes().startswith(old)
    assert [grid.id for grid in norigen.read(kept)] == [WIDE.id, other.id]
    assert norigen.keep(turned, kept, append=True) == []
    cli("check", "missing.txt", "--keep", kept, code=2)
    assert len(norigen.read(kept)) == 2
    before = kept.read_bytes()
    for source in ("-", WIDE_URL):
        said = cli("check", source, "--keep", kept, stdin=AMBIGUOUS, code=1).stderr
        assert "--append" in said and "--force" in said and kept.read_bytes() == before
    cli("check", *turned, "--keep", kept)
    kept.write_text(kept.read_text().replace("{", '{"note":"mine",', 1))
    assert "1 line (1)" in cli("check", *turned, "--keep", kept, code=1).stderr
    cli("check", "-", "--keep", kept, "--force", stdin=AMBIGUOUS, code=1)
    assert kept.read_text() == ""


def test_append_needs_a_file_of_records(cli, desk):
    assert "needs --keep" in cli("check", WIDE_URL, "--append", code=2).stderr
    assert "line 1" in cli("check", WIDE_URL, "--keep", "g.txt", "--append", code=2).stderr
    assert Path("g.txt").read_text() == WIDE_URL


@pytest.mark.parametrize("name", ["a.xlsx", "a.TSV", "a.docx", "a.jpg", "a.jsonl.gz"])
@pytest.mark.parametrize("command", ["grade -o", "explain -o", "check --keep"])
def test_a_name_cannot_promise_another_format(cli, command, name):
    assert "end the name in .txt or .jsonl" in cli(*command.split(), name, WIDE_URL, code=2).stderr
    assert not contents()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_sigterm_leaves_no_draft_and_no_worker(cli):
    Path("old.txt").write_text("precious")
    process = start("generate", "-c", 100_000, "-j", 2, "-o", "old.txt", stdin=subprocess.DEVNULL)
    try:
        wait_until(lambda: list(Path().glob(".*.tmp")))
        workers = psutil.Process(process.pid).children()
    finally:
        process.terminate()
    assert finish(process).returncode == -signal.SIGTERM
    assert contents() == {Path("old.txt"): b"precious"}
    assert workers and wait_until(lambda: all(map(gone, workers)))


def test_windows_expands_file_names_only(cli, desk, monkeypatch, capsys):
    monkeypatch.setattr("norigen.cli.inputs.WINDOWS", True)
    monkeypatch.setattr("click.core.os", type("os", (), vars(click.core.os) | {"name": "nt"}))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("sys.argv", ["norigen", "generate", "--seed", "*", "--format", "jsonl"])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert json.loads(capsys.readouterr().out)["seed"] == "*"
    assert "4 accepted" in cli("check", "g.*").stdout


def test_daily_names_the_date_that_it_cannot_make(cli, monkeypatch):
    def give_up(*_):
        raise norigen.UnmetError("none is left")

    monkeypatch.setattr("norigen.publish.series.Series.draw", give_up)
    assert "2027-05-06: none is left" in cli("daily", "--date", "2027-05-06", code=1).stderr

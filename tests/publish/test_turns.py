"""Two runs with the same output end as if one had followed the other."""

import csv
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

import norigen
from norigen.api import check as keeping
from tests.support.processes import start, wait_until


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture(scope="module")
def puzzles():
    return [norigen.generate(6, seed=f"turn {n}") for n in range(3)]


@pytest.fixture
def rival():
    """Gives a function that starts a second run, once, and leaves it time to cut in."""
    runs = []

    def cut_in(work):
        if not runs:
            runs.append(None)
            runs[0] = pool.submit(work)
            wait(runs, timeout=0.7)

    with ThreadPoolExecutor(1) as pool:
        cut_in.result = lambda: runs[0].result(60)
        yield cut_in


def test_parallel_appends_keep_every_puzzle(tmp_path, monkeypatch, puzzles, rival):
    kept, link, write = tmp_path / "kept.jsonl", tmp_path / "link.jsonl", keeping.write_file
    norigen.keep(puzzles[:1], kept)
    link.symlink_to(kept)

    def late(*args):
        rival(lambda: norigen.keep(puzzles[1:], link, append=True))
        write(*args)

    monkeypatch.setattr(keeping, "write_file", late)
    assert norigen.keep(puzzles[1:2], kept, append=True) == puzzles[1:2]
    assert rival.result() == puzzles[2:]
    assert [grid.id for grid in norigen.read(kept)] == [puzzle.id for puzzle in puzzles]
    assert names(tmp_path) == ["kept.jsonl", "link.jsonl"]


def test_parallel_exports_leave_the_later_one(tmp_path, puzzles, rival):
    def meanwhile(_):
        rival(lambda: norigen.export(puzzles[2:], tmp_path, force=True))

    assert norigen.export([puzzles[0], [[0]], puzzles[1]], tmp_path, on_rejected=meanwhile) == 2
    assert rival.result() == 1
    with (tmp_path / "index.csv").open(encoding="utf-8-sig") as index:
        assert [row["url"] for row in csv.DictReader(index)] == [norigen.convert(puzzles[2])]
    assert names(tmp_path) == [
        ".norigen-state",
        "000001-answer.svg",
        "000001-puzzle.svg",
        "index.csv",
    ]


def test_a_slow_site_does_not_take_back_a_newer_day(tmp_path, cli, rival):
    archive, site = tmp_path / "archive", tmp_path / "site"
    cli("daily", "--archive", archive, "--date", "2030-01-01", "--days", 2)

    def newer():
        rival(lambda: norigen.site(archive, site, date="2030-01-02"))

    norigen.site(archive, site, date="2030-01-01", progress=newer)
    assert len(rival.result()) == 2
    assert "2030-01-02" in (site / "days.js").read_text()
    assert (site / "days" / "2030-01-02.js").exists()


def test_a_killed_export_leaves_no_lock_or_draft_for_the_next(tmp_path, puzzles):
    grids, folder = tmp_path / "grids.txt", tmp_path / "export"
    grids.write_text(f"{norigen.convert(puzzles[0])}\n" * 5000)
    process = start("export", grids, "-o", folder, stderr=subprocess.DEVNULL)
    try:
        wait_until(lambda: list(folder.glob(".norigen-staged/*")))
    finally:
        process.kill()
        process.communicate()
    (folder / ".export-notes").mkdir()
    (folder / ".export-notes" / "index.csv").write_text("mine")
    norigen.export(puzzles[:1], folder)
    assert {path.name for path in folder.glob(".*")} == {".export-notes", ".norigen-state"}


def test_an_output_needs_no_temporary_folder(tmp_path, monkeypatch, puzzles):
    (tmp_path / "file").touch()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "file"))
    assert norigen.keep(puzzles, tmp_path / "kept.jsonl") == puzzles

"""Progress saved in Chromium by earlier releases opens whole. Never regenerate the fixtures."""

import json
import shutil

import pytest

import norigen
from tests.support.grids import EASY, EASY_SOLUTION, HARD
from tests.support.processes import ROOT

YEAR_OF_SITE = {"9cb0438": 2099, "28be7bc": 2026}


@pytest.fixture(params=YEAR_OF_SITE)
def stored(request):
    return ROOT / "tests/fixtures" / request.param


@pytest.fixture(params=["storage", "exported"])
def restore(request, stored):
    """Bring progress to a page, as the browser's own storage or as an imported file."""

    def restored(table, source):
        path = stored / f"progress/{source}-{request.param}.json"
        if request.param == "exported":
            table.imported(path)
        else:
            items = json.loads(path.read_text())
            table.page.evaluate("items => Object.assign(localStorage, items)", items)
        table.reload()
        return table

    return restored


def test_the_players_progress(play, restore):
    table = restore(play(EASY, HARD), "player")
    solved, begun = table.page.locator("#picker button").all()
    assert [each.get_attribute("data-state") for each in (solved, begun)] == ["solved", "begun"]
    begun.click()
    table.wait_for("caption", "2")
    assert table.marks == ["###..", ".....", "+....", ".....", "....."]
    assert table.text("mistakes").endswith("1")
    table.page.locator("#undo").click()
    assert table.marks[0] == "##..."
    solved.click()
    assert tuple(table.marks) == EASY_SOLUTION


def test_the_players_settings_and_place(play, stored):
    items = (stored / "progress/player-storage.json").read_text()
    script = f"if (location.host) Object.assign(localStorage, {items})"  # a blank tab has none
    table = play(EASY, HARD, script=script)
    assert table.marks[0] == "###.." and not table.page.locator("#highlight").is_checked()


def test_the_sites_progress_once_the_site_is_extended(visit, hosted, stored, restore, tmp_path):
    home, year = shutil.copytree(stored, tmp_path / "stored"), YEAR_OF_SITE[stored.name]
    norigen.site(home / "archive", home / "site", date="2099-03-03", config=home / "daily.toml")
    table = visit(f"{hosted(home / 'site')}/#{year}-03-02/1", now=f"{year}-03-03T12:00Z")
    restore(table, "site")
    assert table.marks == json.loads((home / f"archive/{year}-03-02.json").read_text())["solution"]
    assert table.text("timer") == "1:05" and "1:05" in table.text("records")
    assert table.text("streak").endswith("1")
    table.page.get_by_role("tab").last.click()
    table.cell(6, 6).wait_for()
    assert table.marks[:2] == ["#.....", ".+...."] and table.text("timer") == "0:09"


def test_the_elements_progress(visit, hosted, tmp_path):
    norigen.export([EASY], tmp_path, kind="web")
    (tmp_path / "blog.html").write_text(
        '<!doctype html><script type="module" src="norinori.js"></script>'
        '<norinori-puzzle src="000001-puzzle.json"></norinori-puzzle>'
    )
    items = (ROOT / "tests/fixtures/28be7bc/progress/element-storage.json").read_text()
    script = f"if (location.host) Object.assign(localStorage, {items})"
    table = visit(hosted(tmp_path / "blog.html"), script=script)
    assert table.marks == ["##+..", ".....", ".....", ".....", "....."]
    table.page.locator("#undo").click()
    assert table.marks[0] == "##..."

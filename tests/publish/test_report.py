import json
from pathlib import Path

import norigen
from tests.support.grids import EASY, WIDE
from tests.support.processes import ROOT

MARKUP = "</script><img src=x onerror=alert(1)>"
TWO_ANSWERS = "https://puzz.link/p?norinori/4/4/54g5s0"


def planted():
    """Lines 2 and 5 are one grid, mirrored. Line 4 is rejected, and only line 5 is a fall."""
    ladder = sorted(norigen.generate_many(4, 6, seed="report"), key=norigen.effort)
    least, _, most, hard = *ladder[:2], ladder[3], norigen.generate(7, "hard", seed="report")
    assert norigen.effort(least) < norigen.effort(most) < norigen.effort(hard)
    mirrored = norigen.convert([row[::-1] for row in most.grid.regions])
    own = most.record() | {"set": MARKUP, "title": MARKUP}
    return [least.record(), own, hard.record(), {"url": TWO_ANSWERS}, {"url": mirrored}]


def test_what_was_planted_is_named_and_nothing_else(cli):
    Path("set.jsonl").write_text("\n".join(map(json.dumps, planted())))
    (record,) = cli("report", "set.jsonl", "--format", "jsonl", code=1).records
    assert (record["count"], record["answers"], record["falls"]) == (4, 3, [5])
    assert record["repeats"] == record["same_grids"] == [[2, 5]]
    assert [(each["place"], each["url"]) for each in record["rejected"]] == [(4, TWO_ANSWERS)]
    said = cli("report", "set.jsonl", code=1).stdout
    assert "falls at 5\n" in said and "answer: 2=5\n" in said and "4, as the grid has more" in said


def test_the_page_opens_a_puzzle_and_keeps_text_as_text(cli, browser):
    report = norigen.report(planted())
    page = browser.new_page()
    page.set_content(report.html)
    assert page.locator("img").count() == 0 and page.locator(".card").count() == 4
    assert page.locator("line.fall").count() == 1 and MARKUP in page.inner_text("main")
    page.click('.card[data-place="2"]')
    puzzle = report.puzzles[1].puzzle
    assert page.inner_text("#name") == f"Puzzle 2 · {MARKUP}"
    assert page.get_attribute("#link", "href") == norigen.convert(puzzle)
    assert page.get_attribute(".shaded", "d").count("z") == "".join(puzzle.solution).count("#")
    page.close()


def test_the_page_has_the_command_that_replaces_each_puzzle(cli):
    stored = ROOT / "tests/fixtures/9cb0438"
    assert "archive 2099-03-01/Big" in norigen.report(stored / "archive").html
    cli("report", stored / "edited/puzzles.jsonl", "-o", "r.html")
    assert 'edited 2"' in Path("r.html").read_text("utf-8")
    assert "norigen replace" not in norigen.report([WIDE]).html


def test_a_large_sets_sheet_is_a_sample(monkeypatch):
    monkeypatch.setattr("norigen.web.report.MOST_CARDS", 2)
    page = norigen.report([WIDE, EASY, WIDE]).html
    assert page.count('class="card') == 2 and page.count("<circle") == 3 and "2 of the 3" in page

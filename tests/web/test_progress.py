import json

import pytest

from norigen.web.puzzle_data import progress_key
from tests.support.browser import Table
from tests.support.grids import EASY, EASY_SOLUTION, HARD, WIDE
from tests.support.processes import ROOT

BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied'); }})"
FULL = "Storage.prototype.setItem = () => { throw new Error('no room'); }"


def test_progress_survives_a_reload_for_each_puzzle(play):
    table = play(EASY, HARD)
    table.click((1, 4), button="right")
    table.press("Check", "Puzzle 2, 5×5 hard")
    table.click((1, 1))
    table.page.reload()
    assert (table.marks[0], table.text("mistakes")) == ("#....", "Mistakes: 0")
    table.press("Puzzle 1, 5×5 easy, begun")
    assert (table.marks[0], table.text("mistakes")) == ("...+.", "Mistakes: 1")


def test_the_picker_shows_what_is_done(play):
    table = play(EASY, HARD, WIDE)
    table.solve(EASY_SOLUTION)
    table.press("Next puzzle")
    assert table.text("caption") == "Puzzle 2 · 5×5 hard · level 4"
    table.page.reload()
    headings = table.page.locator("#picker h3").all_inner_texts()
    assert headings[:2] == ["5×5 easy 1 of 1 done", "5×5 hard 0 of 1 done"]
    assert table.button("Puzzle 1, 5×5 easy, solved").is_visible()


def test_a_long_picker_scrolls_to_the_puzzle_on_the_board(play):
    table = play(*[EASY] * 120)
    table.page.goto(f"{table.page.url}#120")
    table.page.locator("#caption", has_text="Puzzle 120").wait_for()
    picker = table.page.locator("#picker").bounding_box()
    button = table.button("Puzzle 120, 5×5 easy").bounding_box()
    assert picker["y"] < button["y"] < picker["y"] + picker["height"]


@pytest.mark.parametrize("script", [BLOCKED, FULL])
def test_the_page_works_without_storage(play, script):
    table = play(EASY, HARD, script=script)
    table.solve(EASY_SOLUTION)
    table.press("Close")
    assert table.button("Puzzle 1, 5×5 easy, solved").is_visible()
    assert "not saving progress" in table.text("unsaved") and table.in_sight("#play #unsaved")


def test_two_tabs_keep_each_others_marks(table):
    other = Table(table.page.context.new_page())
    other.page.goto(table.page.url)
    other.click((1, 1))
    table.page.locator("[data-mark=shade]").wait_for()
    table.click((1, 2))
    assert table.marks[0] == "##..."


def with_storage(play, items):
    table = play(EASY, HARD)
    table.page.evaluate("items => Object.assign(localStorage, items)", items)
    table.page.reload()
    return table


def test_progress_of_format_1_opens(play):
    items = json.loads((ROOT / "tests/fixtures/format-1/browser-storage.json").read_text())
    table = with_storage(play, items)
    assert (table.marks[0], table.text("mistakes")) == ("#..+.", "Mistakes: 1")
    assert table.button("Puzzle 2, 5×5 hard, solved").is_visible()
    assert not table.page.get_by_label("Highlight broken cells").is_checked()


@pytest.mark.parametrize(
    ("value", "kept"), [("{", False), ('{"format":1,"marks":"#"}', False), ('{"format":2}', True)]
)
def test_damaged_progress_is_dropped_and_newer_progress_is_kept(play, value, kept):
    name = f"norigen:progress:{progress_key(EASY)}"
    table = with_storage(play, {name: value})
    table.click((1, 2))
    assert table.marks[0] == ".#..."
    assert (table.page.evaluate("name => localStorage[name]", name) == value) == kept


def test_undo_survives_a_reload_so_a_reset_can_be_taken_back(table):
    table.click((1, 1), (1, 2))
    table.press("Reset")
    table.reload()
    table.press("Undo")
    assert table.marks[0] == "##..."
    table.press("Undo")
    table.reload()
    table.press("Redo")
    assert table.marks[0] == "##..."


def test_the_page_reopens_on_the_last_puzzle(play):
    table = play(EASY, HARD, WIDE)
    table.press("Puzzle 2, 5×5 hard")
    table.page.goto(table.page.url.partition("#")[0])
    table.wait_for("caption", "Puzzle 2")
    assert table.button("Puzzle 2, 5×5 hard").get_attribute("aria-current") == "true"


def test_progress_is_exported_and_merged_into_another_browser(play, tmp_path):
    first, second = play(EASY, HARD), play(EASY, HARD)
    first.solve(EASY_SOLUTION)
    first.press("Next puzzle")
    first.click((1, 1))
    text = first.exported(tmp_path / "saved.json").read_text()
    (tmp_path / "saved.json").write_text(text, "utf-8-sig")
    second.press("Puzzle 2, 5×5 hard")
    second.click((1, 2), (1, 3))
    assert second.imported(tmp_path / "saved.json").splitlines() == [
        "Imported 2 puzzles.",
        "Kept as in this browser, where play is at least as far along: Puzzle 2.",
    ]
    assert second.marks[0] == ".##.."
    second.press("Puzzle 1, 5×5 easy, solved")
    assert tuple(second.marks) == tuple(EASY_SOLUTION)


def test_another_file_is_refused_and_changes_nothing(table, tmp_path):
    table.click((1, 1))
    before = table.page.evaluate("({ ...localStorage })")
    for text in ("", "{", "[1]", '{"norigen": "progress", "format": 2, "items": {}}'):
        (tmp_path / "other.json").write_text(text)
        assert "Nothing has changed" in table.imported(tmp_path / "other.json")
    assert table.page.evaluate("({ ...localStorage })") == before


def test_marks_that_are_not_marks_are_refused(table, tmp_path):
    table.click((1, 1))
    for marks in ("x" * 25, "###", "#" * 26, "", 7):
        items = {f"progress:{progress_key(EASY)}": {"format": 1, "marks": marks, "done": True}}
        file = {"norigen": "progress", "format": 1, "items": items}
        (tmp_path / "bad.json").write_text(json.dumps(file))
        assert "marks are damaged: Puzzle 1." in table.imported(tmp_path / "bad.json")
        assert table.marks[0] == "#...."


def test_an_import_wipes_no_board_and_can_be_undone(play, tmp_path):
    first, second = play(), play()
    first.solve(EASY_SOLUTION)
    first.press("Close")
    solved = first.exported(tmp_path / "solved.json")
    first.press("Reset")
    second.click((2, 1), (2, 2))
    second.imported(first.exported(tmp_path / "cleared.json"))
    assert second.marks[1] == "##..."
    second.imported(solved)
    assert tuple(second.marks) == EASY_SOLUTION
    second.press("Undo")
    assert second.marks[:2] == [".....", "##..."]

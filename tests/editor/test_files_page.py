"""Choosing, adding and saving a file's puzzles, and coming back to a draft, in a browser."""

from playwright.sync_api import expect

import norigen
from tests.support.grids import EASY, WIDE_URL
from tests.web import conftest as web

hosted, visit = web.hosted, web.visit

LINK = norigen.convert(EASY)
OTHER = norigen.generate(5, seed="a")


def shows(table, position):
    expect(table.page.locator("#puzzles option:checked")).to_have_text(position)


def paste(table, text):
    table.press("Load…")
    table.page.get_by_label("Link or rows").fill(text)
    table.press("Load")
    table.wait_for("notice", "Loaded")


def test_puzzles_are_chosen_changed_and_added(editor, visit, tmp_path):
    (path := tmp_path / "<b>all.txt").write_text(f"{LINK} one\n{WIDE_URL} two\n")
    table = visit(editor(path, "-n", 2, "--size", 5).address)
    shows(table, "2 of 2")
    paste(table, changed := norigen.convert(OTHER))
    assert table.text("file") == "<b>all.txt (not saved)"
    table.button("Save").dblclick()
    table.wait_for("notice", "Saved")
    with table.page.expect_navigation():
        table.press("Add")
    shows(table, "New drawing 1")
    table.drag((1, 1), (1, 2))
    table.press("Save", "Save it as a new file")
    table.wait_for("notice", "<b>all-2.txt")
    paste(table, WIDE_URL)
    table.press("Save")
    shows(table, "3 of 3")
    assert path.read_text() == f"{LINK} one\n{changed} two\n{norigen.convert(WIDE_URL)}\n"

    with table.page.expect_navigation():
        table.page.select_option("#puzzles", "1")
    shows(table, "1 of 3")
    path.write_text(WIDE_URL)
    table.press("Save", "Cancel")
    assert path.read_text() == WIDE_URL
    table.press("Save", "Add it as a new puzzle")
    shows(table, "2 of 2")
    assert path.read_text() == f"{WIDE_URL}\n{LINK}\n"


def test_a_draft_comes_back_on_another_port(editor, visit, tmp_path):
    (path := tmp_path / "all.txt").write_text(f"{WIDE_URL}\n{LINK}\n")
    first = editor(path, "-n", 2)
    table = visit(first.address)
    table.press("Erase")
    with table.page.expect_response("**/api/draft"):
        table.click((1, 1))
    first.process.kill()
    first.process.wait()
    table.press("Save")
    table.wait_for("offline", "To get back")

    table = visit(editor(path).address)
    shows(table, "2 of 2")
    assert table.having(".free") == {(1, 1)}
    table.press("Undo")
    table.wait_for("verdict", "Unique")

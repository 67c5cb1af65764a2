"""The editor's page, in a browser, against a real server."""

import json
import re

from playwright.sync_api import expect

import norigen
from tests.editor.drawings import grid_of
from tests.support.grids import EASY, EASY_SOLUTION
from tests.web import conftest as web

hosted, visit = web.hosted, web.visit

# Holds back the answer to the next `analyse` until `release()`.
HOLD = """() => {
  const plain = window.fetch;
  window.fetch = async (address, options) => {
    if (!address.endsWith("analyse")) return plain(address, options);
    window.fetch = plain;
    const answer = await (await plain(address, options)).json();
    await new Promise((resolve) => { window.release = resolve; });
    return { ok: true, status: 200, json: async () => answer };
  };
}"""

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def load(table, text):
    table.press("Load…")
    table.page.get_by_label("Link or rows").fill(text)
    table.press("Load")
    table.wait_for("notice", "Loaded")


def sketch(table, button="Download the sketch"):
    with table.page.expect_download() as download:
        table.press(button)
    return download.value.path().read_text()


def test_a_puzzle_is_set_from_a_blank_grid_to_a_link(editor, visit):
    table = visit(editor("--size", "5x5").address)
    table.drag((1, 4), (1, 5))
    table.wait_for("detail", "23 free")
    assert table.marks[:2] == ["..+##", "...++"]
    table.drag((1, 1), (1, 3))
    table.touch(table.centre(3, 1), table.centre(4, 1))
    table.click((3, 3))
    table.keys("Shift+ArrowRight Shift+ArrowDown")
    table.drag((4, 5), (5, 5))
    table.press("Lines")
    table.click((2, 1))
    table.wait_for("detail", f"Level {norigen.grade(EASY).level}")
    assert table.text("verdict") == "Unique"
    assert [row.replace("+", ".") for row in table.marks] == list(EASY_SOLUTION)

    table.press("Forward")
    assert table.text("position").startswith("Step 1 of") and table.text("why")
    assert table.having(".hinted")
    table.page.get_by_label("Answer", exact=True).uncheck()
    assert table.marks == ["....."] * 5

    table.press("Test-play")
    cells = table.page.locator("#player [role=gridcell]")
    for at, mark in enumerate("".join(EASY_SOLUTION)):
        if mark == "#":
            cells.nth(at).click()
    table.wait_for("played", "Solved")
    assert not table.page.evaluate("Object.keys(localStorage).some((k) => k.includes('progress'))")

    table.press("Back to the editor", "Share…", "Copy puzz.link")
    expect(table.page.locator("#link")).to_have_value(norigen.convert(EASY))


def test_a_late_answer_never_shows_on_a_newer_grid(server, visit):
    table = visit(server.address)
    table.wait_for("verdict", "Possible")
    table.page.evaluate(HOLD)
    table.click((1, 1))  # a region of one cell, which has no solution
    table.page.wait_for_function("Boolean(window.release)")
    table.drag((1, 1), (1, 2))
    table.page.locator("#profile span").first.wait_for()
    table.page.evaluate("async () => { release(); await new Promise(requestAnimationFrame); }")
    assert table.text("verdict") == "Possible so far"
    assert table.marks[0].startswith("##+") and not table.having(".conflict")


def test_long_work_can_be_stopped(server, visit):
    table = visit(server.address)
    table.drag((1, 1), (1, 2))
    table.page.locator("#profile span").first.wait_for()
    held = []
    table.page.route("**/api/complete", lambda route: held.append(route))
    table.press("Complete")
    table.wait_for("doing", "Completing")
    with table.page.expect_request("**/api/stop") as stop:
        table.press("Stop")
    assert stop.value.post_data_json == {"job": held[0].request.post_data_json["job"]}
    assert table.button("Stop").is_hidden()


def test_the_drawing_survives_a_reload_and_a_killed_server(editor, visit):
    first = editor("--size", "4x4")
    table = visit(first.address)
    table.drag((1, 1), (1, 2))
    table.reload()
    table.wait_for("detail", "14 free")
    first.process.kill()
    first.process.wait()
    table.drag((3, 2), (3, 4))
    table.wait_for("offline", "The server has stopped")
    assert table.text("verdict") == "Not analysed"
    assert sketch(table) == "1 1 . .\n. . . .\n. 2 2 2\n. . . .\n"

    table.page.goto(editor("--size", "4x4", "--port", first.port).address)
    table.wait_for("detail", "11 free")
    table.press("Undo")
    table.wait_for("detail", "14 free")


def test_suggest_previews_a_move_and_complete_keeps_what_is_drawn(server, visit):
    table = visit(server.address)
    load(table, "AAABB\nCCCCC\nDCEEE\nDCCEF\nCCCFF")
    table.wait_for("verdict", "Several solutions")
    assert table.having(".undecided")
    table.press("Suggest")
    table.wait_for("tip", "preview")
    named = re.findall(r"r(\d)c(\d)", table.text("moves [aria-current=true]"))[:-1]
    assert table.having(".moved") == {(int(row), int(column)) for row, column in named} != set()
    table.press("Accept")
    table.wait_for("verdict", "Unique")

    table.press("Lock")
    table.click((1, 4))
    table.press("Clear")
    assert len(table.having(".free")) == 23
    for button in "Complete", "Another try":
        with table.page.expect_response("**/api/complete") as answer:
            table.press(button)
        assert json.loads(answer.value.request.post_data)["drawing"]["regions"].count(None) == 23
        table.wait_for("verdict", "Unique")
        assert table.having(".locked") == {(1, 4), (1, 5)} and not table.having(".free")


def test_a_previewed_repair_of_several_moves_is_what_share_and_save_use(editor, visit, tmp_path):
    path = tmp_path / "grid.txt"
    path.write_text("AAAB\nAABB\nCCDD\nCCDD\n")
    table = visit(editor(path).address)
    table.press("Suggest")
    table.wait_for("tip", "preview")
    assert len(table.having(".moved")) == 2
    table.press("Share…")
    assert table.text("shared") == ""
    table.press("Copy puzz.link")
    expect(table.page.locator("#link")).to_have_value(re.compile("puzz.link"))
    link = table.page.locator("#link").input_value()
    assert norigen.check(link)

    table.press("Close", "Undo", "Suggest")
    table.wait_for("tip", "preview")
    table.page.get_by_label("Mirror the strokes").press("Control+s")
    table.wait_for("notice", "Saved")
    assert norigen.convert(path.read_text()) == link


def test_drawn_regions_stay_marked_through_undo_and_a_reload(editor, visit, tmp_path):
    path, drawn = tmp_path / "mine.jsonl", {(1, 1), (1, 2), (1, 5), (1, 6)}
    table = visit(editor(path, "--size", "6x6").address)
    table.drag((1, 1), (1, 2))
    table.drag((1, 5), (1, 6))
    table.page.get_by_label("Symmetry for Complete").select_option("mirror")

    def complete(button):
        with table.page.expect_response("**/api/complete") as answer:
            table.press(button)
        assert answer.value.request.post_data_json["drawing"]["regions"].count(None) == 32
        table.wait_for("verdict", "Unique")
        assert table.having(".tinted") == drawn
        return grid_of(answer.value.json()["drawing"]), answer.value.request.post_data_json["seed"]

    grid, seed = complete("Complete")
    assert grid == norigen.complete(["AA..BB", *["......"] * 5], style="mirror", seed=seed).grid
    table.press("Clear", "Undo")
    assert table.having(".tinted") == drawn
    table.reload()
    assert table.having(".tinted") == drawn
    complete("Another try")
    table.press("Save")
    table.wait_for("notice", "Saved")
    rows = json.loads(path.read_text())["sketch"]
    assert [re.sub(r"\w", "#", row.replace(" ", "")) for row in rows] == ["##..##", *["......"] * 5]


def test_a_size_is_refused_if_too_large_or_if_it_cuts_a_locked_region(editor, visit):
    table = visit(editor("--size", "5x5").address)
    table.drag((1, 4), (1, 5))
    # The K key of a Russian keyboard chooses the Lock tool.
    table.page.dispatch_event("body", "keydown", {"key": "л", "code": "KeyK"})
    table.click((1, 4))
    width = table.page.get_by_label("Width")
    for typed, notice in ("4", "cut a locked region"), ("60", "from 2 to 50"):
        width.fill(typed)
        width.press("Enter")
        table.wait_for("notice", notice)
        assert width.input_value() == "5" and table.having(".locked") == {(1, 4), (1, 5)}
    ctrl_z = {"key": "я", "code": "KeyZ", "ctrlKey": True}
    table.page.dispatch_event("#mirror", "keydown", ctrl_z)
    assert not table.having(".locked")


def test_a_pasted_grid_keeps_the_focus_and_its_rivals_are_stepped_through(editor, visit):
    table = visit(editor("--size", "5x5").address, viewport={"width": 768, "height": 1024})
    table.click((2, 2))
    table.page.evaluate(PASTE, "AAAA\n" * 4)
    table.wait_for("position", "at least 20 rivals")
    assert table.having(":focus") == {(1, 1)}
    place = table.button("Forward").bounding_box()
    table.press("Forward")
    assert table.text("position") == "Rival 1 of at least 20"
    assert table.button("Forward").bounding_box() == place

    table.page.set_viewport_size({"width": 400, "height": 800})
    assert table.page.locator("h1").bounding_box()["height"] < 40

"""The result and the lessons belong to one puzzle, and are not dismissed by accident."""

import pytest

from tests.support.browser import PHONE
from tests.support.grids import EASY, EASY_SOLUTION, HARD


def test_another_puzzle_closes_the_result_and_the_lessons(play):
    table = play(EASY, HARD)
    for number, opener in (
        (2, lambda: table.solve(EASY_SOLUTION)),
        (1, lambda: table.press("Lessons")),
    ):
        opener()
        assert table.page.get_by_role("dialog").count() == 1
        table.page.evaluate(f"location.hash = {number}")
        table.wait_for("caption", f"Puzzle {number}")
        assert table.page.get_by_role("dialog").count() == 0


def test_a_held_enter_leaves_the_result_open(table):
    table.solve(EASY_SOLUTION)
    table.press("Close", "Undo")
    table.page.locator("#board").focus()
    for _ in range(4):
        table.page.keyboard.down("Enter")
    assert table.page.get_by_role("dialog").count() == 1


def test_a_double_tap_leaves_the_result_open(table):
    table.page.add_style_tag(content="#close { position: fixed; inset: 0; width: 100vw }")
    cells = [
        (r, c) for r, row in enumerate(EASY_SOLUTION, 1) for c, m in enumerate(row, 1) if m == "#"
    ]
    table.click(*cells[:-1])
    table.page.mouse.dblclick(**table.centre(*cells[-1]))
    assert table.page.get_by_role("dialog").count() == 1


def test_a_double_tap_in_the_picker_marks_nothing(play):
    table = play(EASY, *[HARD] * 40, **PHONE)
    table.press("Puzzles")
    entry = table.button("Puzzle 21, 5×5 hard")
    entry.click(trial=True)
    box = entry.bounding_box()
    spot = box["x"] + 9, box["y"] + 9
    table.page.mouse.dblclick(*spot)
    board = table.page.locator("#board").bounding_box()
    assert board["y"] < spot[1] < board["y"] + board["height"]
    assert "Puzzle 21" in table.text("caption") and table.marks == ["....."] * 5


@pytest.mark.parametrize("checks", [[], ["Check"]])
def test_a_wrong_mark_that_hint_clears_is_one_mistake(table, checks):
    table.click(*((1, c) for c in range(1, 6)))
    table.press(*checks, "Hint", "Hint")
    assert table.marks[0].count("#") == 4 and table.text("mistakes") == "Mistakes: 1"

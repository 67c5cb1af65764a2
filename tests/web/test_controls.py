import pytest

from norigen.web.html import bundled
from tests.support.browser import PHONE
from tests.support.grids import EASY, EASY_SOLUTION, HARD, WIDE

BLANK = ["....."] * 5


def test_a_tap_places_replaces_or_clears(table):
    table.click((2, 1), (2, 2), (2, 2), (2, 4))
    assert table.marks[1] == "#..#."
    table.press("Dot")
    assert table.button("Dot").get_attribute("aria-pressed") == "true"
    table.click((2, 1), (2, 2), (2, 3), (2, 3))
    assert table.marks[1] == "++.#."
    table.press("Shade")
    table.click((2, 2))
    assert table.marks[1] == "+#.#."


def test_a_right_click_places_or_clears_a_dot(table):
    table.click((2, 1))
    table.click((2, 1), (2, 2), (2, 3), (2, 3), button="right")
    assert table.marks[1] == "++..."


def test_a_drag_follows_its_first_cell(table):
    table.click((2, 3))
    table.drag((2, 1), (2, 4), (2, 2))
    assert table.marks[1] == "####."
    table.click((2, 3), button="right")
    table.drag((2, 2), (2, 5))
    assert table.marks[1] == "#.+.."
    table.press("Undo")
    assert table.marks[1] == "##+#."


def test_touch(play):
    table = play(**PHONE)
    table.page.touchscreen.tap(**table.centre(1, 1))
    table.button("Dot").tap()
    table.touch(table.centre(2, 2), table.centre(3, 2), table.centre(5, 2))
    assert table.marks == ["#....", *[".+..."] * 4]
    table.press("Undo")
    assert table.marks == ["#....", *BLANK[1:]]


def test_arrows_start_at_the_top_left_and_stop_at_the_edge(play):
    table = play(WIDE)
    for keys, cell in (
        ("ArrowDown", (1, 1)),
        ("ArrowUp ArrowLeft", (1, 1)),
        ("ArrowRight " * 6, (1, 5)),
        ("ArrowDown " * 6, (4, 5)),
        ("ArrowLeft ArrowUp", (3, 4)),
    ):
        table.keys(keys)
        assert table.having(":focus[aria-selected=true]") == {cell}


def test_the_keys_that_mark(table):
    table.keys("ArrowDown")
    presses = (
        "Space:# Space:. Enter:# Enter:. s:# s:# x:+ 1:# d:+ Shift+S:# e:+ Backspace:. 2:+"
        " Delete:. s:# 0:. m:. Space:+ Enter:. m:. Space:# Control+z:. Control+y:#"
    )
    for key, mark in (each.split(":") for each in presses.split()):
        table.keys(key)
        assert table.marks == [f"{mark}....", *BLANK[1:]], key


def test_the_buttons_work_by_keyboard(table):
    table.keys("ArrowDown Tab Tab Enter")
    assert table.button("Dot").get_attribute("aria-pressed") == "true"
    assert table.marks == BLANK


def test_keys_in_other_controls_leave_the_board_alone(play):
    table = play(EASY, HARD)
    table.click((1, 1))
    for control in ("#picker button", "#highlight", "aside summary"):
        table.page.locator(control).first.focus()
        table.keys("2 Delete Control+z ArrowUp")
        assert table.marks == ["#....", *BLANK[1:]] and not table.having(":focus")


def test_a_double_tap_on_a_button_does_not_reach_the_board_under_it(table):
    table.page.evaluate(
        """({ x, y }) => {
          const button = document.body.appendChild(document.createElement("button"));
          button.style.cssText = `position: fixed; left: ${x - 9}px; top: ${y - 9}px`;
          button.onclick = () => button.remove();
        }""",
        table.centre(2, 2),
    )
    table.page.mouse.dblclick(**table.centre(2, 2))
    table.click((1, 1))
    assert table.marks == ["#....", *BLANK[1:]]


def test_undo_redo_and_reset(table):
    table.click((1, 1))
    table.press("Hint")
    for button, top in (
        ("Undo", "#...."),
        ("Undo", "....."),
        ("Undo", "....."),
        ("Redo", "#...."),
        ("Redo", "#..##"),
        ("Redo", "#..##"),
        ("Reset", "....."),
        ("Undo", "#..##"),
    ):
        table.press(button)
        assert table.marks == [top, *BLANK[1:]]
    table.click((1, 2))
    table.press("Redo")
    assert table.marks[0] == "##.##"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_solving_whatever_the_dots(play, scheme):
    table = play(color_scheme=scheme)
    dialog, how = table.page.get_by_role("dialog"), table.page.locator("#how")
    table.click((2, 2), button="right")
    table.solve(EASY_SOLUTION[:4])
    assert how.is_visible() and not dialog.is_visible()
    assert 245 < table.colour((1, 1)) < 285  # violet
    table.click((5, 2), (5, 3), (5, 5))
    assert "Solved" in dialog.inner_text() and not how.is_visible()
    assert 160 < table.colour((1, 1)) < 190  # teal
    table.press("Close", "Undo")
    assert how.is_visible() and not dialog.is_visible()


def test_a_domino_is_joined_across_a_border(table):
    table.click((1, 3), (2, 3), (4, 1), (4, 2), (5, 5))
    joins = {side: table.having(f"[data-join={side}]") for side in ("down", "up", "right", "left")}
    assert joins == {"down": {(1, 3)}, "up": {(2, 3)}, "right": {(4, 1)}, "left": {(4, 2)}}


def test_an_unfinished_grid_is_drawn_again_and_keeps_its_cursor(table):
    script = """async (source) => {
      const blob = new Blob([source], { type: "text/javascript" });
      const { BoardView } = await import(URL.createObjectURL(blob));
      const view = new BoardView(document, (id) => id);
      view.build({ width: 3, height: 1, regions: [0, 0, 0], tint: [0] });
      view.select(1, true);
      view.build({ width: 3, height: 1, regions: [0, null, -1], tint: [2] });
      view.paint("...");
      return view.cells.map((cell) => cell.ariaLabel);
    }"""
    source, exports = bundled("board/board.js")
    labels = table.page.evaluate(script, f"{source}export const {{ BoardView }} = {exports};")
    assert labels == ["cell.open", "cell.free", "cell.free"]
    assert (table.having(".tinted"), table.having(":focus")) == ({(1, 3)}, {(1, 2)})
    assert 200 < table.colour((1, 3), part="", name="backgroundImage") < 235  # a blue outline


def test_what_a_screen_reader_gets(table):
    assert table.page.get_by_role("grid").get_by_role("gridcell").count() == 25
    table.cell(1, 4).dispatch_event("click")
    table.click((1, 5), button="right")
    assert table.cell(1, 4).get_attribute("aria-label") == "r1c4, region 2, shaded, breaks a rule"


def test_a_tap_that_rolls_marks_one_cell(play):
    table = play(**PHONE)
    box = table.cell(2, 2).bounding_box()
    edge, y = box["x"] + box["width"], box["y"] + 20
    table.touch(*({"x": edge + dx, "y": y} for dx in (-3, 1, 5)))
    table.page.mouse.move(edge - 3, y + box["height"])
    table.page.mouse.down()
    table.page.mouse.move(edge + 5, y + box["height"])
    table.page.mouse.up()
    assert table.marks == [".....", ".#...", ".#...", ".....", "....."]


def test_a_solved_board_stays_until_it_is_played_again(play):
    table = play(**PHONE)
    table.solve(EASY_SOLUTION)
    table.press("Close")
    table.touch(table.centre(5, 1), table.centre(4, 1), table.centre(2, 1))
    table.cell(1, 1).click()
    table.keys("ArrowDown x")
    table.press("Hint", "Check")
    assert tuple(table.marks) == tuple(EASY_SOLUTION)
    table.press("Undo", "Redo", "Play again")
    table.cell(1, 2).click()
    assert table.marks == [".#...", *BLANK[1:]]


def test_tabbing_selects_a_cell_and_passes_the_picker_in_one_stop(play):
    table = play(EASY, HARD, WIDE)
    table.keys("Tab Tab")
    assert table.having(":focus[aria-selected=true]") == {(1, 1)}
    stops = []
    while not stops or stops[-1] != "highlight":
        table.keys("Tab")
        stops.append(table.page.evaluate("document.activeElement.id || 'a puzzle'"))
    assert stops[-3:] == ["check", "a puzzle", "highlight"]
    table.keys("Shift+Tab ArrowRight ArrowRight Enter")
    assert table.text("caption").startswith("Puzzle 3")


def test_the_rules_greet_a_first_visit_and_the_lessons_are_a_tap_away(play):
    table = play(**PHONE)
    assert "exactly two cells" in table.text("welcome")
    assert all(map(table.in_sight, ("#welcome svg", "#welcome ol", "#board")))
    table.click((1, 1))
    table.reload()
    assert not table.page.locator("#welcome").is_visible()
    table.press("Lessons")
    assert table.page.get_by_role("dialog").locator("h3").count() == 17
    table.keys("s Escape")
    assert table.marks[0] == "#...."


def test_a_title_stays_text(play):
    title = "</script></title><img src=x onerror=alert(1)> $body &amp; <!--"
    page = play(title=title).page
    assert page.title() == page.get_by_role("heading", level=1).inner_text() == title
    assert page.locator("img").count() == 0

import pytest

from tests.support.grids import EASY_SOLUTION, WIDE, made

BLANK = ["....."] * 5
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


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
    finger = table.page.context.new_cdp_session(table.page)
    for kind, cells in (("Start", [(2, 2)]), ("Move", [(3, 2)]), ("Move", [(5, 2)]), ("End", [])):
        points = [table.centre(*cell) for cell in cells]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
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


def test_what_a_screen_reader_gets(table):
    assert table.page.get_by_role("grid").get_by_role("gridcell").count() == 25
    table.cell(1, 4).dispatch_event("click")
    table.click((1, 5), button="right")
    assert table.cell(1, 4).get_attribute("aria-label") == "r1c4, region 2, shaded, breaks a rule"


@pytest.mark.parametrize("size", ["6", "20", "30x12"])
def test_the_board_fits_a_phone(play, size):
    table = play(made(size, "easy"), **PHONE)
    box = table.cell(1, 1).bounding_box()
    assert box["width"] == pytest.approx(box["height"], abs=0.1)
    assert table.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_title_stays_text(play):
    title = "</script></title><img src=x onerror=alert(1)> $body &amp; <!--"
    page = play(title=title).page
    assert page.title() == page.get_by_role("heading", level=1).inner_text() == title
    assert page.locator("img").count() == 0

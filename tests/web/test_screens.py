"""Small screens, large grids and paper."""

import io

import pdfplumber
import pytest

from tests.support.browser import LANDSCAPE, PHONE, SHORT_LAPTOP
from tests.support.grids import EASY, made

BUTTONS = "shade", "dot", "undo", "redo", "reset", "hint", "nudge", "check", "learn"


@pytest.mark.parametrize(
    ("screen", "size", "lang"),
    [
        (PHONE, "6", "de"),
        (PHONE | {"viewport": {"width": 320, "height": 560}}, "6", "es"),
        (PHONE, "30x12", "fr"),
        (PHONE, "12x30", "es"),
        (LANDSCAPE, "6", "ja"),
        (LANDSCAPE, "12x30", "de"),
        (SHORT_LAPTOP, "20", "en"),
    ],
)
def test_board_buttons_and_message_share_the_screen(play, screen, size, lang):
    table = play(made(size, "easy"), lang=lang, **screen)
    table.page.locator("#hint").click()
    assert [n for n in (*BUTTONS, "board", "message") if not table.in_sight(f"#{n}")] == []
    box = table.cell(1, 1).bounding_box()
    assert box["width"] == pytest.approx(box["height"], abs=0.1)
    width = table.page.evaluate("document.documentElement.scrollWidth")
    assert width == screen["viewport"]["width"]


def test_the_picker_shows_beside_the_board_on_a_short_laptop(play):
    assert play(EASY, made("6", "easy"), **SHORT_LAPTOP).in_sight("#picker")


def test_a_large_grid_zooms_and_a_hint_comes_into_sight(play):
    assert not play(**PHONE).button("Zoom in").is_visible()
    table = play(made("12x30", "easy"), **PHONE)
    small = table.cell(1, 1).bounding_box()["width"]
    table.press(*["Zoom in"] * 3)
    assert table.cell(1, 1).bounding_box()["width"] == pytest.approx(3 * small, rel=0.05)
    table.cell(30, 12).scroll_into_view_if_needed()
    table.click((30, 12))
    assert table.having("[data-mark=shade]") == {(30, 12)}
    table.press("Undo", "Hint")
    assert table.in_sight(".hinted >> nth=0") and table.in_sight("#hint")


def test_zooming_fills_an_upright_phone_and_keeps_the_place(play):
    table = play(made("30x12", "easy"), **PHONE)
    assert table.text("rows").split() == [str(row) for row in range(1, 13)]
    window = table.page.locator("#window")
    low = window.bounding_box()["height"]
    table.press("Zoom in", "Zoom in")
    table.cell(6, 20).evaluate(
        "cell => cell.scrollIntoView({ inline: 'center', block: 'nearest' })"
    )
    table.press("Zoom in", "Zoom in")
    assert table.centre(6, 20)["x"] == pytest.approx(180, abs=10)
    assert window.bounding_box()["height"] > 1.8 * low
    assert table.in_sight("#pan") and table.in_sight("#hint")


def test_a_grid_with_small_cells_can_be_zoomed(play):
    assert play(made("10", "easy"), **PHONE).button("Zoom in").is_visible()
    assert not play(made("10", "easy")).button("Zoom in").is_visible()


def test_printed_without_backgrounds_shading_shows_and_borders_stay_whole(play):
    table = play(color_scheme="dark")
    table.click((1, 3), (1, 4))
    table.click((3, 3), button="right")
    with pdfplumber.open(io.BytesIO(table.page.pdf(print_background=False))) as pdf:
        [page] = pdf.pages
        sheet = page.to_image(resolution=96).original.convert("L")
    below_the_title = sheet.crop((0, 60, *sheet.size))
    board = below_the_title.crop(below_the_title.point(lambda v: 255 * (v < 40)).getbbox())

    def darkest(row, column):
        x, y = (round(board.width * at / 5) for at in (column, row))
        return board.crop((x - 2, y - 2, x + 3, y + 3)).getextrema()[0]

    assert darkest(1.5, 1.5) == 255
    assert 100 < darkest(0.5, 2.5) < 200
    assert darkest(0.5, 3) < 60  # the border that the domino lies across
    assert darkest(2.5, 2.5) < 60


def test_the_message_of_an_import_comes_into_sight(play):
    table = play(**PHONE)
    table.button("Import progress").evaluate("button => button.scrollIntoView(false)")
    file = {"name": "notes.json", "mimeType": "application/json", "buffer": b"{}"}
    table.page.locator("#import-file").set_input_files(file)
    table.wait_for("transfer", "Nothing has changed")
    assert table.in_sight("#transfer")

import io

import pdfplumber

import norigen
from norigen.core.board import Board
from norigen.logic.steps import steps_from
from tests.support.grids import made


def test_a_walkthrough_prints_whole_and_ends_on_its_solution(browser):
    grid, page = made(6, "hard").grid, browser.new_page()
    page.set_content(norigen.walkthrough(grid))
    sheets = pdfplumber.open(io.BytesIO(page.pdf())).pages
    page.close()
    printed = "".join(char["text"] for sheet in sheets for char in sheet.chars).replace(" ", "")
    steps = list(steps_from(Board(grid), None, "simplest"))
    links = [link for step in steps for trial in step.trials for link in trial.chain]
    assert links
    for told in steps + links:
        assert told.text.replace(" ", "") in printed
    assert "The solution" in sheets[-1].extract_text()

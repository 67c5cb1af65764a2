from unicodedata import normalize

import norigen
from norigen.core.board import Board
from norigen.draw.figures import figures_of
from norigen.draw.geometry import DARK, SHADE
from norigen.logic.walks import steps_from
from norigen.web.teaching import lessons_markup
from norigen.words.voice import ENGLISH, Voice
from tests.support.grids import made
from tests.support.packs import opened, text


def test_a_walkthrough_prints_whole_and_ends_on_its_solution(browser):
    grid, page = made(6, "hard").grid, browser.new_page()
    page.set_content(norigen.walkthrough(grid))
    sheets = opened(page.pdf()).pages
    page.close()
    printed = "".join(map(text, sheets)).replace(" ", "")
    board, figures = Board(grid), []
    for step in steps_from(board, None, "simplest"):
        figures += figures_of(board, step)
        board = board.after(step.shade, step.dot)
    assert any(figure.role == "case" for figure in figures)
    for figure in figures:
        for sentence in figure.words:
            assert sentence.replace(" ", "") in normalize("NFKC", printed)  # parts ligatures
    assert "The solution" in text(sheets[-1])


def test_a_long_trial_keeps_its_picture_in_sight_and_prints_on_full_pages(browser):
    page = browser.new_page(viewport={"width": 360, "height": 500})
    page.set_content(
        norigen.walkthrough("https://puzz.link/p?norinori/8/8/2te5snp4rsi0f1qf8bisp8rg")
    )
    trial = max(page.locator(".long:visible").all(), key=lambda each: each.bounding_box()["height"])
    trial.evaluate("figure => figure.scrollIntoView(false)")
    figure_top, picture_top = (each.bounding_box()["y"] for each in (trial, trial.locator("svg")))
    sheets = opened(page.pdf(format="A4")).pages
    page.close()
    assert figure_top < -100 and picture_top >= 0
    assert len(sheets) <= 13  # with each step kept on one page, it takes 21


def test_the_lessons_first_picture_shades_as_the_key_does():
    first_picture = lessons_markup(ENGLISH).split("</svg>")[0]
    assert DARK in first_picture and SHADE not in first_picture


def test_the_lessons_call_each_button_by_its_own_name():
    names = {
        f"player.{each}": (f"<{each}>",) for each in ("shade", "dot", "nudge", "hint", "check")
    }
    markup = lessons_markup(Voice("en", names))
    assert all(f"&lt;{name[1:-1]}&gt;" in markup for (name,) in names.values())

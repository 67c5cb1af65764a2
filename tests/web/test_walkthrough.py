from unicodedata import normalize

import norigen
from norigen.core.board import Board
from norigen.draw.step_figures import figures_of
from norigen.logic.walks import steps_from
from norigen.web.help import lessons_markup
from norigen.words.catalogs import Translations
from norigen.words.voice import Voice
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


def test_the_lessons_call_each_button_by_its_own_name():
    names = {
        f"player.{each}": (f"<{each}>",) for each in ("shade", "dot", "nudge", "hint", "check")
    }
    markup = lessons_markup(Voice(Translations(names, [0] * 200)))
    assert all(f"&lt;{name[1:-1]}&gt;" in markup for (name,) in names.values())

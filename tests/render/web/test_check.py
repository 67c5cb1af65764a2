"""Broken boards, and Check."""

import random

import pytest

import norigen
from norigen.core.board import Board
from norigen.render.web.puzzle_data import progress_key
from tests.support.browser import SAVED_ELSEWHERE
from tests.support.grids import EASY, HARD, made

FAULTS = [
    ("...../#.#../...../...../...#.", {(2, 1), (2, 3), (5, 4)}, "more than two shaded"),
    (".###./...../...../...../.....", {(1, 2), (1, 3), (1, 4)}, "are joined"),
    ("...../...../...../..+../.+#+.", {(5, 3)}, "only dots around"),
    ("...+./...../...../...../.....", {(1, 4), (1, 5)}, "no room left"),
]


@pytest.mark.parametrize(("marks", "cells", "words"), FAULTS)
def test_each_fault(table, marks, cells, words):
    table.put(marks)
    assert table.having(".broken") == cells
    assert table.colour(min(cells), part="") < 25  # coral
    for button, mistakes in (("Hint", 0), ("Nudge", 0), ("Check", 1), ("Check", 1)):
        table.press(button)
        assert words in table.text("message")
        heard = table.text("heard")
        assert heard.startswith(norigen.hint(EASY, marks).text)
        assert table.text("mistakes") == f"Mistakes: {mistakes}"
    assert "/".join(table.marks) == marks


def test_a_region_at_fault_is_grey_until_the_next_move(table):
    table.put(FAULTS[3][0])
    table.press("Check")
    assert table.text("message") == "The grey region has no room left for two shaded cells."
    assert table.having(".grey") == FAULTS[3][1]
    table.click((1, 4))
    assert (table.text("message"), table.having(".grey")) == ("", set())


def test_the_highlight_can_be_turned_off(table):
    table.put(FAULTS[0][0])
    table.page.get_by_label("Highlight broken cells").uncheck()
    assert table.having(".broken") == set()
    table.page.reload()
    assert table.having(".broken") == set()
    table.press("Check")
    assert table.having(".broken") == FAULTS[0][1]
    table.click((4, 1))
    assert table.having(".broken") == set()
    table.page.get_by_label("Highlight broken cells").check()
    assert table.having(".broken") == FAULTS[0][1]


def test_broken_cells_equal_pythons(play):
    grid, chance, kinds = made("7x6", "medium").grid, random.Random(1), set()
    table = play(grid)
    for _ in range(60):
        weights = [chance.random(), 2 * chance.random(), 3 * chance.random()]
        marks = ["".join(chance.choices("#+.", weights, k=7)) for _ in range(6)]
        table.page.evaluate(SAVED_ELSEWHERE, [progress_key(grid), "".join(marks)])
        faults = list(Board.from_marks(grid, marks).faults())
        assert table.marks == marks
        assert table.having(".broken") == {(r + 1, c + 1) for f in faults for r, c in f.cells}
        kinds |= {fault.kind for fault in faults}
    assert len(kinds) == 4


def test_a_wrong_mark_that_breaks_no_rule_passes(table):
    table.click((2, 1))
    table.press("Check")
    assert table.text("message") == "No rule is broken so far."
    assert table.text("mistakes") == "Mistakes: 0"


def test_a_fault_counts_once_until_it_changes(table):
    table.put(FAULTS[1][0])
    table.press("Check")
    table.click((5, 5))
    table.reload()
    table.press("Check")
    assert table.text("mistakes") == "Mistakes: 1"
    table.click((1, 1))
    table.press("Check")
    assert table.text("mistakes") == "Mistakes: 2"


def test_with_every_region_full_it_points_to_cells_without_a_partner(play):
    table = play(HARD)
    table.page.get_by_label("Highlight broken cells").uncheck()
    table.put("##.../..##./##..#/..##./#....")
    table.press("Check")
    assert table.having(".broken") == {(3, 5), (5, 1)}
    assert "no partner for A and B" in table.text("message")
    assert table.having(".lettered") == {(3, 5), (5, 1)}
    assert "no partner for r3c5 and r5c1" in table.text("heard")

"""Broken boards, and Check."""

import pytest

import norigen
from tests.support.grids import EASY, HARD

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


def test_a_wrong_mark_that_breaks_no_rule_passes(table):
    table.click((2, 1))
    table.press("Check")
    assert table.text("message") == "No rule is broken so far."
    assert table.text("mistakes") == "Mistakes: 0"


def test_with_every_region_full_it_points_to_cells_without_a_partner(play):
    table = play(HARD)
    table.page.get_by_label("Highlight broken cells").uncheck()
    table.put("##.../..##./##..#/..##./#....")
    table.press("Check")
    assert table.having(".broken") == {(3, 5), (5, 1)}
    assert "no partner for A and B" in table.text("message")
    assert table.having(".lettered") == {(3, 5), (5, 1)}
    assert "no partner for r3c5 and r5c1" in table.text("heard")
    table.press("Check")
    assert table.text("mistakes") == "Mistakes: 1"

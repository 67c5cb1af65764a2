"""Broken boards, Check and Hint."""

import json
import random

import pytest

import norigen
from norigen.core.board import Board
from norigen.render.web.puzzle_data import progress_key
from tests.support.grids import BEYOND_URL, EASY, WIDE, made

FAULTS = [
    ("...../#.#../...../...../...#.", {(2, 1), (2, 3), (5, 4)}, "more than two shaded"),
    (".###./...../...../...../.....", {(1, 2), (1, 3), (1, 4)}, "are joined"),
    ("...../...../...../..+../.+#+.", {(5, 3)}, "only dots around"),
    ("...+./...../...../...../.....", {(1, 4), (1, 5)}, "no room left"),
]


def put(table, marks):
    for r, row in enumerate(marks.split("/"), 1):
        for c, mark in enumerate(row, 1):
            if mark != ".":
                table.click((r, c), button="left" if mark == "#" else "right")


@pytest.mark.parametrize(("marks", "cells", "words"), FAULTS)
def test_each_fault(table, marks, cells, words):
    put(table, marks)
    assert table.having(".broken") == cells
    assert table.colour(min(cells), part="") < 25  # coral
    for button, mistakes in (("Hint", 0), ("Check", 1), ("Check", 2)):
        table.press(button)
        assert words in table.text("message")
        assert table.text("message") == norigen.hint(EASY, marks).text
        assert table.text("mistakes") == f"Mistakes: {mistakes}"
    assert "/".join(table.marks) == marks


def test_the_highlight_can_be_turned_off(table):
    put(table, FAULTS[0][0])
    table.page.get_by_label("Highlight broken cells").uncheck()
    assert table.having(".broken") == set()
    table.page.reload()
    assert table.having(".broken") == set()
    table.page.get_by_label("Highlight broken cells").check()
    assert table.having(".broken") == FAULTS[0][1]


def test_broken_cells_equal_pythons(play):
    grid, chance, kinds = made("7x6", "medium").grid, random.Random(1), set()
    table = play(grid)
    for _ in range(60):
        weights = [chance.random(), 2 * chance.random(), 3 * chance.random()]
        marks = ["".join(chance.choices("#+.", weights, k=7)) for _ in range(6)]
        saved = json.dumps({"format": 1, "marks": "".join(marks)})
        name = f"norigen:progress:{progress_key(grid)}"
        table.page.evaluate("pair => localStorage.setItem(...pair)", [name, saved])
        table.page.reload()
        faults = list(Board.from_marks(grid, marks).faults())
        assert table.marks == marks
        assert table.having(".broken") == {(r + 1, c + 1) for f in faults for r, c in f.cells}
        kinds |= {fault.kind for fault in faults}
    assert len(kinds) == 4


def test_a_wrong_mark_that_breaks_no_rule(table):
    table.click((2, 1))
    table.press("Check")
    assert table.text("message") == "Nothing is wrong so far."
    assert table.text("mistakes") == "Mistakes: 0"
    table.press("Hint")
    assert table.marks[:2] == ["...##", "#...."]


def test_a_hint_overwrites_a_wrong_mark_where_it_writes(play):
    table = play(WIDE)
    put(table, ".+##+/.#++./...#./#....")
    table.press("Hint")
    assert table.marks == ["++##+", "##++.", "++.#.", "+#..."]


def test_a_hint_rings_its_cells_and_says_why(table):
    for step in norigen.explain(EASY, order="simplest")[:4]:
        table.press("Hint")
        assert table.text("message") == step.text
        assert table.having(".hinted") == {(r + 1, c + 1) for r, c in step.shade + step.dot}
    assert 30 < table.colour(min(table.having(".hinted[data-mark=dot]")), part="") < 55  # amber
    table.click((2, 2))
    assert table.having(".hinted") == set()


# Takes up a position as if another tab had saved it, and gives what each Hint says until the end.
HINTS = """([key, marks]) => {
  const byId = (id) => document.getElementById(id);
  const cells = [...document.querySelectorAll("[role=gridcell]")];
  localStorage.setItem(key, JSON.stringify({ format: 1, marks }));
  window.dispatchEvent(new StorageEvent("storage", { key }));
  const said = [];
  while (!byId("solved").open && said.length < cells.length) {
    byId("hint").click();
    said.push(byId("message").textContent);
  }
  const solved = byId("solved").open;
  byId("solved").close();
  return solved ? said : null;
}"""


def hints_from(table, puzzle, marks):
    return table.page.evaluate(HINTS, [f"norigen:progress:{progress_key(puzzle.grid)}", marks])


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_hints_from_a_blank_board_follow_the_simplest_walk(play, grade):
    puzzle = made("7", grade)
    table, steps = play(puzzle), norigen.explain(puzzle, order="simplest")
    last = max(at for at, step in enumerate(steps) if step.shade)
    assert hints_from(table, puzzle, "." * 49) == [step.text for step in steps[: last + 1]]
    assert tuple(row.replace("+", ".") for row in table.marks) == puzzle.solution
    assert table.text("caption") == f"7×7 {grade} · level {puzzle.level}"


@pytest.mark.parametrize(
    "kind", [("10", "easy"), ("10", "medium"), ("8", "hard"), ("7x6", "medium")]
)
def test_the_last_cell_comes_within_four_hints(play, kind):
    puzzle = made(*kind)
    table, solution = play(puzzle), "".join(puzzle.solution)
    for cell in (at for at, mark in enumerate(solution) if mark == "#"):
        said = hints_from(table, puzzle, f"{solution[:cell]}.{solution[cell + 1 :]}")
        row, column = divmod(cell, puzzle.grid.width)
        assert 1 <= len(said) <= 4
        assert f"shade r{row + 1}c{column + 1}" in said[-1] and "{" not in "".join(said)


def test_hints_finish_from_any_shading(play):
    puzzle, chance = made("8", "hard"), random.Random(2)
    table = play(puzzle)
    for share in (0.1, 0.3, 0.5, 0.7):
        marks = "".join(m if chance.random() < share else "." for m in "".join(puzzle.solution))
        assert hints_from(table, puzzle, marks)


def test_a_trial_can_be_followed(play):
    puzzle = next(p for p in (made("8", "hard", index) for index in range(20)) if p.level == 5)
    table, steps = play(puzzle), norigen.explain(puzzle, order="simplest")
    at = next(at for at, step in enumerate(steps) if step.trials)
    table.press(*["Hint"] * (at + 1))
    table.page.get_by_text("Follow the trial").click()
    assert steps[at].trials[0].chain[0].text in table.text("chain")


def test_a_hint_says_when_the_ladder_stalls(play):
    table = play(BEYOND_URL)
    table.press(*["Hint"] * (len(norigen.explain(BEYOND_URL, order="simplest")) + 1))
    assert "No technique applies" in table.text("message")
    assert "".join(table.marks).count(".") == 55

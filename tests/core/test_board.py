import random

import pytest
from hypothesis import given

from norigen import InputError
from norigen.core.board import Board
from tests.support.grids import EASY, EASY_SOLUTION, any_grids, seeds
from tests.support.reference import Reference


@pytest.mark.parametrize(
    ("marks", "kind", "cells"),
    [
        ("...../#.#../...../...../...#.", "too-many", ((1, 0), (1, 2), (4, 3))),
        (".###./...../...../...../.....", "too-long", ((0, 1), (0, 2), (0, 3))),
        ("...../...../...../..+../.+#+.", "alone", ((4, 2),)),
        ("...+./...../...../...../.....", "too-few", ((0, 3), (0, 4))),
    ],
)
def test_each_fault_names_its_cells(marks, kind, cells):
    assert [(f.kind, f.cells) for f in Board.from_marks(EASY, marks).faults()] == [(kind, cells)]


def test_solved_ignores_dots():
    assert Board.from_marks(EASY, EASY_SOLUTION).solved
    assert Board.from_marks(EASY, [row.replace(".", "+") for row in EASY_SOLUTION]).solved
    assert not Board.from_marks(EASY, (*EASY_SOLUTION[:4], "....#")).solved


@given(any_grids(), seeds)
def test_broken_agrees_with_the_reference(grid, seed):
    chance, reference = random.Random(seed), Reference(grid)
    marks = ["".join(chance.choices(".#+", (5, 1, 2), k=grid.width)) for _ in grid.regions]
    assert any(Board.from_marks(grid, marks).faults()) == reference.broken(reference.board(marks))


@pytest.mark.parametrize(
    ("marks", "message"),
    [("...../.....", "2 rows"), ("..../" * 5, "4 cells"), ("..x../" * 5, "holds 'x'")],
)
def test_bad_marks(marks, message):
    with pytest.raises(InputError, match=message):
        Board.from_marks(EASY, marks)

import os
from itertools import combinations, product
from unittest.mock import patch

import pytest
from hypothesis import given, settings

import norigen
from norigen import Grid, InputError
from norigen.sat.search import BACKENDS
from norigen.sat.verdict import is_only_solution
from tests.support.grids import EASY, EASY_SOLUTION, MULTIPLE, any_grids
from tests.support.reference import Reference


@pytest.mark.parametrize("backend", BACKENDS)
@settings(max_examples=150)
@given(grid=any_grids())
def test_sat_agrees_with_brute_force(backend, grid):
    everything = Reference(grid).solutions()
    with patch.dict(os.environ, NORIGEN_SAT=backend):
        verdict = norigen.check(grid)
    assert verdict.verdict == ("none", "unique", "multiple")[min(2, len(everything))]
    shown = [set(grid.frame.cells(grid.frame.read(rows))) for rows in verdict.solutions]
    assert len(set(verdict.solutions)) == min(2, len(everything))
    assert all(solution in everything for solution in shown)
    assert set(verdict.undecided) == {
        cell for other in everything for cell in other ^ everything[0]
    }


def domino_layouts(reference, board, at=0):
    if at == len(reference.cells):
        yield {cell for cell in board if board[cell] == "#"}
        return
    for mark in "#+":
        if not reference.broken(after := board | {reference.cells[at]: mark}):
            yield from domino_layouts(reference, after, at + 1)


@settings(max_examples=120)
@given(any_grids(3, 4))
def test_a_conflict_is_unsatisfiable_and_has_no_spare_region(grid):
    verdict, reference = norigen.check(grid), Reference(grid)
    assert bool(verdict.conflict) == (verdict.verdict == "none")
    if verdict.conflict:
        regions, reference.regions = reference.regions, []
        layouts = list(domino_layouts(reference, reference.board()))

        def satisfiable(chosen):
            return any(
                all(len(shaded & set(regions[n])) == 2 for n in chosen) for shaded in layouts
            )

        assert not satisfiable(verdict.conflict)
        assert all(map(satisfiable, combinations(verdict.conflict, len(verdict.conflict) - 1)))


def test_a_one_cell_region_is_the_conflict():
    assert norigen.check(["AAAA", "ABCC", "AACC"]).conflict == (1,)


@pytest.mark.parametrize("grid", [EASY, MULTIPLE])
def test_no_time_gives_unknown(grid):
    assert norigen.check(grid, time_limit=-1).verdict == "unknown"


def test_the_proof_needs_the_right_solution_and_no_other():
    assert is_only_solution(EASY, EASY.frame.read(EASY_SOLUTION))
    assert not is_only_solution(EASY, EASY.frame.read(EASY_SOLUTION[::-1]))
    for rows in norigen.check(MULTIPLE).solutions:
        assert not is_only_solution(MULTIPLE, MULTIPLE.frame.read(rows))


def test_one_large_region_leaves_every_cell_undecided():
    assert norigen.check(Grid(["A" * 20] * 20)).undecided == tuple(product(range(20), repeat=2))


def test_an_unknown_back_end(monkeypatch):
    monkeypatch.setenv("NORIGEN_SAT", "minicart")
    with pytest.raises(InputError, match="did you mean 'minicard'"):
        norigen.check(EASY)


@pytest.mark.parametrize("judged", [norigen.check, norigen.analyse])
def test_only_a_unique_grid_is_true(judged):
    grids = "https://puzz.link/p?norinori/5/4/b5q0ec2", "AA\nAA", "AB\nBB"
    found = {each.verdict: bool(each) for each in map(judged, grids)}
    assert found == {"unique": True, "multiple": False, "none": False}
    assert not norigen.Verdict(norigen.read(grids[0])[0], "unknown")

"""The shape and effort of puzzles, and the bands that hand-set ones fall in."""

from math import inf
from statistics import median

from norigen import Puzzle
from norigen.logic.grading import grading, stalls
from norigen.logic.layout import Layout

Figures = dict[str, float]
TWO_CELL = {"easy": (0.18, 0.38), "medium": (0.12, 0.28), "hard": (0.05, 0.22)}
LARGEST = {10: (10, 16), 20: (12, 24)}
FOR_EVERY_PUZZLE = ("left open", "top steps")  # the other bands are for the median


def bands(grade: str, side: int) -> dict[str, tuple[float, float]]:
    found = {
        "density": (0.18, 0.21),
        "two-cell": TWO_CELL[grade],
        "largest": LARGEST.get(side, (10, 24)),
        "crossing": (0.45, 0.68),
    }
    return found if grade == "easy" else found | {"left open": (0.35, 1), "top steps": (3, inf)}


def figures(puzzle: Puzzle) -> Figures:
    grid, layout = puzzle.grid, Layout.of(puzzle.grid)
    cells, solution = grid.width * grid.height, grid.frame.read(puzzle.solution)
    sizes = [mask.bit_count() for mask in grid.masks]
    whole = sum(bool(grid.frame.beside(mask & solution) & mask & solution) for mask in grid.masks)
    return {
        "density": len(sizes) / cells,
        "two-cell": sizes.count(2) / len(sizes),
        "largest": max(sizes),
        "crossing": 1 - whole / len(sizes),
        "left open": stalls(layout).left_open(puzzle.grade) / cells,
        "top steps": 100 * grading(layout, solution).top_steps / cells,
    }


def summary(sample: list[Figures], name: str) -> float:
    return (min if name in FOR_EVERY_PUZZLE else median)(each[name] for each in sample)


def misses(sample: list[Figures], grade: str, side: int) -> list[str]:
    return [
        name
        for name, (low, high) in bands(grade, side).items()
        if not low <= summary(sample, name) <= high
    ]


def chains(puzzle: Puzzle) -> tuple[int, ...]:
    return grading(Layout.of(puzzle.grid), puzzle.grid.frame.read(puzzle.solution)).chains

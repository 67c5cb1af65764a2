"""The shape and effort of puzzles, and the bands that hand-set ones fall in."""

from math import inf
from statistics import median

from norigen import Puzzle, explain
from norigen.logic.grading import grading, left_below, stalls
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


def broken_rules(puzzle: Puzzle, level: int | None = None) -> list[str]:
    """The rules of effort that a puzzle breaks, where `level` was asked for."""
    layout, found, grade = Layout.of(puzzle.grid), figures(puzzle), puzzle.grade
    cells = puzzle.grid.width * puzzle.grid.height
    steps = round(found["top steps"] * cells / 100)
    held = {
        "tier below": grade == "easy" or found["left open"] >= 0.35,
        "top steps": steps >= max(1, 3 * cells // 100),
        "long chain": max(chains(puzzle), default=0) <= 25,
        "opening": grade == "hard" or found["two-cell"] > 0,
    }
    if level and level > 1:
        held["level below"] = 4 * left_below(layout, level, stalls(layout)) >= cells
    if level in (3, 4):
        walk = explain(puzzle, order="simplest")
        held["other regions"] = all(len(step.others) <= 1 for step in walk)
    return [name for name, holds in held.items() if not holds]

"""The shape and effort of puzzles."""

from norigen import Puzzle, explain
from norigen.logic.grading import grading, left_below, stalls
from norigen.logic.layout import Layout

Figures = dict[str, float]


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

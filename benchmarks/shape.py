"""The shapes of generated puzzles, the effort that they take, and the lengths of their trials."""

from statistics import median, quantiles

import norigen
from benchmarks.common import corpus, table
from benchmarks.speed import COUNTS
from norigen import Puzzle, explain
from norigen.core.names import TIERS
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


NAMES = ["density", "two-cell", "largest", "crossing", "left open", "top steps"]


def summary(sample: list[dict[str, float]], name: str) -> float:
    return (min if name in NAMES[-2:] else median)(each[name] for each in sample)


def _shape_row(name: str, puzzles: list[norigen.Puzzle]) -> list[object]:
    grade, sample = puzzles[0].grade, [figures(puzzle) for puzzle in puzzles]
    shown = NAMES[:-2] if grade == "easy" else NAMES
    return [f"{name} {grade}", *(f"{summary(sample, n):.3g}" if n in shown else "" for n in NAMES)]


def _chain_row(name: str, puzzles: list[norigen.Puzzle]) -> list[object]:
    lengths = [length for puzzle in puzzles for length in chains(puzzle)]
    return [
        name,
        len(lengths),
        f"{median(lengths):g}",
        f"{quantiles(lengths, n=10, method='inclusive')[-1]:.0f}",
        max(lengths),
    ]


def report(sides: list[int]) -> None:
    shapes, trials = [], []
    for side in sides:
        size = f"{side}×{side}"
        for grade in TIERS:
            puzzles = norigen.generate_many(COUNTS[side], side, grade, seed="benchmark")
            shapes.append(_shape_row(size, puzzles))
        trials.append(_chain_row(size, puzzles))
    published = [
        norigen.grade(row["url"]) for row in corpus("published") if row["verdict"] == "unique"
    ]
    if hard := [puzzle for puzzle in published if puzzle.grade == "hard"]:
        trials.append(_chain_row("Published", hard))
    table("Shapes: medians, but the last two columns are minima", ["Puzzle", *NAMES], shapes)
    table(
        "Steps in a trial's chain",
        ["Hard puzzles", "Trials", "Median", "90th percentile", "Longest"],
        trials,
    )

"""The shapes of the generator's puzzles, and the lengths of their trials."""

from statistics import median, quantiles

import norigen
from benchmarks.common import corpus, table
from benchmarks.shape import chains, figures
from benchmarks.speed import COUNTS
from norigen.core.names import TIERS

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

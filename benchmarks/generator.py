"""The generator's speed and shapes, beside their targets."""

from statistics import median, quantiles

import norigen
from benchmarks import baseline
from benchmarks.common import Clock, corpus, table
from benchmarks.shape import FOR_EVERY_PUZZLE, bands, chains, figures, misses, summary
from norigen.core.names import TIERS
from norigen.generator.maker import make
from norigen.generator.request import Request

# By side: how many puzzles to make, and the target in milliseconds at each grade.
TARGETS = {
    6: (100, (12, 25, 70)),
    10: (100, (40, 80, 160)),
    15: (100, (120, 250, 500)),
    20: (100, (250, 500, 1000)),
    50: (10, (3000, 6000, 12000)),
}
NAMES = list(bands("hard", 10))


def _shape_row(name: str, puzzles: list[norigen.Puzzle], side: int) -> list[object]:
    grade, sample = puzzles[0].grade, [figures(puzzle) for puzzle in puzzles]
    wanted = bands(grade, side)
    missed = misses(sample, grade, side) if side >= 10 else []  # smaller grids have no bands
    values = (
        f"{summary(sample, n):.3g}{' (out)' * (n in missed)}" if n in wanted else "" for n in NAMES
    )
    return [f"{name} {grade}", *values]


def _band_row(grade: str) -> list[object]:
    cells = {
        name: f"{low:g}–{high:g}" if name not in FOR_EVERY_PUZZLE else f"≥ {low:g}"
        for name, (low, high) in bands(grade, 10).items()
    }
    return [f"Band at 10×10, {grade}", *(cells.get(name, "") for name in NAMES)]


def _chain_row(name: str, puzzles: list[norigen.Puzzle]) -> list[object]:
    lengths = [length for puzzle in puzzles for length in chains(puzzle)]
    return [
        name,
        len(lengths),
        f"{median(lengths):g}",
        f"{quantiles(lengths, n=10)[-1]:.0f}",
        max(lengths),
    ]


def report(clock: Clock, sides: list[int]) -> None:
    speed, shapes, trials = [], [], []
    for side in sides:
        count, targets = TARGETS[side]
        size = f"{side}×{side}"
        for grade, target in zip(TIERS, targets, strict=True):
            request = Request(side, side, grade)
            runs = [clock.timed(make, request, "benchmark", index) for index in range(count)]
            times, puzzles = [ms for ms, _ in runs], [puzzle for _, (puzzle, _) in runs]
            middle, slowest = median(times), max(times)
            met = "yes" if middle <= target and slowest <= 10 * middle else "no"
            speed.append([f"{size} {grade}", count, f"{middle:.1f}", target, f"{slowest:.0f}", met])
            shapes.append(_shape_row(size, puzzles, side))
        trials.append(_chain_row(size, puzzles))
    published = [
        norigen.grade(row["url"]) for row in corpus("published") if row["verdict"] == "unique"
    ]
    for grade in TIERS:
        shapes.append(_band_row(grade))
    if hard := [puzzle for puzzle in published if puzzle.grade == "hard"]:
        trials.append(_chain_row("Published", hard))
    table(
        "Scaled CPU ms for one puzzle",
        ["Puzzle", "Made", "Median", "Target", "Slowest", "Met"],
        speed,
    )
    table("Shapes: medians, but the last two columns are minima", ["Puzzle", *NAMES], shapes)
    table(
        "Steps in a trial's chain",
        ["Hard puzzles", "Trials", "Median", "90th percentile", "Longest"],
        trials,
    )
    baseline.report(clock)

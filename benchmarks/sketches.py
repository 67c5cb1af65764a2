"""Completing sketches of three regions, taken from published 10x10s."""

import time
from statistics import median

import norigen
from benchmarks.common import corpus, table
from norigen.core.chance import Chance
from norigen.core.names import TIERS


def three_regions(grid: norigen.Grid, chance: Chance) -> list[str]:
    names = dict(zip(chance.shuffled(range(len(grid.masks))), "ABC", strict=False))
    return ["".join(names.get(region, ".") for region in row) for row in grid.regions]


def report() -> None:
    """For each grade: sketches, how many were completed, and the median and longest CPU seconds."""
    records = [each for each in corpus("published") if each["width"] == each["height"] == 10]
    rows: list[list[object]] = []
    for grade in TIERS:
        seconds, made = [], 0
        for record in [each for each in records if each.get("grade") == grade]:
            (grid,) = norigen.read(record["url"])
            sketch, start = three_regions(grid, Chance(grid.id)), time.process_time()
            try:
                norigen.complete(sketch, grade, seed=grid.id)
                made += 1
            except norigen.UnmetError:
                pass
            seconds.append(time.process_time() - start)
        if seconds:
            rows.append(
                [grade, len(seconds), made, f"{median(seconds):.2f}", f"{max(seconds):.1f}"]
            )
    table("Completing", ["Grade", "Sketches", "Completed", "Median s", "Longest s"], rows)

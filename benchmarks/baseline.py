"""The baseline for the generator's speed: draw random regions until SAT finds a unique grid."""

import random
import time

from benchmarks.common import table, timed
from norigen import Grid
from norigen.sat.verdict import judge

CAP_SECONDS = 10


def _random_grid(side: int, chance: random.Random) -> Grid:
    cells = [(r, c) for r in range(side) for c in range(side)]
    count = round(0.2 * side * side)
    frontier = [(cell, region) for region, cell in enumerate(chance.sample(cells, count))]
    owner = dict(frontier)
    while frontier:
        (r, c), region = frontier.pop(chance.randrange(len(frontier)))
        if owner.setdefault((r, c), region) == region:
            near = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
            frontier += [
                (x, region) for x in near if x not in owner and 0 <= min(x) <= max(x) < side
            ]
    return Grid([[owner[r, c] for c in range(side)] for r in range(side)])


def _sample(side: int) -> tuple[int, int]:
    chance, start, tried, found = random.Random(side), time.process_time(), 0, 0
    while time.process_time() - start < CAP_SECONDS:
        tried += 1
        found += judge(_random_grid(side, chance), why=False).verdict == "unique"
    return tried, found


def report() -> None:
    rows: list[list[object]] = []
    for side in range(5, 9):
        spent, (tried, found) = timed(_sample, side)
        rows.append([f"{side}×{side}", tried, found, f"{spent / found:.0f}" if found else "-"])
    title = f"Rejection sampling for {CAP_SECONDS} s a size, with no choice of grade or shape"
    table(title, ["Size", "Grids tried", "Unique", "CPU ms for each"], rows)

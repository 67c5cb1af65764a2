"""Many seeds at each size and grade, every puzzle proved and graded again."""

import norigen
from benchmarks.common import table
from norigen.core.names import TIERS

SEEDS = {
    **dict.fromkeys(map(str, range(4, 11)), 200),
    "20": 10,
    "30x12": 10,
    "4x20": 10,
    "50x4": 10,
}


def _good(size: str, grade: str, seed: int) -> bool:
    try:
        puzzle = norigen.generate(size, grade, seed=seed)
        again = norigen.grade(puzzle.grid)
    except norigen.UnmetError:
        return False
    return (again.grade, again.solution) == (grade, puzzle.solution)


def report() -> None:
    rows: list[list[object]] = [
        [size, count, *(sum(_good(size, grade, seed) for seed in range(count)) for grade in TIERS)]
        for size, count in SEEDS.items()
    ]
    table("Seeds that gave a unique puzzle of the grade", ["Size", "Seeds", *TIERS], rows)

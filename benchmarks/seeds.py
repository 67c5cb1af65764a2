"""Many seeds at each size, level and style, every puzzle proved and graded again."""

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from typing import Any

import norigen
from benchmarks.common import LEVELS, STYLES, table
from benchmarks.shape import broken_rules
from norigen.core.names import TIERS

LEVEL_SEEDS = dict.fromkeys(map(str, range(5, 11)), 100) | {"20": 5, "30x12": 5, "4x20": 5}
STYLE_SEEDS = {"8": 5, "15": 5}

Fields = dict[str, Any]


def outcome(fields: Fields, seed: int) -> tuple[list[str], float]:
    """What went wrong with one seed, and the CPU seconds that it took to make."""
    start = time.process_time()
    try:
        puzzle = norigen.generate(seed=seed, **fields)
    except norigen.UnmetError:
        return ["gave up"], time.process_time() - start
    except norigen.InputError:
        return ["refused"], time.process_time() - start
    spent = time.process_time() - start
    try:
        again = norigen.grade(puzzle.grid)
    except norigen.NotUniqueError:
        return ["not unique"], spent
    held = {
        "answer": again.solution == puzzle.solution,
        "grade": again.grade == puzzle.grade == fields["grade"],
        "level": again.level == puzzle.level == fields.get("level", again.level),
    }
    faults = [name for name, holds in held.items() if not holds]
    return faults or broken_rules(again, fields.get("level")), spent


def _kinds() -> Iterator[tuple[str, Fields, int]]:
    for size, count in LEVEL_SEEDS.items():
        for level, grade in LEVELS.items():
            yield f"level {level}", {"size": size, "grade": grade, "level": level}, count
    for size, count in STYLE_SEEDS.items():
        for style in STYLES:
            for tier in TIERS:
                yield f"{style} {tier}", {"size": size, "grade": tier, "style": style}, count


def _row(pool: Executor, name: str, fields: Fields, count: int) -> list[object]:
    faults, seconds = zip(*pool.map(partial(outcome, fields), range(count)), strict=True)
    tally = Counter(fault for each in faults for fault in each)
    told = ", ".join(f"{fault}: {times}" for fault, times in tally.items())
    return [fields["size"], name, count, faults.count([]), f"{max(seconds):.2f}", told]


def report(sample: int | None = None) -> None:
    with ProcessPoolExecutor() as pool:
        table(
            "Seeds that gave a unique puzzle as asked, within the rules of effort",
            ["Size", "Asked for", "Seeds", "Good", "Slowest, CPU s", "Faults"],
            (_row(pool, name, fields, min(n, sample or n)) for name, fields, n in _kinds()),
        )

"""The CPU time that the generator takes for one puzzle, by grade, level and style."""

from collections.abc import Iterator
from functools import partial
from statistics import median
from typing import Any

import norigen
from benchmarks.common import LEVELS, STYLES, table, timed
from norigen.core.names import TIERS

COUNTS = {6: 300, 8: 100, 10: 100, 15: 40, 20: 20, 50: 5}  # puzzles to time, by the grid's side
CONTROL_SIDES = (6, 8, 10, 15)
SMALLEST_STYLED = 8


def _times(requests: list[dict[str, Any]], count: int) -> list[list[float]]:
    """Milliseconds for each request's puzzles. Requests take turns, as a machine's speed drifts."""
    norigen.generate(6, seed="warm")
    times: list[list[float]] = [[] for _ in requests]
    for index in range(count):
        for request, own in zip(requests, times, strict=True):
            make = partial(norigen.generate, seed="benchmark", index=index, **request)
            own.append(timed(make)[0])
    return times


def _grade_row(side: int, grade: str) -> list[object]:
    (times,) = _times([{"size": side, "grade": grade}], COUNTS[side])
    return [f"{side}×{side} {grade}", len(times), f"{median(times):.1f}", f"{max(times):.1f}"]


def report_grades(sides: list[int]) -> None:
    table(
        "CPU ms for one puzzle, proof and grading included",
        ["Puzzle", "Made", "Median", "Slowest"],
        (_grade_row(side, grade) for side in sides for grade in TIERS),
    )


def _control_rows(side: int, grade: str) -> Iterator[list[object]]:
    controls: list[tuple[str, object]] = [("level", n) for n in LEVELS if LEVELS[n] == grade]
    controls += [("style", style) for style in STYLES if side >= SMALLEST_STYLED]
    plain = {"size": side, "grade": grade}
    requests = [plain, *(plain | {key: value} for key, value in controls)]
    base, *others = map(median, _times(requests, COUNTS[side] // 3))
    for (key, value), ms in zip(controls, others, strict=True):
        yield [f"{side}×{side} {grade}", f"{key} {value}", f"{ms:.1f}", f"{ms / base:.2f}"]


def report_controls(sides: list[int]) -> None:
    kinds = [(side, grade) for side in sides if side in CONTROL_SIDES for grade in TIERS]
    table(
        "CPU ms for one puzzle of a level or a style",
        ["Puzzle", "Control", "Median", "Over the grade's"],
        (row for kind in kinds for row in _control_rows(*kind)),
    )

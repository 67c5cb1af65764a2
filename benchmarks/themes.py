"""Making puzzles with an idea: symmetry, a motif, no small region, a chosen opening."""

from functools import partial
from statistics import median
from typing import Any

import norigen
from benchmarks.common import LEVELS, table, timed
from norigen.logic.techniques import LEVEL_OF

SEEDS = {10: 9, 17: 3}  # by the grid's side
# The two openings that are left out are seldom found within half a minute.
OPENINGS = [n for n, k in LEVEL_OF.items() if k > 1 and n not in ("neighbours-leave", "both-marks")]
# A side, the controls, and the levels that they allow.
THEMES: list[tuple[int, dict[str, Any], range]] = [
    (10, {"style": "mirror"}, range(1, 6)),
    (10, {"style": "turn"}, range(1, 6)),
    (10, {"motif": "XXX/.X."}, range(1, 6)),
    (10, {"motif": ".X./XXX/.X."}, range(1, 6)),
    (10, {"min_region": 3}, range(3, 6)),
    *((10, {"opens_with": name}, range(LEVEL_OF[name], 6)) for name in OPENINGS),
    (17, {"style": "mirror"}, range(1, 6, 2)),
]


def _made(side: int, level: int, index: int, controls: dict[str, Any]) -> bool:
    try:
        norigen.generate(side, level=level, seed="themes", index=index, **controls)
    except norigen.UnmetError:
        return False
    return True


def _cell(side: int, level: int, controls: dict[str, Any]) -> str:
    runs = [timed(partial(_made, side, level, index, controls)) for index in range(SEEDS[side])]
    gave_up = sum(not made for _, made in runs)
    return f"{median(ms for ms, _ in runs) / 1000:.2f}" + f" ({gave_up} gave up)" * bool(gave_up)


def row(side: int, controls: dict[str, Any], allowed: range) -> list[object]:
    ((key, value),) = controls.items()
    cells = [_cell(side, level, controls) if level in allowed else "" for level in LEVELS]
    return [f"{side}×{side}, {key} `{value}`", *cells]


def report() -> None:
    heads = ["Theme", *(f"Level {level}" for level in LEVELS)]
    table("Median CPU seconds", heads, (row(*theme) for theme in THEMES))

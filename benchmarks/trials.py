"""How many trials and lists of choices `square` and `dominoes` spare the simplest walk."""

from collections import Counter

import norigen
from benchmarks.common import table, timed
from norigen.core.board import Board
from norigen.logic.position import Position
from norigen.logic.walks import simplest_walk

COUNT = 30
COLUMNS = {
    "Trials": ("other-mark", "both-marks"),
    "`dominoes`": ("dominoes",),
    "Medium steps": ("neighbours-leave", "every-pair", "no-pair"),
    "`square`": ("square",),
}


def _used(puzzles: list[norigen.Puzzle], stand_ins: bool) -> Counter[str]:
    starts = (Position.of(Board(p.grid), p.grid.frame.read(p.solution)) for p in puzzles)
    return Counter(use.technique for start in starts for use in simplest_walk(start, stand_ins))


def report() -> None:
    puzzles = list(norigen.generate_many(COUNT, 10, level=5, seed="trials"))
    rows: list[list[object]] = []
    for name, stand_ins in (("Without", False), ("With", True)):
        milliseconds, used = timed(_used, puzzles, stand_ins)
        counts = [sum(used[each] for each in names) for names in COLUMNS.values()]
        rows.append([name, *counts, f"{milliseconds / COUNT:.0f}"])
    table(f"Steps in {COUNT} level 5 10×10s", ["Stand-ins", *COLUMNS, "ms a walk"], rows)

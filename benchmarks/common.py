"""Timing, and the yardstick that makes times from different machines comparable."""

import json
import os
import time
from collections.abc import Callable
from itertools import product
from math import inf
from pathlib import Path
from statistics import mean, median
from typing import Any, TypeVar

T = TypeVar("T")

SPINS = 469_000  # about 100 ms on the machine for which the targets are stated
FRESH_SECONDS = 1.0


def _spin() -> None:
    """Work like the generator's, but which no change to norigen can speed up."""
    board, full, counts = 1, (1 << 110) - 1, [0] * 64
    for turn in range(SPINS):
        board = (board << 1 ^ board >> 11 | turn) & full
        counts[turn % 64] = board.bit_count()


def _cpu_ms(work: Callable[..., T], *args: object) -> tuple[float, T]:
    start = time.process_time()
    result = work(*args)
    return 1000 * (time.process_time() - start), result


class Clock:
    """Scaled CPU time. A shared machine's speed drifts, so the yardstick is taken all along."""

    def __init__(self) -> None:
        self.readings: list[float] = []
        self._read_at = -inf

    def yardstick(self) -> float:
        if time.process_time() - self._read_at > FRESH_SECONDS:
            self.readings.append(median(_cpu_ms(_spin)[0] for _ in range(3)))
            self._read_at = time.process_time()
        return self.readings[-1]

    def timed(self, work: Callable[..., T], *args: object) -> tuple[float, T]:
        """Scaled milliseconds, and the result."""
        before = self.yardstick()
        spent, result = _cpu_ms(work, *args)
        return spent * 100 / mean((before, self.yardstick())), result


def corpus(name: str) -> list[dict[str, Any]]:
    """Published puzzles, where NORIGEN_CORPUS says they are."""
    folder = os.environ.get("NORIGEN_CORPUS")
    lines = Path(folder, f"{name}.jsonl").read_text("utf-8").splitlines() if folder else []
    return [json.loads(line) for line in lines]


def auc(higher: list[int], lower: list[int]) -> float:
    """The chance that one of `higher` outscores one of `lower`, a tie counting half."""
    return mean((a > b) + (a == b) / 2 for a, b in product(higher, lower))


def table(title: str, heads: list[str], rows: list[list[object]]) -> None:
    print(f"\n{title}\n")
    for row in (heads, ["---"] * len(heads), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)

"""Timing, and the yardstick that makes times from different machines comparable."""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

T = TypeVar("T")

SPINS = 469_000  # about 100 ms on the machine for which the targets are stated


def timed(work: Callable[..., T], *args: object) -> tuple[float, T]:
    """CPU milliseconds, and the result."""
    start = time.process_time()
    result = work(*args)
    return 1000 * (time.process_time() - start), result


def _spin() -> None:
    """Work like the generator's, but which no change to norigen can speed up."""
    board, full, counts = 1, (1 << 110) - 1, [0] * 64
    for turn in range(SPINS):
        board = (board << 1 ^ board >> 11 | turn) & full
        counts[turn % 64] = board.bit_count()


def yardstick() -> float:
    return median(timed(_spin)[0] for _ in range(7))


def corpus(name: str) -> list[dict[str, Any]]:
    """Published puzzles, where NORIGEN_CORPUS says they are."""
    folder = os.environ.get("NORIGEN_CORPUS")
    lines = Path(folder, f"{name}.jsonl").read_text("utf-8").splitlines() if folder else []
    return [json.loads(line) for line in lines]


def table(title: str, heads: list[str], rows: list[list[object]]) -> None:
    print(f"\n{title}\n")
    for row in (heads, ["---"] * len(heads), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)

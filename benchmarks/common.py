"""Timing, the corpus and tables."""

import json
import os
import time
from collections.abc import Callable, Iterable
from itertools import chain, product
from pathlib import Path
from statistics import mean
from typing import Any, TypeVar

T = TypeVar("T")

LEVELS = {1: "easy", 2: "easy", 3: "medium", 4: "medium", 5: "hard"}
STYLES = ("blocks", "rooms", "winding")


def timed(work: Callable[..., T], *args: object) -> tuple[float, T]:
    """CPU milliseconds, and the result."""
    start = time.process_time()
    result = work(*args)
    return 1000 * (time.process_time() - start), result


def corpus(name: str) -> list[dict[str, Any]]:
    """The published puzzles in the folder NORIGEN_CORPUS, or none if that is not set."""
    folder = os.environ.get("NORIGEN_CORPUS")
    lines = Path(folder, f"{name}.jsonl").read_text("utf-8").splitlines() if folder else []
    return [json.loads(line) for line in lines]


def auc(higher: list[int], lower: list[int]) -> float:
    """The chance that one of `higher` outscores one of `lower`, a tie counting half."""
    return mean((a > b) + (a == b) / 2 for a, b in product(higher, lower))


def table(title: str, heads: list[str], rows: Iterable[list[object]]) -> None:
    print(f"\n{title}\n")
    for row in chain([heads, ["---"] * len(heads)], rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)

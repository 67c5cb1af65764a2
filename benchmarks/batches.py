"""Whole batches, as real processes: wall time, and the peak memory of all of them together."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.common import table

RUNS = ((6, "easy", 10_000, 1), (6, "easy", 10_000, 2), (6, "easy", 100_000, 2), (50, "hard", 1, 1))


def _measure(folder: Path, size: int, grade: str, count: int, jobs: int) -> list[object]:
    recipe = folder / "recipe.toml"
    recipe.write_text(f'[[set]]\nsize = {size}\ngrade = "{grade}"\ncount = {count}\n')
    command = [sys.executable, "-m", "norigen", "batch", recipe, "-o", folder, "-j", str(jobs)]
    start, peak = time.monotonic(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(0.1)
    seconds = time.monotonic() - start
    with (folder / "puzzles.jsonl").open() as lines:
        made = sum(1 for _ in lines)
    return [f"{made:,} of {size}×{size} {grade}", jobs, f"{seconds:.1f}", f"{peak / 1e6:.0f}"]


def report() -> None:
    rows = []
    for run in RUNS:
        with tempfile.TemporaryDirectory() as folder:
            rows.append(_measure(Path(folder), *run))
    table("Batches, not scaled", ["Batch", "Workers", "Seconds", "Peak MB"], rows)

"""Exports with steps, as real processes: wall time and peak memory."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil

from benchmarks.common import table


def _row(count: int) -> list[object]:
    command = [sys.executable, "-m", "norigen"]
    with tempfile.TemporaryDirectory() as folder:
        make = f"generate -s 8 -g medium --seed export -c {count} -o {folder}/a.jsonl"
        subprocess.run([*command, *make.split(maxsplit=10)], check=True)
        start, peak = time.monotonic(), 0
        process = psutil.Popen([*command, "export", f"{folder}/a.jsonl", "-o", folder, "--steps"])
        while process.poll() is None:
            with suppress(psutil.Error):
                family = (process, *process.children())
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.02)
        if process.returncode:
            raise SystemExit("the export failed")
        return [f"{count:,}", f"{time.monotonic() - start:.1f}", f"{peak / 1e6:.0f}"]


def report(counts: Iterable[int] = (100, 1000)) -> None:
    table("Exporting 8×8 medium with steps", ["Puzzles", "Seconds", "Peak MB"], map(_row, counts))

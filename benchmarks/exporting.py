"""Exports with steps, as real processes: wall time and peak memory."""

import subprocess
import sys
import tempfile
from collections.abc import Iterable

from benchmarks.batches import watched
from benchmarks.common import table


def _row(count: int) -> list[object]:
    command = [sys.executable, "-m", "norigen"]
    with tempfile.TemporaryDirectory() as folder:
        make = f"generate -s 8 -g medium --seed export -c {count} -o {folder}/a.jsonl"
        subprocess.run([*command, *make.split(maxsplit=10)], check=True)
        export = [*command, "export", f"{folder}/a.jsonl", "-o", folder, "--steps"]
        seconds, peak = watched(export, every=0.02)
        return [f"{count:,}", f"{seconds:.1f}", f"{peak / 1e6:.0f}"]


def report(counts: Iterable[int] = (100, 1000)) -> None:
    table("Exporting 8×8 medium with steps", ["Puzzles", "Seconds", "Peak MB"], map(_row, counts))

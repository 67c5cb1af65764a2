"""Whole batches, as real processes: wall time, and the peak memory of all of them together."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.common import table

LARGEST = (50, "hard", 1, 1)
RUNS = ((6, "easy", 10_000, 2), (6, "easy", 100_000, 2), LARGEST)


def _measure(folder: Path, size: int, grade: str, count: int, jobs: int) -> tuple[float, int]:
    recipe = folder / "recipe.toml"
    recipe.write_text(f'[[set]]\nsize = {size}\ngrade = "{grade}"\ncount = {count}\n')
    command = [sys.executable, "-m", "norigen", "batch", recipe, "-o", folder, "-j", str(jobs)]
    return watched(command)


def watched(command: Sequence[str | Path], every: float = 0.1) -> tuple[float, int]:
    """Seconds, and peak bytes, which are sampled `every` so many seconds."""
    start, peak = time.monotonic(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(every)
    if process.returncode:
        raise SystemExit("the command failed")
    return time.monotonic() - start, peak


def _batch(size: int, grade: str, count: int, jobs: int) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as folder:
        return _measure(Path(folder), size, grade, count, jobs)


def report(runs: Iterable[tuple[int, str, int, int]] = RUNS) -> None:
    rows: list[list[object]] = []
    for size, grade, count, jobs in runs:
        seconds, peak = _batch(size, grade, count, jobs)
        name = f"{count:,} of {size}×{size} {grade}"
        rows.append([name, jobs, f"{seconds:.1f}", f"{peak / 1e6:.0f}"])
    table("Batches", ["Batch", "Workers", "Seconds", "Peak MB"], rows)


CORE_JOBS = (
    "batch recipe.toml --force -o batch",
    "grade set.jsonl -o graded.jsonl",
    "export set.jsonl --steps -o export",
    "play set.jsonl -o page.html",
    "print set.jsonl -o pack.pdf",
    "print set.jsonl --book 6x9 --lessons --nudges --cover cover.pdf -o book.pdf",
    "site days --date 2031-12-31 -o site{jobs}",
)


def report_cores() -> None:
    """One worker and two take turns, since a shared machine's speed drifts."""
    with tempfile.TemporaryDirectory() as folder:

        def seconds(job: str) -> float:
            start = time.monotonic()
            command = [sys.executable, "-m", "norigen", *job.split()]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            return time.monotonic() - start

        def row(job: str) -> list[object]:
            one, two = (seconds(f"{job.format(jobs=jobs)} -j {jobs}") for jobs in (1, 2))
            return [job, f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}"]

        Path(folder, "recipe.toml").write_text("[[set]]\nsize = 10\nlevel = 4\ncount = 500\n")
        Path(folder, "daily.toml").write_text("size = 10\nlevel = 4\n")
        seconds("generate --size 10 --level 4 --count 500 --seed cores -o set.jsonl")
        seconds("daily --config daily.toml --archive days --date 2030-01-01 --days 500")
        heads = ["Job", "One worker", "Two", "Ratio"]
        table("Seconds for 500 10×10s of level 4", heads, map(row, CORE_JOBS))

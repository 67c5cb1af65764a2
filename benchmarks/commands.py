"""Whole commands as real processes: wall time, and the peak memory of all their processes."""

import datetime
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

import norigen
from benchmarks.common import table

_SCRATCH = tempfile.TemporaryDirectory(prefix="norigen-")  # removed when Python exits
FOLDER = _SCRATCH.name
SAMPLE_SECONDS = 0.05  # between two readings of memory
BOOK_KINDS = ((8, "easy"), (8, "medium"), (10, "medium"), (10, "hard"), (12, "hard"))
TEACHING_BOOK = "--book 6x9 --lessons --nudges --cover cover.pdf"
CORE_JOBS = (
    "batch recipe.toml --force -o batch",
    "grade set.jsonl -o graded.jsonl",
    "export set.jsonl --steps -o export",
    "play set.jsonl -o page.html",
    "print set.jsonl -o pack.pdf",
    f"print set.jsonl {TEACHING_BOOK} -o book.pdf",
    "site days --date 2031-12-31 -o site{jobs}",
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float


Jobs = Iterator[tuple[str, Cost]]


def run(arguments: str) -> Cost:
    """Run one norigen command in the scratch folder."""
    command = [sys.executable, "-m", "norigen", *shlex.split(arguments)]
    start, peak = time.monotonic(), 0
    process = psutil.Popen(command, cwd=FOLDER, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        raise SystemExit(f"norigen {arguments} failed")
    return Cost(time.monotonic() - start, peak / 1e6)


def report(jobs: Jobs) -> None:
    rows = ([name, f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}"] for name, cost in jobs)
    table("Whole commands", ["Job", "Seconds", "Peak MB"], rows)


def _write_recipe(size: int, grade: str, count: int) -> None:
    Path(FOLDER, "recipe.toml").write_text(
        f'[[set]]\nsize = {size}\ngrade = "{grade}"\ncount = {count}\n'
    )


def batch(size: int, grade: str, count: int, jobs: int) -> Jobs:
    _write_recipe(size, grade, count)
    cost = run(f"batch recipe.toml -o batch-{size}-{count} -j {jobs}")
    yield f"{count:,} of {size}×{size} {grade}, -j {jobs}", cost


def batches() -> Jobs:
    yield from batch(6, "easy", 10_000, 2)
    yield from batch(6, "easy", 100_000, 2)
    yield from batch(50, "hard", 1, 1)


def books(of_each_kind: int = 100, in_pack: int = 5000) -> Jobs:
    """The input is bare grids, so the times include proving and grading."""
    book = [
        p for kind in BOOK_KINDS for p in norigen.generate_many(of_each_kind, *kind, seed="book")
    ]
    pack = list(norigen.generate_many(in_pack, 8, "easy", seed="pack"))
    for name, puzzles, flags in (
        (f"a book of {len(book)}, 8×8 to 12×12", book, "--book 6x9"),
        ("the same with lessons, nudges and cover", book, TEACHING_BOOK),
        ("that, on one worker", book, f"{TEACHING_BOOK} -j 1"),
        (f"a pack of {in_pack:,} 8×8s", pack, ""),
    ):
        Path(FOLDER, "grids.txt").write_text(
            "\n".join(norigen.convert(each.grid) for each in puzzles)
        )
        yield name, run(f"print grids.txt {flags} -o out.pdf")


def export(counts: tuple[int, ...] = (100, 1000)) -> Jobs:
    for count in counts:
        run(f"generate -s 8 -g medium --seed export -c {count} -o {count}.jsonl")
        cost = run(f"export {count}.jsonl --steps -o export-{count}")
        yield f"{count:,} of 8×8 medium, with steps", cost


def replace(count: int = 10_000) -> Jobs:
    """The first and last lines have the rarest scores, so their replacements take longest."""
    _write_recipe(8, "easy", count)
    run("batch recipe.toml -o batch")
    for line in (1, count // 2, count):
        yield f"replace line {line:,} of {count:,} 8×8 easy", run(f"replace batch {line}")


def days(stored: int = 3653) -> Jobs:
    """Add one day to a long archive, and then to its site."""
    first = datetime.date(2020, 1, 1)
    new = first + datetime.timedelta(stored)
    site = f"site archive -o site --date {new}"
    run(f"daily --archive archive --date {first} --days {stored}")
    run(site)
    yield f"daily, after {stored:,} days", run(f"daily --archive archive --date {new}")
    yield "site", run(site)


def report_cores(count: int = 500) -> None:
    """Each job runs on one worker and straight away on two, as a machine's speed drifts."""

    def row(job: str) -> list[object]:
        one, two = (run(f"{job.format(jobs=jobs)} -j {jobs}").seconds for jobs in (1, 2))
        return [job, f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}"]

    Path(FOLDER, "recipe.toml").write_text(f"[[set]]\nsize = 10\nlevel = 4\ncount = {count}\n")
    Path(FOLDER, "daily.toml").write_text("size = 10\nlevel = 4\n")
    run(f"generate --size 10 --level 4 --count {count} --seed cores -o set.jsonl")
    run(f"daily --config daily.toml --archive days --date 2030-01-01 --days {count}")
    heads = ["Job", "One worker", "Two", "Ratio"]
    table(f"Seconds for {count} 10×10s of level 4", heads, map(row, CORE_JOBS))

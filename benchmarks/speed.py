"""The generator's speed, beside that of the released version.

Whatever is compared runs at once on one core, so that a drift in the machine's speed
falls on all alike.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import unpack_archive
from statistics import median

from benchmarks.common import LEVELS, STYLES, table
from norigen.core.names import TIERS

VERSION_1, VERSION_2 = "cfe1b66", "9cb0438"  # the commits that released them
PROJECT = Path(__file__).parents[1]
COUNTS = {6: 300, 8: 100, 10: 100, 15: 40, 20: 20, 50: 5}  # by side: the fewest puzzles timed
QUICK_COUNTS = {6: 60, 8: 30, 10: 16, 15: 5}  # enough where both sides make the same puzzles
CONTROL_SIDES = (6, 8, 10, 15)
SMALLEST_STYLED = 8

Run = tuple[Path, dict[str, object]]  # the folder that holds the package, and what to make


@contextmanager
def released(commit: str) -> Iterator[Path]:
    """A folder with the released package. It uses the same dependencies as this one."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        command = ["git", "archive", "-o", str(archive), commit, "norigen"]
        if subprocess.run(command, cwd=PROJECT, check=False).returncode:
            raise SystemExit(f"commit {commit} is needed: run this in a full clone")
        unpack_archive(archive, folder)
        yield Path(folder)


def race(runs: list[Run], count: int) -> list[list[float]]:
    """The times of each run's puzzles. All go on until the slowest has made `count`."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        logs, processes = [Path(folder, str(at)) for at in range(len(runs))], []
        for log, (home, request) in zip(logs, runs, strict=True):
            process = subprocess.Popen(
                [sys.executable, "-P", PROJECT / "benchmarks/timer.py", json.dumps(request)],
                stdout=stack.enter_context(log.open("w")),
                env=os.environ | {"PYTHONPATH": str(home)},
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            processes.append(process)
        while True:
            time.sleep(0.2)
            for process, (_, request) in zip(processes, runs, strict=True):
                if process.poll() is not None:
                    raise SystemExit(f"could not make {request}")
            lines = [log.read_text().split("\n")[:-1] for log in logs]
            if min(map(len, lines)) >= count:
                return [list(map(float, each)) for each in lines]


def _grade_row(release: Path, side: int, grade: str) -> list[object]:
    request = {"size": side, "grade": grade}
    old, new = race([(release, request), (PROJECT, request)], COUNTS[side])
    before, now = median(old), median(new)
    times = (f"{ms:.1f}" for ms in (before, now, max(new)))
    return [f"{side}×{side} {grade}", len(new), *times, f"{before / now:.2f}"]


def report_grades(sides: list[int]) -> None:
    with released(VERSION_1) as release:
        table(
            "CPU ms for one puzzle, proof and grading included",
            ["Puzzle", "Made", "Released median", "Median", "Slowest", "Times as fast"],
            (_grade_row(release, side, grade) for side in sides for grade in TIERS),
        )


def _gain_row(release: Path, side: int, grade: str) -> list[object]:
    request, count = {"size": side, "grade": grade}, QUICK_COUNTS[side]
    old, new = (times[:count] for times in race([(release, request), (PROJECT, request)], count))
    before, now = median(old), median(new)
    gains = (f"{gain:.2f}" for gain in (before / now, sum(old) / sum(new)))
    return [f"{side}×{side} {grade}", count, f"{before:.1f}", f"{now:.1f}", *gains]


def report_gains(sides: list[int]) -> None:
    kinds = [(side, grade) for side in sides if side in QUICK_COUNTS for grade in TIERS]
    with released(VERSION_2) as release:
        table(
            f"CPU ms for the same puzzles as {VERSION_2} makes",
            ["Puzzle", "Made", "Released median", "Median", "Times as fast", "In total"],
            (_gain_row(release, *kind) for kind in kinds),
        )


def _control_rows(side: int, grade: str) -> Iterator[list[object]]:
    controls: list[tuple[str, object]] = [("level", n) for n in LEVELS if LEVELS[n] == grade]
    controls += [("style", style) for style in STYLES if side >= SMALLEST_STYLED]
    plain = {"size": side, "grade": grade}
    requests = [plain, *(plain | {key: value} for key, value in controls)]
    base, *others = map(median, race([(PROJECT, each) for each in requests], COUNTS[side] // 3))
    for (key, value), ms in zip(controls, others, strict=True):
        yield [f"{side}×{side} {grade}", f"{key} {value}", f"{ms:.1f}", f"{ms / base:.2f}"]


def report_controls(sides: list[int]) -> None:
    kinds = [(side, grade) for side in sides if side in CONTROL_SIDES for grade in TIERS]
    table(
        "CPU ms for one puzzle of a level or a style",
        ["Puzzle", "Control", "Median", "Over the grade's"],
        (row for kind in kinds for row in _control_rows(*kind)),
    )

"""One night's work on a long archive, as real processes."""

import datetime
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.common import table

FIRST = datetime.date(2020, 1, 1)


def _seconds(*args: object) -> float:
    start = time.monotonic()
    command = [sys.executable, "-m", "norigen", *map(str, args)]
    subprocess.run(command, check=True, capture_output=True)
    return time.monotonic() - start


def report(days: int = 3653) -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive, new = Path(folder, "archive"), FIRST + datetime.timedelta(days)
        daily = ("daily", "--archive", archive, "--date")
        site = ("site", archive, "-o", Path(folder, "site"), "--date", new)
        _seconds(*daily, FIRST, "--days", days)
        _seconds(*site)
        times = [_seconds(*daily, new), _seconds(*site)]
    row: list[object] = [f"{days:,}", *(f"{each:.1f}" for each in (*times, sum(times)))]
    table("Seconds to add a day", ["Days stored", "daily", "site", "Both"], [row])

"""Editing a large finished set, as real processes."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.common import table


def _seconds(*args: object) -> float:
    start = time.monotonic()
    command = [sys.executable, "-m", "norigen", *map(str, args)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.monotonic() - start


def report(count: int = 10_000) -> None:
    """The first and last lines have the rarest scores, and so the longest searches."""
    with tempfile.TemporaryDirectory() as folder:
        recipe = Path(folder, "recipe.toml")
        recipe.write_text(f'[[set]]\nsize = 8\ngrade = "easy"\ncount = {count}\n')
        _seconds("batch", recipe, "-o", folder)
        rows: list[list[object]] = [
            [f"{line:,}", f"{_seconds('replace', folder, line):.1f}"]
            for line in (1, count // 2, count)
        ]
    table(f"Replacing one of {count:,} 8×8 easy, without a pack", ["Line", "Seconds"], rows)

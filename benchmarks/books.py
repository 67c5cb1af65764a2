"""Proving, grading and printing bare grids."""

import sys
import tempfile
from pathlib import Path

import norigen
from benchmarks.batches import watched
from benchmarks.common import table

KINDS = ((8, "easy"), (8, "medium"), (10, "medium"), (10, "hard"), (12, "hard"))


def report() -> None:
    book = [p for kind in KINDS for p in norigen.generate_many(100, *kind, seed="book")]
    pack = list(norigen.generate_many(5000, 8, "easy", seed="pack"))
    rows: list[list[object]] = []
    with tempfile.TemporaryDirectory() as folder:
        grids, pdf, cover = (Path(folder, name) for name in ("grids.txt", "out.pdf", "cover.pdf"))
        whole = ["--book", "6x9", "--lessons", "--nudges", "--cover", str(cover)]
        for name, puzzles, flags in (
            ("a book of 500, 8×8 to 12×12", book, ["--book", "6x9"]),
            ("the same with lessons, nudges and cover", book, whole),
            ("that, on one worker", book, [*whole, "-j", "1"]),
            ("a pack of 5,000 8×8s", pack, []),
        ):
            grids.write_text("\n".join(norigen.convert(each.grid) for each in puzzles))
            command = [sys.executable, "-m", "norigen", "print", *flags]
            seconds, peak = watched([*command, grids, "-o", pdf])
            rows.append([name, f"{seconds:.1f}", f"{peak / 1e6:.0f}"])
    table("Printing", ["Job", "Seconds", "Peak MB"], rows)

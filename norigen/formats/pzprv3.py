"""pzprv3 files (region labels) and pzprv3.1 files (walls). Both give the height first."""

import re
from collections.abc import Iterator, Sequence

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Cell
from norigen.core.grid import Grid, check_sides
from norigen.formats.entry import Entry
from norigen.formats.puzzlink import VARIANT, check_genre

START = re.compile(r"\s*(v:\w*\s*$|(v:\w*/)?pzprv3)")
TRAILER = re.compile(r"\s*((info|history)\s*:\s*\{|TrialData\()")
_MARK_ROW = re.compile(r"[#+.]( +[#+.])*")


def _number(rest: Iterator[str], name: str) -> int:
    text = next(rest, "")
    if not re.fullmatch("[0-9]{1,9}", text):
        raise InputError(f"the pzprv3 file has {excerpt(text)} where its {name} should be")
    return int(text)


def _table(rest: Iterator[str], name: str, height: int, width: int) -> list[list[str]]:
    rows = [next(rest, "").split() for _ in range(height if width else 0)]
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(
                f"row {number} of the pzprv3 file's {name} has {len(row)} entries, not {width};"
                " the file is truncated or its size is wrong"
            )
    return rows


def _walls(rest: Iterator[str], height: int, width: int) -> set[Cell]:
    rows = _table(rest, "walls", height, width)
    if stray := {entry for row in rows for entry in row} - {"0", "1"}:
        raise InputError(f"the pzprv3.1 file has {excerpt(min(stray))} for a wall, not 0 or 1")
    return {(r, c) for r, row in enumerate(rows) for c, entry in enumerate(row) if entry == "1"}


def read_pzprv3(lines: Sequence[str]) -> Entry:
    rest = (line.strip() for line in lines if line.strip())
    version = next(rest, "")
    if version.startswith("v:"):
        raise InputError(VARIANT)
    if version not in ("pzprv3", "pzprv3.1"):
        raise InputError(f"{excerpt(version)} is not a known version: pzprv3 and pzprv3.1 are")
    check_genre(next(rest, ""))
    height, width = _number(rest, "height"), _number(rest, "width")
    check_sides(width, height)
    if version == "pzprv3":
        _number(rest, "region count")
        labels = _table(rest, "labels", height, width)
        if any("." in row or "#" in row or "+" in row for row in labels):
            raise InputError("the pzprv3 file has marks where a row of labels should be")
        grid = Grid.from_patches(labels)
    else:
        right = _walls(rest, height, width - 1)
        grid = Grid.from_walls(width, height, right, _walls(rest, height - 1, width))
    after = [next(rest, "") for _ in range(height)]
    if not _MARK_ROW.fullmatch(after[0]):
        if re.fullmatch(r"[\d ]+", after[0]):
            raise InputError(f"the pzprv3 file has more rows than its height of {height}")
        return Entry(grid)
    marks = tuple("".join(row) for row in _table(iter(after), "marks", height, width))
    if stray := "".join(marks).strip("#+."):
        raise InputError(f"the pzprv3 file has {excerpt(stray[0])} for a mark, not #, + or .")
    return Entry(grid, marks)


def is_whole(lines: Sequence[str]) -> bool:
    try:
        read_pzprv3(lines)
    except InputError:
        return False
    return True


def is_progress(line: str, width: int) -> bool:
    """Whether a line after the labels is a row of a player's marks, on cells or on lines."""
    entries = line.split()
    on_lines = len(entries) == width - 1 and set(entries) <= {"-1", "0", "1"}
    return on_lines or (len(entries) == width and set(entries) <= set("#+."))


def write_pzprv3(grid: Grid, marks: Sequence[str] = ()) -> str:
    """A pzprv3 file. Older players silently misread pzprv3.1, so that is never written."""
    header = ["pzprv3", "norinori", grid.height, grid.width, len(grid.masks)]
    rows = [*grid.regions, *(marks or ["." * grid.width] * grid.height)]
    return "\n".join([*map(str, header), *("".join(f"{entry} " for entry in row) for row in rows)])

"""Collecting accepted grids in a file of records."""

import json
from collections.abc import Iterable
from pathlib import Path

from norigen.api.arguments import FilePath, GridLike, checked
from norigen.api.grids import grade
from norigen.api.publishing import OnRejected, each_accepted
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError
from norigen.core.puzzle import Puzzle
from norigen.formats.files import naming, open_input, own_store, will_write, write_file
from norigen.formats.records import puzzle_record, to_line
from norigen.formats.structured import read_item
from norigen.formats.turns import turn_at


def _graded(grid: GridLike) -> Puzzle:
    return grid if isinstance(grid, Puzzle) and grid.proved else grade(grid, time_limit=None)


def _held(path: Path) -> tuple[bytes, set[str]]:
    """A collection's bytes, ready for another line, and the ids in it."""
    if not path.is_file():
        return b"", set()
    with own_store(path), open_input(path) as stream:
        data = stream.read()
    ids = set()
    for number, line in enumerate(data.splitlines(), 1):
        if text := line.decode("utf-8-sig", "replace").strip():
            with naming(f"cannot append to {path}, which is left as it is: line {number}"):
                try:
                    record = json.loads(text)
                except (ValueError, RecursionError):
                    record = None
                if not isinstance(record, dict):
                    raise InputError("each line must be one JSON record, in UTF-8")
                ids.add(read_item(record).grid.id)
    return data + b"\n" * bool(ids and not data.endswith(b"\n")), ids


@checked
def keep(
    grids: Iterable[GridLike] | FilePath,
    file: FilePath,
    *,
    append: bool = False,
    time_limit: float | None = TIME_LIMIT,
    on_rejected: OnRejected = None,
) -> list[Puzzle]:
    """Replace a file with graded records, and return their puzzles.

    With `append`, add those that the file does not yet hold in any orientation.
    """
    will_write(path := Path(file))
    if append:
        _held(path)  # refused before the work, and read after it in case it has grown
    puzzles = list(each_accepted(grids, _graded, time_limit, on_rejected))
    with turn_at(path):
        data = b""
        if append:
            data, ids = _held(path)
            firsts: dict[str, Puzzle] = {}
            for puzzle in puzzles:
                firsts.setdefault(puzzle.id, puzzle)
            puzzles = [puzzle for id_, puzzle in firsts.items() if id_ not in ids]
        lines = "".join(to_line(puzzle_record(puzzle)) + "\n" for puzzle in puzzles)
        write_file(path, data + lines.encode(errors="backslashreplace"))
    return puzzles

"""Collecting accepted grids in a file of records."""

import json
from pathlib import Path

from norigen.analysis.proof import Subject, grade_of
from norigen.api.accepting import Grids, each_accepted
from norigen.api.arguments import FilePath, checked
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, naming
from norigen.core.job import Job, OnRejected
from norigen.core.puzzle import Puzzle
from norigen.formats.records import puzzle_record, to_line
from norigen.formats.structured import read_item
from norigen.publish.ownership import refuse_if_owned
from norigen.storage.files import read_bytes, will_write, write_file
from norigen.storage.limits import MAX_COLLECTION
from norigen.storage.store import turn_at


def _graded(found: Subject) -> Puzzle:
    return found if isinstance(found, Puzzle) and found.proved else grade_of(found)


def _held(path: Path) -> tuple[bytes, set[str]]:
    """A collection's bytes, ready for another line, and the ids in it."""
    if not path.is_file():
        return b"", set()
    with naming(path):
        data, ids = read_bytes(path, MAX_COLLECTION, own=True), set()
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
    grids: Grids,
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
    refuse_if_owned(path)
    if append:
        _held(path)  # refused before the work, and read after it in case it has grown
    job = Job(time_limit=time_limit, on_rejected=on_rejected)
    puzzles = list(each_accepted(grids, _graded, job))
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

"""Collecting accepted grids in a file of records."""

import codecs
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from norigen.analysis.proof import Subject, grade_of
from norigen.api.arguments import FilePath, checked
from norigen.api.each_grid import Grids, each_accepted
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, naming
from norigen.core.job import Job, OnRejected, Warn, ignore
from norigen.core.limits import MAX_COLLECTION
from norigen.core.puzzle import Puzzle
from norigen.core.record import Record, carried
from norigen.formats.entry import Entry
from norigen.formats.records import to_line
from norigen.formats.structured import read_item
from norigen.publish.ownership import refuse_if_owned
from norigen.storage.files import read_bytes, will_write, write_file
from norigen.storage.losses import confirm, listed
from norigen.storage.store import turn_at


def _graded(found: Subject) -> Puzzle:
    return found if isinstance(found, Puzzle) and found.proved else grade_of(found)


def _contents(path: Path) -> bytes:
    with naming(path):
        return read_bytes(path, MAX_COLLECTION, own=True) if path.is_file() else b""


def _lines(path: Path) -> Iterator[tuple[int, Entry | InputError]]:
    """The number of each line that is not empty, with its grid or the reason why it has none."""
    for number, line in enumerate(_contents(path).splitlines(), 1):
        if line.removeprefix(codecs.BOM_UTF8).strip():
            record = None
            with suppress(ValueError, RecursionError):
                record = json.loads(line.decode("utf-8-sig"))
            try:
                if not isinstance(record, dict):
                    raise InputError("each line must be one JSON record, in UTF-8")
                yield number, read_item(record)
            except InputError as error:
                yield number, error


def _ids_in(path: Path) -> set[str]:
    ids = set()
    for number, found in _lines(path):
        if isinstance(found, InputError):
            raise InputError(
                f"cannot append to {path}, which is left as it is: line {number}: {found}"
            )
        ids.add(found.grid.id)
    return ids


def _losses(path: Path, puzzles: list[Puzzle]) -> list[str]:
    """What replacing the file would lose: a puzzle, a note in its record, or any other text."""
    staying: dict[str, list[Record]] = {}
    for puzzle in puzzles:
        staying.setdefault(puzzle.id, []).append(puzzle.record())

    def stays(old: Entry) -> bool:
        notes = carried(old.record).items()
        return any(notes <= new.items() for new in staying.get(old.grid.id, ()))

    links = {record["url"].encode() for records in staying.values() for record in records}
    if links.issuperset(_contents(path).split()):
        return []
    lost = [n for n, found in _lines(path) if isinstance(found, InputError) or not stays(found)]
    return [f"lose the puzzles or notes on {listed(lost, 'line')} of {path}"] if lost else []


@checked
def keep(
    grids: Grids,
    file: FilePath,
    *,
    append: bool = False,
    force: bool = False,
    time_limit: float | None = TIME_LIMIT,
    on_rejected: OnRejected = None,
    warn: Warn = ignore,
) -> list[Puzzle]:
    """Write graded records to a file, and return their puzzles.

    With `append`, add the puzzles that the file lacks in every orientation. Without it, the
    file is replaced, which needs `force` if that would lose anything.
    """
    will_write(path := Path(file))
    refuse_if_owned(path)
    if append:
        _ids_in(path)  # refuse a bad file before the work; it is read again afterwards
    job = Job(warn, time_limit, on_rejected=on_rejected, force=force)
    puzzles = list(each_accepted(grids, _graded, job, allow_repeats=True))
    with turn_at(path):
        data = b""
        if append:
            if ids := _ids_in(path):
                data = _contents(path).removesuffix(b"\n") + b"\n"
            firsts: dict[str, Puzzle] = {}
            for puzzle in puzzles:
                firsts.setdefault(puzzle.id, puzzle)
            puzzles = [puzzle for id_, puzzle in firsts.items() if id_ not in ids]
        else:
            confirm(_losses(path, puzzles), job, "add to the file with `append`")
        lines = "".join(to_line(puzzle.record()) + "\n" for puzzle in puzzles)
        write_file(path, data + lines.encode(errors="backslashreplace"))
    return puzzles

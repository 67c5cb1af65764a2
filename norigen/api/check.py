"""Judging grids: checking, solving, grading, mending, converting and keeping them."""

import codecs
import dataclasses
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from numbers import Integral
from pathlib import Path

from norigen.analysis.proof import Subject, fields_of, grade_of, only_solution, verdict_of
from norigen.analysis.repair import Repair, mend
from norigen.api.arguments import FilePath, GridLike, Marks, as_board, as_subject, checked
from norigen.api.inputs import Grids, Inputs
from norigen.core.clock import TIME_LIMIT, limited
from norigen.core.errors import InputError, excerpt, naming, one_of
from norigen.core.frame import Cell
from norigen.core.job import Job, OnRejected, Warn, ignore
from norigen.core.limits import MAX_COLLECTION
from norigen.core.names import TIERS
from norigen.core.puzzle import Puzzle
from norigen.core.record import Record, carried
from norigen.formats.entry import Entry
from norigen.formats.records import after_edit, as_stored, to_line
from norigen.formats.structured import read_item
from norigen.formats.writers import write_grid
from norigen.logic.verification import Verification, verification
from norigen.logic.walks import effort_of_grid
from norigen.publish.ownership import refuse_if_owned
from norigen.sat.verdict import Verdict
from norigen.storage.files import read_bytes, will_write, write_file
from norigen.storage.store import confirm, listed, turn_at


@checked
def convert(
    grid: GridLike, format: str = "url", *, title: str | None = None, author: str | None = None
) -> str:
    """A grid as `url`, `penpa`, `pzprv3`, `grid` or `jsonl`.

    A record keeps its fields, and pzprv3 its marks. `title` and `author` take the place of the
    record's own, in `penpa` and `jsonl`. A Penpa+ link checks the answer, if there is only one.
    """
    found = as_subject(grid)
    record = found.record() if isinstance(found, Puzzle) else found.record
    given = {key: text for key, text in (("title", title), ("author", author)) if text is not None}
    if format != "jsonl":
        marks = getattr(found, "marks", ())
        return write_grid(found.grid, format, marks, {**(record or {}), **given})
    return to_line(as_stored(found.grid, record) | given)


@checked
def check(grid: GridLike, *, time_limit: float | None = TIME_LIMIT) -> Verdict:
    """Whether a grid has exactly one solution, and if not, why."""
    with limited(time_limit):
        return verdict_of(as_subject(grid))


@checked
def verify(grid: GridLike, marks: Marks) -> Verification:
    """Whether marks solve a grid, and if not, why. Any cell that is not `#` counts as unshaded."""
    return verification(as_board(as_subject(grid), marks))


@checked
def solve(grid: GridLike, *, time_limit: float | None = TIME_LIMIT) -> tuple[str, ...]:
    """The only solution, as rows of `#` and `.`. Raises NotUniqueError."""
    found = as_subject(grid)
    with limited(time_limit):
        return found.grid.frame.rows(only_solution(found))


@checked
def grade(grid: GridLike, *, time_limit: float | None = TIME_LIMIT) -> Puzzle:
    """The grid with its solution, grade, level, score and techniques. Raises NotUniqueError."""
    with limited(time_limit):
        return grade_of(as_subject(grid))


@checked
def effort(grid: GridLike, *, time_limit: float | None = TIME_LIMIT) -> int | None:
    """How much work a puzzle takes, comparable across sizes and levels. None if `beyond`.

    Raises NotUniqueError.
    """
    found = as_subject(grid)
    with limited(time_limit):
        return effort_of_grid(found.grid, only_solution(found)) or None


def _cells(lock: Iterable[object]) -> Iterator[Cell]:
    for item in [lock] if isinstance(lock, str) else lock:
        match item:
            case (Integral() as row, Integral() as column):
                yield int(row), int(column)
            case _:
                for name in item.replace(",", " ").split() if isinstance(item, str) else [item]:
                    if not (found := re.fullmatch("(?i)r([0-9]{1,9})c([0-9]{1,9})", str(name))):
                        raise InputError(f"`lock` takes a cell, like r3c4, not {excerpt(name)}")
                    yield int(found[1]) - 1, int(found[2]) - 1


@checked
def repair(
    grid: GridLike,
    *,
    grade: str | None = None,
    answer: Marks | None = None,
    lock: str | Iterable[Cell | str] = (),
    max_moves: int | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Repair:
    """Move few cells between regions until the grid is a puzzle. Raises UnmetError on giving up."""
    found = as_subject(grid)
    tier = None if grade is None else one_of("grade", grade, TIERS)
    shaded = None if answer is None else as_board(found, answer).shaded
    with limited(time_limit):
        mended = mend(found.grid, tier, shaded, list(_cells(lock)), max_moves)
    fields = fields_of(found)
    if mended.moves:
        fields = after_edit(fields, mended.puzzle.grid)
    return Repair(mended.moves, dataclasses.replace(mended.puzzle, extra=fields)._vouched())


def _graded(found: Subject) -> Puzzle:
    return found if isinstance(found, Puzzle) and found.proved else grade_of(found)


def _contents(path: Path) -> bytes:
    with naming(path):
        return read_bytes(path, MAX_COLLECTION, own=True) if path.is_file() else b""


def _lines(data: bytes) -> list[tuple[int, bytes]]:
    """The lines that are not empty, with their numbers."""
    lines = (line.removeprefix(codecs.BOM_UTF8) for line in data.splitlines())
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def _entry(line: bytes) -> Entry:
    record = None
    with suppress(ValueError, RecursionError):
        record = json.loads(line.decode())
    if not isinstance(record, dict):
        raise InputError("each line must be one JSON record, in UTF-8")
    return read_item(record)


def _ids_in(path: Path, data: bytes) -> Iterator[str]:
    for number, line in _lines(data):
        with naming(f"cannot append to {path}, which is left as it is: line {number}"):
            yield _entry(line).grid.id


def _losses(path: Path, data: bytes, puzzles: list[Puzzle]) -> list[str]:
    """What replacing the file would lose: a puzzle, a note in its record, or any other text."""
    staying: dict[str, list[Record]] = {}
    for puzzle in puzzles:
        staying.setdefault(puzzle.id, []).append(puzzle.record())
    links = {record["url"].encode() for records in staying.values() for record in records}

    def stays(line: bytes) -> bool:
        with suppress(InputError):
            notes = carried((old := _entry(line)).record).items()
            return any(notes <= new.items() for new in staying.get(old.grid.id, ()))
        return links.issuperset(line.split())

    lost = [number for number, line in _lines(data) if not stays(line)]
    return [f"lose what {path} has on {listed(lost, 'line')}"] if lost else []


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
        set(_ids_in(path, _contents(path)))  # refuse a bad file before the work, and again after it
    quiet = Job(time_limit=time_limit, on_rejected=on_rejected)  # repeats need no warning here
    puzzles = list(Inputs.of(grids).accepted(_graded, quiet))
    with turn_at(path):
        data = _contents(path)
        if append:
            ids = set(_ids_in(path, data))
            firsts: dict[str, Puzzle] = {}
            for puzzle in puzzles:
                firsts.setdefault(puzzle.id, puzzle)
            puzzles = [puzzle for id_, puzzle in firsts.items() if id_ not in ids]
            data = data.removesuffix(b"\n") + b"\n" if ids else b""
        else:
            losses, data = _losses(path, data, puzzles), b""
            confirm(losses, Job(warn, force=force), "add to the file with `append`")
        lines = "".join(to_line(puzzle.record()) + "\n" for puzzle in puzzles)
        write_file(path, data + lines.encode(errors="backslashreplace"))
    return puzzles

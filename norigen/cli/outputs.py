"""Writing puzzles, records and verdicts to standard output or to a file."""

import json
import sys
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryFile
from types import TracebackType
from typing import IO, Any, Self, TypeVar

from norigen.cli.messages import clear_progress, one_line, say, terminal_safe
from norigen.core.errors import InputError, counted
from norigen.core.grid import Grid
from norigen.core.puzzle import Puzzle
from norigen.core.record import GRID_FIELDS, OWN, Record, set_aside, write_url
from norigen.draw.terminal import BOX, Glyphs, draw, glyphs_for, side_by_side
from norigen.formats import table
from norigen.formats.records import to_line
from norigen.formats.writers import write_grid
from norigen.publish.ownership import refuse_if_owned
from norigen.sat.verdict import Verdict
from norigen.storage.files import replacing

T = TypeVar("T")

_OTHER_COMMANDS = {
    ".pdf": "print",
    ".html": "play",
    ".htm": "play",
    ".svg": "render",
    ".png": "render",
}
_NEVER_WRITTEN = {
    "spreadsheet": "tsv xls xlsx xlsm xlsb ods numbers",
    "document": "doc docx odt rtf pages ppt pptx odp epub mobi tex ps eps xps xhtml indd idml",
    "picture": "jpg jpeg gif bmp tif tiff webp avif heic ico svgz psd ai dxf emf wmf",
    "archive": "zip gz tgz bz2 xz zst tar 7z rar",
    "data": "xml yaml yml toml ini sql db sqlite sqlite3 parquet pkl pickle npy npz h5 ipynb",
    "program": "py js exe",
    "media": "mp3 mp4 wav webm mov avi",
}


def check_text_name(path: Path | None, tabular: bool = False) -> None:
    """Refuse a name that promises another format than text or JSON lines."""
    suffix = path.suffix.lower() if path else ""
    if suffix == ".csv" and not tabular:
        raise InputError(f"{path}: this output is no .csv table; end the name in .txt or .jsonl")
    if command := _OTHER_COMMANDS.get(suffix):
        raise InputError(f"this command writes text; `norigen {command}` makes {suffix} files")
    for kind, suffixes in _NEVER_WRITTEN.items():
        if suffix[1:] in suffixes.split():
            raise InputError(
                f"{path}: norigen writes no {suffix} {kind} files; end the name in .txt or .jsonl"
            )


def summary(puzzle: Puzzle) -> str:
    level = f", level {puzzle.level}" if puzzle.level else ""
    return f"{puzzle.grid.width}x{puzzle.grid.height} {puzzle.grade}{level}, score {puzzle.score}"


class Output:
    """A `with` block that replaces the file only if it writes something and raises no error."""

    def __init__(
        self, path: Path | None, format_: str | None, columns: Sequence[str] = table.PUZZLES
    ) -> None:
        """`columns` names the columns for CSV, and is empty if the output cannot be a table."""
        self.columns = list(columns)
        self._kept: set[str] = set()  # the inputs' fields, each of which gets a column
        self._held: IO[str] | None = None  # rows that wait until every column is known
        self.path = None if str(path) == "-" else path
        check_text_name(path, bool(columns) and format_ in (None, "csv"))
        if self.path:
            refuse_if_owned(self.path)
        suffix = path.suffix.lower() if path else ""
        format_ = "csv" if suffix == ".csv" else format_
        self.format = format_ or ("jsonl" if suffix in (".jsonl", ".json", ".ndjson") else "text")
        self.glyphs = BOX if self.path else glyphs_for(getattr(sys.stdout, "encoding", None))
        self._stack = ExitStack()
        self._file: IO[bytes] | None = None
        self._started = self._spaced = False

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        if kind is None:
            with self._stack:
                self._write_held()
            return
        try:
            if not self.path:  # what was done before an interruption is still shown
                self._write_held()
        finally:
            self._stack.__exit__(kind, error, trace)

    def closing(self, source: Generator[T, None, None]) -> Iterator[T]:
        """Close a generator of results when the block ends, which stops its workers."""
        return self._stack.enter_context(closing(source))

    def open(self) -> None:
        if self.path and self._file is None:
            self._file = self._stack.enter_context(replacing(self.path))

    def lines(self, lines: Iterable[str]) -> None:
        """Write lines of text. A block of several is set off by empty lines."""
        if self.format == "text":
            lines = (one_line(line.rstrip()) for line in lines)
        text = "\n".join(lines)
        spaced = "\n" in text or self.format == "grid"
        text = "\n" * (self._started and (spaced or self._spaced)) + text + "\n"
        self._started, self._spaced = True, spaced
        self.open()
        if self._file:
            self._file.write(text.encode(errors="backslashreplace"))
        else:
            clear_progress()
            sys.stdout.write(text)
            sys.stdout.flush()

    def record(self, record: Record) -> None:
        self.lines([to_line(record)])

    def keep_fields(self, record: Mapping[str, Any] | None) -> None:
        """Give a table a column for each field of an input. Its rows then wait until the end."""
        if self.format == "csv":
            self._kept.update(set(record or ()) - set(GRID_FIELDS))
            if self._held is None:
                self._held = self._stack.enter_context(TemporaryFile("w+"))  # noqa: SIM115

    def row(self, grid: Grid, record: Record) -> None:
        record = {"size": f"{grid.width}x{grid.height}"} | record
        record |= {"id": grid.id, "url": write_url(grid)}
        if self._held is None:
            self._write_row(record)
            return
        self.open()
        record = set_aside(record, ("date", "number"))  # rename values that would not read back
        self._held.write(to_line(record) + "\n")
        kept = (key for key in record if key in self._kept or str(key).startswith(OWN))
        self.columns += [str(key) for key in kept if str(key) not in self.columns]

    def _write_held(self) -> None:
        if self._held:
            self._held.seek(0)
            for line in self._held:
                self._write_row(json.loads(line))

    def _write_row(self, record: Record) -> None:
        """CSV is always written in UTF-8, whatever the terminal's encoding."""
        text = "" if self._started else table.heading(self.columns)
        text += table.line(self.columns, record)
        self._started = True
        self.open()
        clear_progress()
        if not self._file and sys.stdout.isatty():
            text = terminal_safe(text)
        stream = self._file or sys.stdout.buffer
        stream.write(text.encode(errors="backslashreplace"))
        stream.flush()

    def graded(self, puzzle: Puzzle, label: str) -> None:
        """Write a puzzle with its grade. In text, its heading begins with `label`."""
        self.puzzle(puzzle.grid, puzzle.record(), f"{label} {summary(puzzle)}")

    def puzzle(self, grid: Grid, record: Record, title: str, marks: Sequence[str] = ()) -> None:
        """In every format, what is written reads back as the same grid."""
        if self.format == "jsonl":
            self.record(record)
        elif self.format == "csv":
            self.row(grid, record)
        elif self.format == "text":
            self.lines([f"# {title}", *draw(grid, self.glyphs, marks), write_url(grid)])
        else:
            self.lines([write_grid(grid, self.format, marks, record)])


WIDEST_PAIR = 20  # two solutions of up to this many columns are drawn side by side


def reason(verdict: Verdict) -> str:
    grid = verdict.grid
    if verdict.verdict == "multiple":
        count = f"{'' if verdict.complete else 'at least '}{len(verdict.undecided)}"
        return f"{verdict.text}; {count} cells are undecided, marked ?"
    if verdict.verdict != "none":
        return verdict.text
    masks = [grid.masks[region] for region in verdict.conflict]
    names = ", ".join(map(grid.region_name, verdict.conflict))
    if len(masks) == 1 and masks[0].bit_count() == 1:
        return f"{verdict.text}; the region at {names}, marked !, has only one cell"
    if not verdict.complete:
        return (
            f"{verdict.text}; the conflict lies among the {counted(len(masks), 'region')} marked !"
        )
    return f"{verdict.text}; the regions at {names}, marked !, cannot all be satisfied"


def _drawing(verdict: Verdict, glyphs: Glyphs) -> list[str]:
    grid = verdict.grid
    if verdict.verdict == "none":
        return draw(grid, glyphs, (), verdict.conflict_cells, "!", rulers=True)
    if verdict.verdict != "multiple":
        return []
    one, other = (draw(grid, glyphs, rows, verdict.undecided) for rows in verdict.solutions)
    return side_by_side(one, other) if grid.width <= WIDEST_PAIR else [*one, "", *other]


def show_verdict(output: Output, place: str, verdict: Verdict, fields: Record) -> None:
    """Write a verdict, with the `fields` of the grid's own record.

    If the format can hold only grids, the verdict goes to standard error.
    """
    record = {"source": place} | verdict.record()
    record |= set_aside(fields, record)
    headline = f"{place}: {verdict.verdict}" + f": {reason(verdict)}" * (
        verdict.verdict != "unique"
    )
    if output.format == "jsonl":
        output.record(record)
    elif output.format == "csv":
        output.row(verdict.grid, record)
    elif output.format == "text":
        drawing = _drawing(verdict, output.glyphs)
        output.lines([f"{'# ' * bool(drawing)}{headline}", *drawing])
    else:
        say(f"{place}: {verdict.text}")

"""Writing puzzles, records and verdicts to standard output or to a file."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from norigen.cli.messages import clear_progress, one_line, say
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

WIDEST_PAIR = 20  # two solutions of up to this many columns are drawn side by side

_OTHER_COMMANDS = {"pdf": "print", "html": "play", "svg": "render", "png": "render"}
# The suffixes of tables, documents, pictures, archives, data, programs and media.
_NOT_TEXT = """csv tsv xls xlsx xlsm xlsb ods numbers
    doc docx odt rtf pages ppt pptx odp epub mobi tex ps eps xps xhtml indd idml
    jpg jpeg gif bmp tif tiff webp avif heic ico svgz psd ai dxf emf wmf
    zip gz tgz bz2 xz zst tar 7z rar
    xml yaml yml toml ini sql db sqlite sqlite3 parquet pkl pickle npy npz h5 ipynb
    py js exe mp3 mp4 wav webm mov avi"""


def _kind_of(path: Path | None) -> str:
    suffix = path.suffix[1:].lower() if path else ""
    return {"htm": "html", "json": "jsonl", "ndjson": "jsonl"}.get(suffix, suffix)


def check_name(path: Path | None, *allowed: str) -> None:
    """Refuse a name that promises another format than text, JSON lines or one of `allowed`."""
    if (kind := _kind_of(path)) in allowed:
        return
    if command := _OTHER_COMMANDS.get(kind):
        raise InputError(f"{path}: this output is text; `norigen {command}` makes .{kind} files")
    if kind in _NOT_TEXT.split():
        raise InputError(f"{path}: this output is no .{kind} file; end the name in .txt or .jsonl")


def summary(puzzle: Puzzle) -> str:
    level = f", level {puzzle.level}" if puzzle.level else ""
    return f"{puzzle.grid.width}x{puzzle.grid.height} {puzzle.grade}{level}, score {puzzle.score}"


class Output(ExitStack):
    """A `with` block that replaces the file only if it writes something and raises no error."""

    def __init__(
        self, path: Path | None, asked: str | None, formats: Sequence[str], columns: Sequence[str]
    ) -> None:
        """The format is the one `asked` for, or else the one of `formats` that the name implies."""
        super().__init__()
        kind = _kind_of(path)
        implied = kind if kind in formats and kind in ("jsonl", "csv", "html") else "text"
        self.format, self.columns = asked or implied, list(columns)
        if implied in ("csv", "html") and self.format != implied:
            raise InputError(f"{path}: --format {asked} writes no .{kind} file")
        check_name(path, self.format)
        self.path = None if str(path) == "-" else path
        if self.path:
            refuse_if_owned(self.path)
        self.glyphs = BOX if self.path else glyphs_for(getattr(sys.stdout, "encoding", None))
        self._file: IO[bytes] | None = None
        self._kept: set[str] | None = None  # the inputs' fields, each of which gets a column
        self._started = self._spaced = False

    def open(self) -> None:
        if self.path and not self._file:
            self._file = self.enter_context(replacing(self.path))

    def write(self, text: str) -> None:
        """Files and tables are always in UTF-8, whatever the terminal's encoding."""
        self.open()
        self._started = True
        if self._file:
            self._file.write(text.encode(errors="backslashreplace"))
            return
        clear_progress()
        if self.format == "csv":
            text = "\r\n".join(map(one_line, text.split("\r\n"))) if sys.stdout.isatty() else text
            sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
        else:
            sys.stdout.write(text)
        sys.stdout.flush()

    def lines(self, lines: Iterable[str]) -> None:
        """Write lines of text. A block of several is set off by empty lines."""
        if self.format == "text":
            lines = (one_line(line.rstrip()) for line in lines)
        text = "\n".join(lines)
        spaced = "\n" in text or self.format == "grid"
        self.write("\n" * (self._started and (spaced or self._spaced)) + text + "\n")
        self._spaced = spaced

    def record(self, record: Record) -> None:
        self.lines([to_line(record)])

    def keep_fields(self, record: Mapping[str, Any] | None) -> None:
        """Give a table a column for each field of an input. Its rows then wait until the end."""
        if self.format == "csv":
            self._kept = (self._kept or set()) | (set(record or ()) - set(GRID_FIELDS))

    @cached_property
    def _held(self) -> IO[str]:
        """The rows that wait until every column is known. They are written as the block ends."""
        self.open()
        held = self.enter_context(TemporaryFile("w+"))  # noqa: SIM115
        self.callback(self._write_held)
        return held

    def _write_held(self) -> None:
        self._held.seek(0)
        for line in self._held:
            self._write_row(json.loads(line))

    def _write_row(self, record: Record) -> None:
        heading = "" if self._started else table.heading(self.columns)
        self.write(heading + table.line(self.columns, record))

    def row(self, grid: Grid, record: Record) -> None:
        record = {"size": f"{grid.width}x{grid.height}"} | record
        record |= {"id": grid.id, "url": write_url(grid)}
        if self._kept is None:
            self._write_row(record)
            return
        record = set_aside(record, ("date", "number"))  # rename values that would not read back
        self._held.write(to_line(record) + "\n")
        kept = (key for key in record if key in self._kept or str(key).startswith(OWN))
        self.columns += [str(key) for key in kept if str(key) not in self.columns]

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
        regions = counted(len(masks), "region")
        return f"{verdict.text}; the conflict lies among the {regions} marked !"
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
    headline = f"{place}: unique" if verdict else f"{place}: {verdict.verdict}: {reason(verdict)}"
    if output.format == "jsonl":
        output.record(record)
    elif output.format == "csv":
        output.row(verdict.grid, record)
    elif output.format == "text":
        drawing = _drawing(verdict, output.glyphs)
        output.lines([f"{'# ' * bool(drawing)}{headline}", *drawing])
    else:
        say(f"{place}: {verdict.text}")

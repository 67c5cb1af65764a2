"""Finding the puzzles in a text, a file or a folder, whatever formats it mixes."""

import io
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import isqrt
from pathlib import Path
from typing import IO

from norigen.core.errors import InputError, excerpt
from norigen.core.limits import DeadEnd
from norigen.formats import box_drawing, janko, pzpr, structured, table
from norigen.formats import typed_rows as typed
from norigen.formats.entry import Entry, Found, Unreadable, all_readable
from norigen.formats.labels import narrowed, split_fields, split_labels
from norigen.formats.links import LINK, grid_linked, links_in, puzzle_links, read_link
from norigen.formats.records import FIELDS_COMMENT
from norigen.formats.sketch import FREE, Sketch, sketch_of
from norigen.storage.files import open_input, why_unreadable
from norigen.storage.text import Decoded, Lines, Undecodable

_PAGE = re.compile(r"\s*<(!doctype|html)", re.IGNORECASE)
# Typed rows that open as a JSON or Python value would: a long string, or a cell in brackets.
_NO_VALUE = re.compile(r"""[\w. ]*=\s*("{3}|'{3})|\s*[\[(]\w{1,4}[\])]\s*[\[(]?\w""")
_BRACKETED_ROW = re.compile(r"""\s*[\[(]((?:(?:\w+\b|"\w"|'\w'|\.(?!\d))[,\s]*)+)[\])][,;]?\s*""")
_NO_LINKS = "the table has no `url` column, which holds the grids, or no rows"
_FEWEST_COLUMNS = 4  # a line with fewer separators is taken for a sentence, not a spreadsheet's row


class _Reader:
    """Each format has a method that takes its puzzles from the text, from the next line on."""

    def __init__(self, text: IO[str], width: int | None, sketches: bool) -> None:
        self.lines, self.width, self.sketches = Lines(text), width, sketches
        self.why_none = ""  # for the message, if the text turns out to hold no grid

    def _form_of(self, line: str) -> str:
        """The format of the puzzle that starts at `line`. It is empty for typed rows."""
        head = line[:500]
        if _PAGE.match(head):
            return "page"
        if table.heading_of(line):
            return "table"
        if janko.START.match(head):
            return "janko"
        if structured.START.match(head) and not self._is_typed(head):
            return "value"
        if pzpr.FILE_START.match(head):
            return "pzprv3"
        if box_drawing.TOP.match(head):
            return "drawing"
        return "links" if not typed.COMMENT.match(head) and LINK.search(head) else ""

    def _is_typed(self, line: str) -> bool:
        """Whether a line in brackets is one typed row, and not a whole grid as a flat list."""
        if row := _BRACKETED_ROW.fullmatch(line):
            count = len(re.findall(r"\w+", row[1]))
            return self.width is None and (count < 16 or isqrt(count) ** 2 != count)
        return bool(_NO_VALUE.match(line))

    def _is_plain(self, line: str) -> bool:
        """Whether a line goes on with its paragraph, and so is neither empty nor a new puzzle."""
        return not (typed.EMPTY.match(line) or self._form_of(line))

    def read(self) -> Iterator[Found]:
        lines = self.lines
        while True:
            number = lines.begin()
            try:
                if (line := lines.peek()) is None:
                    return
                if typed.EMPTY.match(line):
                    lines.take()
                    continue
                form = self._form_of(line) or "rows"
                for found in getattr(self, f"_read_{form}")():
                    # Only tables and typed rows give each puzzle a line number of its own.
                    found = found._replace(line=max(found.line, number))
                    if isinstance(found, Entry):
                        taken = found.lines or range(number, lines.number)
                        found = found._replace(form=found.form or form, lines=taken)
                    yield found
            except InputError as error:
                yield Unreadable(str(error), 0 if isinstance(error, Undecodable) else number)
                if isinstance(error, DeadEnd):
                    return

    def _read_links(self) -> Iterator[Found]:
        line = self.lines.take() or ""
        # A line may credit a web page beside the puzzle's own link.
        for link in puzzle_links(line) or links_in(line):
            try:
                yield read_link(link)
            except InputError as error:
                yield Unreadable(str(error), 0)

    def _read_table(self) -> Iterator[Found]:
        self.why_none = _NO_LINKS
        return table.read_table(self.lines)

    def _read_value(self) -> Iterator[Found]:
        value = structured.parse_value(structured.take_value(self.lines))
        for place, item in enumerate(structured.items_of(value), 1):
            try:
                entry = structured.read_item(item, self.width, self.sketches)
                yield entry._replace(item=item) if self.sketches else entry
            except InputError as error:
                yield Unreadable(str(error) if item is value else f"item {place}: {error}", 0)

    def _read_pzprv3(self) -> Iterator[Found]:
        lines = self.lines
        try:
            entry = pzpr.read_pzprv3(lines)
        except InputError:
            list(lines.take_while(self._is_plain))  # the rest of it must not pass for typed rows
            raise
        yield entry
        # What may follow still belongs to the file: JSON objects, more marks, and its own link.
        while (line := lines.peek()) is not None:
            if re.match(r"\s*(info|history)\s*:\s*\{", line):
                structured.take_value(lines)
            elif pzpr.PROGRESS.fullmatch(line):
                start, texts = lines.number, [lines.take() or ""]
                texts += lines.take_while(lambda more: self._is_plain(more) and "{" not in more)
                if rest := list(enumerate(texts, start))[pzpr.count_progress(texts) :]:
                    yield from typed.read_typed(self._paragraphs(rest), self.width, self.sketches)
                    return
            elif not line.strip() or _links_to(line, entry):
                lines.take()
            else:
                return

    def _read_janko(self) -> Iterator[Entry]:
        first = self.lines.number
        taken = [self.lines.take() or ""]
        has_areas = janko.section_of(taken[0]) == "areas"
        if not has_areas and _is_row(self.lines.peek() or ""):
            return  # the line was only a title, such as "size 5", over typed rows
        while not janko.END.match(taken[-1]) and (line := self.lines.peek()) is not None:
            if has_areas and janko.START.match(line):
                break
            taken.append(self.lines.take() or "")
            has_areas |= janko.section_of(line) == "areas"
        yield Entry(janko.read_janko(taken), lines=range(first, self.lines.number))

    def _read_page(self) -> Iterator[Found]:
        """A saved web page: only its janko.at scripts are puzzles."""
        has_puzzle = False
        while (line := self.lines.peek()) is not None:
            if janko.SCRIPT in line:
                has_puzzle = True
                yield from self._read_janko()
            else:
                self.lines.take()
        if not has_puzzle:
            raise InputError("this web page holds no janko.at puzzle")

    def _read_drawing(self) -> Iterator[Found]:
        top, body = self.lines.take() or "", self.lines.take_while(box_drawing.BODY.match)
        entry = box_drawing.read_drawing(top, body)
        yield entry
        # Its caption may hold the link to the same grid, which is not a second puzzle.
        list(self.lines.take_while(lambda line: self._is_plain(line) or _links_to(line, entry)))

    def _read_rows(self) -> Iterator[Found]:
        first = (self.lines.peek() or "").strip()
        if first.strip('",;').lower() in table.PUZZLES:  # it may head a table of one column
            self.why_none = _NO_LINKS
        self.why_none = self.why_none or f"{excerpt(first)} is not rows of labels, a link or JSON"
        return typed.read_typed(self._paragraphs(), self.width, self.sketches)

    def _paragraphs(self, *taken: typed.Paragraph) -> Iterator[typed.Paragraph]:
        """Any paragraphs already `taken`, then the rest up to a line in another format."""
        yield from taken
        while (line := self.lines.peek()) is not None and not self._form_of(line):
            start = self.lines.begin()
            if paragraph := list(enumerate(self.lines.take_while(self._is_plain), start)):
                yield paragraph
            else:
                self.lines.take()


def _is_row(line: str) -> bool:
    labels = split_labels(line)
    return len(labels) > 1 and not typed.COMMENT.match(line) and typed.is_row_like(labels)


def _links_to(line: str, entry: Entry) -> bool:
    return list(map(grid_linked, links_in(line))) == [entry.grid]


def read_stream(text: IO[str], width: int | None = None, sketches: bool = False) -> Iterator[Found]:
    """Each puzzle of a text in turn, or why it cannot be read. It yields at least once."""
    reader = _Reader(text, width, sketches)
    everything = reader.read()
    first = next(everything, None)
    cause = reader.why_none or "the input is empty"
    yield first or Unreadable(f"no grid found: {cause}; docs/formats.md lists what is read", 1)
    yield from everything


def read_text(text: str, width: int | None = None, sketches: bool = False) -> Iterator[Found]:
    if sketches:
        text = text.replace("…", "...")  # word processors turn three dots into an ellipsis
    return read_stream(io.StringIO(text, newline=None), width, sketches)


def files_in(path: Path) -> list[Path]:
    """A batch's folder stands for its puzzles, an archive for its days, and the rest for itself."""
    if not os.path.isdir(path):  # noqa: PTH112
        return [path]
    days = sorted(path.glob("[0-9][0-9][0-9][0-9]-??-??*.json"), key=lambda day: day.stem)
    return list(path.glob("puzzles.jsonl")) or days or [path]


def read_binary(stream: io.BufferedReader, width: int | None) -> Iterator[Found]:
    """The puzzles of a file or a pipe, which is closed afterwards."""
    try:
        with Decoded(stream) as text:
            yield from read_stream(text, width)
    except DeadEnd as error:
        yield Unreadable(str(error), 0)


def read_file(path: Path, width: int | None = None) -> Iterator[Found]:
    for file in files_in(path):
        try:
            with open_input(file) as stream:
                yield from read_binary(stream, width)
        except OSError as error:
            yield Unreadable(why_unreadable(file, error), 0)


def read_entries(path: Path) -> Iterator[Entry]:
    return all_readable(str(path), read_file(path))


def _with_blanks_free(text: str) -> str:
    """A spreadsheet's text with a dot in each blank cell, whole rows and columns included."""
    lines = list(map(table.unwrapped, re.split(r"\r\n?|\n", narrowed(text))))
    separator = max(",;\t", key=text.count)
    rows = {
        at: split_fields(line, separator)
        for at, line in typed.undecorated(list(enumerate(lines)))
        if line.count(separator) >= _FEWEST_COLUMNS - 1 and not re.match(r"\s*(#|//) *\w", line)
    }
    filled = [cells for cells in rows.values() if any(cells)]
    columns = [at for cells in filled for at, cell in enumerate(cells) if cell]
    counts = Counter(cell for cells in filled for cell in cells[min(columns) : max(columns) + 1])
    has_margins = counts.total() < sum(map(len, rows.values()))
    # Where dots mark the free cells, the blank rows and columns are only margins.
    is_dotted = has_margins and counts[FREE] > counts[""]
    if not filled or is_dotted or all(map(all, rows.values())):
        return text
    for at, cells in rows.items():
        # A row of words that stand nowhere else is a title, since a region has two cells or more.
        is_title = any(cells) and all(len(cell) > 1 and counts[cell] == 1 for cell in cells if cell)
        beside = [rows[near] for near in (at - 1, at + 1) if near in rows]
        if is_title and (len(beside) == 2 or not all(map(any, beside))):
            raise InputError(
                f"line {at + 1} ({excerpt(lines[at])}) is no row of the sketch, so the blank"
                " rows beside it may be free cells or a gap; remove it"
            )
        lines[at] = "# title" if is_title else "\t".join(cell or FREE for cell in cells)
    return "\n".join(lines)


def _only_sketch(text: str) -> Entry:
    if not structured.START.match(text.lstrip()):
        text = _with_blanks_free(text)
    found = list(read_text(text, sketches=True))
    if any(each.dotted for each in found):  # a link beside a sketch is only a note
        lines = re.split(r"\r\n?|\n", text)
        found = [each for each in found if each.dotted or not LINK.search(lines[each.line - 1])]
    first, *others = found
    if isinstance(first, Unreadable):
        raise InputError(first.message)
    if others:
        raise InputError(f"line {others[0].line} may be a second sketch; keep only one in a text")
    if first.form != "rows" and not first.dotted:
        raise InputError(
            "a sketch is typed rows; `norigen convert --format grid` gives those of a puzzle,"
            " in which to replace labels with dots"
        )
    return first


def read_sketch(text: str) -> Sketch:
    """The one sketch in a text, with the separators, titles and comments of any typed grid."""
    sketch = _only_sketch(text).sketch
    assert sketch
    return sketch._replace(comments=tuple(filter(FIELDS_COMMENT.match, text.split("\n"))))


def read_with_sketches(text: str) -> list[Found]:
    """Every grid and sketch of a text. Blank cells are free only in a sketch that stands alone."""
    found = list(read_text(text, sketches=True))
    if all(isinstance(each, Unreadable) or each.form == "rows" for each in found):
        with suppress(InputError):
            return [_only_sketch(text)]
    return found


def sketch_in_text(text: str) -> Sketch | None:
    """The sketch of a text that may hold finished grids instead, in any format."""
    return read_sketch(text) if any(each.dotted for each in read_with_sketches(text)) else None


def sketch_in_value(value: object) -> Sketch | None:
    """The sketch of a record or a list of rows, in which a dot or None marks a free cell."""
    if isinstance(value, Mapping):
        return structured.read_item(dict(value), sketches=True).sketch
    if not isinstance(value, list | tuple) or not all(isinstance(x, Sequence) for x in value):
        return None
    if all(isinstance(row, str) for row in value):
        return read_sketch("\n".join(value)) if re.search(r"[.…\s,;]", "".join(value)) else None
    return sketch_of([[FREE if label is None else str(label) for label in row] for row in value])

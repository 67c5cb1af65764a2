"""Finding the puzzles in a text, a file or a folder, whatever formats it mixes."""

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import isqrt
from pathlib import Path
from typing import IO

from norigen.core.errors import InputError, excerpt
from norigen.core.grid import MAX_SIDE
from norigen.core.limits import DeadEnd
from norigen.formats import box_drawing as drawing
from norigen.formats import janko, pzprv3, structured, table
from norigen.formats import typed_rows as typed
from norigen.formats.entry import Entry, Found, Unreadable, all_readable
from norigen.formats.labels import split_labels
from norigen.formats.links import LINK, links_in, puzzle_links, read_link
from norigen.storage.files import open_input, why_unreadable
from norigen.storage.text import Lines, Undecodable, decoded

_PAGE = re.compile(r"\s*<(!doctype|html)", re.IGNORECASE)
# Typed rows that open as a JSON or Python value would: a long string, or a cell in brackets.
_NO_VALUE = re.compile(r"""[\w. ]*=\s*("{3}|'{3})|\s*[\[(]\w{1,4}[\])]\s*[\[(]?\w""")
_BRACKETED_ROW = re.compile(r"""\s*[\[(]((?:(?:\w+\b|"\w"|'\w')[,\s]*)+)[\])][,;]?\s*""")


class _Reader:
    def __init__(self, text: IO[str], width: int | None) -> None:
        self.lines = Lines(text)
        self.width = width
        self.first_typed = ""  # quoted in the message if the text holds no grid at all
        self.table_lacks = ""  # what a table lacked, for the same message

    def _format_of(self, line: str) -> Callable[[], Iterator[Found]] | None:
        """The reader of the puzzle that starts at `line`; None for typed rows."""
        head = line[:500]
        if _PAGE.match(head):
            return self._page
        if table.heading_of(line):
            return self._table
        if janko.START.match(head):
            return self._janko
        if structured.START.match(head) and not self._is_typed(head):
            return self._structured
        if pzprv3.START.match(head):
            return self._pzprv3
        if drawing.TOP.match(head):
            return self._drawing
        if not typed.COMMENT.match(head) and LINK.search(head):
            return self._links
        return None

    def _is_typed(self, line: str) -> bool:
        """Whether a line in brackets is one typed row, and not a whole grid as a flat list."""
        if row := _BRACKETED_ROW.fullmatch(line):
            count = len(re.findall(r"\w+", row[1]))
            return self.width is None and (count < 16 or isqrt(count) ** 2 != count)
        return bool(_NO_VALUE.match(line))

    def read(self) -> Iterator[Found]:
        lines = self.lines
        while True:
            number = lines.begin()
            try:
                if (line := lines.peek()) is None:
                    break
                if typed.EMPTY.match(line):
                    lines.take()
                    continue
                reader = self._format_of(line) or self._typed
                # Tables and typed rows hold many puzzles, and number each themselves.
                is_numbered = reader in (self._table, self._typed)
                for found in reader():
                    yield found if is_numbered else found._replace(line=number)
            except InputError as error:
                yield Unreadable(str(error), 0 if isinstance(error, Undecodable) else number)
                if isinstance(error, DeadEnd):
                    return

    def _links(self) -> Iterator[Found]:
        line = self.lines.take() or ""
        # A line may credit a web page beside the puzzle's own link.
        for link in puzzle_links(line) or links_in(line):
            try:
                yield read_link(link)
            except InputError as error:
                yield Unreadable(str(error), 0)

    def _table(self) -> Iterator[Found]:
        self.table_lacks = "rows below its heading"
        try:
            yield from table.read_table(self.lines)
        except table.NoGrids:
            self.table_lacks = "`url` column, which holds the grids; put it back"

    def _structured(self) -> Iterator[Found]:
        value = structured.parse_value(structured.take_value(self.lines))
        for place, item in enumerate(structured.items_of(value), 1):
            try:
                yield structured.read_item(item, self.width)
            except InputError as error:
                yield Unreadable(str(error) if item is value else f"item {place}: {error}", 0)

    def _pzprv3(self) -> Iterator[Found]:
        taken = [self.lines.take() or ""]
        if "/" in taken[0]:
            entry = pzprv3.read_pzprv3(taken[0].split("/"))
        else:
            entry = pzprv3.read_pzprv3(self._pzprv3_body(taken))
        self._skip_trailers(entry)
        yield entry

    def _pzprv3_body(self, taken: list[str]) -> list[str]:
        """A file runs to the next one, or to an empty line after its labels or marks."""
        if taken[0].strip().startswith("v:"):
            taken.append(self.lines.take() or "")
        marked = False
        while (line := self.lines.peek()) is not None and not pzprv3.START.match(line):
            if pzprv3.TRAILER.match(line) or LINK.search(line[:500]):
                break
            gap = not taken[-1].strip() and line.strip()[:2] not in ("", "# ", "+ ", ". ")
            if gap and (marked or (len(taken) < 7 * MAX_SIDE and pzprv3.is_whole(taken))):
                break
            marked |= line.strip()[:2] in ("# ", "+ ", ". ")
            taken.append(self.lines.take() or "")
        return taken

    def _skip_trailers(self, entry: Entry) -> None:
        """Skip what belongs to a pzprv3 file after its marks: more marks, JSON, its own link."""
        lines = self.lines
        while (line := lines.peek()) is not None:
            if pzprv3.TRAILER.match(line) and "{" in line:
                self._skip_object()
            elif pzprv3.TRAILER.match(line) or pzprv3.is_progress(line, entry.grid.width):
                list(lines.take_while(lambda more: more.strip() and not self._ends_marks(more)))
                if lines.peek() is line:
                    return
            elif not line.strip() or _links_to(line, entry):
                lines.take()
            else:
                return

    def _skip_object(self) -> None:
        depth = 0
        while (line := self.lines.peek()) is not None and not pzprv3.START.match(line):
            self.lines.take()
            bare = re.sub(r'"(?:\\.|[^"\\])*"?', "", line)
            depth += bare.count("{") - bare.count("}")
            if depth <= 0:
                return

    def _ends_marks(self, line: str) -> bool:
        return bool(self._format_of(line) or "{" in line)

    def _janko(self) -> Iterator[Found]:
        taken: list[str] = []
        seen_areas = False
        while (line := self.lines.peek()) is not None and not (
            seen_areas and janko.START.match(line)
        ):
            taken.append(self.lines.take() or "")
            seen_areas |= line.strip(" []").lower() == "areas"
            if janko.END.match(line):
                break
            if len(taken) == 1 and not seen_areas and _is_row(self.lines.peek() or ""):
                return  # the line was only a title, such as "size 5", over typed rows
        list(self.lines.take_while(lambda more: more.strip().lower() == "</script>"))
        yield Entry(janko.read_janko(taken))

    def _page(self) -> Iterator[Found]:
        """A saved web page: only its janko.at script is a puzzle."""
        found = False
        while (line := self.lines.peek()) is not None:
            if "application/x-janko" in line:
                found = True
                yield from self._janko()
            else:
                self.lines.take()
        if not found:
            raise InputError("this web page holds no janko.at puzzle")

    def _drawing(self) -> Iterator[Found]:
        taken = [self.lines.take() or ""]
        taken += self.lines.take_while(drawing.is_body)
        entry = drawing.read_drawing(taken)
        # Its caption may hold the link to the same grid, which is not a second puzzle.
        while (line := self.lines.peek()) is not None and not typed.EMPTY.match(line):
            if self._format_of(line) and not _links_to(line, entry):
                break
            self.lines.take()
        yield entry

    def _typed(self) -> Iterator[Found]:
        self.first_typed = self.first_typed or self.lines.peek() or ""
        return typed.read_typed(typed.paragraphs(self.lines, self._format_of), self.width)


def _is_row(line: str) -> bool:
    labels = split_labels(line)
    return len(labels) > 1 and not typed.COMMENT.match(line) and typed.is_row_like(labels)


def _links_to(line: str, entry: Entry) -> bool:
    with suppress(InputError):
        return [read_link(link).grid for link in LINK.findall(line)] == [entry.grid]
    return False


def is_typed(text: str) -> bool:
    """Whether a text holds no other format than typed rows."""
    return not any(map(_Reader(io.StringIO(), None)._format_of, text.splitlines()))


def read_stream(text: IO[str], width: int | None = None) -> Iterator[Found]:
    """Each puzzle of a text in turn, or why it cannot be read. It yields at least once."""
    reader = _Reader(text, width)
    empty = True
    for found in reader.read():
        empty = False
        yield found
    if empty and reader.table_lacks:
        yield Unreadable(f"the table has no {reader.table_lacks}", 1)
    elif empty and reader.first_typed:
        cause = f"{excerpt(reader.first_typed.strip())} is not rows of labels, a link or JSON"
        yield Unreadable(f"no grid found: {cause}; {typed.SEE_FORMATS}", 1)
    elif empty:
        yield Unreadable("no grid found: the input is empty", 1)


def read_text(text: str, width: int | None = None) -> Iterator[Found]:
    return read_stream(io.StringIO(text, newline=None), width)


def files_in(path: Path) -> list[Path]:
    """A batch's folder stands for its puzzles, an archive for its days, and the rest for itself."""
    if not os.path.isdir(path):  # noqa: PTH112
        return [path]
    days = sorted(path.glob("[0-9][0-9][0-9][0-9]-??-??*.json"), key=lambda day: day.stem)
    return list(path.glob("puzzles.jsonl")) or days or [path]


def read_binary(stream: io.BufferedReader, width: int | None) -> Iterator[Found]:
    """The puzzles of a file or a pipe, which is closed afterwards."""
    try:
        with decoded(stream) as text:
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

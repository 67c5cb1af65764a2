"""A file as a list of puzzles, in which one can be changed or added and no other byte moves."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress

from norigen.api.check import convert
from norigen.core.errors import InputError, UnmetError
from norigen.core.grid import Grid
from norigen.core.names import GRADES
from norigen.core.record import Record
from norigen.editor import edits
from norigen.editor.bodies import Drawing, Place
from norigen.editor.edits import Edit, Source
from norigen.formats import box_drawing, janko, pzprv3, structured, table
from norigen.formats.entry import Entry, Found, Unreadable
from norigen.formats.links import puzzle_links
from norigen.formats.reading import is_typed, read_text
from norigen.formats.records import FIELDS_COMMENT, in_comments, to_line
from norigen.formats.sketch import Sketch, read_sketch, sketch_in_text, sketch_rows
from norigen.formats.typed_rows import REMARK, Row
from norigen.storage.text import decoded

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
# The caption that norigen writes above a grid. It is part of the puzzle, since it states a grade.
_CAPTION = re.compile(
    rf"(# (?:\d+\. )?)\d+[x×]\d+\W+({'|'.join(GRADES)})\W+(level|score) \d+"
    r"(\W+((level|score|effort) \d+|(id )?[0-9a-f]{16}|seed \S+))*\W*"
)


class CannotHold(UnmetError):
    """The file has no room for this drawing, unless something else in it is lost."""


def _encoding(data: bytes) -> str:
    """The codec that reads a byte-order mark as a character, and so writes it back."""
    name = json.detect_encoding(data).removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return name + ("-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be")
    return name


class Contents:
    """`suffix` picks the format of a file's first puzzle. Puzzles count from 0."""

    def __init__(self, data: bytes, suffix: str = "") -> None:
        self._data, self._suffix = data, suffix
        text = decoded(io.BufferedReader(io.BytesIO(data))).read()
        self._found: list[Found] = list(read_text(text)) if text.strip() else []
        self._sketch = None
        # A record may quote the sketch that it began as, and is still a finished puzzle.
        if self._found and "format" not in self.record(0):
            try:
                self._sketch = sketch_in_text(text)
            except InputError:
                if len(self._found) == 1 or not any(isinstance(x, Entry) for x in self._found):
                    raise
        if self._sketch and len(self._found) > 1 and not is_typed(text):
            self._sketch = None
        self._is_typed, self._text = is_typed(text), text
        if self._sketch:
            self._found = [Entry(self._sketch.grid, line=self._found[0].line)]
        # The free cells of each puzzle that is a sketch.
        self._free = {0: self._sketch.free} if self._sketch else {}
        for at in [at for at, found in enumerate(self._found) if found.dotted]:
            with suppress(InputError):
                line = self._found[at].line
                sketch = read_sketch("\n".join(text.split("\n")[line - 1 : self._stop(at)]))
                self._found[at], self._free[at] = Entry(sketch.grid, line=line), sketch.free
        # Each puzzle's grid and free cells, or None if it cannot be read.
        self.shapes = [
            (found.grid, self._free.get(at, 0)) if isinstance(found, Entry) else None
            for at, found in enumerate(self._found)
        ]

    def _stop(self, at: int) -> int | None:
        """How many lines come before the next puzzle's first line, if there is one."""
        line = self._found[at].line
        return next((each.line - 1 for each in self._found[at:] if each.line > line), None)

    def record(self, at: int) -> Record:
        return dict(getattr(self._found[at], "record", None) or {})

    def drawing(self, at: int) -> Drawing:
        if isinstance(found := self._found[at], Unreadable):
            raise InputError(f"line {found.line}: {found.message}")
        return Drawing.of(found.grid, self._free.get(at, 0))

    def _copies(self, drawing: Drawing) -> list[int]:
        wanted = drawing.shape()
        return [at for at, shape in enumerate(self.shapes) if shape == wanted]

    def place(self, at: int) -> Place:
        copies = self._copies(saved := self.drawing(at))
        return Place(saved=saved, rank=copies.index(at), copies=len(copies))

    def find(self, place: Place | None) -> int | None:
        """Where a puzzle is now. None if it has gone, or cannot be told from its copies."""
        copies = self._copies(place.saved) if place else []
        return copies[place.rank] if place and place.rank < len(copies) == place.copies else None

    def with_drawing(self, at: int, drawing: Drawing, drawn: list[str] | None = None) -> bytes:
        """The file with this drawing as puzzle `at`, which may be one past the last.

        A record keeps `drawn` as its sketch. An edit is used only if the whole file reads back.
        """
        new, is_added = drawing.sketch(), at == len(self.shapes)
        wanted = [*self.shapes[:at], drawing.shape(), *self.shapes[at + 1 :]]
        if wanted == self.shapes and not (drawn and self.record(at).get("sketch") != drawn):
            return self._data
        takes_sketch = at in self._free or (self._is_typed and len(wanted) == 1)
        if (new.free and not takes_sketch) or (self._sketch and is_added):
            raise CannotHold("a drawing with free cells needs a file of its own")
        encoding = _encoding(self._data)
        text = self._data.decode(encoding)
        mark = table.BOM * text.startswith(table.BOM)
        source = Source(text.removeprefix(mark))
        ways = (
            self._additions(source, new, drawn)
            if is_added
            else self._changes(source, at, new, drawn)
        )
        with suppress(InputError, LookupError):
            for way in ways:
                data = (mark + source.edited(way)).encode(encoding, "backslashreplace")
                with suppress(InputError):
                    if Contents(data).shapes == wanted:
                        return data
        raise CannotHold("this drawing would not read back from the file as it is laid out")

    def _heading(self, source: Source, line: int) -> tuple[str, list[str]] | None:
        """The heading of the table that this line is in. A table runs to the end of its file."""
        headings = filter(None, map(table.heading_of, reversed(source.lines[:line])))
        return next(headings, None) if puzzle_links("\n".join(source.lines[line:])) else None

    def _changes(
        self, source: Source, at: int, new: Sketch, drawn: list[str] | None
    ) -> Iterator[list[Edit]]:
        """Ways to replace a puzzle, the best first."""
        old, grid = self._found[at], new.grid
        assert isinstance(old, Entry)
        first, line = old.line - 1, source.lines[old.line - 1].lstrip(table.BOM)
        stop = self._stop(at) or len(source.lines)
        sharing = [each for each in self._found[:at] if each.line == old.line]
        if self._sketch and self._is_typed:
            yield from self._typed(source, sketch_rows(self._text), new, drawn)
        elif old.record is not None and not structured.START.match(line):
            separator, names = self._heading(source, first) or (",", [])
            cells = edits.row_cells(source.text, start := source.starts[first], separator)
            end = start + len(separator.join(cells))
            yield [Edit(start, end, edits.row_text(cells, separator, names, old.grid, grid))]
        elif structured.START.match(line) and not is_typed(line):
            item = list(edits.items(source, first))[len(sharing)]
            yield [
                Edit(item.start, item.end, edits.item_text(source, item, item.value, new, drawn))
            ]
        elif janko.START.match(line) or line.lstrip().startswith("<"):
            yield list(edits.janko_block(source, first, stop, grid))
        elif pzprv3.START.match(line) or box_drawing.TOP.match(line):
            if pzprv3.START.match(line):
                block = edits.pzprv3_block(source, first, stop, old.grid, grid)
            else:
                block = edits.box_block(source, first, grid)
            own_links = edits.links(source, range(first + 1, stop), old.grid, grid)
            yield [block, *own_links, *self._caption(source, first, grid)]
        elif links := list(edits.links(source, range(first, first + 1), old.grid, grid)):
            yield [links[sum(each[0] == old.grid for each in sharing)]]
        else:
            rows = edits.typed_rows(source, first, stop, old.grid)
            for way in self._typed(source, rows, new, drawn):
                yield [*way, *self._caption(source, first, grid)]

    @staticmethod
    def _caption(source: Source, first: int, grid: Grid) -> Iterator[Edit]:
        """Take the old grid's grade out of the caption above the line `first`."""
        if first and (match := _CAPTION.fullmatch(source.lines[first - 1])):
            yield source.replace(first - 1, first - 1, f"{match[1]}{grid.width}x{grid.height}")

    def _typed(
        self, source: Source, rows: list[Row], new: Sketch, drawn: list[str] | None
    ) -> Iterator[list[Edit]]:
        if self._sketch and not new.free and self._suffix in _JSON_SUFFIXES:
            # A finished sketch becomes a record, and takes up the fields that its comments held.
            record = edits.record_like(in_comments(source.lines), new.grid, drawn)
            held = [
                source.remove(at) for at, x in enumerate(source.lines) if FIELDS_COMMENT.match(x)
            ]
            yield [*edits.rows(source, rows, [to_line(record)]), *held]
        # A row's text has no decoration. It is not in its line if blank cells were filled in.
        lines = ((row.text, source.lines[row.line - 1]) for row in rows)
        like = [REMARK.sub("", text if text in line else line) for text, line in lines]
        above = rows[0].line - 2
        size = f"{len(rows)} {len(rows[0].labels)}"
        resized = []
        if above >= 0 and source.lines[above].strip() == size:
            resized = [source.replace(above, above, f"{new.grid.height} {new.grid.width}")]
        for spelling in edits.spellings(new, like, self._suffix):
            yield [*edits.rows(source, rows, spelling), *resized]

    def _additions(
        self, source: Source, new: Sketch, drawn: list[str] | None
    ) -> Iterator[list[Edit]]:
        """Ways to add a puzzle in the format of the last one, the best first."""
        grid, end = new.grid, len(source.text)
        first = self._found[-1].line - 1 if self._found else 0
        line = source.lines[first].lstrip(table.BOM)

        def appended(text: str) -> list[Edit]:
            is_open = source.text[-1:] not in "\r\n"
            return [Edit(end, end, "\n" * is_open + text.rstrip("\n") + "\n")]

        if heading := self._heading(source, first):
            yield appended(edits.row_text([], *heading, None, grid))
        elif structured.START.match(line) and not is_typed(line):
            *_, last = edits.items(source, first)
            blank: object = {} if isinstance(last.value, dict) else None
            text = edits.item_text(source, last, blank, new, drawn)
            indent = re.search(r"[\r\n][ \t]*\Z|\Z", source.text[: last.start])
            after = Edit(last.end, last.end, f",{indent[0] if indent else ''}{text}")
            if last.is_listed:
                yield [after]
            elif self._suffix == ".json" and len(self._found) == 1:
                opening = Edit(last.start, last.start, "[")
                yield [opening, after._replace(text=f"{after.text}]")]
            yield appended(text)
        elif not self._found and not new.free and self._suffix in _JSON_SUFFIXES:
            yield appended(to_line(edits.record_like({}, grid, drawn)))
        elif pzprv3.START.match(line):
            yield appended("\n" + convert(grid, "pzprv3"))
        elif box_drawing.TOP.match(line):
            yield appended(f"\n{edits.box_text(grid, line)}\n{convert(grid)}")
        elif puzzle_links(line):
            yield appended(edits.link_like(line, grid))
        for gap in ("\n", f"\n# {grid.width}x{grid.height}\n") if self._found else ("",):
            for rows in edits.spellings(new, [line] if self._found else [], self._suffix):
                yield appended(gap + "\n".join(rows))


def drawing_in(text: str) -> Drawing:
    """The drawing in a link, a sketch or a puzzle's text. The text is never read as a path."""
    contents = Contents(text.encode(errors="replace"))
    if not contents.shapes:
        raise InputError("no grid found: the text is empty")
    return contents.drawing(0)

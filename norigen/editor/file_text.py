"""Reads the drawing in a file's text, and replaces it while keeping the rest of the text."""

import csv
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from norigen.api.check import convert, grade
from norigen.core.errors import InputError, NotUniqueError
from norigen.core.grid import Grid
from norigen.core.names import GRADES
from norigen.core.record import Record, grid_record
from norigen.draw.terminal import BOX, draw
from norigen.editor.bodies import Drawing
from norigen.formats import box_drawing as boxes
from norigen.formats import pzprv3, structured, table
from norigen.formats.entry import Entry, Found, Unreadable
from norigen.formats.links import puzzle_links
from norigen.formats.reading import is_typed, read_text
from norigen.formats.records import after_edit, in_comments, to_line
from norigen.formats.sketch import Sketch, sketch_in_text

GRADING_TIME = 5  # seconds; a record that takes longer is saved without a grade

_NOTE = re.compile(r"#.*\w\w")
_GRADED_TITLE = re.compile(rf"#.*\d[x×]\d.*\b({'|'.join(GRADES)})\b")


def _record(old: Mapping[str, Any], grid: Grid) -> Record:
    record = grid_record(grid)
    with suppress(NotUniqueError):
        record = grade(grid, time_limit=GRADING_TIME).record()
    return record | after_edit(old, grid)


def _link_like(old: str, grid: Grid) -> str:
    return convert(grid, "penpa" if re.search("m=(edit|solve)", old) else "url")


def _item_like(old: object, grid: Grid) -> object:
    match old:
        case dict():
            return _record(old, grid)
        case str():
            return _link_like(old, grid)
    return [list(row) for row in grid.regions]


def _grids(found: list[Found]) -> list[Grid | None]:
    return [each.grid if isinstance(each, Entry) else None for each in found]


class Contents:
    def __init__(self, text: str, edited: Drawing | None = None) -> None:
        """If the text has several puzzles, choose `edited` if it is there, or else the first."""
        self._text, self._lines = text, text.split("\n")
        found = list(read_text(text)) if text.strip() else []
        record = getattr(found[0], "record", None) if found else None
        is_record = "format" in (record or {})  # a norigen record may quote its sketch
        self.sketch = None if is_record else sketch_in_text(text)
        self._found = [] if self.sketch and is_typed(text) else found
        grids = _grids(self._found)
        wanted = edited and edited.sketch().grid
        self._at = grids.index(wanted) if wanted and wanted in grids else 0
        self.others = len(grids) > 1

    def drawing(self) -> Drawing:
        if self.sketch:
            return Drawing.of(self.sketch.grid, self.sketch.free)
        if not self._found:
            raise InputError("no grid found: the text is empty")
        if isinstance(chosen := self._found[self._at], Unreadable):
            raise InputError(f"line {chosen.line}: {chosen.message}")
        return Drawing.of(chosen.grid)

    def with_drawing(self, drawing: Drawing, suffix: str) -> tuple[str, bool]:
        """The new text, and whether other content is lost. `suffix` picks any new format."""
        sketch, grids = drawing.sketch(), _grids(self._found)
        if sketch.free:
            return self._alone(sketch, suffix), True
        if grids and grids[self._at] == sketch.grid:
            return self._text, False
        if grids and grids[self._at]:
            grids[self._at] = sketch.grid
            with suppress(InputError, LookupError, TypeError, ValueError, csv.Error):
                text = self._replaced(sketch, suffix)
                if _grids(list(read_text(text))) == grids:  # check that it reads back the same
                    return text, False
        return self._alone(sketch, suffix), True

    def _notes(self) -> list[str]:
        """The comments of a file that holds one drawing."""
        notes = [] if self.others else filter(_NOTE.match, self._lines)
        return [line for line in notes if not _GRADED_TITLE.match(line)]

    def _as_rows(self, sketch: Sketch, suffix: str) -> str:
        rows = sketch.rows
        if suffix == ".csv":
            separator = ";" if ";" in self._text else ","
            rows = [separator.join(row.split() if " " in row else row) for row in rows]
        elif not sketch.free:
            return convert(sketch.grid, "grid")
        return "\n".join(rows)

    def _alone(self, sketch: Sketch, suffix: str) -> str:
        """A text with only this drawing. A sketch keeps a record's fields in a comment."""
        grid, notes = sketch.grid, self._notes()
        if not sketch.free and suffix in (".json", ".jsonl", ".ndjson"):
            return to_line(_record(in_comments(notes), grid))
        record = getattr(self._found[self._at], "record", None) if self._found else None
        if kept := after_edit(record or {}, grid):
            notes.append(f"# {to_line(kept)}")
        rows = self._as_rows(sketch, suffix)
        numbers = "\n".join(  # a fallback, in case rows of letters read as words
            " ".join(sketch.labels[region] for region in row) for row in grid.regions
        )
        forms = (rows, numbers, self._as_rows(sketch, ""))
        for text in (*("\n".join([*notes, form]) for form in forms), *forms):
            with suppress(InputError):
                if drawing_in(text) == Drawing.of(grid, sketch.free):
                    return text
        raise InputError("this drawing would not read back from a file, so it is not saved")

    def _replaced(self, sketch: Sketch, suffix: str) -> str:
        grid, start = sketch.grid, self._found[self._at].line - 1
        later = [each.line - 1 for each in self._found if each.line - 1 > start]
        end = min(later, default=len(self._lines))
        while end > start + 1 and re.match(r"\s*$|# .*\w\w|```", self._lines[end - 1]):
            end -= 1
        before, old, after = self._lines[:start], self._lines[start:end], self._lines[end:]
        if before and _GRADED_TITLE.match(before[-1]):
            before[-1] = f"# {grid.width}x{grid.height}"
        if heading := next(filter(None, map(table.heading_of, reversed(before))), None):
            new = _row_like(old, *heading, grid)
        elif structured.START.match(old[0]):
            first = next(at for at, each in enumerate(self._found) if each.line - 1 == start)
            new = _value_like("\n".join(old), self._at - first, grid)
        elif pzprv3.START.match(old[0]):
            new = convert(grid, "pzprv3")
        elif boxes.TOP.match(old[0]):
            new = "\n".join([*draw(grid, BOX, ()), convert(grid)])
        elif links := puzzle_links(old[0]):
            new = "\n".join(old).replace(links[0], _link_like(links[0], grid), 1)
        else:
            new = "\n".join([*filter(_NOTE.match, old), self._as_rows(sketch, suffix)])
        return "\n".join([*before, new.rstrip("\n"), *after])


def _row_like(old: list[str], separator: str, names: list[str], grid: Grid) -> str:
    """A table's row. The setter's own columns stay as they are."""
    rows = csv.reader((f"{line}\n" for line in old), delimiter=separator)
    cells = dict(enumerate(next(rows)))
    own = after_edit(dict.fromkeys(names), grid).keys() - {"level"}
    record = _record({}, grid) | {"size": f"{grid.width}x{grid.height}"}
    record |= {"link": record["url"], "solution": "/".join(record.get("solution", ()))}
    cells |= {
        at: table.cell(name, record.get(name)) for at, name in enumerate(names) if name not in own
    }
    line = table.joined((cells.get(at, "") for at in range(max(cells) + 1)), separator)
    return "\n".join([line.rstrip("\r\n"), *old[rows.line_num :]])


def _value_like(old: str, place: int, grid: Grid) -> str:
    """A JSON value: one puzzle, or a list that has it at `place`."""
    value = structured.parse_value(old)
    if next(structured.items_of(value)) is value:
        value = _item_like(value, grid)
    else:
        items = value["puzzles"] if isinstance(value, dict) else value
        items[place] = _item_like(items[place], grid)
    return json.dumps(value, indent=2) if "\n" in old else to_line(value)


def drawing_in(text: str) -> Drawing:
    """The drawing in a link, a sketch or a puzzle's text. The text is never read as a path."""
    return Contents(text.replace("\r\n", "\n")).drawing()

"""Reading a table of puzzles, which may have been through a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from norigen.core.dates import DATE
from norigen.core.errors import InputError, excerpt
from norigen.core.grid import Grid
from norigen.core.limits import DeadEnd
from norigen.formats import table
from norigen.formats.entry import Entry, Found, Unreadable
from norigen.formats.fields import true_of
from norigen.formats.links import LINK, grid_linked, puzzle_links, read_link
from norigen.formats.records import FORMAT, GRID_FIELDS, GRID_KEYS, OWN, RESULTS, Record, is_ours
from norigen.formats.spreadsheet_dates import DateColumn
from norigen.storage.text import Lines

_READ = ("url", "date", "name", "set", "number", "set_number")
_FILE_COLUMNS = ("puzzle", "answer", "steps", "block")  # of an export's index
# These headings name a record's field in any case. Any other is kept as it was typed.
_FIELDS = {*table.PUZZLES, *_READ, *GRID_FIELDS, *RESULTS, "link", "title", "author", "effort"}


class NoGrids(Exception):
    """A table with no links in it, which may be only a note beside the puzzles."""


class _Row(NamedTuple):
    line: int
    names: list[str]
    cells: list[str]

    def get(self, name: str) -> str:
        return next(iter(self.under(name)), "")

    def under(self, name: str) -> list[str]:
        """The different values under a heading, which may stand over several columns."""
        cells = (cell for key, cell in zip(self.names, self.cells, strict=False) if key == name)
        return list(dict.fromkeys(table.unmarked(cell) for cell in cells if cell))


def _field_name(heading: str) -> str:
    name = re.sub(r"[-\s]+", "_", heading.lower().lstrip("# "))
    return name if name in _FIELDS else table.unmarked(heading)


def heading_of(line: str) -> tuple[str, list[str]] | None:
    """As `table.columns_of`, but the whole heading may be in one quoted cell."""
    line = table.unwrapped(line)
    found = None if len(line) > table.LONGEST_HEADING else table.columns_of(line)
    if not found or LINK.search(line):
        return None
    return found[0], list(map(_field_name, table.split([line], found[0])))


def _rows(lines: Lines, separator: str, names: list[str]) -> Iterator[_Row | Unreadable]:
    while (number := lines.begin()) and (line := lines.peek()) is not None:
        if heading := heading_of(line):  # of a second table, pasted below the first
            separator, names = heading
            lines.take()
            continue
        texts = (f"{table.unwrapped(text)}\n" for text in lines.take_while(lambda _: True))
        try:
            cells = table.split(texts, separator)
        except csv.Error as error:
            raise DeadEnd(f"the CSV is damaged at line {number}: {error}") from None
        is_remark = re.match(r'"?(# |sep=|```)', line) and not LINK.search(line)
        if any(LINK.search(cell.partition("\n")[2]) and separator in cell for cell in cells):
            yield Unreadable("a quote is left open, so the rows below are in one cell", number)
        elif re.search(r"[^\W_]", "".join(cells)) and not is_remark:
            yield _Row(number, names, cells)


def _link(row: _Row) -> str:
    """The `url` cell or, where that holds no grid, the row's link under another heading."""
    url = row.get("url")
    others = (cell for name, cell in zip(row.names, row.cells, strict=False) if name != "source")
    for cell in (url, *others):
        if links := puzzle_links(cell):
            return links[0]
    if not LINK.search(url):
        raise InputError(f"column `url` holds {excerpt(url) if url else 'nothing'}, not a link")
    return url


def _number_column(row: _Row) -> str | None:
    """In an export's index, `number` is only a place in that export."""
    if "set_number" in row.names:
        return "set_number"
    is_index = any(map(table.EXPORTED_FILE.fullmatch, row.cells)) or row.names[-2:] == ["id", "set"]
    return None if is_index else "number"


def _other_fields(row: _Row, grid: Grid) -> Record:
    """Each cell that says more than the grid does, and is not one of those in `_READ`."""
    width, height = str(grid.width), str(grid.height)
    sides = {"size": f"{width}x{height}", "width": width, "height": height}
    fields: Record = {}
    for at, (name, text) in enumerate(zip(row.names, row.cells, strict=False), 1):
        if name in ("url", "link") and grid in map(grid_linked, puzzle_links(text)):
            continue
        is_exported = name in _FILE_COLUMNS and table.EXPORTED_FILE.fullmatch(text)
        if is_exported or text == sides.get(name):
            continue
        if text and (name == "url" or name not in _READ):
            key = OWN + name if name in (*GRID_KEYS, "width", "height") else name
            value = table.value_of(name, text)
            if not key or fields.get(key, value) != value:  # the heading is blank or repeated
                key = f"{key or 'column'} {at}"
            fields[key] = value
    # A table has no `format` column, so only the look of its id shows that norigen wrote it.
    return {"format": FORMAT} | fields if is_ours("id", fields.get("id")) else fields


def _entry(row: _Row, dates: DateColumn) -> Entry:
    if extra := next(filter(None, row.cells[len(row.names) :]), None):
        raise InputError(
            f"the row has more cells than the heading, such as {excerpt(extra)}; put quotes around"
            " a cell that holds the separator"
        )
    for name in _READ:
        if len(values := row.under(name)) > 1:
            raise InputError(
                f"two columns are headed `{name}`, with {excerpt(values[0])} and"
                f" {excerpt(values[1])}; rename one"
            )
    grid = read_link(_link(row)).grid
    fields: Record = {}
    if text := row.get("date"):
        try:
            fields["date"] = dates.read(text)
        except InputError as error:
            raise InputError(f"column `date`: {excerpt(text)} {error}") from None
    fields |= {name: row.get(name) for name in ("name", "set") if row.get(name)}
    if (column := _number_column(row)) and (text := row.get(column)):
        if not (whole := re.fullmatch(r"([0-9]{1,9})([.,]00?)?", text)):
            raise InputError(f"column `{column}`: {excerpt(text)} is not a whole number like 12")
        fields["number"] = int(whole[1])
    return Entry(grid, (), fields | true_of(_other_fields(row, grid), grid), row.line)


def _entries(rows: list[_Row]) -> Iterator[Found]:
    dates = DateColumn(row.get("date") for row in rows)
    for row in rows:
        try:
            yield _entry(row, dates)
        except InputError as error:
            yield Unreadable(str(error), row.line)


def read_table(lines: Lines) -> Iterator[Found]:
    """From a heading to the end of the text. Each row's `url` is a grid."""
    separator, names = heading_of(lines.take() or "") or (",", [])
    if not {"url", "link"} & set(names):

        def is_bare_row(line: str) -> bool:
            cells = table.unwrapped(line)[: table.LONGEST_HEADING]
            return len(table.split([cells], separator)) == len(names) and not puzzle_links(line)

        rows = sum(1 for _ in lines.take_while(lambda line: lines.begin() and is_bare_row(line)))
        if not puzzle_links(following := lines.peek() or "") or separator not in following:
            raise NoGrids
        if rows > (separator == "|"):  # a Markdown table has a rule there
            yield Unreadable("the first rows of the table hold no link", lines.number - rows)
    waiting: list[_Row] = []  # from the first respelled date on, until the whole column is known
    for row in _rows(lines, separator, names):
        if isinstance(row, Unreadable):
            yield row
        elif waiting or not re.fullmatch(f"({DATE})?", row.get("date")):
            waiting.append(row)
        else:
            yield from _entries([row])
    yield from _entries(waiting)

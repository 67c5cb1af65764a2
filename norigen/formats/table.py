"""Tables of puzzles as CSV: written for spreadsheets, and read back as those save them."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from norigen.core.dates import DATE
from norigen.core.errors import InputError, excerpt
from norigen.core.grid import Grid
from norigen.core.limits import DeadEnd
from norigen.core.record import FORMAT, GRID_FIELDS, OWN, RESULTS, Record, is_ours
from norigen.formats.entry import Entry, Found, Unreadable
from norigen.formats.links import LINK, grid_in_fields, grid_linked, puzzle_links
from norigen.formats.records import GRID_KEYS, true_of
from norigen.storage.text import Lines

BOM = "\ufeff"  # without it, Excel takes UTF-8 for the local code page
PUZZLES = (
    *("number", "set", "date", "name", "size", "grade", "level", "score", "url", "id"),
    *("seed", "solution", "verdict", "source"),
)
VERDICTS = ("source", "size", "verdict", "url", "id")
LONGEST_HEADING = 5000
EXPORTED_FILE = re.compile(r"\w[\w-]*-(puzzle|answer|steps|block)\.(svg|pdf|png|json)")
_ALWAYS_TEXT = ("name", "set", "seed", "id", "title", "author")
_KNOWN = {*PUZZLES, "set_number", "puzzle", "answer", "link"}
_HEADING = re.compile(rf"(?!\s*[\[({{])[^\r\n]*\b({'|'.join(_KNOWN)})\b[^\r\n]*$")
_ONE_CELL = re.compile(r'"((?:[^"]|"")*+)"\s*')
_PLAIN = re.compile(r"\d+x\d+|[1-9]\d{0,8}")
# Programs join tables on the id, so it is marked only if it reads as a number or a date.
_PLAIN_ID = re.compile(r"(?!\d*(e|feb|dec)?\d*$)[0-9a-f]{16}")
_NOT_TEXT = re.compile(
    r"(?i)[\t\r\n']|\s*([-=+@\d]|[.,($€£]\d|#[a-z]|(true|false)\s*$"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-\s/.]*\d)"
)


def _parsed(text: str) -> Any:
    """The number, truth value, list or object that `cell` writes as this text, or else the text."""
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if text.startswith(("[", "{")) or re.fullmatch(r"-?[0-9.]{1,15}", text):
        with suppress(ValueError, RecursionError):
            if json.dumps(value := json.loads(text), ensure_ascii=False) == text:
                return value
    return text


def _needs_apostrophe(text: str) -> bool:
    return bool(_NOT_TEXT.match(text)) or _parsed(text) != text


def unmarked(text: str) -> str:
    """A cell without the apostrophe that `cell` added. A real one, as in "'Tis", stays."""
    return text[1:] if text.startswith("'") and _needs_apostrophe(text[1:]) else text


def value_of(column: str, text: str) -> Any:
    """The value that `cell` or `line` wrote as this text."""
    if column == "solution" and re.fullmatch(r"'?[#.]+(/[#.]+)*", text):
        return text.removeprefix("'").split("/")
    return unmarked(text) if column in _ALWAYS_TEXT or text.startswith("'") else _parsed(text)


def cell(column: str, value: Any) -> str:
    """An apostrophe goes before text that would be taken for a formula, a number or a date."""
    if value is None or isinstance(value, int | float):
        return "" if value is None else str(value)
    if not isinstance(text := value, str):
        text = json.dumps(value, ensure_ascii=False, default=str)
        if isinstance(value, list | tuple | dict):
            return text
    if EXPORTED_FILE.fullmatch(text):
        return text
    if column == "date" and re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return text
    if column in ("size", "set") and _PLAIN.fullmatch(text):
        return text
    if column == "id" and _PLAIN_ID.fullmatch(text):
        return text
    return f"'{text}" if _needs_apostrophe(text) else text


def joined(cells: Iterable[str], separator: str = ",") -> str:
    csv.writer(stream := io.StringIO(), delimiter=separator).writerow(cells)
    return stream.getvalue()


def line(columns: Iterable[str], record: Mapping[str, Any]) -> str:
    if isinstance(rows := record.get("solution"), list | tuple) and is_ours("solution", rows):
        record = {**record, "solution": "/".join(map(str, rows))}
    return joined(cell(column, record.get(column)) for column in columns)


def heading(columns: Iterable[str]) -> str:
    return BOM + joined(cell("", column) for column in columns)


def unwrapped(text: str) -> str:
    """A spreadsheet that did not know the separator saves each row as one quoted cell."""
    cell = _ONE_CELL.fullmatch(text)
    return cell[1].replace('""', '"') if cell and re.search("[,;\t|]", cell[1]) else text


def split(lines: Iterable[str], separator: str) -> list[str]:
    """The cells of the first row, without the spaces around them."""
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
    return [cell.strip() for cell in next(rows, [])]


def columns_of(text: str) -> tuple[str, list[str]] | None:
    """The separator and columns, if this line is the heading of a table of puzzles."""
    text = text[:LONGEST_HEADING].lower()
    if not _HEADING.match(text):
        return None
    for separator in ",;\t| :":
        names = split([text], separator)
        given = set(names) - {""}
        known = given & _KNOWN
        # Spaces and colons also part the words of a title.
        if separator in " :" and (given != known or "url" not in known):
            continue
        if len(known) > 1 or ("url" in known and len(given) > 1):
            return separator, names
    return None


_ORDERS = {
    "day first": ("%d %m %Y", "%d %m %y"),
    "month first": ("%m %d %Y", "%m %d %y"),
    "year first": ("%y %m %d",),
}
_CERTAIN = ("%Y %m %d", "%Y %b %d", "%d %b %Y", "%d %b %y", "%b %d %Y", "%b %d %y")
_MIDNIGHT = re.compile(r"(?i)[ T](0?0:00(:00(\.0+)?)?|12:00(:00)?\sAM)(Z|\+00:?00)?$")
_FILLER = re.compile(r"(?i)\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b")
_DAY_ZERO = date(1899, 12, 30)  # of a spreadsheet's serial numbers
_FIRST_LIKELY_YEAR = 2020  # so 13/03/27 is not in 2013, nor 27/03/01 in 2001


def _date_in(text: str, patterns: Iterable[str]) -> date | None:
    for pattern in patterns:
        with suppress(ValueError):
            return datetime.strptime(text, pattern).date()
    return None


def _readings(text: str) -> dict[str, date]:
    """The day that `text` stands for in each order that it fits."""
    text = _MIDNIGHT.sub("", text)
    if serial := re.fullmatch(r"([3-7][0-9]{4})([.,]0+)?", text):
        return dict.fromkeys(_ORDERS, _DAY_ZERO + timedelta(int(serial[1])))
    bare = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", _FILLER.sub("", text))
    parts = re.findall(r"[^-\s/.,年月日]+", bare)
    spaced = " ".join(part[:3] if part.isalpha() else part for part in parts)
    if day := _date_in(spaced, _CERTAIN):
        return dict.fromkeys(_ORDERS, day)
    return {
        order: day
        for order, patterns in _ORDERS.items()
        # No country writes the month first with dots.
        if (day := _date_in(spaced, patterns)) and (order != "month first" or "." not in text)
    }


class DateColumn:
    """Respelled dates. The whole column settles the order of day, month and year."""

    def __init__(self, texts: Iterable[str]) -> None:
        dates = list(filter(None, map(_readings, set(texts))))
        fitting = [order for order in _ORDERS if all(order in each for each in dates)]
        unsure = [each for each in dates if len({day.year for day in each.values()}) > 1]
        likely = [
            order
            for order in fitting
            if all(each[order].year >= _FIRST_LIKELY_YEAR for each in unsure)
        ]
        self._orders = likely or fitting

    def read(self, text: str) -> str:
        """One of the column's dates, in ISO form. An error's message is to follow the value."""
        readings = _readings(text)
        if not readings:
            raise InputError("is not a date like 2027-01-31")
        days = sorted({str(readings.get(order, "")) for order in self._orders or _ORDERS})
        if len(days) == 1:
            return days[0]
        cause = (
            f"may be {' or '.join(days)}"
            if self._orders
            else "is among dates that put the day and the month in different orders"
        )
        raise InputError(f"{cause}; give the column the format YYYY-MM-DD and save it again")


_READ = ("url", "date", "name", "set", "number", "set_number")
_FILE_COLUMNS = ("puzzle", "answer", "steps", "block")  # of an export's index
# These headings name a record's field in any case. Any other is kept as it was typed.
_FIELDS = {*PUZZLES, *_READ, *GRID_FIELDS, *RESULTS, "link", "title", "author", "effort"}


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
        return list(dict.fromkeys(unmarked(cell) for cell in cells if cell))


def _field_name(heading: str) -> str:
    name = re.sub(r"[-\s]+", "_", heading.lower().lstrip("# "))
    return name if name in _FIELDS else unmarked(heading)


def heading_of(line: str) -> tuple[str, list[str]] | None:
    """The separator and field names of a table's heading, which may be in one quoted cell."""
    line = unwrapped(line)
    found = None if len(line) > LONGEST_HEADING else columns_of(line)
    if not found or LINK.search(line):
        return None
    return found[0], list(map(_field_name, split([line], found[0])))


def _rows(lines: Lines, separator: str, names: list[str]) -> Iterator[_Row | Unreadable]:
    while (number := lines.begin()) and (line := lines.peek()) is not None:
        if heading := heading_of(line):  # of a second table, pasted below the first
            separator, names = heading
            lines.take()
            continue
        texts = (f"{unwrapped(text)}\n" for text in lines.take_while(lambda _: True))
        try:
            cells = split(texts, separator)
        except csv.Error as error:
            raise DeadEnd(f"the CSV is damaged at line {number}: {error}") from None
        is_remark = re.match(r'"?(# |sep=|```)', line) and not LINK.search(line)
        if any(LINK.search(cell.partition("\n")[2]) and separator in cell for cell in cells):
            yield Unreadable("a quote is left open, so the rows below are in one cell", number)
        elif re.search(r"[^\W_]", "".join(cells)) and not is_remark:
            yield _Row(number, names, cells)


def _grid(row: _Row) -> Grid:
    """The grid of a row's link. The `source` column only says where the puzzle came from."""
    url = row.get("url") or row.get("link")
    cells = {name: row.get(name) for name in row.names if name != "source"} | {"url": url}
    if not (grid := grid_in_fields(cells)):
        raise InputError(f"column `url` holds {excerpt(url) if url else 'nothing'}, not a link")
    return grid


def _number_column(row: _Row) -> str | None:
    """The column with a puzzle's number in its set. An export's `number` only counts files."""
    if "set_number" in row.names:
        return "set_number"
    is_index = any(map(EXPORTED_FILE.fullmatch, row.cells)) or row.names[-2:] == ["id", "set"]
    return None if is_index else "number"


def _other_fields(row: _Row, grid: Grid) -> Record:
    """A row's fields, apart from the columns in `_READ` and those that only repeat the grid."""
    width, height = str(grid.width), str(grid.height)
    sides = {"size": f"{width}x{height}", "width": width, "height": height}
    fields: Record = {}
    for at, (name, text) in enumerate(zip(row.names, row.cells, strict=False), 1):
        if name in ("url", "link") and grid in map(grid_linked, puzzle_links(text)):
            continue
        is_exported = name in _FILE_COLUMNS and EXPORTED_FILE.fullmatch(text)
        if is_exported or text == sides.get(name):
            continue
        if text and (name == "url" or name not in _READ):
            key = OWN + name if name in (*GRID_KEYS, "width", "height") else name
            value = value_of(name, text)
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
    grid = _grid(row)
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
    """The puzzles of a table, from its heading to the end of the text."""
    separator, names = heading_of(lines.take() or "") or (",", [])
    if not {"url", "link"} & set(names):

        def is_bare_row(line: str) -> bool:
            cells = unwrapped(line)[:LONGEST_HEADING]
            return len(split([cells], separator)) == len(names) and not puzzle_links(line)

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

"""Tables of puzzles as CSV: written for spreadsheets, and read back as those save them."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import zip_longest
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
_READ = ("url", "date", "name", "set", "number", "set_number")  # each must have one value in a row
_FILE_COLUMNS = ("puzzle", "answer", "steps", "block")  # of an export's index
# These headings name a record's field in any case. Any other is kept as it was typed.
_FIELDS = {*_KNOWN, *GRID_FIELDS, *RESULTS, "title", "author", "effort"} - {"puzzle", "answer"}
_HEADING = re.compile(rf"(?!\s*[\[({{])[^\r\n]*\b({'|'.join(_KNOWN)})\b[^\r\n]*$")
_ONE_CELL = re.compile(r'"((?:[^"]|"")*+)"\s*')
# Text that needs no apostrophe in its own column, although it starts with a digit.
_PLAIN = {
    "date": r"\d{4}-\d\d-\d\d",
    **dict.fromkeys(("size", "set"), r"\d+x\d+|[1-9]\d{0,8}"),
    # Programs join tables on the id, so it is marked only if it reads as a number or a date.
    "id": r"(?!\d*(e|feb|dec)?\d*$)[0-9a-f]{16}",
}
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
    if EXPORTED_FILE.fullmatch(text) or (column in _PLAIN and re.fullmatch(_PLAIN[column], text)):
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


def _field_name(heading: str) -> str:
    name = re.sub(r"[-\s]+", "_", heading.lower().lstrip("# "))
    return name if name in _FIELDS else unmarked(heading)


def heading_of(line: str) -> tuple[str, list[str]] | None:
    """The separator and field names, if this line is the heading of a table of puzzles."""
    line = unwrapped(line)
    if len(line) > LONGEST_HEADING or not _HEADING.match(line.lower()) or LINK.search(line):
        return None
    for separator in ",;\t| :":
        headings = split([line], separator)
        given = set(map(str.lower, headings)) - {""}
        known = given & _KNOWN
        # Spaces and colons also part the words of a title.
        if separator in " :" and (given != known or "url" not in known):
            continue
        if len(known) > 1 or ("url" in known and len(given) > 1):
            return separator, list(map(_field_name, headings))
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


def _orders_of(texts: Iterable[str]) -> list[str]:
    """The orders of day, month and year that fit every date of a column."""
    dates = list(filter(None, map(_readings, set(texts))))
    fitting = [order for order in _ORDERS if all(order in each for each in dates)]
    # Where the year may stand at either end, prefer the orders that give a recent year.
    unsure = [each for each in dates if len({day.year for day in each.values()}) > 1]
    early = {order for each in unsure for order in each if each[order].year < _FIRST_LIKELY_YEAR}
    return [order for order in fitting if order not in early] or fitting


def _iso_date(text: str, orders: list[str]) -> str:
    readings = _readings(text)
    days = sorted({str(readings.get(order, "")) for order in orders or _ORDERS})
    if not readings:
        cause = "is not a date like 2027-01-31"
    elif len(days) == 1:
        return days[0]
    elif orders:
        cause = f"may be {' or '.join(days)}"
    else:
        cause = "is among dates that put the day and the month in different orders"
    raise InputError(f"column `date`: {excerpt(text)} {cause}; save the column as YYYY-MM-DD")


class _Row(NamedTuple):
    lines: range
    separator: str
    names: list[str]
    cells: list[str]

    @property
    def date(self) -> str:
        cells = zip(self.names, self.cells, strict=False)
        return next((unmarked(text) for name, text in cells if name == "date" and text), "")


def _rows(lines: Lines, separator: str, names: list[str]) -> Iterator[_Row]:
    while (number := lines.begin()) and (line := lines.peek()) is not None:
        texts = (f"{unwrapped(text)}\n" for text in lines.take_while(lambda _: True))
        try:
            cells = split(texts, separator)
        except csv.Error as error:
            raise DeadEnd(f"the CSV is damaged at line {number}: {error}") from None
        is_remark = re.match(r'"?(# |sep=|```)', line) and not LINK.search(line)
        if heading := heading_of(line):  # of a second table, pasted below the first
            separator, names = heading
        elif re.search(r"[^\W_]", "".join(cells)) and not is_remark:
            yield _Row(range(number, lines.number), separator, names, cells)


def _by_name(row: _Row) -> dict[str, str]:
    """A row's filled cells. A cell under a blank or repeated heading is named by its column."""
    named: dict[str, str] = {}
    for at, (name, text) in enumerate(zip_longest(row.names, row.cells), 1):
        if text and row.separator in text and puzzle_links(text.partition("\n")[2]):
            raise InputError("a quote is left open, so the rows below are in one cell")
        if not text or (name and named.setdefault(name, text) == text):
            continue
        if name is None:
            raise InputError(
                f"the row has more cells than the heading, such as {excerpt(text)}; put quotes"
                " around a cell that holds the separator"
            )
        if name in _READ:
            raise InputError(f"two columns are headed `{name}`, and they differ; rename one")
        named[f"{name or 'column'} {at}"] = text
    return named


def _other_fields(cells: dict[str, str], grid: Grid) -> Record:
    """A row's fields, apart from the columns that only repeat the grid or name exported files."""
    width, height = str(grid.width), str(grid.height)
    sides = {"size": f"{width}x{height}", "width": width, "height": height}
    fields: Record = {}
    for name, text in cells.items():
        is_own_link = name in ("url", "link") and grid in map(grid_linked, puzzle_links(text))
        is_exported = name in _FILE_COLUMNS and EXPORTED_FILE.fullmatch(text)
        if not (is_own_link or is_exported or text == sides.get(name)):
            key = OWN + name if name in (*GRID_KEYS, "width", "height") else name
            fields[key] = value_of(name, text)
    # A table has no `format` column, so only the look of its id shows that norigen wrote it.
    return {"format": FORMAT} | fields if is_ours("id", fields.get("id")) else fields


def _entry(row: _Row, orders: list[str]) -> Entry:
    cells = _by_name(row)
    # The `source` column only says where the puzzle came from.
    url = cells.get("url") or cells.get("link", "")
    grid = grid_in_fields(cells | {"url": unmarked(url), "source": ""})
    read = {name: unmarked(cells.pop(name)) for name in _READ[1:] if name in cells}
    fields: Record = {"date": _iso_date(read["date"], orders)} if "date" in read else {}
    fields |= {name: read[name] for name in ("name", "set") if name in read}
    # In an export's index, `number` only counts the files.
    is_index = any(map(EXPORTED_FILE.fullmatch, row.cells)) or row.names[-2:] == ["id", "set"]
    column = "set_number" if is_index or "set_number" in row.names else "number"
    if text := read.get(column):
        if not (whole := re.fullmatch(r"([0-9]{1,9})([.,]00?)?", text)):
            raise InputError(f"column `{column}`: {excerpt(text)} is not a whole number like 12")
        fields["number"] = int(whole[1])
    fields |= true_of(_other_fields(cells, grid), grid)
    return Entry(grid, record=fields, line=row.lines[0], lines=row.lines)


def _entries(rows: list[_Row]) -> Iterator[Found]:
    orders = _orders_of(row.date for row in rows)
    for row in rows:
        try:
            yield _entry(row, orders)
        except InputError as error:
            yield Unreadable(str(error), row.lines[0])


def read_table(lines: Lines) -> Iterator[Found]:
    """The puzzles of a table, from its heading to the end of the text."""
    separator, names = heading_of(lines.take() or "") or (",", [])

    def is_bare_row(line: str) -> bool:
        lines.begin()
        cells = split([unwrapped(line)[:LONGEST_HEADING]], separator)
        return len(cells) == len(names) and not puzzle_links(line)

    if not {"url", "link"} & set(names):
        bare_rows = sum(1 for _ in lines.take_while(is_bare_row))
        if not puzzle_links(following := lines.peek() or "") or separator not in following:
            return  # a table with no links may be only a note beside the puzzles
        if bare_rows > (1 if separator == "|" else 0):  # a Markdown table begins with a rule
            yield Unreadable("the first rows of the table hold no link", lines.number - bare_rows)
    waiting: list[_Row] = []  # from the first respelled date on, until the whole column is known
    for row in _rows(lines, separator, names):
        if waiting or not re.fullmatch(f"({DATE})?", row.date):
            waiting.append(row)
        else:
            yield from _entries([row])
    yield from _entries(waiting)

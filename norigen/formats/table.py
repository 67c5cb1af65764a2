"""Records as CSV that a spreadsheet opens as it was meant."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from norigen.formats.records import is_ours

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
    """A cell without the apostrophe that `cell` put before it. That of "'Tis" stays."""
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

"""JSON and Python values: records, rows of labels, regions as lists of cells, or several."""

import ast
import json
import re
import warnings
from collections.abc import Collection, Sequence
from typing import Any

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Cell
from norigen.core.grid import check_sides
from norigen.core.limits import MAX_NESTING
from norigen.formats.entry import Entry, entry_of
from norigen.formats.labels import Table, flat_rows, split_labels
from norigen.formats.links import LINK, grid_in_fields, read_link
from norigen.formats.records import GRID_KEYS, check_format, true_of
from norigen.formats.sketch import FREE
from norigen.storage.text import Lines

_SIDES = ("width", "height")
_AXES = (("row", "column"), ("row", "col"), ("r", "c"), ("y", "x"))


def _is_group(value: object) -> bool:
    return isinstance(value, list | tuple | set) and bool(value)


def _cell(value: Any) -> Cell | None:
    if isinstance(value, dict):
        value = next(([value[a], value[b]] for a, b in _AXES if a in value and b in value), None)
    if isinstance(value, list | tuple) and len(value) == 2:
        row, column = (re.fullmatch(r"(-?[0-9]{1,9})(\.0)?", str(each)) for each in value)
        if row and column:
            return int(row[1]), int(column[1])
    return None


def _groups(value: Any) -> list[Collection[Any]]:
    """The regions in a list or a dict. Each is a list of cells, or an object with `cells`."""
    items = value.values() if isinstance(value, dict) else value if _is_group(value) else ()
    groups = [item.get("cells") if isinstance(item, dict) else item for item in items]
    return groups if all(map(_is_group, groups)) else []  # type: ignore[return-value]


def _rows_of_pairs(value: Any) -> Table | None:
    """The labels of regions given as lists of (row, column) cells, or None for any other value."""
    listed = [(str(at), each) for at, group in enumerate(_groups(value), 1) for each in group]
    # Grids that are two cells wide look the same, but their rows repeat.
    distinct = {_cell(each) for _, each in listed} - {None}
    if len(distinct) <= 0.75 * len(listed):
        return None
    owner: dict[Cell, str] = {}
    for label, each in listed:
        if (cell := _cell(each)) is None:
            raise InputError(f"{excerpt(each)} is among regions' cells, but is no row and column")
        if owner.setdefault(cell, label) != label:
            raise InputError(f"the cell {cell} is in regions {owner[cell]} and {label}")
    start = min(map(min, owner))
    if start not in (0, 1):
        raise InputError(f"rows and columns count from 0 or 1, but these start at {excerpt(start)}")
    rows, columns = (range(start, max(axis) + 1) for axis in zip(*owner, strict=True))
    check_sides(len(columns), len(rows))
    try:
        return [[owner[row, column] for column in columns] for row in rows]
    except KeyError as cell:
        raise InputError(f"the cell {cell} is in none of the regions' lists of cells") from None


def _rows_of_numbers(value: Any, width: int | None) -> Table | None:
    """The labels of regions given as lists of cell numbers, counted from 0 or 1, or None."""
    groups = _groups(value)
    numbers = [number for group in groups for number in group]
    if {type(number) for number in numbers} != {int} or len(set(numbers)) < len(numbers):
        return None
    start = min(numbers)
    in_rows = numbers == sorted(numbers) or start not in (0, 1)
    if in_rows and set(map(len, groups)) == {width or len(groups[0])}:
        return None  # rows of labels, every cell a region
    owner = {number: str(at) for at, group in enumerate(groups, 1) for number in group}
    first = 0 if start == 0 else 1
    try:
        return flat_rows([owner[first + at] for at in range(len(owner))], width)
    except KeyError as cell:
        raise InputError(f"these look like lists of cell numbers, but none holds {cell}") from None


_NAME = r"[A-Za-z_][\w. ]*(?::[\w\[\], ]+)?=\s*"
_OPENING = "|".join(
    [
        r"""\{\s*(?:["'}(]|\d+\s*:|$)""",
        r"""\[\s*(?:[-\d"'\[\]({#]|$)""",
        r"""\(\s*(?:[(\[]\s*[-\d"'(\[]|$)""",
    ]
)
# An opening bracket, perhaps assigned to a name as in source code; or a name's flat list in quotes.
START = re.compile(
    rf"""^\s*(?:(?:{_NAME}(?:[\w.]+\()?)?(?={_OPENING})|{_NAME}(?=["']\d+(?:[, ]+\d+){{3}}))"""
)
# A string, which may be left open; a comment; or a bracket.
TOKEN = re.compile(r""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?|#.*|[\[\](){}]""")
_MOST_PYTHON_ITEMS = 60_000  # Python's parser is slow, and 100x100 needs far fewer


def take_value(lines: Lines) -> str:
    """The lines up to the one that closes the first bracket."""
    taken: list[str] = []
    depth = 0
    while (line := lines.peek()) is not None and (depth > 0 or not taken):
        if taken and taken[0].startswith('{"') and line.startswith("{"):
            break  # a record of a JSONL file was cut short, and this is the next one
        lines.take()
        taken.append(line if taken else START.sub("", line, count=1))
        for token in TOKEN.findall(taken[-1]):
            depth += (token in "[({") - (token in "])}")
            if depth > MAX_NESTING:
                raise InputError(f"brackets are nested deeper than the limit of {MAX_NESTING}")
    if depth > 0:
        raise InputError("this is not valid JSON: it is cut short, or a bracket is not closed")
    text = "\n".join(taken).strip().rstrip(",;")
    return text.removesuffix(")") if depth < 0 else text


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields and fields[key] != value:
            raise InputError(f"the field {excerpt(key)} is given twice, with different values")
        fields[key] = value
    return fields


def parse_value(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_no_repeats)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        problem = str(error).split(";")[0]
    try:
        if text.count(",") < _MOST_PYTHON_ITEMS:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        pass
    raise InputError(f"this is neither valid JSON nor a Python list ({problem})")


def _label(value: object) -> str:
    if _is_link(value):
        raise InputError(f"{excerpt(value)} is a link, not a region label; give each link a line")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int | str | None):
        raise InputError(f"{excerpt(value)} is not a region label; use whole numbers or text")
    return "" if value is None else str(value).strip()


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value)


def _rows(value: Any, width: int | None) -> Table:
    if isinstance(value, str):
        value = value.split("/") if "/" in value else value.splitlines()
        if len(value) == 1:
            return flat_rows(split_labels(value[0]), width)
    if rows := _rows_of_pairs(value) or _rows_of_numbers(value, width):
        return rows
    if not _is_list(value):
        raise InputError(f"{excerpt(value)} holds no grid")
    if all(map(_is_list, value)):
        return [list(map(_label, row)) for row in value]
    labels = list(map(_label, value))
    # ["AAB", "CCB"] is rows, but ["00", "00", "01", ...] is a flat list of labels.
    is_rows = max(map(len, labels)) > 3 or 1 < len(labels[0]) >= len(labels) - 1
    if is_rows and isinstance(value[0], str):
        return list(map(split_labels, labels))
    return flat_rows(labels, width)


def _entry(value: Any, width: int | None, sketches: bool) -> Entry:
    blank = FREE if sketches else ""  # so that null is a free cell in a sketch, and else a fault
    return entry_of([[label or blank for label in row] for row in _rows(value, width)], sketches)


def _record(record: dict[str, Any], width: int | None, sketches: bool) -> Entry:
    check_format(record)
    if isinstance(record.get("metadata"), dict) and "region_grid" in record["metadata"]:
        raise InputError("this is a SynLogic puzzle, a variant with other rules than Norinori")
    sides = {key: record.get(key, record.get(f"puzzle{key.title()}")) for key in _SIDES}
    width = sides["width"] if type(sides["width"]) is int else width
    keys = [key for key in GRID_KEYS if record.get(key) is not None]
    # A finished record may also hold the sketch that it began as.
    if sketches and record.get("sketch") and not keys and not record.get("url"):
        keys = ["sketch"]
    entries = [_entry(record[key], width, sketches) for key in keys]
    if not entries and _rows_of_pairs(record):
        return _entry(record, width, sketches)
    if not entries or "norinori/" in str(record.get("url")):
        entries.append(Entry(grid_in_fields(record)))
    grid = entries[0].grid
    if any(other.grid != grid for other in entries):
        raise InputError("the record's regions and url are different grids; remove the stale one")
    for name, said in sides.items():
        if said not in (None, actual := getattr(grid, name), str(actual)):
            raise InputError(f"the record's {name} is {excerpt(said)}, but its grid's is {actual}")
    fields = {key: value for key, value in record.items() if key not in GRID_KEYS}
    return entries[0]._replace(record=true_of(fields, grid))


def _is_link(value: object) -> bool:
    if not isinstance(value, str) or len(value) < len("norinori/"):
        return False
    return bool("norinori/" in value or LINK.match(value.strip()))


def link_of(item: Any) -> str | None:
    """The link that an item is, or that of a list such as `["First", link]`, which describes it."""
    parts = item if _is_list(item) else [item]
    links = list(filter(_is_link, parts))
    rest = (part for part in parts if part not in links)
    described = all(isinstance(part, str | int | float) and "/" not in str(part) for part in rest)
    return links[0] if len(links) == 1 and described else None


def items_of(value: Any) -> Sequence[Any]:
    """The puzzles in a value: itself, or those of a list of records, links or grids."""
    if isinstance(value, dict) and _is_list(value.get("puzzles")):
        check_format(value)
        value = value["puzzles"]
    if not _is_list(value) or link_of(value) or _rows_of_pairs(value):
        return [value]
    head = value[0]
    is_puzzle = isinstance(head, dict) or link_of(head) or (_is_list(head) and _is_list(head[0]))
    return value if is_puzzle else [value]


def read_item(item: Any, width: int | None = None, sketches: bool = False) -> Entry:
    if isinstance(item, dict):
        return _record(item, width, sketches)
    return read_link(link) if (link := link_of(item)) else _entry(item, width, sketches)

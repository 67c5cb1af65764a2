"""JSON and Python values: records, rows of labels, regions as lists of cells, or several."""

import ast
import json
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from math import isqrt
from typing import Any

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Cell
from norigen.core.grid import Grid, check_sides
from norigen.core.limits import MAX_NESTING
from norigen.formats.entry import Entry
from norigen.formats.labels import flat_grid, split_labels, typed_grid
from norigen.formats.links import LINK, grid_in_fields, read_link
from norigen.formats.records import GRID_KEYS, check_format, true_of
from norigen.storage.text import Lines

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


def _tiled(regions: Sequence[Sequence[Cell]]) -> Grid:
    owner: dict[Cell, int] = {}
    for number, cells in enumerate(regions, 1):
        for cell in cells:
            if owner.setdefault(cell, number) != number:
                raise InputError(f"the cell {cell} is in regions {owner[cell]} and {number}")
    start = min(map(min, owner))
    if start not in (0, 1):
        raise InputError(f"rows and columns count from 0 or 1, but these start at {excerpt(start)}")
    rows, columns = (range(start, max(axis) + 1) for axis in zip(*owner, strict=True))
    check_sides(columns.stop - start, rows.stop - start)
    for cell in product(rows, columns):
        if cell not in owner:
            raise InputError(f"the cell {cell} is in none of the regions' lists of cells")
    return Grid([[owner[row, column] for column in columns] for row in rows])


def _from_pairs(value: Any) -> Grid | None:
    """The grid of regions given as lists of (row, column) cells, or None for any other value."""
    groups = _groups(value)
    regions = [[_cell(each) for each in group] for group in groups]
    cells = [cell for region in regions for cell in region]
    # Grids that are two cells wide look the same, but their rows repeat.
    if 4 * len(set(cells) - {None}) <= 3 * len(cells):
        return None
    for stray in (each for group in groups for each in group if _cell(each) is None):
        raise InputError(f"{excerpt(stray)} is among regions' cells, but is no row and column")
    return _tiled([list(filter(None, region)) for region in regions])


def _from_numbers(value: Any, width: int | None) -> Grid | None:
    """The grid of regions given as lists of cell numbers, from 0 or 1 in reading order, or None."""
    groups = _groups(value)
    numbers = [number for group in groups for number in group]
    if {type(number) for number in numbers} != {int} or len(set(numbers)) < len(numbers):
        return None
    start, count = min(numbers), len(numbers)
    ragged = len(set(map(len, groups))) > 1
    in_rows = numbers == sorted(numbers) or not 0 <= start <= 1
    if not ragged and in_rows and width in (None, len(groups[0])):
        return None  # rows of labels, every cell a region
    if start not in (0, 1) or max(numbers) != start + count - 1:
        missing = min(set(range(start != 0, count + 2)).difference(numbers))
        raise InputError(f"these look like lists of cell numbers, but none holds cell {missing}")
    if width is None:
        width = isqrt(count)
        if width * width != count:
            raise InputError(f"{count} numbered cells are not a square; give the grid's `width`")
    if width < 1 or count % width:
        raise InputError(f"{count} numbered cells do not fill rows of width {width}")
    return _tiled([[divmod(number - start, width) for number in group] for group in groups])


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
    rf"""\s*(?:(?:{_NAME}(?:[\w.]+\()?)?(?={_OPENING})|{_NAME}(?=["']\d+(?:[, ]+\d+){{3}}))"""
)
_TOKENS = re.compile(r"""["'\[\](){}#]|\\.""")
_MOST_PYTHON_ITEMS = 60_000  # Python's parser is slow, and 100x100 needs far fewer


def _depth_after(line: str, depth: int) -> int:
    quote = ""
    for match in _TOKENS.finditer(line):
        token = match[0]
        if quote:
            quote = "" if token == quote else quote
        elif token in "\"'":
            quote = token
        elif token == "#":
            break
        elif token in "[({":
            depth += 1
            if depth > MAX_NESTING:
                return depth
        elif token in "])}":
            depth -= 1
    return depth


def take_value(lines: Lines) -> str:
    """The lines up to the one that closes the first bracket."""
    head = lines.take() or ""
    start = START.match(head)
    taken = [head[start.end() :] if start else head]
    depth = _depth_after(taken[0], 0)
    while 0 < depth <= MAX_NESTING and (line := lines.peek()) is not None:
        if taken[0].startswith('{"') and line.startswith("{"):
            break  # a record of a JSONL file was cut short, and this is the next one
        taken.append(lines.take() or "")
        depth = _depth_after(line, depth)
    if depth > MAX_NESTING:
        raise InputError(f"brackets are nested deeper than the limit of {MAX_NESTING}")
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
    if isinstance(value, bool) or not isinstance(value, int | str) or not str(value).strip():
        raise InputError(f"{excerpt(value)} is not a region label; use whole numbers or text")
    return str(value).strip()


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple)


def _grid(value: Any, width: int | None) -> Grid:
    if isinstance(value, str):
        value = value.split("/") if "/" in value else value.splitlines()
        if len(value) == 1:
            return flat_grid(split_labels(value[0]), width)
    if grid := _from_pairs(value) or _from_numbers(value, width):
        return grid
    if not _is_list(value) or not value:
        raise InputError(f"{excerpt(value)} holds no grid")
    if all(map(_is_list, value)):
        return typed_grid([[_label(label) for label in row] for row in value])
    labels = [_label(label) for label in value]
    # ["AAB", "CCB"] is rows, but ["00", "00", "01", ...] is a flat list of labels.
    if isinstance(value[0], str) and (
        max(map(len, labels)) > 3 or 1 < len(labels[0]) >= len(labels) - 1
    ):
        return typed_grid([split_labels(row) for row in labels])
    return flat_grid(labels, width)


def _record(record: dict[str, Any], width: int | None) -> Entry:
    check_format(record)
    if isinstance(record.get("metadata"), dict) and "region_grid" in record["metadata"]:
        raise InputError("this is a SynLogic puzzle, a variant with other rules than Norinori")
    stated = [record.get(key, record.get(f"puzzle{key.title()}")) for key in ("width", "height")]
    grids = [
        _grid(record[key], stated[0] if type(stated[0]) is int else width)
        for key in GRID_KEYS
        if record.get(key) is not None
    ]
    url = record.get("url")
    if (not grids or "norinori/" in str(url)) and (linked := grid_in_fields(record)):
        grids.append(linked)
    if not grids and (listed := _from_pairs(record)):
        return Entry(listed)
    if not grids:
        raise InputError(
            "the record has neither 'regions' nor 'url'; docs/formats.md lists what can be read"
        )
    grid = grids[0]
    if any(other != grid for other in grids):
        raise InputError(
            "the record's regions and its url are different grids; remove the stale one"
        )
    for name, said, actual in zip(
        ("width", "height"), stated, (grid.width, grid.height), strict=True
    ):
        if said is not None and said not in (actual, str(actual)):
            raise InputError(f"the record's {name} is {excerpt(said)}, but its grid's is {actual}")
    fields = {key: value for key, value in record.items() if key not in GRID_KEYS}
    return Entry(grid, record=true_of(fields, grid))


def _is_link(value: object) -> bool:
    if not isinstance(value, str) or len(value) < len("norinori/"):
        return False
    return bool("norinori/" in value or LINK.match(value.strip()))


def _named_link(value: Any) -> str | None:
    """The link of a list such as `["First", link]`, whose other items only describe it."""
    if not _is_list(value):
        return None
    links = [item for item in value if _is_link(item)]
    rest = (item for item in value if item not in links)
    described = all(isinstance(item, str | int | float) and "/" not in str(item) for item in rest)
    return links[0] if len(links) == 1 and described else None


def items_of(value: Any) -> Iterator[Any]:
    """The puzzles in a value: itself, or those of a list of records, links or grids."""
    if isinstance(value, dict) and _is_list(value.get("puzzles")) and value["puzzles"]:
        check_format(value)
        value = value["puzzles"]
    head = value[0] if _is_list(value) and value else None
    if _named_link(value) or _from_pairs(value):
        yield value
    elif (
        _named_link(head)
        or isinstance(head, dict)
        or _is_link(head)
        or (isinstance(head, list | tuple) and head and _is_list(head[0]))
    ):
        yield from value
    else:
        yield value


def read_item(item: Any, width: int | None = None) -> Entry:
    if isinstance(item, dict):
        return _record(item, width)
    if link := item if _is_link(item) else _named_link(item):
        return read_link(link)
    return Entry(_grid(item, width))

"""The parts of a JSON record: a grid with its puzz.link URL, and the user's own fields."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from norigen.core.dates import DATE
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.core.names import GRADES

FORMAT = 1

Record = dict[str, Any]

GRID_FIELDS = ("format", "id", "width", "height", "regions", "url")
RESULTS = ("solution", "grade", "level", "score", "techniques")
VERDICT_FIELDS = ("verdict", "solutions", "undecided", "conflict", "complete")
OWN = "own_"  # goes before the name of a user's field when norigen needs that name
PREFIX = "https://puzz.link/p?"
DIGITS = "0123456789abcdefghijklmnopqrstuv"


def wall_sites(width: int, height: int) -> tuple[list[Cell], list[Cell]]:
    """The cells that can have a wall to their right, and those that can have one below."""
    right = [(row, column) for row in range(height) for column in range(width - 1)]
    below = [(row, column) for row in range(height - 1) for column in range(width)]
    return right, below


def _encode(walls: list[bool]) -> str:
    bits = "".join("01"[wall] for wall in walls) + "0" * (-len(walls) % 5)
    return "".join(DIGITS[int(bits[at : at + 5], 2)] for at in range(0, len(bits), 5))


def write_url(grid: Grid) -> str:
    regions = grid.regions
    right, below = wall_sites(grid.width, grid.height)
    body = _encode([regions[r][c] != regions[r][c + 1] for r, c in right])
    body += _encode([regions[r][c] != regions[r + 1][c] for r, c in below])
    return f"{PREFIX}norinori/{grid.width}/{grid.height}/{body}"


def is_ours(name: str, value: Any) -> bool:
    """Whether a field means what norigen means by its name, unlike a `grade` of "Year 5"."""
    match name:
        case "id":
            return bool(re.fullmatch("[0-9a-f]{16}", str(value)))
        case "solution":
            rows = value if isinstance(value, list | tuple) else [value]
            return bool(re.fullmatch(r"[#.+/]+", "".join(map(str, rows))))
        case "grade":
            return str(value).strip().lower() in GRADES
        case "level":
            return type(value) is int and 1 <= value <= 5
        case "techniques":
            return isinstance(value, Mapping)
        case "verdict":
            return value in ("unique", "multiple", "none", "unknown")
        case "date":
            return bool(re.fullmatch(DATE, str(value)))
        case "format" | "score" | "number":
            return type(value) is int
    return False


def set_aside(record: Mapping[str, Any], names: Iterable[str]) -> Record:
    """Rename the user's own fields among `names`, so that norigen's do not replace them."""
    own = {n for n in names if record.get(n) is not None and not is_ours(n, record[n])}
    return {OWN + key if key in own else key: value for key, value in record.items()}


def without_verdict(record: Mapping[str, Any]) -> Record:
    dropped = VERDICT_FIELDS if is_ours("verdict", record.get("verdict")) else ()
    return {key: value for key, value in record.items() if key not in dropped}


def carried(stored: Mapping[str, Any] | None) -> Record:
    """The fields of a record that cannot be worked out from its grid, such as its seed.

    A `level` that is not one of norigen's is the user's own note.
    """
    fields = set_aside(without_verdict(stored or {}), set(RESULTS) - {"level"})
    if fields.get("level") is None or is_ours("level", fields["level"]):
        fields.pop("level", None)
    computed = {*GRID_FIELDS, *RESULTS} - {"level"}
    return {key: value for key, value in fields.items() if key not in computed}


def grid_record(grid: Grid, **fields: object) -> Record:
    """A record of a grid, with `fields` between its regions and its URL."""
    return {
        "format": FORMAT,
        "id": grid.id,
        "width": grid.width,
        "height": grid.height,
        "regions": [list(row) for row in grid.regions],
        **fields,
        "url": write_url(grid),
    }

"""norigen's own JSON records."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from norigen.core.board import Board
from norigen.core.dates import DATE
from norigen.core.errors import InputError, excerpt
from norigen.core.grid import Grid
from norigen.core.names import GRADES
from norigen.core.puzzle import Origin, Puzzle
from norigen.formats.puzzlink import write_url

FORMAT = 1

Record = dict[str, Any]

GRID_KEYS = ("regions", "areas", "grid", "task", "rooms", "cages")  # each may hold the grid
GRID_FIELDS = ("format", "id", "width", "height", "regions", "url")
RESULTS = ("solution", "grade", "level", "score", "techniques")
VERDICT_FIELDS = ("verdict", "solutions", "undecided", "conflict", "complete")
OWN = "own_"  # goes before the name of a user's field when norigen needs that name
_ORIGIN = ("seed", "index", "generator", "controls")
# The fields that a site or an export may show. Any other may be a private note.
PUBLIC_FIELDS = (
    *(*GRID_FIELDS, *RESULTS, *_ORIGIN, "effort", "sketch", "split", "theme", "set", "number"),
    *("date", "name", "place", "pinned", "moves", "title", "author"),
)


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


def _without_verdict(record: Mapping[str, Any]) -> Record:
    dropped = VERDICT_FIELDS if is_ours("verdict", record.get("verdict")) else ()
    return {key: value for key, value in record.items() if key not in dropped}


def carried(stored: Mapping[str, Any] | None) -> Record:
    """The fields of a record that cannot be worked out from its grid, such as its seed.

    A `level` that is not one of norigen's is the user's own note.
    """
    fields = set_aside(_without_verdict(stored or {}), set(RESULTS) - {"level"})
    if fields.get("level") is None or is_ours("level", fields["level"]):
        fields.pop("level", None)
    computed = {*GRID_FIELDS, *RESULTS} - {"level"}
    return {key: value for key, value in fields.items() if key not in computed}


def to_line(record: Mapping[str, Any]) -> str:
    """A value that JSON lacks, such as a date in a Python record, is written as text."""
    try:
        return json.dumps(record, separators=(",", ":"), default=str)
    except TypeError as error:
        raise InputError(f"the record has a field that JSON cannot hold: {error}") from None


def check_format(record: Mapping[str, Any], kind: str = "record", newest: int = FORMAT) -> None:
    version = record.get("format")
    if type(version) in (int, float) and record["format"] > newest:
        raise InputError(
            f"this {kind} has format {excerpt(version)}, and this norigen reads up to format"
            f" {newest}; upgrade norigen to read it"
        )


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


def other_fields(puzzle: Puzzle) -> Record:
    """The fields of its record that cannot be worked out from its grid."""
    fields: Record = {}
    if origin := puzzle.origin:
        fields = {"seed": origin.seed, "index": origin.index, "generator": origin.generator}
        if origin.controls:
            fields["controls"] = dict(origin.controls)
    return fields | carried(puzzle.extra)


def puzzle_record(puzzle: Puzzle) -> Record:
    """A puzzle that was stored without a level stays so."""
    level = {"level": puzzle.level} if puzzle.level or puzzle.grade == "beyond" else {}
    record = grid_record(
        puzzle.grid,
        solution=list(puzzle.solution),
        grade=puzzle.grade,
        **level,
        score=puzzle.score,
        techniques=dict(puzzle.techniques),
    )
    return record | set_aside(other_fields(puzzle), level) | level


def public_record(puzzle: Puzzle) -> Record:
    """For strangers to read. A pinned day has no seed, which would give away the set it is from."""
    record = puzzle_record(puzzle)
    hidden = _ORIGIN if record.get("pinned") else ()
    return {key: record[key] for key in record if key in PUBLIC_FIELDS and key not in hidden}


def _field(record: Mapping[str, Any], name: str, kind: type) -> Any:
    if type(record.get(name)) is not kind:
        raise InputError(f"the record's {name!r} is missing or damaged")
    return record[name]


def stored_puzzle(grid: Grid, record: Mapping[str, Any]) -> Puzzle:
    """The puzzle of a full record, as it was stored. Its id and solution must fit its grid."""
    solution = tuple(map(str, _field(record, "solution", list)))
    if record.get("id") != grid.id:
        raise InputError("the record's id does not match its regions")
    if not Board.from_marks(grid, solution).solved:
        raise InputError("the record's solution does not solve its grid")
    if record.get("grade") not in GRADES:
        raise InputError("the record's 'grade' is missing or damaged")
    origin = None
    made = [record.get(name) for name in ("seed", "index", "generator")]
    if list(map(type, made)) == [str, int, int]:  # a seed alone, as in a table, is only a note
        origin = Origin(
            record["seed"], record["index"], record["generator"], record.get("controls", {})
        )
    score, techniques = _field(record, "score", int), _field(record, "techniques", dict)
    level = record["level"] if is_ours("level", record.get("level")) else None
    return Puzzle(
        grid, solution, record["grade"], score, techniques, origin, carried(record), level
    )


def own_puzzle(line: str | bytes) -> Puzzle:
    """The puzzle of a line that norigen wrote, and that a checksum shows to be unchanged."""
    record = json.loads(line)
    return stored_puzzle(Grid(record["regions"]), record)


def own_field(path: Path, name: str) -> Iterator[Any]:
    """One field, or None, from each line of a file that norigen wrote."""
    with path.open("rb") as stream:
        yield from (json.loads(line).get(name) for line in stream)


def as_stored(grid: Grid, stored: Mapping[str, Any] | None) -> Record:
    """A grid's record, with every field that it was read with."""
    given = dict(stored or {})
    results = {name: given[name] for name in RESULTS if name in given}
    return grid_record(grid, **results) | given | grid_record(grid)


def solved_record(grid: Grid, stored: Mapping[str, Any] | None, solution: Iterable[str]) -> Record:
    fields = set_aside(_without_verdict(stored or {}), ["solution"])
    return as_stored(grid, fields | {"solution": list(solution)})

"""norigen's own JSON records."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from norigen.core.board import Board
from norigen.core.errors import InputError, excerpt
from norigen.core.grid import Grid
from norigen.core.names import GRADES
from norigen.core.puzzle import Origin, Puzzle
from norigen.formats.puzzlink import write_url

FORMAT = 1

Record = dict[str, Any]

_COMPUTED = (
    "format",
    "id",
    "width",
    "height",
    "regions",
    "url",
    "solution",
    "grade",
    "score",
    "techniques",
)


def _is_level(value: object) -> bool:
    return type(value) is int and 1 <= value <= 5


def _uncomputed(record: Mapping[str, Any]) -> Record:
    """A `level` that is not one of norigen's is the user's own note."""
    return {
        key: value
        for key, value in record.items()
        if key not in _COMPUTED and not (key == "level" and (value is None or _is_level(value)))
    }


def to_line(record: Mapping[str, Any]) -> str:
    return json.dumps(record, separators=(",", ":"))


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
    return fields | _uncomputed(puzzle.extra)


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
    return record | other_fields(puzzle) | level


def carried(stored: Mapping[str, Any] | None, grid: Grid) -> Record:
    """The fields of a grid's earlier record that cannot be worked out again, such as its seed."""
    if stored is None or stored.get("id") != grid.id:
        return {}
    return _uncomputed(stored)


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
    if "seed" in record:
        made = (
            _field(record, "seed", str),
            _field(record, "index", int),
            _field(record, "generator", int),
        )
        origin = Origin(*made, record.get("controls", {}))
    score, techniques = _field(record, "score", int), _field(record, "techniques", dict)
    level, extra = (
        record["level"] if _is_level(record.get("level")) else None,
        carried(record, grid),
    )
    return Puzzle(
        grid, solution, record["grade"], score, techniques, origin, level=level, extra=extra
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
    """A record keeps its solution and grade, as long as they still belong to its grid."""
    with suppress(InputError):
        if stored:
            stored_puzzle(grid, stored)
            return dict(stored) | grid_record(grid)
    return grid_record(grid) | carried(stored, grid)

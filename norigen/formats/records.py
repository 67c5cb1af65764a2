"""norigen's own JSON records, and which of their fields still hold after a grid is edited."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

from norigen.core.board import Board
from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.core.names import GRADES
from norigen.core.puzzle import Origin, Puzzle
from norigen.core.record import (
    FORMAT,
    GRID_FIELDS,
    OWN,
    RESULTS,
    VERDICT_FIELDS,
    Record,
    carried,
    grid_record,
    is_ours,
    set_aside,
    without_verdict,
)
from norigen.formats.links import grid_linked
from norigen.formats.sketch import FREE
from norigen.logic.hints import Hint
from norigen.logic.step import Case, Step, Trial
from norigen.words.phrase import Message

GRID_KEYS = ("regions", "areas", "grid", "task", "rooms", "cages")  # each may hold the grid
_ORIGIN = ("seed", "index", "generator", "controls")
_NEVER_TEXT = ("effort", "moves", "place", "split", "sketch", "number", "climb", "days_off")
_TEXT = ("theme", "set", "date", "name", "label", "title", "author")
# The fields that a site or an export may show. Any other may be a private note.
PUBLIC_FIELDS = (*GRID_FIELDS, *RESULTS, *_ORIGIN, *_NEVER_TEXT, *_TEXT, "pinned")


def to_line(record: Mapping[str, Any]) -> str:
    """A value that JSON lacks, such as a date in a Python record, is written as text."""
    try:
        return json.dumps(record, separators=(",", ":"), default=str)
    except TypeError as error:
        raise InputError(f"the record has a field that JSON cannot hold: {error}") from None


def check_format(record: Mapping[str, Any], kind: str = "record", newest: int = FORMAT) -> None:
    if isinstance(version := record.get("format"), int | float) and version > newest:
        raise InputError(
            f"this {kind} has format {excerpt(version)}, and this norigen reads up to format"
            f" {newest}; upgrade norigen to read it"
        )


def public_record(puzzle: Puzzle) -> Record:
    """A record for publication. A pinned day's seed is left out, as it would reveal its set."""
    record = puzzle.record()
    hidden = set(_ORIGIN if record.get("pinned") else ())
    # A user's note may have the name of one of norigen's fields. Unlike those, it is text.
    texts = {key for key, value in record.items() if isinstance(value, str)}
    hidden.update(texts & {*_NEVER_TEXT, "index", "controls"})
    hidden.update(["label"] if type(record.get("place")) is not int else ())
    hidden.update(["theme"] if "generator" not in record else ())
    return {key: record[key] for key in record if key in PUBLIC_FIELDS and key not in hidden}


def stored_puzzle(grid: Grid, record: Mapping[str, Any]) -> Puzzle:
    """The puzzle of a full record, as it was stored. Its id and solution must fit its grid."""
    for name in ("solution", "grade", "score", "techniques"):
        if not is_ours(name, record.get(name)) or (name == "grade" and record[name] not in GRADES):
            raise InputError(f"the record's {name!r} is missing or damaged")
    solution = tuple(map(str, record["solution"]))
    if record.get("id") != grid.id:
        raise InputError("the record's id does not match its regions")
    if not Board.from_marks(grid, solution).solved:
        raise InputError("the record's solution does not solve its grid")
    origin, controls = None, record.get("controls", {})
    match record:  # a seed alone, as in a table, is only a note
        case {"seed": str(seed), "index": int(index), "generator": int(generator)}:
            origin = Origin(seed, index, generator, controls)
    level = record["level"] if is_ours("level", record.get("level")) else None
    grade, score, techniques = record["grade"], record["score"], record["techniques"]
    return Puzzle(grid, solution, grade, score, techniques, origin, carried(record), level)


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
    fields = set_aside(without_verdict(stored or {}), ["solution"])
    return as_stored(grid, fields | {"solution": list(solution)})


def tints(grid: Grid, fields: Mapping[str, Any]) -> dict[Cell, bool]:
    """For each cell drawn in a record's sketch, whether it gets the deeper of two tints.

    Largest first, each shape takes the tint that it touches less, so that eyes show in a face.
    A sketch of another size, or with no free cell, gives no tints.
    """
    sketch = fields.get("sketch")
    if not isinstance(sketch, list | tuple) or not all(isinstance(row, str) for row in sketch):
        return {}
    rows = [row.split() if " " in row else row for row in sketch]
    shapes: dict[str, list[Cell]] = defaultdict(list)
    for r, row in enumerate(rows):
        for c, label in enumerate(row):
            shapes[label].append((r, c))
    free, fits = shapes.pop(FREE, []), list(map(len, rows)) == [grid.width] * grid.height
    if not (free and fits and all(map(str.isalnum, shapes))):
        return {}
    deep: dict[Cell, bool] = {}
    for shape in sorted(shapes.values(), key=len, reverse=True):
        beside = (((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) for r, c in shape)
        around = [deep.get(cell) for cells in beside for cell in cells]
        deep |= dict.fromkeys(shape, around.count(False) > around.count(True))
    return dict(sorted(deep.items()))


FIELDS_COMMENT = re.compile(r'#\s*\{"')
# The fields that describe one grid, and so become false when it is edited. In lower case.
_OF_ONE_GRID = {
    *(*RESULTS, *(OWN + name for name in RESULTS), *VERDICT_FIELDS, *GRID_KEYS, *_ORIGIN),
    *("theme", "moves", "effort", "size", "link", "answer", "difficulty"),
    *("puzzlewidth", "puzzleheight"),
}


def after_edit(old: Mapping[str, Any], grid: Grid) -> Record:
    """The fields of another grid's record that also hold for this one, such as its title."""
    tinted = tints(grid, old)
    mixed = any(len({tinted.get(c) for c in grid.frame.cells(mask)}) > 1 for mask in grid.masks)
    stale = _OF_ONE_GRID | ({"sketch", "split"} if mixed or not tinted else set())
    kept = {key: value for key, value in carried(old).items() if str(key).lower() not in stale}
    links = [key for key in kept if str(key).lower().endswith(("url", "link"))]
    to_another = [key for key in links if grid_linked(kept[key]) not in (None, grid)]
    return {key: value for key, value in kept.items() if key not in to_another}


def true_of(record: Mapping[str, Any], grid: Grid) -> Record:
    """A record as it was read, without what an edit by hand has made false.

    An `id` or a solution that does not fit the grid shows such an edit.
    """
    fields = set_aside(record, ("format", "id"))
    if "format" not in fields and fields.get("id") not in (None, grid.id):
        fields[OWN + "id"] = fields.pop("id")  # another program's, which only looks like ours
    if fields.get("url") and "norinori/" not in str(fields["url"]):
        fields[OWN + "url"] = fields.pop("url")  # such as a web page, or a Penpa+ link
    if is_wrong := is_ours("solution", fields.get("solution")):
        with suppress(InputError):
            is_wrong = not Board.from_marks(grid, fields["solution"]).solved
    if fields.get("id") == grid.id:  # a turned grid has the same id and grade
        return {key: value for key, value in fields.items() if key != "solution" or not is_wrong}
    return after_edit(fields, grid) if fields.get("id") or is_wrong else fields


def in_comments(lines: Iterable[str]) -> Record:
    """A sketch has no fields, so the editor keeps those of a record in a comment, as JSON."""
    fields: Record = {}
    for line in filter(FIELDS_COMMENT.match, lines):
        with suppress(ValueError, RecursionError):
            fields |= json.loads(line[1:])
    return fields


def _plain(value: Any) -> Any:
    match value:  # the commonest kinds come first
        case int() | str() | None:
            return value
        case tuple() | list():
            return list(map(_plain, value))
        case Mapping():
            return {key: _plain(each) for key, each in value.items()}
    return step_record(value)


def step_record(step: Step | Trial | Case | Message) -> Record:
    record = {field.name: _plain(getattr(step, field.name)) for field in fields(step)}
    optional = ["trials"] if isinstance(step, Step) else ["more", "ending", "region", "cases"]
    empty = [name for name in optional if record.get(name) in (None, [])]
    return {name: each for name, each in record.items() if name not in empty}


def hint_record(hint: Hint) -> Record:
    details: Record = {}
    if hint.step:
        details = step_record(hint.step)
    elif hint.cells:
        details = {"cells": hint.cells, "text": hint.text, "message": _plain(hint.message)}
    if hint.wrong or hint.status != "broken":  # else the grid has no one solution to go by
        details["wrong"] = hint.wrong
    return {"status": hint.status, **details}

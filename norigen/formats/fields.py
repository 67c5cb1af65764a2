"""Which fields of a user's record hold for a grid, which may have been edited since."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from norigen.core.board import Board
from norigen.core.errors import InputError
from norigen.core.grid import Grid
from norigen.formats.links import grid_linked
from norigen.formats.records import (
    GRID_KEYS,
    OWN,
    RESULTS,
    VERDICT_FIELDS,
    Record,
    carried,
    is_ours,
    set_aside,
)
from norigen.formats.tints import tints

FIELDS_COMMENT = re.compile(r'#\s*\{"')
# The fields that describe one grid, and so become false when it is edited. In lower case.
_OF_ONE_GRID = {
    *RESULTS,
    *(OWN + name for name in RESULTS),
    *VERDICT_FIELDS,
    *GRID_KEYS,
    *("seed", "index", "generator", "controls", "theme", "moves", "effort", "size", "link"),
    *("answer", "difficulty", "puzzlewidth", "puzzleheight"),
}


def _links_to_another(key: object, value: object, grid: Grid) -> bool:
    is_link_field = str(key).lower().endswith(("url", "link"))
    return is_link_field and grid_linked(value) not in (None, grid)


def after_edit(old: Mapping[str, Any], grid: Grid) -> Record:
    """The fields of another grid's record that also hold for this one, such as its title."""
    tinted = tints(grid, old)
    mixed = any(len({tinted.get(c) for c in grid.frame.cells(mask)}) > 1 for mask in grid.masks)
    stale = _OF_ONE_GRID | ({"sketch", "split"} if mixed or not tinted else set())
    return {
        key: value
        for key, value in carried(old).items()
        if str(key).lower() not in stale and not _links_to_another(key, value, grid)
    }


def _has_wrong_solution(record: Mapping[str, Any], grid: Grid) -> bool:
    if not is_ours("solution", record.get("solution")):
        return False
    with suppress(InputError):
        return not Board.from_marks(grid, record["solution"]).solved
    return True


def true_of(record: Mapping[str, Any], grid: Grid) -> Record:
    """A record as it was read, without what an edit by hand has made false.

    An `id` or a solution that does not fit the grid shows such an edit.
    """
    fields = set_aside(record, ("format", "id"))
    if "format" not in fields and fields.get("id") not in (None, grid.id):
        fields[OWN + "id"] = fields.pop("id")  # another program's, which only looks like ours
    if fields.get("url") and "norinori/" not in str(fields["url"]):
        fields[OWN + "url"] = fields.pop("url")  # such as a web page, or a Penpa+ link
    is_wrong = _has_wrong_solution(fields, grid)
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

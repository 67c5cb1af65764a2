"""A grid in each of the formats that norigen writes."""

from collections.abc import Mapping, Sequence

from norigen.core.clock import TIME_LIMIT, limited
from norigen.core.errors import unknown
from norigen.core.grid import Grid
from norigen.core.record import grid_record, write_url
from norigen.formats.labels import write_labels
from norigen.formats.penpa import write_penpa
from norigen.formats.pzpr import write_pzprv3
from norigen.formats.reading import read_text
from norigen.formats.records import to_line
from norigen.sat.verdict import judge

WRITERS = ("jsonl", "url", "penpa", "pzprv3", "grid")


def _rows(grid: Grid) -> str:
    """Rows of labels, in brackets if the bare rows might not read back as this grid.

    An unusual grid could pass for a title or a heading. If all its regions reach its first or
    last row, it could also be taken for part of the next grid in the same file.
    """
    text = write_labels(grid)
    runs_on = len(grid.masks) in (len(set(grid.regions[0])), len(set(grid.regions[-1])))
    if not runs_on and [found[0] for found in read_text(text)] == [grid]:
        return text
    return "[" + ",\n ".join(str(list(row)) for row in grid.regions) + "]"


def _penpa(grid: Grid, record: Mapping[str, object]) -> str:
    """The answer is proved afresh, since a stored solution may not be the only one."""
    with limited(TIME_LIMIT):
        verdict = judge(grid, why=False)
    solution = verdict.solutions[0] if verdict.verdict == "unique" else ()
    title, author = (str(record.get(name) or "") for name in ("title", "author"))
    return write_penpa(grid, solution, title, author)


def write_grid(
    grid: Grid, name: str, marks: Sequence[str] = (), record: Mapping[str, object] | None = None
) -> str:
    """Only pzprv3 has a place for marks, and only penpa for a record's title and author."""
    match name:
        case "jsonl":
            return to_line(grid_record(grid))
        case "url":
            return write_url(grid)
        case "penpa":
            return _penpa(grid, record or {})
        case "pzprv3":
            return write_pzprv3(grid, marks)
        case "grid":
            return _rows(grid)
    raise unknown("format", name, WRITERS)

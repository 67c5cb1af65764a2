"""A grid in each of the formats that norigen writes."""

from collections.abc import Sequence

from norigen.core.errors import unknown
from norigen.core.grid import Grid
from norigen.formats.labels import write_labels
from norigen.formats.puzzlink import write_url
from norigen.formats.pzprv3 import write_pzprv3
from norigen.formats.records import grid_record, to_line

WRITERS = ("jsonl", "url", "pzprv3", "grid")


def write_grid(grid: Grid, name: str, marks: Sequence[str] = ()) -> str:
    """Only pzprv3 has a place for marks."""
    match name:
        case "jsonl":
            return to_line(grid_record(grid))
        case "url":
            return write_url(grid)
        case "pzprv3":
            return write_pzprv3(grid, marks)
        case "grid":
            return write_labels(grid)
    raise unknown("format", name, WRITERS)

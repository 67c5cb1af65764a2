"""What reading gives: a grid with whatever came with it, or the reason it could not be read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from norigen.core.errors import InputError
from norigen.core.grid import Grid
from norigen.formats.labels import Table, typed_grid
from norigen.formats.sketch import Sketch, sketch_of


class Entry(NamedTuple):
    grid: Grid
    marks: tuple[str, ...] = ()  # a saved position, as rows of `#`, `+` and `.`
    record: Mapping[str, Any] | None = None  # the fields of its record or its row in a table
    line: int = 1
    dotted: bool = False  # it was typed with dots, as the free cells of a sketch are
    form: str = ""  # its format, such as "links", "table" or "rows"; see `reading`
    lines: Sequence[int] = ()  # the numbers of the lines that it takes
    item: Any = None  # if sketches were asked for: the JSON value that it was read from
    sketch: Sketch | None = None  # only if sketches were asked for, and it has rows of labels

    @property
    def free(self) -> int:
        return self.sketch.free if self.sketch else 0


class Unreadable(NamedTuple):
    message: str
    line: int
    dotted: bool = False


Found = Entry | Unreadable


def entry_of(rows: Table, sketches: bool) -> Entry:
    """With `sketches`, a dot is a free cell. Otherwise it is a label like any other."""
    if not sketches:
        return Entry(typed_grid(rows))
    sketch = sketch_of(rows)
    return Entry(sketch.grid, dotted=bool(sketch.free), sketch=sketch)


def place_of(name: str, found: Found) -> str:
    """Line 0 stands for the whole input."""
    return f"{name}:{found.line}" if found.line else name


def all_readable(name: str, everything: Iterable[Found]) -> Iterator[Entry]:
    """The puzzles of an input in which nothing may be unreadable."""
    for found in everything:
        if isinstance(found, Unreadable):
            raise InputError(f"{place_of(name, found)}: {found.message}")
        yield found

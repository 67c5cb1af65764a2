"""What reading gives: a grid with whatever came with it, or the reason it could not be read."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from norigen.core.errors import InputError
from norigen.core.grid import Grid


class Entry(NamedTuple):
    grid: Grid
    marks: tuple[str, ...] = ()  # a saved position, as rows of `#`, `+` and `.`
    record: Mapping[str, Any] | None = None  # the fields of its record or its row in a table
    line: int = 1
    dotted: bool = False  # it was typed with dots, as the free cells of a sketch are


class Unreadable(NamedTuple):
    message: str
    line: int
    dotted: bool = False


Found = Entry | Unreadable


def place_of(name: str, found: Found) -> str:
    """Line 0 stands for the whole input."""
    return f"{name}:{found.line}" if found.line else name


def all_readable(name: str, everything: Iterable[Found]) -> Iterator[Entry]:
    """The puzzles of an input in which nothing may be unreadable."""
    for found in everything:
        if isinstance(found, Unreadable):
            raise InputError(f"{place_of(name, found)}: {found.message}")
        yield found

"""What reading gives: a grid with whatever came with it, or the reason it could not be read."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from norigen.core.grid import Grid


class Entry(NamedTuple):
    grid: Grid
    marks: tuple[str, ...] = ()  # a saved position, as rows of `#`, `+` and `.`
    record: Mapping[str, Any] | None = None  # the norigen record that it came from
    line: int = 1


class Unreadable(NamedTuple):
    message: str
    line: int

    def place(self, name: str) -> str:
        """Line 0 stands for the whole input."""
        return f"{name}:{self.line}" if self.line else name

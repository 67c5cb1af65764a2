"""Noticing a puzzle that is there twice, in any orientation."""

from collections.abc import Callable

from norigen.core.grid import Grid


class Repeats:
    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self._first: dict[str, str] = {}

    def see(self, grid: Grid, place: str) -> None:
        if first := self._first.get(grid.id):
            self._warn(f"{place} is the same puzzle as {first}, perhaps turned or mirrored")
        else:
            self._first[grid.id] = place

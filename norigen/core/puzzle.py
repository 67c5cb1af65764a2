"""A grid that is known to have one solution."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from norigen.core.grid import Grid
from norigen.core.names import Grade


@dataclass(frozen=True)
class Origin:
    """How to make a puzzle again, with the same version of the generator."""

    seed: str
    index: int
    generator: int
    controls: Mapping[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Puzzle:
    """`solution` is rows of `#` and `.`; `techniques` counts the steps of the walk.

    `extra` holds the other fields of the record that it came from, such as a date or notes.
    `proved` is false in any puzzle that was built by hand, copied with changes or read from a file.
    """

    grid: Grid
    solution: tuple[str, ...]
    grade: Grade
    score: int
    techniques: Mapping[str, int] = field(hash=False)
    origin: Origin | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    # None for `beyond` and for a record stored without a level, so comparisons ignore it.
    level: int | None = field(default=None, compare=False)
    proved: bool = field(default=False, init=False, compare=False, repr=False)

    @property
    def id(self) -> str:
        return self.grid.id

    @property
    def label(self) -> str:
        return f"{self.grid.width}×{self.grid.height} {self.grade}"

    def _vouched(self) -> Self:
        """Mark the puzzle as proved. Only the prover and the generator may call this."""
        object.__setattr__(self, "proved", True)
        return self

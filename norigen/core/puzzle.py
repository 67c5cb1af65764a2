"""A grid that is known to have one solution."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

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
    """`solution` is rows of `#` and `.`; `techniques` counts the steps of the walk."""

    grid: Grid
    solution: tuple[str, ...]
    grade: Grade
    score: int
    techniques: Mapping[str, int] = field(hash=False)
    origin: Origin | None = None

    @property
    def id(self) -> str:
        return self.grid.id

"""A grid that is known to have one solution."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from norigen.core.grid import Grid, views
from norigen.core.names import Grade
from norigen.core.record import Record, carried, grid_record, set_aside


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

    def other_fields(self) -> Record:
        """The fields of its record that cannot be worked out from its grid."""
        fields: Record = {}
        if origin := self.origin:
            fields = {"seed": origin.seed, "index": origin.index, "generator": origin.generator}
            if origin.controls:
                fields["controls"] = dict(origin.controls)
        return fields | carried(self.extra)

    def record(self) -> Record:
        """Its JSON record. That has no `level` if the puzzle was stored without one."""
        level = {"level": self.level} if self.level or self.grade == "beyond" else {}
        record = grid_record(
            self.grid,
            solution=list(self.solution),
            grade=self.grade,
            **level,
            score=self.score,
            techniques=dict(self.techniques),
        )
        return record | set_aside(self.other_fields(), level) | level

    def _vouched(self) -> Self:
        """Mark the puzzle as proved. Only the prover and the generator may call this."""
        object.__setattr__(self, "proved", True)
        return self


def noted_effort(puzzle: Puzzle) -> int:
    """The effort that was put in a puzzle's record, for a climb or for worksheets."""
    return int(puzzle.extra["effort"])


def answer_key(solution: Sequence[str]) -> str:
    """A text that all eight orientations of a solution share."""
    return min("/".join(map("".join, view)) for view in views(solution))

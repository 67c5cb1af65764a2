"""A set that climbs from one size and level to another, and the stages on its way."""

from contextlib import suppress
from functools import cached_property
from typing import Self

from pydantic import model_validator

from norigen.analysis.proof import with_level
from norigen.core.errors import InputError, naming
from norigen.core.puzzle import Puzzle
from norigen.settings.model import Settings, setting
from norigen.settings.request import GRADE_OF_LEVEL, LEAST_SIDE, Controls, Level, Request, Size

SMOOTH_COUNT = 100  # from this many puzzles up, no step of a climb may be large
MOST_PUZZLES = 10_000  # in a climb, whose candidates are all held in memory
# The efforts of two levels overlap only on smaller grids. These are the most cells at which a
# smooth climb can step up to a level, and the most at which it does so if it has the choice.
MOST_CELLS_AT_STEP = {3: 20 * 20, 4: 13 * 13, 5: 15 * 15}
BEST_CELLS_AT_STEP = 12 * 12


class Top(Settings):
    to_size: Size | None = setting(None, "Climb from --size to this size.", "SIZE")
    to_level: Level | None = setting(None, "Climb from --level to this level.", "N")


class Climbing(Request, Top):
    """A request that may climb. Without a level, it climbs through the levels of its grade."""

    @model_validator(mode="after")
    def _has_stages(self) -> Self:
        if self.climbs:
            _ = self.stages
        return self

    @property
    def climbs(self) -> bool:
        return bool(self.to_size or self.to_level)

    def _sizes(self) -> list[tuple[int, int]]:
        width, height = map(int, (self.to_size or self.size).split("x"))
        wider, taller = width - self.width, height - self.height
        if min(wider, taller) < 0:
            raise InputError(
                f"`to_size` is {self.to_size}, which has a shorter side than {self.size}"
            )
        steps = max(wider, taller, 1)
        return list(
            dict.fromkeys(
                (self.width + round(wider * at / steps), self.height + round(taller * at / steps))
                for at in range(steps + 1)
            )
        )

    def _stage(self, size: tuple[int, int], level: int) -> Request:
        return Request.parse(self.given(Controls) | {"size": size, "level": level, "grade": None})

    @cached_property
    def stages(self) -> list[Request]:
        """Each differs from the one before in its size or in its level, never in both."""
        lowest = self.level or min(n for n, grade in GRADE_OF_LEVEL.items() if grade == self.grade)
        if (highest := self.to_level or self.top_level) < lowest:
            raise InputError(f"`to_level` is {highest}, but the climb starts at level {lowest}")
        sizes, levels = self._sizes(), range(lowest, highest + 1)
        # The places in `sizes` at which each level begins. Levels above 1 need a side of 5.
        last, least = len(sizes) - 1, int(max(sizes[0]) < LEAST_SIDE and len(sizes) > 1)
        small = sum(width * height <= BEST_CELLS_AT_STEP for width, height in sizes[1:])
        span = min(last / len(levels), small / max(1, len(levels) - 1))
        starts = [0, *(max(least, round(n * span)) for n in range(1, len(levels))), last]
        stages = []
        for level, first, final in zip(levels, starts, starts[1:], strict=False):
            for size in sizes[first : final + 1]:
                with naming(f"the climb passes {size[0]}x{size[1]} at level {level}"):
                    stages.append(self._stage(size, level))
        return stages

    def check_count(self, count: int) -> None:
        """Refuse a climb of this many puzzles if it cannot be made."""
        if count > MOST_PUZZLES:
            raise InputError(f"a climb has at most {MOST_PUZZLES:,} puzzles, not {count:,}")
        if count < 2 and len(self.stages) > 1:
            raise InputError("a climb needs a `count` of 2 or more")
        for before, stage in zip(self.stages, self.stages[1:], strict=False):
            most = MOST_CELLS_AT_STEP.get(stage.top_level, stage.cells)
            if count >= SMOOTH_COUNT and stage.level != before.level and stage.cells > most:
                raise InputError(
                    f"at {stage.size}, level {stage.level} takes far more effort than level"
                    f" {before.level}, so the climb cannot be smooth; start from a grid of at most"
                    f" {most} cells, or make a set for each level"
                )

    def request_for(self, puzzle: Puzzle) -> Request | None:
        """The request with a puzzle's size and level, if those are within the climb."""
        grid, level = puzzle.grid, with_level(puzzle).level or 0
        first, last = self.stages[0], self.stages[-1]
        fits = (
            first.width <= grid.width <= last.width and first.height <= grid.height <= last.height
        )
        if fits and first.top_level <= level <= last.top_level:
            with suppress(InputError):
                return self._stage((grid.width, grid.height), level)
        return None

    def admits(self, puzzle: Puzzle) -> bool:
        if not self.climbs:
            return super().admits(puzzle)
        return bool((request := self.request_for(puzzle)) and request.admits(puzzle))

"""What the regions drawn so far force.

A free cell obeys the domino rule and is counted in no region. That asks less than any way of
finishing the sketch would, so whatever is forced here holds in them all.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from norigen.core.clock import limited
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.core.record import Record
from norigen.formats.records import step_record
from norigen.logic.explaining import step_of
from norigen.logic.layout import Layout
from norigen.logic.position import Position
from norigen.logic.step import Step
from norigen.logic.techniques import Stage
from norigen.logic.walks import simplest_walk
from norigen.sat.search import Search
from norigen.sat.verdict import conflict_of, rivals
from norigen.words.voice import ENGLISH, Voice

MOST_SOLUTIONS = 6


@dataclass(frozen=True)
class Analysis:
    """`shade` and `dot` hold every forced cell, and `undecided` holds the other cells.

    If the verdict is `none`, `conflict` instead holds a minimal set of regions that cannot all be
    satisfied. Regions are numbered as in `grid`, where each patch of `free` cells takes a number
    too. A grid with no free cell has up to six `solutions`.
    """

    grid: Grid
    free: tuple[Cell, ...]
    verdict: Literal["none", "open", "multiple", "unique"]
    shade: tuple[Cell, ...] = ()
    dot: tuple[Cell, ...] = ()
    undecided: tuple[Cell, ...] = ()
    conflict: tuple[int, ...] = ()
    solutions: tuple[tuple[str, ...], ...] = ()
    level: int | None = None  # the highest level that `steps` may use
    _voice: Voice = field(default=ENGLISH, compare=False, repr=False)
    _time_limit: float | None = field(default=None, compare=False, repr=False)

    def __bool__(self) -> bool:
        """True only for `unique`, as a `Verdict` is."""
        return self.verdict == "unique"

    @property
    def conflict_cells(self) -> tuple[Cell, ...]:
        return self.grid.frame.cells(sum(self.grid.masks[region] for region in self.conflict))

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The simplest walk as far as it goes, found on first use within its own time limit."""
        frame = self.grid.frame
        layout = Layout.of(self.grid, frame.mask(self.free))
        position = Position(layout, 0, frame.full, frame.mask(self.shade) if self else None)
        forced = frame.mask(self.shade + self.dot)
        walk = simplest_walk(position, level=self.level or Stage.TRIALS, goal=forced)
        with limited(self._time_limit):
            return tuple(step_of(layout, use).said(self._voice) for use in walk)

    def record(self) -> Record:
        """For JSON. In `sketch`, a cell has the number of its region, or None if it is free."""
        free = set(self.free)
        return {
            "sketch": [
                [None if (row, column) in free else region for column, region in enumerate(regions)]
                for row, regions in enumerate(self.grid.regions)
            ],
            "verdict": self.verdict,
            **{
                name: list(map(list, getattr(self, name))) for name in ("shade", "dot", "undecided")
            },
            "conflict": list(self.conflict),
            "solutions": list(map(list, self.solutions)),
            "steps": list(map(step_record, self.steps)),
        }


def analysis_of(
    grid: Grid, free: int, level: int | None, voice: Voice, time_limit: float | None
) -> Analysis:
    frame, cells = grid.frame, grid.frame.cells
    with limited(time_limit), Search(grid, free=free) as search:
        if (solution := search.solution()) is None:
            conflict, _ = conflict_of(grid, free)
            return Analysis(grid, cells(free), "none", conflict=conflict, level=level)
        solutions, undecided = [solution], 0
        for other in rivals(search, solution):
            solutions.append(other)
            undecided |= other ^ solution
    forced = frame.full ^ undecided
    return Analysis(
        grid,
        cells(free),
        "open" if free else "multiple" if undecided else "unique",
        shade=cells(forced & solution),
        dot=cells(forced & ~solution),
        undecided=cells(undecided),
        solutions=() if free else tuple(map(frame.rows, solutions[:MOST_SOLUTIONS])),
        level=level,
        _voice=voice,
        _time_limit=time_limit,
    )

"""Walks, which solve a grid step by step: in the ladder's order, or simplest step first."""

from collections.abc import Iterator
from typing import NamedTuple

from norigen.core.board import Board
from norigen.core.clock import check_time
from norigen.core.errors import unknown
from norigen.core.frame import indices
from norigen.core.grid import Grid
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.step import Step
from norigen.logic.survivors import Comparisons, strike
from norigen.logic.technique import Stage
from norigen.logic.techniques import ladder, levels, with_patterns
from norigen.logic.techniques.pairs import SurvivorTechnique
from norigen.logic.techniques.trials import BothMarks, OtherMark
from norigen.logic.ways import GroupedWays, Ways, affected_by, list_ways

# Every set of up to this many other regions is tried. Larger sets are too numerous, so a larger
# step uses any set from which no region can be dropped.
MOST_SEARCHED = 3


def _ruled_out(ways: Ways, shade: int, dot: int) -> int:
    if isinstance(ways, GroupedWays):
        return len(ways)
    return sum(bool(shade & ~way.cells or dot & way.cells) for way in ways)


class Simplest:
    def __init__(self, position: Position, stand_ins: bool = True) -> None:
        self.position, self.layout, self.ladder = position, position.layout, with_patterns()
        self._medium = [t for t in self.ladder.by_name.values() if isinstance(t, SurvivorTechnique)]
        self._stand_ins = [t for t in self.ladder.by_name.values() if t.stands_in and stand_ins]
        # the ways of each unfinished region, ignoring its neighbours
        self._ways: dict[int, Ways] = {}
        self._open = 0
        self._compare = Comparisons()
        # The results of `_shows` by (region, others), kept until the ways of one of them change.
        self._shown: dict[tuple[int, int], tuple[int, str, int, int] | None] = {}

    def _catch_up(self) -> None:
        position, layout, frame = self.position, self.layout, self.layout.frame
        fresh = self._open ^ position.open
        near = affected_by(frame, fresh, position.shaded) | frame.zone(fresh & position.shaded)
        stale = layout.regions_at(near & (self._open | position.open))
        self._shown = {
            (region, others): shown
            for (region, others), shown in self._shown.items()
            if not (others | 1 << region) & stale
        }
        for region in indices(stale):
            self._ways.pop(region, None)
            if (mask := layout.masks[region]) & position.open:
                self._ways[region] = list_ways(frame, mask, position.shaded, position.open)
        self._open = position.open

    def _shows(self, region: int, others: int) -> tuple[int, str, int, int] | None:
        """The easiest step that `others` allow in `region`, as (effort, technique, shade, dot)."""
        if (region, others) in self._shown:
            return self._shown[region, others]
        check_time()
        scope, own = others | 1 << region, self._ways[region]
        ways = {each: self._ways[each] for each in indices(scope)}
        if others:
            strike(self.layout, ways, scope, self._open, self._compare)
        free, best = self.layout.masks[region] & self._open, None
        for technique in self._medium if ways[region] is not own or not others else ():
            for shade, dot in technique.writes(ways[region], free):
                effort = _ruled_out(own, shade, dot) if others else len(own)
                if best is None or effort < best[0]:
                    best = effort, technique.name, shade, dot
        self._shown[region, others] = best
        return best

    def _least(self, scopes: list[tuple[int, int]]) -> Use | None:
        found = [(shown, *scope) for scope in scopes if (shown := self._shows(*scope))]
        if not found:
            return None
        (_, name, shade, dot), region, others = min(found, key=lambda x: (x[0][0], x[1], x[2]))
        return self.position.use(name, region, shade, dot)._replace(others=others)

    def _widened(self, scopes: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Every way to add one region to a (region, others) pair of `scopes`.

        A region is added only if its open cells can affect the ways of those already there.
        """
        layout, wider = self.layout, set[tuple[int, int]]()
        for region, others in scopes:
            cells = layout.cells_of(others | 1 << region) & self._open
            near = affected_by(layout.frame, cells, self.position.shaded) & self._open & ~cells
            wider.update((region, others | 1 << more) for more in indices(layout.regions_at(near)))
        return list(wider)

    def _medium_use(self) -> Use | None:
        self._catch_up()
        if use := self._least([(region, 0) for region in self._ways]):
            return use
        # Search only the regions in which a step is possible when all neighbours are used.
        uses = self.ladder.uses(self.position, Stage.SURVIVING, Stage.SURVIVING)
        scopes = [(region, 0) for region in {use.subject for use in uses}]
        for _ in range(MOST_SEARCHED):
            if use := self._least(scopes := self._widened(scopes)):
                return use
        for at, use in enumerate(uses):
            if isinstance(technique := self.ladder.by_name[use.technique], SurvivorTechnique):
                uses[at] = use._replace(others=technique.others(self.layout, use))
        return min(uses, key=lambda use: (use.others or 0).bit_count(), default=None)

    def _stand_in(self, stage: Stage, cells: int) -> Use | None:
        """A simpler argument for one of `cells`, to use in place of a step of `stage`."""
        fitting = (each for each in self._stand_ins if each.stage is stage)
        return next((use for each in fitting for use in each.writing(self.position, cells)), None)

    def _trial(self) -> Use | None:
        for technique in self.ladder.ranked:
            if technique.stage is Stage.TRIALS:
                find = technique.shortest if isinstance(technique, OtherMark) else technique.find
                if use := next(find(self.position), None):
                    return use
        return None

    def next_use(self, last: Stage = Stage.TRIALS) -> Use | None:
        """The simplest use of any technique up to the stage `last`."""
        if use := self.ladder.first_use(self.position, min(last, Stage.PATTERNS)):
            return use
        if last >= Stage.SURVIVING and (use := self._medium_use()):
            return self._stand_in(Stage.SURVIVING, use.shade | use.dot) or use
        if last < Stage.TRIALS:
            return None
        return self._stand_in(Stage.TRIALS, self.position.open) or self._trial()


def simplest_walk(position: Position, stand_ins: bool = True) -> Iterator[Use]:
    """Like `Ladder.walk`, but it always takes the step that is easiest for a person."""
    simplest = Simplest(position, stand_ins)
    while position.open and (use := simplest.next_use()):
        yield use
        position.write(use.shade, use.dot)


ORDERS = ("ladder", "simplest")


def step_of(position: Position, use: Use) -> Step:
    """The step of a use that is about to be written on `position`."""
    return with_patterns().by_name[use.technique].step(position, use)


def steps_from(
    board: Board, solution: int | None = None, order: str = "simplest"
) -> Iterator[Step]:
    """The walk from a board whose marks agree with a solution."""
    if order not in ORDERS:
        raise unknown("order", order, ORDERS)
    position = Position.of(board, solution)
    walk = simplest_walk if order == "simplest" else ladder().walk
    return (step_of(position, use) for use in walk(position))


STEP_EFFORT = {1: 1, 2: 10, 3: 15, 4: 30, 5: 60}  # by level
LINK_EFFORT = 3  # for each step in the chain of a trial


def effort_of_grid(grid: Grid, solution: int) -> int:
    """The total effort of the simplest walk, or 0 if the techniques cannot finish the grid."""
    position, effort = Position.of(Board(grid), solution), 0
    techniques = with_patterns().by_name
    for use in simplest_walk(position):
        technique, links = techniques[use.technique], use.chain
        if isinstance(technique, BothMarks):
            links = sum(len(chain.links) for chain in technique.chains(position, use))
        effort += STEP_EFFORT[technique.stage.level] + LINK_EFFORT * links
    return 0 if position.open else effort


class Route(NamedTuple):
    """The techniques of the simplest walk, step by step."""

    names: tuple[str, ...]

    @classmethod
    def of(cls, layout: Layout, solution: int) -> "Route":
        walk = simplest_walk(Position(layout, 0, layout.frame.full, solution))
        return cls(tuple(use.technique for use in walk))

    @property
    def opening(self) -> str | None:
        """The first step above level 1, if it is within the first quarter."""
        level_of = levels()
        quarter = self.names[: len(self.names) // 4]
        return next((name for name in quarter if level_of[name] > 1), None)

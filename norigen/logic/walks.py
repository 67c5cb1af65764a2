"""Walks, which solve a grid step by step: in the ladder's order, or simplest step first."""

from collections.abc import Callable, Iterator
from itertools import chain

from norigen.core.board import Board
from norigen.core.clock import check_time
from norigen.core.frame import indices
from norigen.core.grid import Grid
from norigen.logic.explaining import step_of
from norigen.logic.finders import every_or_no_pair, first_use, neighbours_leave, uses, with_grounds
from norigen.logic.position import Position, Use
from norigen.logic.stand_ins import dominoes, squares
from norigen.logic.step import Step
from norigen.logic.survivors import Comparisons, strike
from norigen.logic.techniques import LEVEL_OF, Stage
from norigen.logic.trials import LONGLIST, SHORTLIST, Trials
from norigen.logic.ways import GroupedWays, Ways, affected_by, list_ways

# Every set of up to this many other regions is tried. Larger sets are too numerous, so a larger
# step uses any set from which no region can be dropped.
MOST_SEARCHED = 3

Scope = tuple[int, int]  # a region, and the other regions that a step in it uses, one bit each


def _ruled_out(ways: Ways, use: Use) -> int:
    if isinstance(ways, GroupedWays):
        return len(ways)
    return sum(use.rules_out(way.cells) for way in ways)


class _MediumSearch:
    """Finds the medium step that uses the fewest other regions."""

    def __init__(self, position: Position) -> None:
        self.position, self.layout = position, position.layout
        self._ways: dict[int, Ways] = {}  # of each unfinished region, ignoring its neighbours
        self._open = 0
        self._compare = Comparisons()
        # The results of `_shows`, each kept until the ways of a region in its scope change.
        self._shown: dict[Scope, tuple[int, Use] | None] = {}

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

    def _shows(self, region: int, others: int) -> tuple[int, Use] | None:
        """The easiest use that `others` allow in `region`, as (the ways to check, the use)."""
        check_time()
        scope, own = others | 1 << region, self._ways[region]
        ways = {each: self._ways[each] for each in indices(scope)}
        if others:
            strike(self.layout, ways, scope, self._open, self._compare)
            if ways[region] is own:
                return None
        found = neighbours_leave(self.position, region, ways[region])
        found += every_or_no_pair(self.position, region, ways[region])
        rated = [(_ruled_out(own, use) if others else len(own), use) for use in found]
        return min(rated, key=lambda each: each[0], default=None)

    def _easiest_among(self, scopes: set[Scope]) -> Use | None:
        for scope in scopes.difference(self._shown):
            self._shown[scope] = self._shows(*scope)
        found = [(shown[0], scope, shown[1]) for scope in scopes if (shown := self._shown[scope])]
        if not found:
            return None
        _, (_, others), use = min(found)
        # The use may have been found on an earlier board.
        return use._replace(shaded=self.position.shaded, open=self._open, others=others)

    def _widened(self, scopes: set[Scope]) -> set[Scope]:
        """Every way to add to a scope one region whose open cells can affect the scope's ways."""
        layout, wider = self.layout, set[Scope]()
        for region, others in scopes:
            cells = layout.cells_of(others | 1 << region) & self._open
            near = affected_by(layout.frame, cells, self.position.shaded) & self._open & ~cells
            wider.update((region, others | 1 << more) for more in indices(layout.regions_at(near)))
        return wider

    def easiest(self) -> Use | None:
        self._catch_up()
        if use := self._easiest_among({(region, 0) for region in self._ways}):
            return use
        # Search only the regions in which a step is possible when all neighbours are used.
        possible = uses(self.position, Stage.SURVIVING)
        scopes = {(use.subject, 0) for use in possible}
        for _ in range(MOST_SEARCHED):
            if use := self._easiest_among(scopes := self._widened(scopes)):
                return use
        grounded = (with_grounds(self.layout, use) for use in possible)
        return min(grounded, key=lambda use: (use.others or 0).bit_count(), default=None)


def _walk(
    position: Position, stages: tuple[Stage, ...], harder: Callable[[], Iterator[Use]], goal: int
) -> Iterator[Use]:
    """Yield the first use of `stages`, or else of `harder`, until no cell of `goal` is open.

    Each use is written on `position` after the caller has seen it. The marks so far must agree
    with a solution.
    """
    while position.open & goal and (use := first_use(position, stages) or next(harder(), None)):
        check_time()
        yield use
        position.write(use.shade, use.dot)


def ladder_walk(position: Position) -> Iterator[Use]:
    """The walk that decides the grade and the counts of techniques."""
    trials, stages = Trials(position), (Stage.COUNTING, Stage.PARTNERS, Stage.WAYS, Stage.SURVIVING)
    return _walk(position, stages, lambda: chain(trials.other_mark(), trials.both_marks()), -1)


def simplest_walk(
    position: Position, stand_ins: bool = True, level: int = Stage.TRIALS, goal: int = -1
) -> Iterator[Use]:
    """The walk that always takes the step that is easiest for a person, up to a `level`."""
    medium, trials = _MediumSearch(position), Trials(position)
    stages = tuple(stage for stage in Stage if stage <= min(level, Stage.PATTERNS))

    def harder() -> Iterator[Use]:
        if level >= Stage.SURVIVING and (use := medium.easiest()):
            yield from squares(position, use.shade | use.dot) if stand_ins else ()
            yield use
        if level >= Stage.TRIALS:
            yield from dominoes(trials) if stand_ins else ()
            yield from trials.other_mark(LONGLIST, SHORTLIST)
            yield from trials.both_marks()

    return _walk(position, stages, harder, goal)


ORDERS = ("ladder", "simplest")


def steps_from(
    board: Board, solution: int | None = None, order: str = "simplest"
) -> Iterator[Step]:
    """The walk from a board whose marks agree with a solution."""
    position = Position.of(board, solution)
    walk = simplest_walk(position) if order == "simplest" else ladder_walk(position)
    return (step_of(position.layout, use) for use in walk)


STEP_EFFORT = {1: 1, 2: 10, 3: 15, 4: 30, 5: 60}  # by level
LINK_EFFORT = 3  # for each step in the chain of a trial


def effort_of_grid(grid: Grid, solution: int) -> int:
    """The total effort of the simplest walk, or 0 if the techniques cannot finish the grid."""
    position, effort = Position.of(Board(grid), solution), 0
    for use in simplest_walk(position):
        links = sum(len(each.links) for each in use.chains)
        effort += STEP_EFFORT[LEVEL_OF[use.technique]] + LINK_EFFORT * links
    return 0 if position.open else effort

"""Give a draft its first step above level 1, for `opens_with`.

This is a local search at the stall of level 1, which is far quicker to look at than a whole walk.
Once the opening is there, a change that would spoil it is refused.
"""

from typing import NamedTuple

from norigen.core.chance import Chance
from norigen.generator.draft import Change, Draft
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.search import search
from norigen.logic.bulk import settle
from norigen.logic.finders import FINDERS, uses
from norigen.logic.position import Position, Use
from norigen.logic.techniques import STAGE_OF, Stage
from norigen.logic.walks import simplest_walk
from norigen.logic.ways import consensus, list_ways
from norigen.settings.request import Request

# These openings start from a shaded cell, and a finished draft seldom stalls at one early enough.
# They are set up before steering, which is several times quicker. The others are set up after it.
FROM_SHADED = ("one-way", "corner")
# These openings get more tries, since a fresh draft would lose the progress made toward them.
RARE = ("inside", "neighbours-leave", "dominoes", "other-mark", "both-marks")
RARE_TRIES = 2000

MARKED_SHARE = 0.26  # the largest share of cells marked at the stall: about a quarter of a walk
FEWEST_MARKED = 11  # any grid may have this many: a domino, its dots, and one more shaded cell
TRIES = 600  # changes to one draft; at 10x10, a tenth to two thirds of a second
FAULT, SHAPES = 6, 0.5  # the cost of a fault, and the weight of the draft's preferences beside it
TEMPERATURE = 3  # the most that an accepted change may cost
RIVAL = 0.25  # the fault of each simpler step, which the walk would take first


class Look(NamedTuple):
    """What there is at the stall of level 1."""

    faults: float  # how far the draft is from opening as asked
    cells: int  # the cells at which a change may help
    use: Use | None = None  # the opening, if there is no fault


def _telling_regions(position: Position, alone: bool) -> list[int]:
    """The regions that give a medium step, either `alone` or with the help of other regions."""
    frame, shaded, open_ = position.frame, position.shaded, position.open
    masks = position.layout.masks
    if alone:
        ways = {mask: list_ways(frame, mask, shaded, open_) for mask in masks if mask & open_}
    else:
        ways = {masks[region]: each for region, each in position.survivors.ways.items()}
    return [mask for mask, each in ways.items() if any(consensus(each, mask & open_))]


class Opening:
    def __init__(self, request: Request) -> None:
        self.name, self.request = str(request.opens_with), request
        self._simpler = list(STAGE_OF)[: list(STAGE_OF).index(self.name)]
        self._most_marked = max(FEWEST_MARKED, MARKED_SHARE * request.cells)
        self._shade = self._dot = 0  # the marks that solving takes as given

    def _look(self, draft: Draft) -> Look:
        """Rate the stall. A draft that passes more of these tests has fewer faults."""
        frame, stage = draft.frame, STAGE_OF[self.name]
        if self.request.opens_on_two_cells and not draft.two_cell:
            return Look(4, frame.full)
        stall = settle(draft, 0, frame.full, frame.full, Stage.PARTNERS)
        marked = frame.full ^ stall.open
        if (excess := marked.bit_count() - self._most_marked) > 0:
            return Look(3 + excess / 16, marked)
        position = Position(draft.in_reading_order(), stall.shaded, stall.open, draft.solution)
        near = frame.zone(marked) & stall.open or frame.full
        if stage <= Stage.PATTERNS and not next(FINDERS[self.name](position), None):
            from_shaded = self.name in (*FROM_SHADED, "inside")
            no_start = from_shaded and not frame.beside(stall.open) & stall.shaded
            return Look(2.5 if no_start else 2, near)
        found = uses(position, Stage.WAYS, min(stage, Stage.PATTERNS))
        if rivals := [use.shade | use.dot for use in found if use.technique in self._simpler]:
            faults = (2 if stage > Stage.PATTERNS else 0.5) + RIVAL * len(rivals)
            return Look(faults, frame.zone(rivals[0]))
        needs_two_regions = self.name == "neighbours-leave" or stage is Stage.TRIALS
        if needs_two_regions and (rivals := _telling_regions(position, alone=True)):
            return Look(1 + min(1, RIVAL * len(rivals) / 2), rivals[0])
        if stage is Stage.TRIALS and (rivals := _telling_regions(position, alone=False)):
            return Look(1 - 1 / (2 + RIVAL * len(rivals)), sum(rivals))
        use = next(simplest_walk(position), None)
        if use and use.technique == self.name:
            return Look(0, 0, use)
        faults = 0.5 if stage is Stage.TRIALS else 1
        return Look(faults, near | frame.zone(use.shade | use.dot) if use else near)

    def holds(self, draft: Draft) -> bool:
        """Whether the draft still opens as asked, with the marks that solving took as given."""
        use = self._look(draft).use
        return use is not None and not self._shade & ~use.shade and not self._dot & ~use.dot

    def set_up(self, draft: Draft, chance: Chance, solver: IncrementalSolver | None = None) -> bool:
        """Redraw a draft until it opens as asked. Returns whether that worked.

        With a `solver` that has finished the draft, it stays solvable throughout.
        """
        now = after = self._look(draft)

        def faults(change: Change) -> float:
            nonlocal after
            after = self._look(draft)
            return FAULT * (after.faults - now.faults) - (1 - SHAPES) * change.cost

        def kept() -> None:
            nonlocal now
            now = after

        search(
            solver or draft,
            RARE_TRIES if self.name in RARE else TRIES,
            lambda: draft.propose_among(now.cells, chance),
            threshold=lambda: TEMPERATURE * chance.random(),
            likely_gain=lambda _: FAULT * now.faults,
            constraints=[solver.finishes] if solver else [],
            term=faults,
            kept=kept,
            until=lambda: now.use is not None,
        )
        if now.use is None:
            return False
        if solver is None:
            self._shade, self._dot = now.use.shade, now.use.dot
        draft.given, draft.has_opening = self._shade | self._dot, self.holds
        return True

"""Puzzles that repeat a shape: its copies are placed symmetrically, and completed as a sketch."""

from dataclasses import replace

from norigen.core.chance import Chance
from norigen.core.errors import UnmetError
from norigen.core.frame import Frame, frame_of, indices
from norigen.core.puzzle import Puzzle
from norigen.formats.sketch import FREE, Sketch, sketch_of
from norigen.generator.draft import Draft
from norigen.generator.incremental import domino_wave
from norigen.generator.make import make
from norigen.generator.preferences import Preferences
from norigen.generator.sketch.completion import CrowdedCompletion, most_rounds
from norigen.generator.sketch.rules import SketchRules
from norigen.generator.strategy import Strategy
from norigen.sat.search import Search
from norigen.settings.motif import COVERED_PERCENT, motif_groups
from norigen.settings.request import Request


def _placed(frame: Frame, groups: list[tuple[int, ...]], gap: bool, chance: Chance) -> list[int]:
    """Place enough copies, or none if they do not fit. With `gap`, no two share a side."""
    copies: list[int] = []
    barred, cells = 0, frame.width * frame.height
    for group in chance.shuffled(groups):
        both = sum(group)
        if both & barred or (gap and frame.beside(group[0]) & (both ^ group[0])):
            continue
        copies += group
        barred |= both | frame.beside(both) if gap else both
        if len(copies) > 1 and 100 * sum(copies).bit_count() >= COVERED_PERCENT * cells:
            return copies
    return []


def _sketch(frame: Frame, copies: list[int]) -> Sketch:
    labels = {cell: str(at) for at, copy in enumerate(copies) for cell in indices(copy)}
    starts = range(0, frame.height * frame.stride, frame.stride)
    return sketch_of(
        [[labels.get(start + x, FREE) for x in range(frame.width)] for start in starts]
    )


class _Rules(SketchRules):
    def undecided(self, solution: int) -> int:
        """The drawn cells that counting leaves open, even given each domino of free cells.

        Steering seldom finishes copies that need more, and a new solution costs far less.
        """
        frame, given = self.frame, solution & self.sketch.free
        open_, before = frame.full & ~(given & frame.beside(given)), 0
        while open_ != before:
            before = open_
            open_ ^= domino_wave(frame.stride, solution & ~open_, open_, (True, True, True))
            for copy in self.sketch.drawn:
                if copy & open_ & solution in (0, copy & open_):
                    open_ &= ~copy
        return open_ & ~self.sketch.free


class Motif(Strategy):
    """Each attempt places the copies anew, since a placing that fails once usually fails again."""

    steering_level = CrowdedCompletion.steering_level
    pins = False
    finishes = 4  # hardening often fails, and is quick beside the search for a draft

    def __init__(self, motif: str) -> None:
        self.motif = motif
        self._drafted: list[int] = []  # the copies in the last draft
        self._placings = self._rounds = 0

    def draft(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        if self._rounds > most_rounds(request):
            raise UnmetError
        self._placings += 1
        frame = frame_of(request.width, request.height)
        groups = chance.choice(motif_groups(self.motif, request.width, request.height))
        # Copies that touch look like one shape, so they touch only if there is no room for a gap.
        copies = _placed(frame, groups, True, chance) or _placed(frame, groups, False, chance)
        if not copies:
            return None
        sketch = _sketch(frame, copies)
        with Search(sketch.grid, switched=True) as search:
            if not (rules := _Rules(sketch, search)).possible(request.min_region or 2):
                return None
            completion = CrowdedCompletion(rules)
            draft = completion.draft(request, prefs, chance)
        self._drafted, self._rounds = copies, self._rounds + completion.rounds
        return draft

    def flaw(self, frame: Frame, masks: list[int]) -> str | None:
        return None if set(self._drafted) <= set(masks) else "copy lost"

    def puzzle(self, request: Request, seed: str, index: int) -> tuple[Puzzle, dict[str, int]]:
        """Make a puzzle, and store the copies as its record's sketch."""
        try:
            puzzle, rejected = make(request, seed, index, self)
        except UnmetError:
            raise UnmetError(
                f"found no {request.in_full} puzzle in {self._placings} placings of the motif;"
                " try another level, a larger size or a thinner shape"
            ) from None
        rows = _sketch(puzzle.grid.frame, self._drafted).rows
        return replace(puzzle, extra={"sketch": rows})._vouched(), rejected

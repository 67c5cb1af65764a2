"""Completing a sketch whose drawn shapes may be cut into several regions.

A shape that is opened becomes a pocket of free cells, with a wall that no region crosses.
"""

from dataclasses import replace

from norigen.core.chance import Chance
from norigen.core.frame import Frame
from norigen.core.puzzle import Puzzle
from norigen.formats.sketch import Sketch
from norigen.generator.draft import Change, Draft
from norigen.generator.preferences import Preferences
from norigen.generator.sketch.completion import CrowdedCompletion
from norigen.generator.sketch.rules import SketchRules
from norigen.sat.search import Search
from norigen.settings.request import Request

ATTEMPTS_PER_OPENING = 3  # after this many failures, the shape most in the way is opened


class WalledDraft(Draft):
    shapes: list[int]

    def priced(self, region: int, other: int, cells: int, solution: int) -> Change | None:
        both = self.masks[region] | self.masks[other]
        if any(both & shape and both & ~shape for shape in self.shapes):
            return None
        return super().priced(region, other, cells, solution)


class Splitting(CrowdedCompletion):
    """Shapes stay whole until they are in the way."""

    advice = "or leave more cells free"

    def __init__(self, sketch: Sketch, search: Search, least: int) -> None:
        """No region has fewer than `least` cells. Raises InputError if no cuts can help."""
        super().__init__(SketchRules(sketch, search))
        self._large = [shape for shape in sketch.drawn if shape.bit_count() >= 2 * least]
        self._open(sum(self._large))
        self.rules.check(least)
        # Open at the start only those shapes that no solution leaves whole.
        for shape in sorted(self._large, key=int.bit_count):
            closed = SketchRules(sketch._replace(free=self.rules.sketch.free ^ shape), search)
            if closed.possible(least):
                self.rules = closed
        self._at_first = self.rules

    def _open(self, shapes: int) -> None:
        sketch = self.rules.sketch
        self.rules = SketchRules(sketch._replace(free=sketch.free | shapes), self.rules.search)

    def _planted(self, required: int, request: Request, prefs: Preferences, chance: Chance) -> int:
        wished = super()._planted(required, request, prefs, chance)
        return self.rules.evened(required, wished, chance)

    def _drafted(self, masks: list[int], solution: int, prefs: Preferences, locked: int) -> Draft:
        draft = WalledDraft(self.frame, masks, solution, prefs, locked)
        draft.shapes = [shape for shape in self._large if not shape & locked]
        return draft

    def draft(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        whole = [shape for shape in self._large if not shape & self.rules.sketch.free]
        if whole and self.attempts and not self.attempts % ATTEMPTS_PER_OPENING:
            self._open(self.worst(whole))
        return super().draft(request, prefs, chance)

    def flaw(self, frame: Frame, masks: list[int]) -> str | None:
        crossed = any(
            mask & shape and mask & ~shape for mask in masks for shape in self.sketch.drawn
        )
        return "outline lost" if crossed else None

    def puzzle(self, request: Request, seed: str, index: int) -> tuple[Puzzle, dict[str, int]]:
        self.rules = self._at_first
        puzzle, rejected = super().puzzle(request, seed, index)
        return replace(puzzle, extra={**puzzle.extra, "split": True})._vouched(), rejected

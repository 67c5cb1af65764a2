"""Puzzles that repeat a shape: its copies are placed symmetrically, and completed as a sketch."""

from norigen.formats.sketch import FREE, sketch_of
from norigen.generator.draft import Draft
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.preferences import Preferences
from norigen.generator.sketch.completion import Completion
from norigen.generator.sketch.rules import SketchRules
from norigen.sat.search import Search
from norigen.settings.motif import COVERED_PERCENT, motif_groups


class Motif(Completion):
    """Each attempt places the copies anew, since a placing that fails once usually fails again."""

    is_crowded = True
    finishes = 4  # hardening often fails, and is quick beside the search for a draft

    def advice(self) -> str:
        return "with this motif, try another level, a larger size or a thinner shape"

    def undecided(self, outline: Draft) -> int:
        """The drawn cells that level 1 leaves open, even given each domino of free cells.

        Steering seldom finishes copies that need more, and a new solution costs far less.
        """
        shaded = outline.solution & self.rules.free
        outline.given = shaded & self.frame.beside(shaded)
        return IncrementalSolver(outline, self.request.allowed, 1).open & ~self.rules.free

    def _placed(self, groups: list[tuple[int, ...]], gap: bool) -> list[int]:
        """Place enough copies, or none if they do not fit. With `gap`, no two share a side."""
        copies: list[int] = []
        barred, least = 0, COVERED_PERCENT * self.request.cells / 100
        for group in self.chance.shuffled(groups):
            both = sum(group)
            if both & barred or (gap and self.frame.beside(group[0]) & (both ^ group[0])):
                continue
            copies += group
            barred |= both | self.frame.beside(both) if gap else both
            if len(copies) > 1 and sum(copies).bit_count() >= least:
                return copies
        return []

    def draft(self, prefs: Preferences) -> Draft | None:
        frame = self.frame
        groups = self.chance.choice(motif_groups(self.request.motif, frame.width, frame.height))
        # Copies that touch look like one shape, so they touch only if there is no room for a gap.
        if not (copies := self._placed(groups, gap=True) or self._placed(groups, gap=False)):
            return None
        rows = [[FREE] * frame.width for _ in range(frame.height)]
        for label, copy in enumerate(copies):
            for row, column in frame.cells(copy):
                rows[row][column] = str(label)
        sketch = sketch_of(rows)
        if min(map(int.bit_count, sketch.grid.masks)) < (self.request.min_region or 0):
            return None
        with Search(sketch.grid, switched=True) as search:
            self.rules, self.extra["sketch"] = SketchRules(sketch, search), sketch.rows
            return super().draft(prefs) if self.rules.allow() else None

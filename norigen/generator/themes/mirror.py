"""Mirror and turn: an exactly symmetric puzzle, which is then broken in a few places.

It is completed from a sketch with the same symmetry. That sketch is blank unless a setter drew one.
"""

from norigen.core.errors import InputError
from norigen.core.frame import first, indices
from norigen.formats.sketch import Sketch
from norigen.generator.draft import Draft, borders_of
from norigen.generator.inspect import Inspection, inspect
from norigen.generator.preferences import Preferences
from norigen.generator.search import search
from norigen.generator.sketch.completion import Completion, named_cells
from norigen.generator.sketch.rules import SketchRules
from norigen.generator.stages.opening import FROM_SHADED, Opening
from norigen.generator.themes.symmetry import SymmetricDraft, Symmetry
from norigen.generator.themes.unsettling import Levelling, Unsettling, solved_at
from norigen.sat.search import Search

DENSER = 1.1  # times the natural density; steering finishes far more of the denser drafts
DENSER_ON_BLANK = 1.24  # the same where no two-cell region gives a start
ENLARGING_TRIES = 10  # changes tried for each region, to enlarge those under `min_region`
LEVELLED_CELLS = 48  # from 7x7 up, hardening in pairs finds a puzzle in seconds
LEVEL_4_EVERY = 4  # around drawn regions, one attempt in this many steers at level 4


class SymmetricRules(SketchRules):
    """The rules of a sketch, for a solution that is its own image outside a central region.

    Under a half turn, dominoes come in pairs, and so do all regions but a central one. The counts
    agree only if that region holds a whole domino, which no symmetric surroundings can decide.
    """

    def __init__(self, sketch: Sketch, search: Search, style: str, least: int) -> None:
        """No region has fewer than `least` cells. Raises InputError if the sketch cannot work."""
        super().__init__(sketch, search)
        self.symmetry = Symmetry(self.frame, turned=style == "turn")
        self.image, self.place, faults = self.symmetry.image, self.symmetry.place, 0
        for mask in self.drawn:
            partner = max(self.drawn, key=lambda other: (other & self.image(mask)).bit_count())
            faults |= mask & ~self.image(partner)
        if faults:
            way = "after a half turn" if style == "turn" else "from left to right"
            raise InputError(
                f"the style {style} needs a sketch that is the same {way},"
                f" but nothing matches the drawn cells at {named_cells(self.frame.cells(faults))}"
            )
        if not sketch.free:
            raise InputError(f"the style {style} needs free cells (.), to make the halves differ")
        self.check(least)
        if style == "turn":
            self.given = sum(mask for mask in self.drawn if self.image(mask) == mask)
        for cell in indices(self.frame.full ^ self.given):
            search.solver.add_clause([-(cell + 1), first(self.image(1 << cell)) + 1])
            for inside in indices(self.frame.around[cell] & self.given):
                search.solver.add_clause([-(cell + 1), -(inside + 1)])
        self.check(least, f"symmetric shading, which the style {style} starts from,")


class Symmetric(Completion):
    rules: SymmetricRules
    finishes = 4  # hardening in pairs often fails; more tries than this gained nothing

    @property
    def is_levelled(self) -> bool:
        """Whether breaking the symmetry also brings the draft to its level."""
        is_hardened = self.request.grade != "easy" or self.request.level == 2
        return is_hardened and self.request.cells <= LEVELLED_CELLS

    def preferences(self) -> Preferences:
        prefs = super().preferences()
        prefs.density *= DENSER_ON_BLANK if self.request.opens_on_blank else DENSER
        return prefs

    def first_draft(self, prefs: Preferences) -> Draft | None:
        """A symmetric draft that meets the controls which must be met before steering."""
        if (plain := super().first_draft(prefs)) is None:
            return None
        chance, free = self.chance, self.rules.free
        draft = SymmetricDraft(self.rules.symmetry, plain.masks, plain.solution, plain)

        def small() -> int:
            return sum(mask & free for mask in draft.masks if mask.bit_count() < prefs.smallest)

        tries = ENLARGING_TRIES * len(draft.masks)
        search(
            draft, tries, lambda: draft.propose_among(small(), chance), until=lambda: not small()
        )
        is_early = self.request.opens_with in FROM_SHADED
        if small() or (is_early and not Opening(self.request).set_up(draft, chance)):
            return None
        draft.given |= self.rules.given
        return draft

    def draft(self, prefs: Preferences) -> Draft | None:
        # Level 4 makes breaking several times slower, but some openings and drawn regions need it.
        request, attempts = self.request, self.rejected.total() + 1
        is_deep = request.opens_on_blank and request.opening_level > 3
        is_deep |= bool(self.rules.drawn) and not attempts % LEVEL_4_EVERY
        self.steering_level = min(request.top_level, 4 if is_deep else 3)
        if not isinstance(draft := super().draft(prefs), SymmetricDraft):
            return None
        if self.is_levelled:
            return Levelling(draft, request, request.top_level, self.chance).run()
        # Level 3 is far quicker to solve again after each change.
        level = self.steering_level if solved_at(3, draft).open else min(3, self.steering_level)
        return Unsettling(draft, request, level, self.chance).run()

    def finish(self, draft: Draft) -> Inspection:
        if self.is_levelled:
            return inspect(draft, self.request, unique=False)
        return super().finish(draft)

    def flaw(self, masks: list[int]) -> str | None:
        is_symmetric = self.rules.symmetry.spare(borders_of(self.frame, masks)) >= 0
        return super().flaw(masks) if is_symmetric else "not symmetric"

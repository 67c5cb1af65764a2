"""Mirror and turn around a sketch that has the same symmetry."""

import networkx as nx

from norigen.core.chance import Chance
from norigen.core.errors import InputError
from norigen.core.frame import Frame, cell_name, first, indices
from norigen.formats.sketch import Sketch
from norigen.generator.draft import Draft
from norigen.generator.planting import neighbours
from norigen.generator.preferences import Preferences
from norigen.generator.sketch.completion import Completion, CrowdedCompletion
from norigen.generator.sketch.rules import SketchRules
from norigen.generator.themes.mirror import DENSER, Symmetric, grown, planted, prepare
from norigen.generator.themes.symmetry import SymmetricDraft, Symmetry
from norigen.sat.search import Search
from norigen.settings.request import Request

LEVEL_4_EVERY = 4  # one attempt in this many steers with the techniques of level 4
BREAKING_ROUNDS = 3  # the rounds of steering that one search to break the symmetry is charged


def _check_symmetric(sketch: Sketch, symmetry: Symmetry, style: str) -> None:
    """Refuse a sketch unless the image of each drawn region is a drawn region too."""
    drawn, faults = sketch.drawn, 0
    for mask in drawn:
        image = symmetry.image(mask)
        partner = max(drawn, key=lambda other: (other & image).bit_count())
        faults |= mask & ~symmetry.image(partner)
    if faults:
        cells = [divmod(cell, symmetry.frame.stride) for cell in indices(faults)]
        names = ", ".join(map(cell_name, cells[:12])) + " and more" * (len(cells) > 12)
        way = "after a half turn" if symmetry.turned else "from left to right"
        raise InputError(
            f"the style {style} needs a sketch that is the same {way},"
            f" but nothing matches the drawn cells at {names}"
        )


class _SymmetricRules(SketchRules):
    """The rules of a sketch, for a solution that is its own image outside `central`.

    Under a half turn, dominoes come in pairs, and so do all regions but a central one. The counts
    agree only if that region holds a whole domino, which needs no image.
    """

    def __init__(self, sketch: Sketch, search: Search, symmetry: Symmetry) -> None:
        super().__init__(sketch, search)
        self.image = symmetry.image
        self.central = symmetry.turned * sum(m for m in sketch.drawn if self.image(m) == m)
        for cell in indices(self.frame.full ^ self.central):
            search.solver.add_clause([-(cell + 1), first(self.image(1 << cell)) + 1])
            for inside in indices(self.frame.around[cell] & self.central):
                search.solver.add_clause([-(cell + 1), -(inside + 1)])

    def _implied(self, domino: int) -> int:
        return domino | self.image(domino & ~self.central)

    def undecided(self, solution: int) -> int:
        """The drawn cells that stay undecided. A rival solution need not be symmetric."""
        with Search(self.sketch.grid, switched=True) as search:
            return SketchRules(self.sketch, search).undecided(solution) & ~self.central


class SymmetricCompletion(Completion):
    """Steer an exactly symmetric draft, and then break its symmetry among the free cells."""

    finishes = Symmetric.finishes
    replanted_crossing, walled = CrowdedCompletion.replanted_crossing, True
    advice = "or leave more cells free"

    def __init__(self, sketch: Sketch, search: Search, style: str, least: int) -> None:
        """No region has fewer than `least` cells. Raises InputError if the sketch cannot work."""
        self.style = Symmetric(turned=style == "turn")
        self.symmetry = Symmetry(sketch.grid.frame, self.style.turned)
        _check_symmetric(sketch, self.symmetry, style)
        if not sketch.free:
            raise InputError(f"the style {style} needs free cells (.), to make the halves differ")
        SketchRules(sketch, search).check(least)
        super().__init__(rules := _SymmetricRules(sketch, search, self.symmetry))
        self._central = rules.central
        self.rules.check(least, f"symmetric shading, which the style {style} starts from,")

    def preferences(self, request: Request, chance: Chance) -> Preferences:
        prefs = self.style.preferences(request, chance)
        prefs.density *= DENSER
        return prefs

    def _dominoes(self, room: int, count: int, prefs: Preferences, chance: Chance) -> list[int]:
        return planted(self.symmetry, room & self.symmetry.image(room), count, prefs, chance)

    def _free_regions(self, solution: int, prefs: Preferences, chance: Chance) -> list[int]:
        """Grow a patch from each shaded cell, and pair the patches symmetrically.

        A cell and its image are one node of the matching. A node that stays unmatched becomes
        one region across the axis, so the nodes whose patches do not touch are matched first.
        """
        frame, image, free = self.frame, self.symmetry.image, self.sketch.free
        seeds = [1 << cell for cell in indices(solution & free)]
        patches = dict(
            zip(map(first, seeds), grown(self.symmetry, free, seeds, chance), strict=True)
        )
        mate = {first(seed): first(image(seed)) for seed in seeds}
        touching = neighbours(frame, patches)
        graph: nx.Graph[int] = nx.Graph()
        for seed, others in touching.items():
            for other in others:
                ends = min(seed, mate[seed]), min(other, mate[other])
                same_kind = (mate[seed] == seed) == (mate[other] == other)  # on the axis, or off it
                if ends[0] < ends[1] and same_kind and mate[other] in touching[mate[seed]]:
                    needed = sum(mate[end] not in touching[end] for end in ends)
                    whole = frame.around[seed] >> other & 1 and chance.random() > prefs.crossing
                    weight = (needed << 44) + (whole << 30) + chance.below(1 << 30)
                    graph.add_edge(*ends, weight=float(weight), pair=(seed, other))
        pairs = [graph.edges[ends]["pair"] for ends in nx.max_weight_matching(graph)]
        pairs += [(mate[seed], mate[other]) for seed, other in pairs]
        for seed in set(patches).difference(*pairs):
            if mate[seed] not in touching[seed]:
                return []
            pairs.append((seed, mate[seed]))
        return sorted({patches[seed] | patches[other] for seed, other in pairs})

    def _drafted(self, masks: list[int], solution: int, prefs: Preferences, locked: int) -> Draft:
        return SymmetricDraft(self.symmetry, masks, solution, prefs, locked)

    def _first_draft(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        draft = super()._first_draft(request, prefs, chance)
        if draft is None or not prepare(draft, request, chance):
            return None
        draft.given |= self._central  # no symmetric surroundings can decide these cells
        return draft

    def draft(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        # Level 4 makes breaking several times slower, but some drawn regions need it.
        is_deep = request.opening_level > 3 or self.attempts % LEVEL_4_EVERY == LEVEL_4_EVERY - 1
        self.steering_level = 4 if is_deep else 3
        if (solver := self._steered(request, prefs, chance)) is None:
            return None
        self.rounds += BREAKING_ROUNDS
        return self.style.broken(solver, request, chance)

    def drafts_in_full(self, request: Request) -> bool:
        return self.style.drafts_in_full(request)

    def flaw(self, frame: Frame, masks: list[int]) -> str | None:
        return super().flaw(frame, masks) or self.style.flaw(frame, masks)

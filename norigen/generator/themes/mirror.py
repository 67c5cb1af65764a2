"""Mirror and turn: an exactly symmetric puzzle, which is then broken in a few places."""

from norigen.core.chance import Chance
from norigen.core.frame import Frame, frame_of
from norigen.generator.draft import Draft, borders_of
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.moves import push
from norigen.generator.planting import SLIDES_PER_CELL, place
from norigen.generator.preferences import Preferences
from norigen.generator.search import search
from norigen.generator.stages.opening import FROM_SHADED, Opening
from norigen.generator.stages.steer import steer
from norigen.generator.strategy import Strategy
from norigen.generator.themes.levelling import Levelling
from norigen.generator.themes.symmetry import SymmetricDraft, Symmetry
from norigen.generator.themes.unsettling import Unsettling, solved_at
from norigen.settings.request import Request

# Times the natural density. Steering then finishes half of the 10x10 drafts, not a fifth.
DENSER = 1.15
DENSER_ON_BLANK = 1.13  # a further factor where no two-cell region gives a start
ENLARGING_TRIES = 10  # changes tried for each region, to enlarge those under `min_region`
LEVELLED_CELLS = 48  # from 7x7 up, hardening in pairs finds a puzzle in seconds
PUSHES_PER_REGION = 20  # enough to leave only the cells that are their own image
RECUT_COST = 2  # the most that a first recut may cost, which makes dominoes cross borders


def planted(
    symmetry: Symmetry, room: int, count: int, prefs: Preferences, chance: Chance
) -> list[int]:
    """About `count` dominoes within a symmetric `room`, each placed together with its image."""
    frame, image = symmetry.frame, symmetry.image
    dominoes: list[int] = []
    for _ in range(SLIDES_PER_CELL * frame.width * frame.height):
        if len(dominoes) >= count:
            break
        free = room & ~frame.beside(sum(dominoes))
        while domino := place(frame, free, prefs.edge_chance, chance):
            if image(domino) == domino or not image(domino) & frame.beside(domino):
                dominoes += sorted({domino, image(domino)})
                break
            free ^= chance.bit(domino)
        else:
            if not dominoes:
                break
            lifted = chance.choice(dominoes)
            dominoes = [each for each in dominoes if each not in (lifted, image(lifted))]
    return dominoes


def grown(symmetry: Symmetry, room: int, seeds: list[int], chance: Chance) -> list[int]:
    """Grow the `seeds` until they fill `room`, symmetrically for as long as that is possible."""
    frame, image = symmetry.frame, symmetry.image
    regions, left = list(seeds), room ^ sum(seeds)
    for _ in range(PUSHES_PER_REGION * len(regions)):
        at = chance.below(len(regions))
        mate, gained = seeds.index(image(seeds[at])), push(frame, regions[at], left, chance)
        if mate == at or not gained & image(gained):
            regions[at] |= gained
            regions[mate] |= image(gained)
            left &= ~(gained | image(gained))
    while left:
        gained = frame.beside(regions[at := chance.below(len(regions))]) & left
        regions[at] |= gained
        left ^= gained
    return regions


def _enlarge_small_regions(draft: Draft, chance: Chance) -> bool:
    """Returns whether every region that is not locked now has the least size that is allowed."""

    def small() -> int:
        least = draft.prefs.smallest
        return sum(mask for mask in draft.masks if mask.bit_count() < least) & ~draft.locked

    return search(
        draft,
        ENLARGING_TRIES * len(draft.masks),
        lambda: draft.propose_among(small(), chance),
        until=lambda: not small(),
    )


def prepare(draft: Draft, request: Request, chance: Chance) -> bool:
    """Meet the controls that must be met before steering. Returns whether that worked."""
    if not _enlarge_small_regions(draft, chance):
        return False
    name = request.opens_with
    return name not in FROM_SHADED or Opening(name, request).set_up(draft, chance)


class Symmetric(Strategy):
    pins = False
    finishes = 4  # hardening in pairs often fails; more tries than this gained nothing

    def __init__(self, turned: bool) -> None:
        self.turned = turned

    def steers_at(self, request: Request) -> int:
        """An opening that is set up before steering has an image, which must be solved too."""
        early = request.opening_level if request.opens_with in FROM_SHADED else 0
        return max(early, super().steers_at(request))

    def preferences(self, request: Request, chance: Chance) -> Preferences:
        prefs = super().preferences(request, chance)
        if request.opens_on_blank:
            prefs.density *= DENSER_ON_BLANK
        return prefs

    def draft(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        frame = frame_of(request.width, request.height)
        symmetry = Symmetry(frame, self.turned)
        prefs.density *= DENSER
        dominoes = planted(symmetry, frame.full, self.count(request, prefs, chance), prefs, chance)
        regions = grown(symmetry, frame.full, dominoes, chance)
        draft = SymmetricDraft(symmetry, regions, sum(dominoes), prefs)
        search(
            draft,
            len(dominoes),
            lambda: draft.propose_among(frame.full, chance, recuts=1),
            threshold=lambda: RECUT_COST * chance.random(),
        )
        if not prepare(draft, request, chance):
            return None
        level = min(self.steers_at(request), max(3, request.opening_level))
        solver = IncrementalSolver(draft, {"two-cells", *request.allowed}, level)
        return self.broken(solver, request, chance) if steer(solver, chance) else None

    def broken(self, solver: IncrementalSolver, request: Request, chance: Chance) -> Draft | None:
        """Break the symmetry of a draft that the solver has finished."""
        draft, level = solver.draft, solver.level
        assert isinstance(draft, SymmetricDraft)
        if self.drafts_in_full(request):
            return Levelling(draft, request, chance).run()
        if level == 4 and not solved_at(3, draft).open:
            level = 3  # far quicker to solve again after each change
        return Unsettling(draft, level, chance).run()

    def drafts_in_full(self, request: Request) -> bool:
        hardened = request.grade != "easy" or request.level == 2
        return hardened and request.cells <= LEVELLED_CELLS

    def flaw(self, frame: Frame, masks: list[int]) -> str | None:
        spare = Symmetry(frame, self.turned).spare(borders_of(frame, masks))
        return "not symmetric" if spare < 0 else None

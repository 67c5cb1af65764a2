"""Mirror and turn: an exactly symmetric puzzle, which is then broken in a few places."""

from norigen.core.chance import Chance
from norigen.core.frame import Frame, frame_of
from norigen.generator.draft import Draft, borders_of
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.moves import push
from norigen.generator.planting import SLIDES_PER_CELL, place
from norigen.generator.preferences import Preferences
from norigen.generator.search import search
from norigen.generator.stages.steer import steer
from norigen.generator.strategy import Strategy
from norigen.generator.themes.levelling import Levelling
from norigen.generator.themes.symmetry import SymmetricDraft, Symmetry
from norigen.generator.themes.unsettling import Unsettling
from norigen.settings.request import Request

# Times the natural density. Steering then finishes half of the 10x10 drafts, not a fifth.
DENSER = 1.15
LEVELLED_CELLS = 48  # from 7x7 up, hardening in pairs finds a puzzle in seconds
PUSHES_PER_REGION = 20  # enough to leave only the cells that are their own image
RECUT_COST = 2  # the most that a first recut may cost, which makes dominoes cross borders


def _planted(symmetry: Symmetry, count: int, prefs: Preferences, chance: Chance) -> list[int]:
    """As `plant` gives them, each with its image."""
    frame, image = symmetry.frame, symmetry.image
    dominoes: list[int] = []
    for _ in range(SLIDES_PER_CELL * frame.width * frame.height):
        if len(dominoes) >= count:
            break
        free = frame.full & ~frame.beside(sum(dominoes))
        while domino := place(frame, free, prefs.edge_chance, chance):
            if image(domino) == domino or not image(domino) & frame.beside(domino):
                dominoes += sorted({domino, image(domino)})
                break
            free ^= chance.bit(domino)
        else:
            lifted = chance.choice(dominoes)
            dominoes = [each for each in dominoes if each not in (lifted, image(lifted))]
    return dominoes


def _grown(symmetry: Symmetry, dominoes: list[int], chance: Chance) -> list[int]:
    """A region around each domino. They are symmetric, as far as such regions can reach."""
    frame, image = symmetry.frame, symmetry.image
    regions, left = list(dominoes), frame.full ^ sum(dominoes)
    for _ in range(PUSHES_PER_REGION * len(regions)):
        at = chance.below(len(regions))
        mate, gained = dominoes.index(image(dominoes[at])), push(frame, regions[at], left, chance)
        if mate == at or not gained & image(gained):
            regions[at] |= gained
            regions[mate] |= image(gained)
            left &= ~(gained | image(gained))
    while left:
        gained = frame.beside(regions[at := chance.below(len(regions))]) & left
        regions[at] |= gained
        left ^= gained
    return regions


class Symmetric(Strategy):
    pins = False
    finishes = 4  # hardening in pairs often fails; more tries than this gained nothing

    def __init__(self, turned: bool) -> None:
        self.turned = turned

    def draft(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        symmetry = Symmetry(frame_of(request.width, request.height), self.turned)
        prefs.density *= DENSER
        dominoes = _planted(symmetry, self.count(request, prefs, chance), prefs, chance)
        draft = SymmetricDraft(symmetry, _grown(symmetry, dominoes, chance), sum(dominoes), prefs)
        search(
            draft,
            len(dominoes),
            lambda: draft.propose_among(draft.frame.full, chance, recuts=1),
            threshold=lambda: RECUT_COST * chance.random(),
        )
        level = min(self.steering_level, request.top_level)
        if not steer(IncrementalSolver(draft, {"two-cells", *request.allowed}, level), chance):
            return None
        if self.drafts_in_full(request):
            return Levelling(draft, request, chance).run()
        return Unsettling(draft, level, chance).run()

    def drafts_in_full(self, request: Request) -> bool:
        hardened = request.grade != "easy" or request.level == 2
        return hardened and request.cells <= LEVELLED_CELLS

    def flaw(self, frame: Frame, masks: list[int]) -> str | None:
        spare = Symmetry(frame, self.turned).spare(borders_of(frame, masks))
        return "not symmetric" if spare < 0 else None

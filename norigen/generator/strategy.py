"""How an attempt begins and is finished off. Styles and sketches each vary this."""

from norigen.core.chance import Chance
from norigen.core.frame import Frame, frame_of
from norigen.generator.draft import Draft
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.planting import grow_regions, plant
from norigen.generator.preferences import Preferences, random_preferences
from norigen.generator.search import search
from norigen.settings.request import FEWEST_REGIONS, Request

SPARE_CROSSING = 2.7  # times the preferred share of crossing dominoes, as steering loses many
TIDYING_RECUTS = 0.3  # the share of recuts in `tidy`; low, as a draft seldom stays solvable by one
LEAST_TIDYING_GAIN = 1e-9  # a change that gains nothing is not worth checking


class Strategy:
    """The style `natural`."""

    # Steering with more than the easy techniques is slower than hardening afterwards.
    steering_level = 2
    pins = True  # whether its first draft can be given an answer of a chosen class
    finishes = 1  # the tries to finish one draft; more pay only where a draft is slow to make

    def steers_at(self, request: Request) -> int:
        """The level of the techniques in steering. Without two-cell regions, 2 finds no start."""
        return min(request.top_level, 4 if request.opens_on_blank else self.steering_level)

    def preferences(self, request: Request, chance: Chance) -> Preferences:
        return random_preferences(frame_of(request.width, request.height), request.grade, chance)

    def count(self, request: Request, prefs: Preferences, chance: Chance) -> int:
        """How many regions to begin with."""
        # A domino keeps others a cell away, but needs no such room at the frame.
        room = (request.width + 1) * (request.height + 1) / 1.21
        # Regions average at most three quarters of the cap, or there is no room to reshape them.
        for_the_cap = min(request.cells * 4 // (3 * prefs.largest), request.cells // 4)
        return max(int(room * prefs.density + chance.random()), for_the_cap, FEWEST_REGIONS)

    def draft(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        """Regions with a planted solution, or None if this try gave none."""
        frame = frame_of(request.width, request.height)
        dominoes = plant(frame, frame.full, self.count(request, prefs, chance), prefs, chance)
        regions = grow_regions(frame, dominoes, SPARE_CROSSING * prefs.crossing, chance, prefs)
        return Draft(frame, regions, sum(dominoes), prefs)

    def drafts_in_full(self, request: Request) -> bool:
        """Whether `draft` gives a puzzle that needs no steering or hardening."""
        return False

    def tidy(self, solver: IncrementalSolver, level: int, chance: Chance) -> None:
        """Improve the shapes of a solvable draft, and keep it solvable at `level` or below."""
        draft = solver.draft
        search(
            solver,
            round(draft.prefs.tidying * len(draft.masks)),
            lambda: draft.propose_among(draft.frame.full, chance, False, TIDYING_RECUTS),
            threshold=lambda: -LEAST_TIDYING_GAIN,
            constraints=[solver.finishes_easily, draft.keeps_opening],
        )

    def flaw(self, frame: Frame, masks: list[int]) -> str | None:
        """Why these regions do not have the style."""
        return None

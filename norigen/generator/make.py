"""One puzzle from one seed and index."""

from collections import Counter

from norigen.core.chance import Chance
from norigen.core.errors import UnmetError
from norigen.core.puzzle import Origin, Puzzle
from norigen.generator import GENERATOR_VERSION
from norigen.generator.answers import pin_for
from norigen.generator.draft import Draft
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.inspect import Inspection, inspect
from norigen.generator.preferences import fit_to_request
from norigen.generator.stages.controls import meet_controls
from norigen.generator.stages.harden import harden
from norigen.generator.stages.opening import FROM_SHADED, Opening
from norigen.generator.stages.steer import steer
from norigen.generator.strategy import Strategy
from norigen.logic.techniques import TIER_OF
from norigen.sat.verdict import is_only_solution
from norigen.settings.request import Request

ATTEMPT_CELLS = 30_000  # a puzzle gets this many attempts, divided by its cells
FEWEST_ATTEMPTS = 12  # but never fewer than this; even a hard 50x50 seldom takes three
# The attempts that may miss the controls before giving up. A hard draft is slow to grade.
MOST_MISSES = {"easy": 25, "medium": 25, "hard": 8}
MOST_FAILED_OPENINGS = 80  # the finished drafts that may fail to get the opening before giving up
SPARE_CLUES = 0.15  # added to the share of two-cell regions in steering, for hardening to enlarge
STALLS_TO_PLAIN = 4  # under tight controls, the stalled attempts after which `plainness` is 1


class Attempt:
    """One draft on its way through the stages. Each returns why the draft fails, or None."""

    def __init__(self, draft: Draft, request: Request, strategy: Strategy, chance: Chance) -> None:
        self.draft, self.request, self.strategy, self.chance = draft, request, strategy, chance
        self.level = request.top_level
        self.opening = Opening(request.opens_with, request) if request.opens_with else None
        self.solver = self._new_solver()
        self.report = Inspection("too easy")

    def _new_solver(self) -> IncrementalSolver:
        allowed = {"two-cells", *self.request.allowed}
        return IncrementalSolver(self.draft, allowed, self.strategy.steers_at(self.request))

    def open_early(self) -> str | None:
        self.solver.deepen()
        if self.opening and self.opening.name in FROM_SHADED and self.solver.open:
            if not self.opening.set_up(self.draft, self.chance):
                return "no first draft"
            self.solver = self._new_solver()
        return None

    def steer_and_tidy(self) -> str | None:
        spare = SPARE_CLUES * (self.level > 2)
        self.draft.prefs.two_cell += spare
        if is_solved := steer(self.solver, self.chance):
            self.strategy.tidy(self.solver, self.level, self.chance)
        self.draft.prefs.two_cell -= spare
        return None if is_solved else "stalled"

    def check_sizes(self) -> str | None:
        sizes = [mask.bit_count() for mask in self.draft.masks if mask]
        if max(sizes) > (self.request.max_region or self.request.cells):
            return "region too large"
        return "region too small" if min(sizes) < (self.request.min_region or 0) else None

    def open_late(self) -> str | None:
        if not self.opening or self.draft.given:
            return None
        # Trials would triple the time of the search, so they are used only if one is the opening.
        self.solver.level = min(self.level, max(4, self.request.opening_level))
        is_open = self.opening.set_up(self.draft, self.chance, self.solver)
        return None if is_open else "no such opening"

    def harden(self) -> str | None:
        self.solver.level = self.level
        if self.level < 5:
            self.report = inspect(self.draft, self.request)
        if self.report.flaw in ("too easy", "too few top steps"):
            for _ in harden(self.solver, self.chance):
                self.report = inspect(self.draft, self.request)
                if self.report.flaw is None:
                    break
        return self.report.flaw


# One search for everything was 10 to 70 times slower than these stages.
STAGES = (
    Attempt.open_early,  # set up an `opens_with` step that starts from a shaded cell
    Attempt.steer_and_tidy,  # redraw until the easy techniques finish, then improve the shapes
    Attempt.check_sizes,  # hold the regions to `min_region` and `max_region`
    Attempt.open_late,  # set up any other `opens_with` step
    Attempt.harden,  # weaken clues until the real ladder finds the level that was asked for
)


def _finished(
    first: Draft, request: Request, strategy: Strategy, chance: Chance
) -> tuple[Draft, Inspection]:
    """Run a first draft through the stages, as many times as the strategy finds worthwhile."""
    if strategy.drafts_in_full(request):
        return first, inspect(first, request, unique=False)
    for left in reversed(range(strategy.finishes)):
        attempt = Attempt(first.copy() if left else first, request, strategy, chance)
        if not (flaw := next(filter(None, (stage(attempt) for stage in STAGES)), None)):
            return attempt.draft, attempt.report
    return first, Inspection(flaw)


def make(
    request: Request, seed: str, index: int, strategy: Strategy
) -> tuple[Puzzle, dict[str, int]]:
    """The puzzle at `index` of a seed's sequence, proved by SAT and replayed by the ladder.

    Also returns the number of rejected attempts, for each reason.
    """
    # The level and style are part of the seed, or two levels would give nearly the same grid.
    plain = not request.level and request.style == "natural"
    kind = () if plain else (request.level or 0, request.style)
    chance = Chance(GENERATOR_VERSION, seed, request.size, request.grade, index, *kind)
    rejected: Counter[str] = Counter()
    restricted = request.max_region is not None or any(
        tier == "easy" and name not in request.allowed for name, tier in TIER_OF.items()
    )
    for attempt in range(max(FEWEST_ATTEMPTS, ATTEMPT_CELLS // request.cells)):
        plainness = min(1, rejected["stalled"] / STALLS_TO_PLAIN) if restricted else 0
        fit_to_request(prefs := strategy.preferences(request, chance), request, plainness)
        prefs.pinned = pin_for(request.cells, seed, index, attempt) if strategy.pins else None
        draft, report = strategy.draft(request, prefs, chance), Inspection("no first draft")
        if draft and prefs.pinned and not prefs.pinned.has(draft.frame, draft.solution):
            draft = None
        if draft:
            draft, report = _finished(draft, request, strategy, chance)
        if draft and report.miss:
            report = meet_controls(draft, request, report, chance)
        if draft and report.graded and (flaw := strategy.flaw(draft.frame, draft.masks)):
            report = Inspection(flaw)
        graded = report.graded
        if draft is None or graded is None or report.miss:
            rejected[report.flaw or "missed the controls"] += 1
            if rejected["missed the controls"] == MOST_MISSES[request.grade]:
                break
            if rejected["no such opening"] == MOST_FAILED_OPENINGS:
                break
            continue
        grid = draft.to_grid()
        if graded.shaded != draft.solution or not is_only_solution(grid, draft.solution):
            rejected["not unique"] += 1
            continue
        origin = Origin(seed, index, GENERATOR_VERSION, request.controls)
        solution = grid.frame.rows(draft.solution)
        grading = graded.grade, graded.score, graded.techniques
        puzzle = Puzzle(grid, solution, *grading, origin, level=graded.level)
        return puzzle._vouched(), dict(rejected)
    reasons = ", ".join(f"{count} {reason}" for reason, count in rejected.most_common())
    advice = "loosen the controls or change the size" if request.controls else "try a larger size"
    raise UnmetError(
        f"found no {request} puzzle in {rejected.total()} attempts ({reasons}); {advice}"
    )

"""One puzzle from one seed and index."""

from collections import Counter

from norigen.core.chance import Chance
from norigen.core.errors import UnmetError
from norigen.core.puzzle import Origin, Puzzle
from norigen.generator import GENERATOR_VERSION
from norigen.generator.draft import Draft
from norigen.generator.hardening import harden
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.inspection import Inspection, inspect, meet_controls
from norigen.generator.opening import FROM_SHADED, Opening
from norigen.generator.preferences import Preferences, fit_to_request
from norigen.generator.steering import steer
from norigen.generator.strategy import Strategy
from norigen.generator.styles import STYLES
from norigen.logic.techniques import tiers
from norigen.sat.verdict import is_only_solution
from norigen.settings.request import Request

ATTEMPT_CELLS = 30_000  # a puzzle gets this many attempts, divided by its cells
FEWEST_ATTEMPTS = 12  # but never fewer than this; even a hard 50x50 seldom takes three
# The attempts that may miss the controls before giving up. A hard draft is slow to grade.
MOST_MISSES = {"easy": 25, "medium": 25, "hard": 8}
MOST_FAILED_OPENINGS = 80  # likewise, the finished drafts that cannot be given the opening
SPARE_CLUES = 0.15  # added to the share of two-cell regions in steering, for hardening to enlarge
STALLS_TO_PLAIN = 4  # under tight controls, the stalled attempts after which `plainness` is 1


def _attempt(
    request: Request, strategy: Strategy, prefs: Preferences, chance: Chance
) -> tuple[Draft | None, Inspection]:
    if (first := strategy.draft(request, prefs, chance)) is None:
        return None, Inspection("no first draft")
    if strategy.drafts_in_full(request):
        return first, inspect(first, request, unique=False)
    for left in reversed(range(strategy.finishes)):
        draft = first.copy() if left else first
        if (report := _finish(draft, request, strategy, chance)).flaw is None:
            break
    return draft, report


def _finish(draft: Draft, request: Request, strategy: Strategy, chance: Chance) -> Inspection:
    """Steer, tidy and harden a draft."""
    prefs = draft.prefs
    level = request.top_level
    opening = Opening(request.opens_with, request) if request.opens_with else None
    allowed = {"two-cells", *request.allowed}
    solver = IncrementalSolver(draft, allowed, strategy.steers_at(request))
    solver.deepen()
    if opening and opening.name in FROM_SHADED and solver.open:
        if not opening.set_up(draft, chance):
            return Inspection("no first draft")
        solver = IncrementalSolver(draft, allowed, solver.level)
    spare = SPARE_CLUES * (level > 2)
    prefs.two_cell += spare
    if not steer(solver, chance):
        return Inspection("stalled")
    strategy.tidy(solver, level, chance)
    if max(map(int.bit_count, draft.masks)) > (request.max_region or request.cells):
        return Inspection("region too large")
    if any(0 < mask.bit_count() < (request.min_region or 0) for mask in draft.masks):
        return Inspection("region too small")
    prefs.two_cell -= spare
    # Trials would triple the time of the search for an opening that is not one.
    solver.level = min(level, max(4, request.opening_level))
    if opening and not draft.given and not opening.set_up(draft, chance, solver):
        return Inspection("no such opening")
    solver.level = level
    report = inspect(draft, request) if level < 5 else Inspection("too easy")
    if report.flaw in ("too easy", "too few top steps"):
        for _ in harden(solver, chance):
            report = inspect(draft, request)
            if report.flaw is None:
                break
    return report


def make(
    request: Request, seed: str, index: int, strategy: Strategy | None = None
) -> tuple[Puzzle, dict[str, int]]:
    """The puzzle at `index` of a seed's sequence, proved by SAT and replayed by the ladder.

    With it come the attempts before it, counted by the reason for their rejection.
    """
    # Without these, two levels of one grade would be the same grid, but for a border or two.
    plain = not request.level and request.style == "natural"
    kind = () if plain else (request.level or 0, request.style)
    chance = Chance(GENERATOR_VERSION, seed, request.size, request.grade, index, *kind)
    strategy = strategy or STYLES[request.style]
    rejected: Counter[str] = Counter()
    restricted = request.max_region is not None or any(
        tier == "easy" and name not in request.allowed for name, tier in tiers().items()
    )
    for _ in range(max(FEWEST_ATTEMPTS, ATTEMPT_CELLS // request.cells)):
        plainness = min(1, rejected["stalled"] / STALLS_TO_PLAIN) if restricted else 0
        fit_to_request(prefs := strategy.preferences(request, chance), request, plainness)
        draft, report = _attempt(request, strategy, prefs, chance)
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

"""One puzzle from one seed and index."""

from collections import Counter

from norigen.core.chance import Chance
from norigen.core.errors import UnmetError
from norigen.core.frame import frame_of
from norigen.core.puzzle import Origin, Puzzle
from norigen.generator import GENERATOR_VERSION
from norigen.generator.draft import Draft
from norigen.generator.growth import grow_regions
from norigen.generator.hardening import harden
from norigen.generator.inspection import Inspection, inspect, least_top_steps, polish
from norigen.generator.ledger import Ledger
from norigen.generator.planting import plant
from norigen.generator.request import Request
from norigen.generator.steering import steer
from norigen.generator.style import (
    TWO_CELL_SHARE,
    Style,
    aims,
    largest_region,
    share_of,
)
from norigen.logic.techniques import tiers
from norigen.sat.verdict import is_only_solution

ATTEMPT_CELLS = 30_000  # a puzzle gets this many attempts, divided by its cells
FEWEST_ATTEMPTS = 12
MOST_POLISHES = {"easy": 25, "medium": 25, "hard": 8}  # a hard draft is slow to grade
STALLS_TO_PLAIN = 4  # under tight controls, each stall makes the next attempt plainer
TIDY_ROUNDS, MOST_TIDY_ROUNDS = 3, 60
FEWEST_REGIONS = 4  # with three, a 4x4 is hardly ever unique, and never medium or hard


def _first_draft(request: Request, plainness: float, chance: Chance) -> Draft:
    frame, cells = frame_of(request.width, request.height), request.cells
    largest = min(largest_region(cells), request.max_region or cells)
    density, two_cell, crossing = aims(request.grade, plainness)
    # Regions average at most three quarters of the cap, or there is no room to reshape them.
    for_the_cap = min(cells * 4 // (3 * largest), cells // 4)
    count = max(share_of(cells, density, chance), for_the_cap, FEWEST_REGIONS)
    # Without `already-two`, little but a domino beside it can show a cell to be empty.
    dominoes = plant(frame, count, "already-two" not in request.allowed, chance)
    count = len(dominoes)
    style = Style(share_of(count, two_cell, chance), share_of(count, crossing, chance), largest)
    draft = Draft(frame, grow_regions(frame, dominoes, chance), sum(dominoes), style)
    for done in range(MOST_TIDY_ROUNDS):
        if done >= TIDY_ROUNDS and draft.largest <= largest:
            break
        draft.tidy(chance)
    return draft


def _attempt(request: Request, plainness: float, chance: Chance) -> tuple[Draft, Inspection]:
    draft = _first_draft(request, plainness, chance)
    if draft.largest > draft.style.largest:
        return draft, Inspection("region too large")
    ledger = Ledger(draft, {"two-cells", *request.allowed})
    if not steer(ledger, chance):
        return draft, Inspection("stalled")
    if request.grade == "easy":
        return draft, inspect(draft, request)
    two_cell = share_of(len(draft.masks), TWO_CELL_SHARE[request.grade], chance)
    draft.style = draft.style._replace(two_cell=two_cell * ("two-cells" in request.allowed))
    report = Inspection("too easy")
    for _ in harden(ledger, request.grade, least_top_steps(request.cells), chance):
        report = inspect(draft, request)
        if report.flaw is None:
            break
    return draft, report


def make(request: Request, seed: str, index: int) -> tuple[Puzzle, dict[str, int]]:
    """The puzzle at `index` of a seed's sequence, proved by SAT and replayed by the ladder.

    With it come the attempts before it, counted by the reason for their rejection.
    """
    chance = Chance(GENERATOR_VERSION, seed, request.size, request.grade, index)
    rejected: Counter[str] = Counter()
    restricted = request.max_region is not None or any(
        tier == "easy" and name not in request.allowed for name, tier in tiers().items()
    )
    for _ in range(max(FEWEST_ATTEMPTS, ATTEMPT_CELLS // request.cells)):
        plainness = min(1, rejected["stalled"] / STALLS_TO_PLAIN) if restricted else 0
        draft, report = _attempt(request, plainness, chance)
        if report.miss:
            report = polish(draft, request, report, chance)
        graded = report.graded
        if graded is None or report.miss:
            rejected[report.flaw or "missed the controls"] += 1
            if rejected["missed the controls"] == MOST_POLISHES[request.grade]:
                break
            continue
        grid = draft.to_grid()
        if graded.shaded != draft.solution or not is_only_solution(grid, draft.solution):
            rejected["not unique"] += 1
            continue
        origin = Origin(seed, index, GENERATOR_VERSION, request.controls)
        solution = grid.frame.rows(draft.solution)
        puzzle = Puzzle(
            grid,
            solution,
            graded.grade,
            graded.score,
            graded.techniques,
            origin,
            level=graded.level,
        )
        return puzzle._vouched(), dict(rejected)
    reasons = ", ".join(f"{count} {reason}" for reason, count in rejected.most_common())
    advice = "loosen the controls or change the size" if request.controls else "try a larger size"
    raise UnmetError(
        f"found no {request} puzzle in {rejected.total()} attempts ({reasons}); {advice}"
    )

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
from norigen.generator.steering import steer, tidy
from norigen.generator.hand import Hand, draw_hand
from norigen.generator.tune import K
from norigen.logic.techniques import tiers
from norigen.sat.verdict import is_only_solution

ATTEMPT_CELLS = 30_000  # a puzzle gets this many attempts, divided by its cells
FEWEST_ATTEMPTS = 12
MOST_POLISHES = {"easy": 25, "medium": 25, "hard": 8}  # a hard draft is slow to grade
STALLS_TO_PLAIN = 4  # under tight controls, each stall makes the next attempt plainer
TIDY_ROUNDS, MOST_TIDY_ROUNDS = 3, 60
FEWEST_REGIONS = 4  # with three, a 4x4 is hardly ever unique, and never medium or hard


def _first_draft(request: Request, hand: Hand, chance: Chance) -> Draft:
    frame, cells = frame_of(request.width, request.height), request.cells
    hand.largest = min(hand.largest, request.max_region or cells)
    # Regions average at most three quarters of the cap, or there is no room to reshape them.
    for_the_cap = min(cells * 4 // (3 * hand.largest), cells // 4)
    count = max(int((request.width + 1) * (request.height + 1) / 1.21 * hand.density + chance.random()), for_the_cap, FEWEST_REGIONS)
    dominoes = plant(frame, frame.full, count, hand, chance)
    draft = Draft(frame, grow_regions(frame, dominoes, hand.crossing * K("gx", 1.1), chance), sum(dominoes), hand)
    for _ in range(round(K("pre", 0) * count)):
        change = draft.propose(chance.bit(frame.full).bit_length() - 1, chance, False)
        if change and change.cost <= 0:
            draft.apply(change)
    return draft


def _attempt(request: Request, plainness: float, chance: Chance) -> tuple[Draft, Inspection]:
    draft = _first_draft(request, draw_hand(request.cells, request.grade, chance), chance)
    level = request.level or {"easy": 2, "medium": 4, "hard": 5}[request.grade]
    ledger = Ledger(draft, {"two-cells", *request.allowed}, min(level, K("hl", 4)) if level == 5 else level)
    if not steer(ledger, chance):
        return draft, Inspection("stalled")
    tidy(ledger, round(K("post", 2) * len(draft.masks)), chance)
    if draft.largest > (request.max_region or 99):
        return draft, Inspection("region too large")
    ledger.level = level
    report = inspect(draft, request) if level < 5 else Inspection("too easy")
    if report.flaw in ("too easy", "too few top steps"):
        for _ in harden(ledger, least_top_steps(request.cells), chance):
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

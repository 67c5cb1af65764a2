"""One puzzle from one seed and index."""

from collections import Counter
from typing import Any

from norigen.core.chance import Chance
from norigen.core.errors import UnmetError
from norigen.core.frame import frame_of
from norigen.core.puzzle import Origin, Puzzle
from norigen.generator import GENERATOR_VERSION
from norigen.generator.answers import pin_for
from norigen.generator.draft import Change, Draft
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.inspect import Inspection, inspect
from norigen.generator.planting import grow_regions, plant
from norigen.generator.preferences import Preferences
from norigen.generator.search import search
from norigen.generator.stages.harden import harden
from norigen.generator.stages.opening import FROM_SHADED, Opening
from norigen.generator.stages.steer import steer
from norigen.logic.techniques import TIER_OF
from norigen.sat.verdict import is_only_solution
from norigen.settings.request import FEWEST_REGIONS, Request

ATTEMPT_CELLS = 30_000  # a puzzle gets this many attempts, divided by its cells
FEWEST_ATTEMPTS = 12  # but never fewer than this; even a hard 50x50 seldom takes three
# The attempts that may miss the controls before giving up. A hard draft is slow to grade.
MOST_MISSES = {"easy": 25, "medium": 25, "hard": 8}
MOST_FAILED_OPENINGS = 80  # the finished drafts that may fail to get the opening before giving up
SPARE_CLUES = 0.15  # added to the share of two-cell regions in steering, for hardening to enlarge
STALLS_TO_PLAIN = 4  # under tight controls, the stalled attempts after which `plainness` is 1
TIDYING_RECUTS = 0.3  # the share of recuts in `tidy`; low, as a draft seldom stays solvable by one
LEAST_TIDYING_GAIN = 1e-9  # a change that gains nothing is not worth checking
SEARCH_CELLS = 40_000  # divided by the cells, the changes tried to meet controls: about a second
MOST_COST = 6  # of one such change; it is high, since the controls matter more than the shapes

Made = tuple[Puzzle, dict[str, int]]  # a puzzle, and the count of rejected attempts by reason


class Maker:
    """Makes one puzzle in the style `natural`. Themes and sketches override some of its steps."""

    pins = True  # whether its first draft can be given an answer of a chosen class
    finishes = 1  # the tries to finish one draft; more pay only where a draft is slow to make
    budget = 1.0  # times the usual number of attempts

    def __init__(self, request: Request, seed: str, index: int) -> None:
        self.request, self.frame = request, frame_of(request.width, request.height)
        self.origin = Origin(seed, index, GENERATOR_VERSION, request.controls)
        # The level and style are part of the seed, or two levels would give nearly the same grid.
        plain = not request.level and request.style == "natural"
        kind = () if plain else (request.level or 0, request.style)
        self.chance = Chance(GENERATOR_VERSION, seed, request.size, request.grade, index, *kind)
        # Steering with more than the easy techniques is slower than hardening afterwards. But
        # they find no start without a two-cell region.
        self.steering_level = min(request.top_level, 4 if request.opens_on_blank else 2)
        self.rejected: Counter[str] = Counter()
        self.extra: dict[str, Any] = {}  # further fields of the puzzle's record

    def make(self) -> Made:
        """The puzzle at this index of the seed's sequence, proved by SAT and the ladder."""
        most = max(FEWEST_ATTEMPTS, self.budget * ATTEMPT_CELLS // self.request.cells)
        while (
            self.rejected.total() < most
            and self.rejected["missed the controls"] < MOST_MISSES[self.request.grade]
            and self.rejected["no such opening"] < MOST_FAILED_OPENINGS
        ):
            if isinstance(outcome := self._attempt(), Puzzle):
                return outcome, dict(self.rejected)
            self.rejected[outcome] += 1
        reasons = ", ".join(f"{count} {reason}" for reason, count in self.rejected.most_common())
        attempts = f"{self.rejected.total()} attempts ({reasons})"
        raise UnmetError(f"found no {self.request} puzzle in {attempts}; {self.advice()}")

    def advice(self) -> str:
        controls = self.request.controls
        return "loosen the controls or change the size" if controls else "try a larger size"

    def _attempt(self) -> Puzzle | str:
        """A puzzle, or the reason why this attempt gave none."""
        request, origin, prefs = self.request, self.origin, self.preferences()
        plainness = min(1, self.rejected["stalled"] / STALLS_TO_PLAIN)
        barred = [tier for name, tier in TIER_OF.items() if name not in request.allowed]
        prefs.fit(request, plainness if request.max_region or "easy" in barred else 0)
        if self.pins:
            prefs.pinned = pin_for(request.cells, origin.seed, origin.index, self.rejected.total())
        first = self.draft(prefs)
        if not first or (prefs.pinned and not prefs.pinned.has(self.frame, [first.solution])):
            return "no first draft"
        for left in reversed(range(self.finishes)):
            draft = first.copy() if left else first
            if not (report := self.finish(draft)).flaw:
                break
        if report.miss:
            report = self._meet_controls(draft, report)
        graded, flaw = report.graded, report.flaw or self.flaw(draft.masks)
        if not graded or flaw or report.miss:
            return flaw or "missed the controls"
        grid = draft.to_grid()
        if graded.shaded != draft.solution or not is_only_solution(grid, draft.solution):
            return "not unique"
        solution = self.frame.rows(draft.solution)
        grading = graded.grade, graded.score, graded.techniques
        return Puzzle(grid, solution, *grading, origin, self.extra, graded.level)._vouched()

    def preferences(self) -> Preferences:
        return Preferences(self.frame, self.request.grade, self.chance)

    def count(self, prefs: Preferences) -> int:
        """How many regions to begin with."""
        # A domino keeps others a cell away, but needs no such room at the frame.
        room = (self.frame.width + 1) * (self.frame.height + 1) / 1.21
        # Regions average at most three quarters of the cap, or there is no room to reshape them.
        for_the_cap = min(self.request.cells * 4 // (3 * prefs.largest), self.request.cells // 4)
        return max(int(room * prefs.density + self.chance.random()), for_the_cap, FEWEST_REGIONS)

    def draft(self, prefs: Preferences) -> Draft | None:
        """Regions with a planted solution, or None if this try gave none."""
        frame, chance = self.frame, self.chance
        dominoes = plant(frame, frame.full, self.count(prefs), prefs, chance)
        return Draft(frame, grow_regions(frame, dominoes, prefs, chance), sum(dominoes), prefs)

    def solver(self, draft: Draft) -> IncrementalSolver:
        """A solve of the draft, as far as the techniques of steering get."""
        solver = IncrementalSolver(draft, self.request.allowed, self.steering_level)
        solver.deepen()
        return solver

    def finish(self, draft: Draft) -> Inspection:
        """Run a draft through the stages. One search for everything was 10 to 70 times slower."""
        request, chance, level = self.request, self.chance, self.request.top_level
        solver = self.solver(draft)
        # 1. Set up an `opens_with` step that starts from a shaded cell.
        if request.opens_with in FROM_SHADED and solver.open:
            if not Opening(request).set_up(draft, chance):
                return Inspection("no first draft")
            solver = self.solver(draft)
        # 2. Redraw until the easy techniques finish, and then improve the shapes.
        spare = SPARE_CLUES * (level > 2)
        draft.prefs.two_cell += spare
        if is_solved := steer(solver, chance):
            self.tidy(solver)
        draft.prefs.two_cell -= spare
        if not is_solved:
            return Inspection("stalled")
        # 3. Hold the regions to `min_region` and `max_region`.
        sizes = [mask.bit_count() for mask in draft.masks if mask]
        if max(sizes) > (request.max_region or request.cells):
            return Inspection("region too large")
        if min(sizes) < (request.min_region or 0):
            return Inspection("region too small")
        # 4. Set up any other opening. Trials would triple the time, so only a trial uses them.
        solver.level = min(level, max(4, request.opening_level))
        is_wanted = request.opens_with and not draft.given
        if is_wanted and not Opening(request).set_up(draft, chance, solver):
            return Inspection("no such opening")
        # 5. Weaken clues until the real ladder finds the level that was asked for.
        solver.level = level
        report = inspect(draft, request) if level < 5 else Inspection("too easy")
        if report.flaw in ("too easy", "too few top steps"):
            for _ in harden(solver, chance):
                if not (report := inspect(draft, request)).flaw:
                    break
        return report

    def tidy(self, solver: IncrementalSolver) -> None:
        """Improve the shapes of a solvable draft, and keep it solvable."""
        draft = solver.draft
        search(
            solver,
            round(draft.prefs.tidying * len(draft.masks)),
            lambda: draft.propose_among(draft.frame.full, self.chance, False, TIDYING_RECUTS),
            threshold=lambda: -LEAST_TIDYING_GAIN,
            constraints=[solver.finishes_easily, draft.keeps_opening],
        )

    def _meet_controls(self, draft: Draft, report: Inspection) -> Inspection:
        """A random walk among puzzles of the right grade, never further from the controls."""

        def is_no_further(_: Change) -> bool:
            nonlocal report
            after = inspect(draft, self.request, unique=False)
            if after.flaw is None and after.miss <= report.miss:
                report = after
            return report is after

        search(
            draft,
            max(40, SEARCH_CELLS // self.request.cells),
            lambda: draft.propose_among(draft.frame.full, self.chance),
            threshold=lambda: MOST_COST * self.chance.random(),
            constraints=[is_no_further],
            until=lambda: not report.miss,
        )
        return report

    def flaw(self, masks: list[int]) -> str | None:
        """Why these regions do not have the theme."""
        return None

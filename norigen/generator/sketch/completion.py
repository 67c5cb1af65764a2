"""Puzzles around the regions that a setter has drawn."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import networkx as nx

from norigen.analysis.proof import graded
from norigen.core.chance import Chance
from norigen.core.errors import InputError, UnmetError
from norigen.core.frame import Frame, cell_name
from norigen.core.puzzle import Puzzle
from norigen.formats.sketch import Sketch
from norigen.generator.draft import Draft
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.make import make
from norigen.generator.planting import grow_patches, neighbours, plant
from norigen.generator.preferences import Preferences, fit_to_request
from norigen.generator.sketch.rules import SketchRules
from norigen.generator.stages.steer import steer
from norigen.generator.strategy import Strategy
from norigen.sat.verdict import judge
from norigen.settings.request import Request

REPLANTINGS = 8  # solutions tried in one attempt, until one decides the drawn cells
REPLANTED_CROSSING = 0.8  # the chance that a drawn region's replaced domino crosses its border
MOST_IDLE_ROUNDS = 2  # rounds of steering without progress; tripled once drawn regions are solved
ROUND_CELLS = 60_000  # a puzzle gets this many rounds of steering, divided by its cells
FEWEST_ROUNDS = 100  # but never fewer than this
HARDENING_ROUNDS = 5  # the rounds that each hard attempt is charged for its hardening


def _cover(frame: Frame, pocket: int, solution: int, crossing: float, chance: Chance) -> list[int]:
    """Connected regions of two shaded cells that fill a pocket; none if its patches do not pair.

    The weights are in effect distinct, so networkx has no ties to break.
    """
    patches = grow_patches(frame, pocket & solution, chance, within=pocket)
    touching: nx.Graph[int] = nx.Graph()
    for seed, others in neighbours(frame, patches).items():
        for other in others:
            if other > seed:
                whole = frame.around[seed] >> other & 1 and chance.random() > crossing
                # Exact as a float, which spares networkx its proof of the optimum.
                touching.add_edge(seed, other, weight=float(chance.below(1 << 40) + (whole << 40)))
    pairs = nx.max_weight_matching(touching, maxcardinality=True)
    regions = sorted(patches[a] | patches[b] for a, b in pairs)
    return regions if 2 * len(regions) == len(patches) else []


def most_rounds(request: Request) -> int:
    return max(FEWEST_ROUNDS, ROUND_CELLS // request.cells)


class Completion(Strategy):
    """Attempts that begin from a sketch."""

    steering_level = 4  # a drawn region cannot be made simpler, so it may need harder techniques
    replantings, replanted_crossing = REPLANTINGS, REPLANTED_CROSSING
    pins = False
    walled = False  # whether steering may start afresh beyond a drawn region
    advice = "leave more cells free, or let `split` cut large regions"

    def __init__(self, rules: SketchRules) -> None:
        self.rules, self.sketch, self.frame = rules, rules.sketch, rules.frame
        self.attempts = self.rounds = 0
        self._in_the_way: Counter[int] = Counter()  # for each drawn region, the attempts it spoilt

    def _blame(self, unsolved: int) -> None:
        self._in_the_way.update(mask for mask in self.sketch.drawn if mask & unsolved)

    def worst(self, regions: list[int]) -> int:
        """The region that was most often in the way. A tie goes to the largest."""
        return max(regions, key=lambda mask: (self._in_the_way[mask], mask.bit_count()))

    def _drafted(self, masks: list[int], solution: int, prefs: Preferences, locked: int) -> Draft:
        return Draft(self.frame, masks, solution, prefs, locked)

    def _planted(self, required: int, request: Request, prefs: Preferences, chance: Chance) -> int:
        frame, free = self.frame, self.rules.sketch.free
        room = free & ~frame.beside(required)
        # A domino keeps others a cell away, and that cell may be a drawn one.
        share = (free | frame.beside(free)).bit_count() / request.cells
        regions = self.count(request, prefs, chance) * share * chance.between(1, 1.15)
        count = round(regions) - required.bit_count() // 2
        if count < 1 or not room & frame.beside(room):
            return required
        return required | sum(self._dominoes(room, count, prefs, chance))

    def _dominoes(self, room: int, count: int, prefs: Preferences, chance: Chance) -> list[int]:
        return plant(self.frame, room, count, prefs, chance)

    def _free_regions(self, solution: int, prefs: Preferences, chance: Chance) -> list[int]:
        """Regions that cover the free cells, or none if this solution allows none."""
        pockets = self.rules.sketch.pockets
        covers = [_cover(self.frame, each, solution, prefs.crossing, chance) for each in pockets]
        return [mask for cover in covers for mask in cover] if all(covers) else []

    def _first_draft(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        frame, sketch = self.frame, self.rules.sketch
        required = self.rules.fill(0, prefs.crossing, chance)
        for _ in range(self.replantings):
            solution = self._planted(required, request, prefs, chance)
            if undecided := self.rules.undecided(solution):
                kept = required & ~frame.flood(undecided, required)
                required = self.rules.fill(kept, self.replanted_crossing, chance)
                continue
            regions = self._free_regions(solution, prefs, chance)
            if regions or not sketch.free:
                masks = sketch.drawn + regions
                return self._drafted(masks, solution, prefs, frame.full ^ sketch.free)
        self._blame(undecided)
        return None

    def draft(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        solver = self._steered(request, prefs, chance)
        return solver.draft if solver else None

    def _steered(
        self, request: Request, prefs: Preferences, chance: Chance
    ) -> IncrementalSolver | None:
        """Steer a first draft for as long as it makes progress. Returns its finished solver."""
        if self.rounds > most_rounds(request):
            raise UnmetError
        self.attempts += 1
        self.rounds += HARDENING_ROUNDS * (request.grade == "hard")
        if (draft := self._first_draft(request, prefs, chance)) is None:
            return None
        level = min(self.steering_level, request.top_level)
        solver = IncrementalSolver(draft, request.allowed, level)
        fewest, idle = request.cells, 0
        while not steer(solver, chance, draft.locked * self.walled):
            self.rounds += 1
            left = solver.open.bit_count()
            fewest, idle = min(fewest, left), 0 if left < fewest else idle + 1
            if idle >= MOST_IDLE_ROUNDS * (1 if solver.open & draft.locked else 3):
                self._blame(solver.open)
                return None
        return solver

    def flaw(self, frame: Frame, masks: list[int]) -> str | None:
        return None if set(self.sketch.drawn) <= set(masks) else "drawn region lost"

    def puzzle(self, request: Request, seed: str, index: int) -> tuple[Puzzle, dict[str, int]]:
        """Make a puzzle, and store the sketch in its record."""
        self.attempts = self.rounds = 0
        self._in_the_way.clear()
        try:
            puzzle, rejected = make(request, seed, index, self)
        except UnmetError:
            culprit = ""
            if self._in_the_way:
                worst = self.worst(self.sketch.drawn)
                name = self.rules.name(self.sketch.grid.masks.index(worst))
                culprit = f" {name} was most often in the way, in {self._in_the_way[worst]};"
            raise UnmetError(
                f"gave up after {self.attempts} attempts to complete the sketch as"
                f" {_wanted(request)}, though it may be possible;{culprit}"
                f" try another seed or grade, {self.advice}"
            ) from None
        return replace(puzzle, extra={"sketch": self.sketch.rows})._vouched(), rejected


class CrowdedCompletion(Completion):
    """For drawn regions all over the grid, which cut steering off from the cells behind them.

    It steers with many small regions and whole dominoes, and leaves the looks to tidying. With
    a puzzle's own preferences, under one draft in ten around six T shapes is ever solvable.
    """

    replantings, replanted_crossing, walled = 30, 0.3, True

    def draft(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        plain = replace(prefs)
        fit_to_request(plain, request, plainness=1)
        if draft := super().draft(request, plain, chance):
            draft.prefs = prefs
        return draft


def _wanted(request: Request) -> str:
    """The request in words, without the size, which the sketch sets."""
    others = [f"{key} {value}" for key, value in request.controls.items() if key != "level"]
    return ", ".join([f"level {request.level}" if request.level else request.grade, *others])


def as_drawn(sketch: Sketch, request: Request) -> Puzzle:
    """A solvable sketch with no free cell is its own only completion, if it is what was asked."""
    grid, verdict = sketch.grid, judge(sketch.grid)
    lead = "the sketch has no free cell (.) to redraw, and"
    if verdict.verdict != "unique":
        cells = ", ".join(map(cell_name, verdict.undecided[:12]))
        more = " and more" * (len(verdict.undecided) > 12)
        raise InputError(f"{lead} its solutions differ at {cells}{more}; free the regions there")
    puzzle = graded(grid, grid.frame.read(verdict.solutions[0]), {"sketch": sketch.rows})
    if puzzle.grade != request.grade or request.level not in (None, puzzle.level):
        level = f" at level {puzzle.level}" if puzzle.level else ""
        raise InputError(f"{lead} it is {puzzle.grade}{level}, not {_wanted(request)}")
    if not request.admits(puzzle):
        raise InputError(f"{lead} it is not {request.in_full}")
    return puzzle

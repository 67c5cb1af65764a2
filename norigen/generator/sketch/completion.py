"""Puzzles around the regions that a setter has drawn."""

from collections import Counter

import networkx as nx

from norigen.analysis.proof import graded
from norigen.core.errors import InputError
from norigen.core.frame import cell_name, first, indices
from norigen.core.puzzle import Puzzle
from norigen.formats.sketch import Sketch
from norigen.generator.draft import Draft
from norigen.generator.make import Made, Maker
from norigen.generator.planting import grow_patches, neighbours, plant, step_costs
from norigen.generator.preferences import Preferences
from norigen.generator.sketch.rules import SketchRules
from norigen.generator.stages.steer import steer
from norigen.sat.search import Search
from norigen.sat.verdict import judge
from norigen.settings.request import Request

REPLANTINGS = 30  # solutions tried in one attempt, until one decides the drawn cells
REPLANTED_CROSSING = 0.3  # the chance that a drawn region's replaced domino crosses its border
MOST_IDLE_ROUNDS = 2  # rounds of steering without progress; tripled once drawn regions are solved
SKETCH_BUDGET = 0.6  # times the usual attempts, as each steers for several rounds
ATTEMPTS_PER_OPENING = 3  # under `split`, the failures after which one more shape is opened


class Completion(Maker):
    """Attempts that begin from a sketch."""

    rules: SketchRules
    pins = False
    # With drawn regions all over the grid, steering needs many small regions and whole dominoes.
    # The looks are then left to tidying.
    is_crowded = False

    def __init__(self, request: Request, seed: str, index: int) -> None:
        super().__init__(request, seed, index)
        self.steering_level = min(request.top_level, 4)  # a drawn region cannot be made simpler
        self.in_the_way: Counter[int] = Counter()  # for each drawn region, the attempts it spoilt

    def complete(self, rules: SketchRules) -> Made:
        self.rules, self.budget = rules, SKETCH_BUDGET if rules.sketch.drawn else 1
        return self.make()

    def advice(self) -> str:
        if not self.in_the_way:
            return "try another seed or grade, or loosen the controls"
        ((worst, count),) = self.in_the_way.most_common(1)
        can_split = self.request.style == "natural" and "split" not in self.extra
        split = ", let `split` cut large regions," if can_split else ""
        return (
            f"{self.rules.name(worst)} was most often in the way, in {count};"
            f" try another seed or grade{split} or leave more cells free"
        )

    def _planted(self, required: int, prefs: Preferences) -> int:
        """`required` and more dominoes, which leave an even count of cells in each pocket."""
        frame, rules = self.frame, self.rules
        # A domino keeps others a cell away, and that cell may be a drawn one.
        share = (rules.free | frame.beside(rules.free)).bit_count() / self.request.cells
        count = self.count(prefs) * share * self.chance.between(1, 1.15) - required.bit_count() / 2
        room = rules.free & ~frame.beside(required | rules.image(required))
        for domino in plant(frame, room, round(count), prefs, self.chance, rules.place):
            if not any((domino & pocket).bit_count() % 2 for pocket in rules.pockets):
                required |= domino
        return required

    def _free_regions(self, outline: Draft) -> list[int] | None:
        """Grow a patch from each free shaded cell, and pair the patches. None if they do not pair.

        A cell and its image are one node of the matching. A node that stays unmatched must become
        one region across the axis, so the nodes that cannot do that are matched first.
        """
        frame, chance, pocket = self.frame, self.chance, outline.owner
        mate = {cell: first(self.rules.image(1 << cell)) for cell in indices(self.rules.free)}
        node = {cell: min(cell, other) for cell, other in mate.items()}
        cost = step_costs(frame, outline.prefs, chance)

        def step(a: int, b: int, edge: object) -> float | None:
            """A step costs the same as its image, but for a trifle that breaks ties."""
            return cost(node[a], node[b], edge) + 1e-9 * a if pocket[a] == pocket[b] else None

        patches = grow_patches(frame, outline.solution & self.rules.free, step)
        touching = neighbours(frame, patches)
        # A domino across the axis is matched last, since steering can seldom decide it once cut.
        need = {seed: 16 * (mate[seed] not in touching[seed]) for seed in patches}
        need |= {seed: -1 for seed in patches if frame.around[seed] >> mate[seed] & 1}
        graph: nx.Graph[int] = nx.Graph()
        for seed, others in touching.items():
            for other in others:
                is_alike = (mate[seed] == seed) == (mate[other] == other)  # on the axis, or off it
                may_pair = pocket[seed] == pocket[other] and mate[other] in touching[mate[seed]]
                if node[seed] < node[other] and is_alike and may_pair:
                    needed = need[seed] + need[other]
                    is_domino = frame.around[seed] >> other & 1
                    whole = is_domino and chance.random() > outline.prefs.crossing
                    # Exact as a float, which spares networkx its proof of the optimum.
                    weight = float((needed << 40) + (whole << 30) + chance.below(1 << 30))
                    graph.add_edge(node[seed], node[other], weight=weight, pair=(seed, other))
        pairs = [graph.edges[ends]["pair"] for ends in nx.max_weight_matching(graph)]
        pairs += [(mate[seed], mate[other]) for seed, other in pairs]
        pairs += [(seed, mate[seed]) for seed in set(patches).difference(*pairs)]
        if any(other not in touching[seed] for seed, other in pairs):
            return None
        return sorted({patches[seed] | patches[other] for seed, other in pairs})

    def undecided(self, outline: Draft) -> int:
        """The drawn cells that steering could not decide, even given every free cell."""
        outline.given = self.rules.free | self.rules.given
        return self.solver(outline).open

    def first_draft(self, prefs: Preferences) -> Draft | None:
        """Plant solutions until one decides the drawn cells, and draw free regions around it."""
        frame, rules = self.frame, self.rules
        required = rules.fill(0, prefs.crossing, self.chance)
        for _ in range(REPLANTINGS):
            solution = self._planted(required, prefs)
            outline = Draft(frame, rules.drawn + rules.pockets, solution, prefs)
            if undecided := self.undecided(outline):
                kept = required & ~frame.flood(undecided, required)
                required = rules.fill(kept, REPLANTED_CROSSING, self.chance)
            elif (regions := self._free_regions(outline)) is not None:
                return Draft(frame, rules.drawn + regions, solution, prefs, frame.full ^ rules.free)
        self.in_the_way.update(mask for mask in rules.sketch.drawn if mask & undecided)
        return None

    def draft(self, prefs: Preferences) -> Draft | None:
        """Steer a first draft for as long as it makes progress."""
        steered = self.preferences() if self.is_crowded else prefs
        if self.is_crowded:
            steered.fit(self.request, plainness=1)
        if (draft := self.first_draft(steered)) is None:
            return None
        draft.flaw = self.flaw if self.rules.opened else None
        solver, fewest, idle = self.solver(draft), self.request.cells, 0
        while not steer(solver, self.chance):
            left = solver.open.bit_count()
            fewest, idle = min(fewest, left), 0 if left < fewest else idle + 1
            most_idle = MOST_IDLE_ROUNDS * (1 if solver.open & draft.locked else 3)
            if idle >= most_idle or not draft.locked:  # with nothing drawn, a new draft is cheap
                self.in_the_way.update(
                    each for each in self.rules.sketch.drawn if each & solver.open
                )
                return None
        draft.prefs = prefs
        draft.reprice()
        return draft

    def flaw(self, masks: list[int]) -> str | None:
        for shape in set(self.rules.sketch.drawn).difference(masks):
            if shape & ~self.rules.opened or sum(mask for mask in masks if mask & shape) != shape:
                return "drawn outline lost"
        return None


class Splitting(Completion):
    """Drawn shapes stay whole until they are in the way. Then they are opened, to be cut up."""

    is_crowded = True

    def draft(self, prefs: Preferences) -> Draft | None:
        rules, attempts = self.rules, self.rejected.total()
        whole = _cuttable(rules.drawn, self.request.min_region or 0)
        if whole and attempts and not attempts % ATTEMPTS_PER_OPENING:
            worst = max(whole, key=lambda mask: (self.in_the_way[mask], mask.bit_count()))
            self.rules = SketchRules(rules.sketch, rules.search, rules.opened | worst)
        return super().draft(prefs)


def _cuttable(shapes: list[int], least: int) -> list[int]:
    return [shape for shape in shapes if shape.bit_count() >= 2 * max(2, least)]


def checked_rules(sketch: Sketch, search: Search, least: int, split: bool) -> SketchRules:
    """Raises InputError if the sketch can never be completed with regions of `least` cells or more.

    With `split`, only those shapes are opened that no solution leaves whole.
    """
    shapes = _cuttable(sketch.drawn, least) if split else []
    (rules := SketchRules(sketch, search, sum(shapes))).check(least)
    for shape in sorted(shapes, key=int.bit_count):
        if (closed := SketchRules(sketch, search, rules.opened ^ shape)).allow():
            rules = closed
    return rules


def as_drawn(sketch: Sketch, request: Request) -> Puzzle:
    """A solvable sketch with no free cell is its own only completion, if it is what was asked."""
    grid, verdict = sketch.grid, judge(sketch.grid)
    lead = "the sketch has no free cell (.) to redraw, and"
    if verdict.verdict != "unique":
        cells = named_cells(verdict.undecided)
        raise InputError(f"{lead} its solutions differ at {cells}; free the regions there")
    puzzle = graded(grid, grid.frame.read(verdict.solutions[0]), {"sketch": sketch.rows})
    if not request.admits(puzzle):
        level = f" at level {puzzle.level}" if puzzle.level else ""
        raise InputError(f"{lead} it is {puzzle.grade}{level}, not {request.in_full}")
    return puzzle


def named_cells(cells: tuple[tuple[int, int], ...]) -> str:
    return ", ".join(map(cell_name, cells[:12])) + (" and more" if cells[12:] else "")

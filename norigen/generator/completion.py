"""Puzzles around the regions that a setter has drawn."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import networkx as nx

from norigen.analysis.proof import graded
from norigen.core.chance import Chance
from norigen.core.errors import InputError, UnmetError
from norigen.core.frame import Frame, cell_name, indices
from norigen.core.puzzle import Puzzle
from norigen.formats.sketch import Sketch
from norigen.generator.anchoring import Anchors
from norigen.generator.draft import Draft
from norigen.generator.growth import grid_graph
from norigen.generator.hand import Hand
from norigen.generator.ledger import Ledger
from norigen.generator.maker import make
from norigen.generator.planting import plant
from norigen.generator.request import Request
from norigen.generator.start import Start
from norigen.generator.steering import steer
from norigen.sat.search import Search
from norigen.sat.verdict import judge

REPLANTINGS = 8  # in one attempt, until the free cells pin down the drawn ones and pair up
PATIENCE = 2  # rounds of steering without gain; more once the drawn regions are solved
ROUND_CELLS = 60_000  # a puzzle gets this many rounds, divided by its cells
FEWEST_ROUNDS = 100
HARDENING_ROUNDS = 5  # what the rest of a hard attempt costs, in rounds


def _cover(frame: Frame, pocket: int, solution: int, crossing: float, chance: Chance) -> list[int]:
    """Connected regions of two shaded cells that fill a pocket; none if its patches do not pair.

    The weights are in effect distinct, so networkx has no ties to break.
    """
    lines = [0.2 + chance.random() for _ in range(frame.width + frame.height)]
    drag = [chance.random() / 20 for _ in frame.around]

    def step(a: int, b: int, _: object) -> float | None:
        row, column = divmod(min(a, b), frame.stride)
        line = column if abs(a - b) == 1 else frame.width + row
        return lines[line] + drag[b] if pocket >> b & 1 else None

    patches = dict.fromkeys(indices(pocket & solution), 0)
    paths = nx.multi_source_dijkstra_path(grid_graph(frame), patches, weight=step)
    for cell, path in paths.items():
        patches[path[0]] |= 1 << cell
    touching: nx.Graph[int] = nx.Graph()
    for seed, patch in patches.items():
        for other in sorted({paths[cell][0] for cell in indices(frame.beside(patch) & pocket)}):
            if other > seed:
                whole = frame.around[seed] >> other & 1 and chance.random() > crossing
                # Exact as a float, which spares networkx its proof of the optimum.
                touching.add_edge(seed, other, weight=float(chance.below(1 << 40) + (whole << 40)))
    pairs = nx.max_weight_matching(touching, maxcardinality=True)
    return (
        sorted(patches[a] | patches[b] for a, b in pairs) if 2 * len(pairs) == len(patches) else []
    )


class Completion(Start):
    """Attempts that begin from a sketch."""

    steering_level = 4  # a drawn region cannot be made simpler, so it may need the lot

    def __init__(self, anchors: Anchors) -> None:
        self.anchors, self.sketch, self.frame = anchors, anchors.sketch, anchors.frame
        self._attempts = self._rounds = 0

    def _planted(self, anchored: int, request: Request, hand: Hand, chance: Chance) -> int:
        frame, free = self.frame, self.sketch.free
        room = free & ~frame.beside(anchored)
        # A domino keeps others a cell away, and that cell may be a drawn one.
        share = (free | frame.beside(free)).bit_count() / request.cells
        regions = self.count(request, hand, chance) * share * chance.between(1, 1.15)
        count = round(regions) - anchored.bit_count() // 2
        if count < 1 or not room & frame.beside(room):
            return anchored
        return anchored | sum(plant(frame, room, count, hand, chance))

    def _first_draft(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        frame, sketch = self.frame, self.sketch
        anchored = self.anchors.choose(hand.crossing, chance)
        for _ in range(REPLANTINGS):
            solution = self._planted(anchored, request, hand, chance)
            if loose := self.anchors.loose(solution):
                anchored = self.anchors.rechoose(anchored, loose, chance)
                continue
            covers = [
                _cover(frame, each, solution, hand.crossing, chance) for each in sketch.pockets
            ]
            if all(covers):
                masks = sketch.drawn + [mask for cover in covers for mask in cover]
                return Draft(frame, masks, solution, hand, locked=frame.full ^ sketch.free)
        return None

    def draft(self, request: Request, hand: Hand, chance: Chance) -> Draft | None:
        """Steered already: drawn regions hold solving up, so it goes on while it gains ground."""
        if self._rounds > max(FEWEST_ROUNDS, ROUND_CELLS // request.cells):
            raise UnmetError
        self._attempts += 1
        self._rounds += HARDENING_ROUNDS * (request.grade == "hard")
        if (draft := self._first_draft(request, hand, chance)) is None:
            return None
        level = min(self.steering_level, request.top_level)
        ledger = Ledger(draft, request.allowed, level)
        fewest, idle = request.cells, 0
        while not steer(ledger, chance):
            self._rounds += 1
            left = ledger.open.bit_count()
            fewest, idle = min(fewest, left), 0 if left < fewest else idle + 1
            if idle >= PATIENCE * (1 if ledger.open & draft.locked else 3):
                return None
        return draft

    def puzzle(self, request: Request, seed: str, index: int) -> tuple[Puzzle, dict[str, int]]:
        """As `make` gives it, with the sketch in its record."""
        self._attempts = self._rounds = 0
        try:
            puzzle, rejected = make(request, seed, index, self)
        except UnmetError:
            raise UnmetError(
                f"gave up after {self._attempts} attempts to complete the sketch as"
                f" {_wanted(request)}, though it may be possible; try another seed or grade,"
                " leave more cells free, or make large regions thinner"
            ) from None
        return replace(puzzle, extra={"sketch": self.sketch.rows})._vouched(), rejected


def _wanted(request: Request) -> str:
    return f"level {request.level}" if request.level else request.grade


@contextmanager
def completing(sketch: Sketch) -> Iterator[Completion]:
    """Raises InputError for a sketch that no completion can solve."""
    with Search(sketch.grid, switched=True) as search:
        anchors = Anchors(sketch, search)
        anchors.check()
        yield Completion(anchors)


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
    return puzzle

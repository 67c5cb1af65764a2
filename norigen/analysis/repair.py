"""Mend a grid by moving as few cells between regions as a beam search can find.

A move hands one cell to a neighbouring region. The region that gives it stays in one
piece; it vanishes only if that was its one cell.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, islice
from math import inf
from typing import NamedTuple

from norigen.analysis.diagnosis import (
    AMBIGUOUS,
    DONE,
    MISFIT,
    Diagnosis,
    Goal,
    diagnose,
    nearest_first,
)
from norigen.core.clock import check_time
from norigen.core.errors import InputError, TimeLimitError, UnmetError
from norigen.core.frame import Cell, Frame, cell_name, indices
from norigen.core.grid import Grid
from norigen.core.names import Tier
from norigen.core.puzzle import Puzzle
from norigen.logic.layout import Layout

BEAMS = (3, 12, 48)  # the beam width of each pass; a later pass looks for a shorter repair
SPARE_WORK = 150_000  # the budget for shortening a repair, as the total cells of the grids tried
MOST_TRIED = 80  # moves tried from one grid; at the end, every single move is tried too
MOST_AT_ONCE = 3  # the most cells in one move: a cell, and the cells that it would cut off
PATIENCE = 6  # a search ends after this many moves in a row that bring the grid no nearer

Moves = frozenset[tuple[int, int]]  # pairs of a cell's index and the region that takes it


@dataclass(frozen=True)
class Transfer:
    """One cell's move. Regions have their numbers in the grid before the repair."""

    cell: Cell
    giver: int
    taker: int


@dataclass(frozen=True)
class Repair:
    moves: tuple[Transfer, ...]
    puzzle: Puzzle


class _Node(NamedTuple):
    moves: Moves
    diagnosis: Diagnosis


class _BeamSearch:
    def __init__(self, grid: Grid, goal: Goal, locked: Collection[int], most_moves: int) -> None:
        self.most_moves = most_moves
        self.start, self.goal, self.locked = Layout.of(grid), goal, locked
        self.known: dict[tuple[Moves, int], Diagnosis | None] = {}  # by the arguments of `node`
        self.budget: float = inf
        self.best: _Node | None = None

    def _owners(self, moves: Moves) -> list[int]:
        owners = self.start.owner[:]
        for cell, region in moves:
            owners[cell] = region
        return owners

    def _grid(self, moves: Moves) -> Grid:
        frame, owners = self.start.frame, self._owners(moves)
        return Grid([owners[at : at + frame.width] for at in range(0, len(owners), frame.stride)])

    def node(self, moves: Moves, worst: int = MISFIT) -> _Node | None:
        """None if the moves cut a region in two, or leave the grid more severe than `worst`."""
        check_time()
        if (moves, worst) not in self.known:
            try:
                grid = self._grid(moves)
            except InputError:
                return None
            self.budget -= grid.width * grid.height
            self.known[moves, worst] = diagnose(grid, self.goal, worst)
        if (diagnosis := self.known[moves, worst]) is None:
            return None
        node = _Node(moves, diagnosis)
        if diagnosis.puzzle and (self.best is None or _rank(node) < _rank(self.best)):
            self.best = node
        return node

    def moves_from(self, node: _Node) -> Iterator[Moves]:
        grid, owners = self._grid(node.moves), self._owners(node.moves)
        layout, moved = Layout.of(grid), sum(1 << cell for cell, _ in node.moves)
        for cell in nearest_first(grid, node.diagnosis):
            cells = _with_stranded(grid.frame, layout.whole(1 << cell), cell)
            if cells & moved or cells.bit_count() > MOST_AT_ONCE or owners[cell] in self.locked:
                continue
            for taker in sorted({owners[other] for other in indices(grid.frame.beside(cells))}):
                if taker != owners[cell] and taker not in self.locked:
                    yield node.moves | {(each, taker) for each in indices(cells)}

    def repair_of(self, node: _Node) -> Repair:
        assert node.diagnosis.puzzle is not None
        stride, owner = self.start.frame.stride, self.start.owner
        transfers = (
            Transfer(divmod(cell, stride), owner[cell], taker) for cell, taker in sorted(node.moves)
        )
        return Repair(tuple(transfers), node.diagnosis.puzzle)

    def _could_be_best(self, count: int) -> bool:
        """Whether a repair of `count` moves could beat the best so far."""
        return count <= self.most_moves and (not self.best or (count, False) < _rank(self.best))

    def children(self, node: _Node, most: int | None, worst: int) -> Iterator[_Node]:
        """The grids one move away. With `most=None`, every move is tried, whatever the budget."""
        untried = islice(self.moves_from(node), most)
        while self._could_be_best(len(node.moves) + 1) and (not most or self.budget >= 0):
            if (moves := next(untried, None)) is None:
                return
            if self._could_be_best(len(moves)) and (child := self.node(moves, worst)):
                yield child

    def search(self, root: _Node, width: int) -> None:
        beam, nearest, idle = [root], root.diagnosis.cost, 0
        for depth in range(1, self.most_moves + 1):
            found = {
                child.moves: child
                for node in beam
                for child in self.children(node, MOST_TRIED, node.diagnosis.cost[0])
            }
            beam = sorted(found.values(), key=lambda child: child.diagnosis.cost)[:width]
            if not beam or (self.best and len(self.best.moves) <= depth + 1):
                return
            idle = 0 if beam[0].diagnosis.cost < nearest else idle + 1
            nearest = min(nearest, beam[0].diagnosis.cost)
            if idle == PATIENCE:
                return

    def pair_up(self, root: _Node) -> None:
        """Try pairs of moves: with two faults, repairing only one can look like no gain."""
        firsts = self.children(root, 2 * MOST_TRIED, root.diagnosis.cost[0])
        for moves, diagnosis in sorted(firsts, key=lambda child: child.diagnosis.cost):
            if not self._could_be_best(2) or self.budget < 0:
                return
            likely = diagnosis.trouble & diagnosis.useful
            narrowed = _Node(moves, diagnosis._replace(trouble=likely, useful=likely))
            for _ in self.children(narrowed, MOST_TRIED, DONE):
                pass

    def run(self, root: _Node) -> None:
        for width in BEAMS:
            self.search(root, width)
            self.trim()
            if width == BEAMS[0] and root.diagnosis.cost[0] >= AMBIGUOUS:
                self.budget = SPARE_WORK
                self.pair_up(root)
                self.budget = inf
            if self.best:
                self.budget = min(self.budget, SPARE_WORK)
        for _ in self.children(root, None, DONE):
            pass

    def trim(self) -> None:
        """Take back moves, one or two at a time, that later ones have made needless."""
        before = None
        while self.best is not before and (before := self.best):
            for spare in (*combinations(before.moves, 1), *combinations(before.moves, 2)):
                if self.best is before and len(spare) < len(before.moves):
                    self.node(before.moves - set(spare), DONE)


def _with_stranded(frame: Frame, region: int, cell: int) -> int:
    """A cell, and the smaller pieces of its region that it cuts off, which must move with it."""
    rest, largest = region ^ 1 << cell, 0
    while rest:
        piece = frame.flood(rest & -rest, rest)
        rest, largest = rest ^ piece, max(largest, piece, key=int.bit_count)
    return region ^ largest


def _rank(node: _Node) -> tuple[int, bool]:
    """Fewer moves are better, and then a puzzle that the ladder finishes."""
    puzzle = node.diagnosis.puzzle
    return len(node.moves), puzzle is None or puzzle.grade == "beyond"


def _check_answer(grid: Grid, answer: int) -> None:
    frame = grid.frame
    if stray := answer & (frame.beside_two(answer) | ~frame.beside(answer)):
        raise InputError(
            f"the answer to keep is not all dominoes: see {cell_name(frame.cells(stray)[0])}"
        )
    regions, shaded = len(grid.masks), answer.bit_count()
    lasting = sum(mask.bit_count() > 1 for mask in grid.masks)  # a one-cell region may vanish
    if not max(1, lasting) <= shaded // 2 <= regions:
        needed = f"{regions} regions need {2 * regions}"
        raise InputError(f"the answer to keep has {shaded} shaded cells, but {needed}")


def _regions_at(grid: Grid, cells: Collection[Cell]) -> set[int]:
    for row, column in cells:
        if not (0 <= row < grid.height and 0 <= column < grid.width):
            name = cell_name((row, column))
            raise InputError(
                f"cannot lock {name}: it is outside the {grid.width}x{grid.height} grid"
            )
    return {grid.regions[row][column] for row, column in cells}


def mend(
    grid: Grid,
    grade: Tier | None = None,
    answer: int | None = None,
    lock: Collection[Cell] = (),
    max_moves: int | None = None,
) -> Repair:
    """The regions at the cells of `lock` keep their shape. Raises UnmetError on giving up."""
    if answer is not None:
        _check_answer(grid, answer)
    most_moves = grid.width * grid.height if max_moves is None else max_moves
    beam_search = _BeamSearch(grid, Goal(answer, grade), _regions_at(grid, lock), most_moves)
    limit = "before the time ran out; raise the time limit"
    with suppress(TimeLimitError):
        root = beam_search.node(frozenset())
        if root and not beam_search.best:
            beam_search.run(root)
        limit = "that it could reach"
        if max_moves is not None:
            limit = f"within the limit of moves, {max_moves}"
    if beam_search.best is None:
        aim = f"a unique {grade} puzzle" if grade else "a unique puzzle"
        raise UnmetError(f"gave up: the search found no way to {aim} {limit}")
    return beam_search.repair_of(beam_search.best)


def single_moves(grid: Grid, locked: Collection[int] = ()) -> Iterator[Repair]:
    """Each move that leaves the grid unique, likeliest first. `locked` regions keep their shape."""
    search = _BeamSearch(grid, Goal(None, None), locked, MOST_AT_ONCE)
    root = search.node(frozenset())
    assert root is not None
    if root.diagnosis.puzzle:
        root = _Node(root.moves, root.diagnosis._replace(useful=grid.frame.full))
    for moves in search.moves_from(root):
        if node := search.node(moves, DONE):
            yield search.repair_of(node)

"""A board in the middle of a walk, and the uses of techniques that are found on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from norigen.core.board import Board
from norigen.logic.layout import Layout
from norigen.logic.survivors import Survivors
from norigen.logic.ways import affected_by


class Use(NamedTuple):
    """One use of a technique, before it is made a step."""

    technique: str
    shade: int
    dot: int
    subject: int  # the region, or for a technique about one cell, that cell's index
    shaded: int  # `shaded` and `open` are the board on which the use was found
    open: int
    because: int  # the cells whose marks it relies on, or 0 if they are not worked out yet
    others: int | None  # the other regions that it relies on, one bit each, if known
    chains: tuple[Chain, ...]  # one for each trial of a hard technique

    def rules_out(self, choice: int) -> bool:
        """Whether it keeps its region from shading just the open cells of `choice`."""
        return bool(self.shade & ~choice or self.dot & choice)


class Ending(NamedTuple):
    """Why a trial failed: a kind of fault, `no-way` or `no-surviving-way`."""

    kind: str
    cells: int
    basis: int  # the cells whose marks show the failure
    left: int = 0  # the failing region's cells that are not dots
    scope: int = 0  # if no rule is broken yet, the regions that cannot all be completed


class Chain(NamedTuple):
    """Some supposed marks, and the uses that lead from them to a failure or a wanted mark."""

    shade: int
    dot: int
    links: list[Use]
    ending: Ending | None


@dataclass(slots=True)
class Worklist:
    """The regions that a technique must still search, and the open cells when it last looked."""

    pending: int
    open: int


RegionSearch = Callable[["Position", int, int], list[Use]]  # takes a region's number and its cells
MarksRead = Literal["none", "own", "near"]  # the marks that a search of a region depends on


class Position:
    def __init__(
        self,
        layout: Layout,
        shaded: int,
        open_: int,
        solution: int | None = None,
        survivors: Survivors | None = None,
    ) -> None:
        """The last two arguments only save time.

        With a `solution`, correct marks are not tried. `survivors` are those of this same layout,
        on the board at which the easy techniques will first stall.
        """
        self.layout = layout
        self.frame = layout.frame
        self.shaded = shaded
        self.open = open_
        self.solution = solution
        self.scope = -1  # the regions whose rule may be used, one bit each
        self._survivors = survivors.copy() if survivors else Survivors(layout)
        self._start = Worklist((1 << len(layout.masks)) - 1, open_)  # each worklist begins so
        self._worklists: dict[RegionSearch, Worklist] = {}

    @classmethod
    def of(cls, board: Board, solution: int | None = None) -> Position:
        return cls(Layout.of(board.grid), board.shaded, board.open, solution)

    def fork(self) -> Position:
        """A copy to try a mark on. Call it only when no easy or medium technique applies."""
        twin = Position(self.layout, self.shaded, self.open, None, self._survivors)
        twin._start.pending = 0
        return twin

    def write(self, shade: int, dot: int) -> None:
        self.shaded |= shade
        self.open &= ~(shade | dot)

    def use(self, technique: str, subject: int, shade: int, dot: int, because: int = 0) -> Use:
        fields = technique, shade, dot, subject, self.shaded, self.open, because, None, ()
        return tuple.__new__(Use, fields)  # in half the time of its constructor

    @property
    def survivors(self) -> Survivors:
        """The surviving ways. The easy techniques must have finished with the board."""
        if changed := self._survivors.update(self.shaded, self.open):
            for worklist in (self._start, *self._worklists.values()):
                worklist.pending |= changed
        return self._survivors

    def in_regions(self, search: RegionSearch, marks: MarksRead) -> Iterator[Use]:
        """What `search` finds in the unfinished regions, in order.

        A region that gave nothing is skipped until its surviving ways change, or until there is a
        new mark among the `marks` that the search reads: the region's own, or those near it too.
        """
        worklist = self._worklists.get(search)
        if worklist is None:
            worklist = self._worklists[search] = Worklist(self._start.pending, self._start.open)
        if marks != "none" and (fresh := worklist.open ^ self.open):
            worklist.open = self.open
            near = affected_by(self.frame, fresh, self.shaded) if marks == "near" else fresh
            worklist.pending |= self.layout.regions_at(near)
        return self._scan(worklist, search) if worklist.pending else iter(())

    def _scan(self, worklist: Worklist, search: RegionSearch) -> Iterator[Use]:
        masks, left = self.layout.masks, worklist.pending & self.scope
        while left:
            low = left & -left
            left ^= low
            region = low.bit_length() - 1
            if masks[region] & self.open and (found := search(self, region, masks[region])):
                yield from found
            else:
                worklist.pending &= ~low

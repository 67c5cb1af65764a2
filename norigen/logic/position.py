"""A board in the middle of a walk."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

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
    chain: int = 0  # for a failing trial, the steps from its mark to the failure
    others: int | None = None  # the other regions that it relies on, one bit each, if known


@dataclass(slots=True)
class Worklist:
    """The regions that a technique must still search, and the open cells when it last looked."""

    pending: int
    open: int


@dataclass(slots=True)
class Caches:
    """What techniques keep between steps to save time. Caching never changes a result."""

    survivors: Survivors
    start: Worklist
    small: int  # the cells of the two-cell regions
    worklists: dict[str, Worklist] = field(default_factory=dict)
    narrowed: int = 0  # the regions whose surviving ways have ever changed
    narrowings: dict[str, Worklist] = field(default_factory=dict)
    notes: dict[str, Any] = field(default_factory=dict)  # caches of single techniques, by name


RegionSearch = Callable[["Position", int], Sequence[Use]]  # the uses that one region gives


class Position:
    def __init__(
        self,
        layout: Layout,
        shaded: int,
        open_: int,
        solution: int | None,
        caches: Caches | None = None,
    ) -> None:
        """A known `solution` only saves time: a trial of a correct mark cannot fail."""
        self.layout = layout
        self.frame = layout.frame
        self.shaded = shaded
        self.open = open_
        self.solution = solution
        self.scope = -1  # the regions whose rule may be used, one bit each
        self.caches = caches or Caches(
            Survivors(layout),
            Worklist((1 << len(layout.masks)) - 1, open_),
            sum([mask for mask in layout.masks if mask.bit_count() == 2]),
        )

    @classmethod
    def of(cls, board: Board, solution: int | None = None) -> Position:
        return cls(Layout.of(board.grid), board.shaded, board.open, solution)

    def fork(self) -> Position:
        """A copy to try a mark on. Call it only when no easy or medium technique applies."""
        caches = Caches(self.caches.survivors.copy(), Worklist(0, self.open), self.caches.small)
        return Position(self.layout, self.shaded, self.open, None, caches)

    def reuse_survivors(self, survivors: Survivors) -> None:
        """Before a walk, take over the surviving ways of the board at which it will first stall.

        They may come from a layout that numbers the same regions in another order.
        """
        own, owner = self.caches.survivors, self.layout.owner
        for region, ways in survivors.ways.items():
            number = owner[survivors.layout.masks[region].bit_length() - 1]
            own.ways[number] = ways
            self.caches.narrowed |= 1 << number
        own.open, own.shaded = survivors.open, survivors.shaded

    def write(self, shade: int, dot: int) -> None:
        self.shaded |= shade
        self.open &= ~(shade | dot)

    def use(self, technique: str, subject: int, shade: int = 0, dot: int = 0) -> Use:
        fields = technique, shade, dot, subject, self.shaded, self.open, 0, None
        return tuple.__new__(Use, fields)  # in half the time of its constructor

    @property
    def survivors(self) -> Survivors:
        """The surviving ways. The easy techniques must have finished with the board."""
        caches = self.caches
        if caches.survivors.open != self.open:
            changed = caches.survivors.update(self.shaded, self.open)
            caches.narrowed |= changed
            for worklist in caches.narrowings.values():
                worklist.pending |= changed
        return caches.survivors

    def in_regions(
        self, name: str, search: RegionSearch, look_around: bool = False
    ) -> Iterator[Use]:
        """What `search` finds in the unfinished regions, in order.

        A region that gave nothing is skipped until a mark is written in it or, with
        `look_around`, near it.
        """
        caches = self.caches
        worklist = caches.worklists.get(name)
        if worklist is None:
            worklist = caches.worklists[name] = Worklist(caches.start.pending, caches.start.open)
        if fresh := worklist.open ^ self.open:
            worklist.open = self.open
            worklist.pending |= self.layout.regions_at(
                affected_by(self.frame, fresh, self.shaded) if look_around else fresh
            )
        return self._scan(worklist, search) if worklist.pending else iter(())

    def in_narrowed(self, name: str, search: RegionSearch) -> Iterator[Use]:
        """Like `in_regions`, but a region is skipped until its surviving ways change."""
        if self.survivors.emptied is not None:
            return iter(())
        caches = self.caches
        return self._scan(caches.narrowings.setdefault(name, Worklist(caches.narrowed, 0)), search)

    def _scan(self, worklist: Worklist, search: RegionSearch) -> Iterator[Use]:
        masks, left = self.layout.masks, worklist.pending & self.scope
        while left:
            low = left & -left
            left ^= low
            region = low.bit_length() - 1
            if masks[region] & self.open and (found := search(self, region)):
                yield from found
            else:
                worklist.pending &= ~low

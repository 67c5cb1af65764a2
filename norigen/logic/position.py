"""A board in the middle of a walk, with what the techniques remember between steps."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from norigen.core.board import Board
from norigen.core.frame import indices
from norigen.logic.bulk import Outcome
from norigen.logic.layout import Layout
from norigen.logic.survivors import Survivors


class Move(NamedTuple):
    """One use of a technique, before it is put into words."""

    technique: str
    shade: int
    dot: int
    subject: int  # the region, or for a technique about one cell, that cell's index
    shaded: int  # the board on which it was found
    open: int
    chain: int = 0  # for `other-mark`, the steps from the trial mark to its failure


class Watch:
    """The regions that one technique has not ruled out since their marks changed."""

    def __init__(self, pending: int, open_: int) -> None:
        self.pending = pending
        self.open = open_


class Position:
    def __init__(self, layout: Layout, shaded: int, open_: int, solution: int | None) -> None:
        """A known `solution` only saves time: a trial of a correct mark cannot fail."""
        self.layout = layout
        self.frame = layout.frame
        self.shaded = shaded
        self.open = open_
        self.solution = solution
        self.survivors = Survivors(layout)
        self.narrowed = 0  # regions whose surviving ways may tell something new
        # Trials by (cell index, shade, with medium): their outcome and the cells it hangs on.
        self.trials: dict[tuple[int, bool, bool], tuple[Outcome, int]] = {}
        self.trials_open = open_
        self._watches: dict[str, Watch] = {}
        self._start = Watch((1 << len(layout.masks)) - 1, open_)

    @classmethod
    def of(cls, board: Board, solution: int | None = None) -> Position:
        return cls(Layout.of(board.grid), board.shaded, board.open, solution)

    def fork(self) -> Position:
        """A copy to try a mark on. No easy or medium technique may apply here."""
        twin = Position(self.layout, self.shaded, self.open, None)
        twin.survivors = self.survivors.copy()
        twin._start.pending = 0
        return twin

    def write(self, shade: int, dot: int) -> None:
        self.shaded |= shade
        self.open &= ~(shade | dot)

    def move(self, technique: str, subject: int, shade: int = 0, dot: int = 0) -> Move:
        return Move(technique, shade, dot, subject, self.shaded, self.open)

    def regions_for(self, technique: str, look_around: bool = False) -> Iterator[tuple[int, int]]:
        """The unfinished regions, with their cells, to which a technique might newly apply.

        A region that the caller passes over is not offered again until a mark is written
        in it or, with `look_around`, near it.
        """
        watch = self._watches.get(technique)
        if watch is None:
            watch = self._watches[technique] = Watch(self._start.pending, self._start.open)
        if fresh := watch.open ^ self.open:
            watch.open = self.open
            watch.pending |= self.layout.regions_at(
                self.frame.zone(fresh) if look_around else fresh
            )
        masks = self.layout.masks
        while watch.pending:
            low = watch.pending & -watch.pending
            region = low.bit_length() - 1
            if masks[region] & self.open:
                yield region, masks[region]
            watch.pending ^= low

    def narrowed_regions(self) -> Iterator[int]:
        """The unfinished regions whose surviving ways may tell something, in order."""
        if self.survivors.open != self.open:
            self.narrowed |= self.survivors.update(self.shaded, self.open)
        return (region for region in indices(self.narrowed) if region in self.survivors.ways)

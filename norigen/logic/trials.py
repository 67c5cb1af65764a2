"""The hard techniques, which try a mark on a copy of the board."""

from collections.abc import Iterator
from typing import NamedTuple

from norigen.core.frame import first, indices
from norigen.logic.bulk import Outcome, settle, settle_medium
from norigen.logic.chains import follow
from norigen.logic.position import Position, Use

# Of the failing trials with the fewest waves, this many are compared by their chains.
# The stored counts of techniques depend on it.
SHORTLIST = 4
LONGLIST = 12  # the same number for the simplest walk; a later trial is seldom shorter


class TrialEnd(NamedTuple):
    """What one trial added to the board."""

    failed: bool
    effort: tuple[int, int, int]  # medium waves, waves, cells written
    shaded: int
    written: int
    board: int  # the cells that were open before it
    seen: int  # a mark on any of these cells makes the result stale


class Trials:
    """The trials of one walk. Each result is kept until a mark is written near it."""

    def __init__(self, position: Position) -> None:
        self.position, self._open = position, position.open
        self._kept: dict[tuple[int, bool, bool], TrialEnd] = {}  # by the arguments of `run`
        # The result of the medium techniques from each easy stall that a trial has reached.
        self._onward: dict[tuple[int, int], tuple[Outcome, int]] = {}

    def _forget_stale(self) -> None:
        if fresh := self._open ^ self.position.open:
            self._open, self._onward = self.position.open, {}
            self._kept = {key: old for key, old in self._kept.items() if not old.seen & fresh}

    def _with_medium(self, stall: Outcome) -> tuple[Outcome, int]:
        """Where the medium techniques end, and the cells of the regions whose ways they touch."""
        self._forget_stale()
        if (key := (stall.shaded, stall.open)) not in self._onward:
            layout, before = self.position.layout, self.position.survivors
            after = before.copy()
            end = settle_medium(layout, stall._replace(waves=0), after)
            touched = (at for at, ways in after.ways.items() if ways is not before.ways[at])
            self._onward[key] = end, sum(layout.masks[at] for at in touched)
        end, narrowed = self._onward[key]
        return end._replace(waves=stall.waves + end.waves), narrowed

    def run(self, cell: int, shade: bool, medium: bool) -> TrialEnd:
        """Try a mark with the easy techniques, and with the `medium` ones too if that is true."""
        layout, shaded, open_ = self.position.layout, self.position.shaded, self.position.open
        end, narrowed = settle(layout, shaded | shade << cell, open_ ^ 1 << cell, 1 << cell), 0
        if medium and not end.failed:
            end, narrowed = self._with_medium(end)
        written, zone = open_ ^ end.open, layout.frame.zone
        seen = zone(layout.whole(zone(written | narrowed) & open_))
        effort = end.medium_waves, end.waves, written.bit_count()
        return TrialEnd(end.failed, effort, end.shaded ^ shaded, written, open_, seen)

    def _cached(self, key: tuple[int, bool, bool]) -> TrialEnd:
        if (result := self._kept.get(key)) is None:
            result = self._kept[key] = self.run(*key)
        return result

    def _failures(self, medium: bool) -> list[tuple[int, bool]]:
        """The trials that fail, quickest first."""
        open_, solution, found = self._open, self.position.solution, []
        marks = [(cell, True) for cell in indices(open_ & ~(solution or 0))]
        marks += [(cell, False) for cell in indices(open_ & (solution or -1))]
        # The dots and the shading written by trials that did not fail. Trying those cannot fail.
        passed = [0, 0]
        for cell, shade in marks:
            if passed[shade] >> cell & 1:
                continue
            result = self._cached((cell, shade, medium))
            if result.failed:
                found.append((result.effort, cell, shade))
            elif not medium:  # a cached medium trial may be stale, so it rules out no other trial
                passed[False] |= result.written & ~result.shaded
                passed[True] |= result.shaded
        return [(cell, shade) for _, cell, shade in sorted(found)]

    def other_mark(self, easy: int = SHORTLIST, medium: int = 1) -> Iterator[Use]:
        """A trial of one mark fails: give the cell the other. The shortest chain comes first.

        It compares up to `easy` trials that need only easy techniques, or else `medium` others.
        """
        self._forget_stale()
        failures = self._failures(False)[:easy] or self._failures(True)[:medium]
        if not failures:
            # Ways can be struck out from afar, so a trial may be stale without a mark nearby.
            self._kept = {key: old for key, old in self._kept.items() if old.board == self._open}
            failures = self._failures(True)[:medium]
        chains = [
            follow(self.position, mark << cell, (not mark) << cell) for cell, mark in failures
        ]
        for chain in sorted(chains, key=lambda chain: len(chain.links)):
            cell = first(chain.shade | chain.dot)
            use = self.position.use("other-mark", cell, shade=chain.dot, dot=chain.shade)
            yield use._replace(chains=(chain,))

    def both_marks(self) -> Iterator[Use]:
        """Both trials on one cell write the same mark on another: write it."""
        self._forget_stale()
        position = self.position
        for cell in indices(position.open):
            one, other = self._cached((cell, True, True)), self._cached((cell, False, True))
            if same := one.written & other.written & ~(one.shaded ^ other.shaded):
                goal = 1 << first(same)
                use = position.use("both-marks", cell, goal & one.shaded, goal & ~one.shaded)
                chains = follow(position, 1 << cell, 0, goal), follow(position, 0, 1 << cell, goal)
                yield use._replace(chains=chains)

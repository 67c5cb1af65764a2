"""A solve of the draft that is updated, not repeated, when two regions change.

Every deduction is logged with what it relied on. A change takes back only the deductions that
depended on it, so its cost follows the size of the change and not of the grid. For speed, this
restates sound parts of each tier. The real ladder judges the finished grid.
"""

from bisect import bisect_left
from collections.abc import Collection
from functools import lru_cache
from typing import Final, NamedTuple

from norigen.core.frame import indices
from norigen.generator.draft import Change, Draft
from norigen.logic.bulk import corner_dot, elbow_dot, inside_dots, settle
from norigen.logic.ways import (
    Ways,
    affected_by,
    agreeing,
    consensus,
    list_ways,
    plainly_several,
    sole_way,
)

# A trial counts only if it fails within this many waves, which keeps chains short.
TRIAL_WAVES: Final = 16
# Open cells in a region for `compare`; more give too many ways to be of use.
MOST_COMPARED: Final = 5


class Deduction(NamedTuple):
    """One entry of the log. For the domino rules `regions` is 0, and `marks` the open cells."""

    regions: int  # the cells of the regions relied on
    marks: int  # the cells whose marks were relied on
    written: int
    tried: bool  # whether it took a trial
    so_far: int  # at least the cells of every region relied on up to here, for bisecting


Snapshot = tuple[int, list[Deduction], int, int, int]  # all that a change alters in a solver
_new: Final = tuple.__new__  # makes a `Deduction` in half the time of its constructor


@lru_cache(maxsize=256)  # steering comes back to the same few boards
def domino_wave(stride: int, shaded: int, open_: int, rules: tuple[bool, ...]) -> int:
    """The cells that `beside-pair`, `no-partner` and `only-partner` mark, as `rules` allows each.

    The board must be correct. This repeats `bulk.find_partners` without its checks, for speed.
    """
    beside_pair, no_partner, only_partner = rules
    east, west, south, north = shaded << 1, shaded >> 1, shaded << stride, shaded >> stride
    across, along = east | west, south | north
    touching, crowded = across | along, east & west | south & north | across & along
    paired = shaded & touching
    east, west, south, north = open_ << 1, open_ >> 1, open_ << stride, open_ >> stride
    across, along = east | west, south | north
    beside_open = across | along
    sources = paired & beside_open if beside_pair else 0
    if only_partner and (lone := shaded ^ paired):
        sources |= lone ^ lone & (east & west | south & north | across & along)
    written = crowded | open_ ^ (open_ & (touching | beside_open)) if no_partner else 0
    if sources:
        written |= sources << 1 | sources >> 1 | sources << stride | sources >> stride
    return written & open_


class IncrementalSolver:
    def __init__(self, draft: Draft, allowed: Collection[str], level: int) -> None:
        """Solve with the `allowed` easy techniques. `deepen` adds those of `level`, bar trials."""
        self.level = level
        self.clues = 0  # the cells of the regions that have shown where shaded cells are
        self._unseen = 0  # the cells that have changed since `deepen` last ran
        self.draft = draft
        self.open = draft.frame.full ^ draft.given
        self.log: list[Deduction] = []
        self.relied = 0  # at least the cells of every region that the log relies on
        self.lost_trials = 0  # the cells whose trials the last `update` took back
        self._listed: dict[tuple[int, int, int], Ways] = {}
        self._already_two = "already-two" in allowed
        self._one_way = "one-way" in allowed and level > 1
        self._domino_rules = tuple(
            name in allowed for name in ("beside-pair", "no-partner", "only-partner")
        )
        self._only_partner = "only-partner" in allowed
        self._goal = -1
        self.advance(draft.frame.full)

    def apply(self, change: Change) -> tuple[Change, Snapshot]:
        """Change the draft. The solve is out of date until `update` or `undo`."""
        before = self.open, self.log, self.relied, self.clues, self._unseen
        return self.draft.apply(change), before

    def undo(self, applied: tuple[Change, Snapshot]) -> None:
        self.draft.apply(applied[0])
        self.open, self.log, self.relied, self.clues, self._unseen = applied[1]

    def finishes_easily(self, change: Change) -> bool:
        """A constraint: the easy techniques finish whatever a change has reopened."""
        self.update(change.cells)
        return not self.open

    def finishes(self, change: Change) -> bool:
        """A constraint: the techniques of the level finish whatever a change has reopened."""
        self.update(change.cells)
        self.deepen()
        if self.level == 5:
            for cell in indices(self.draft.frame.zone(change.cells) & self.open):
                if self.open >> cell & 1 and not self.trial(1 << cell):
                    self.deepen()
        return not self.open

    def update(self, changed: int, goal: int = -1) -> None:
        """Catch up with the draft after the regions that cover `changed` were redrawn.

        With a `goal`, solving stops once those cells are marked, here and in later deductions.
        """
        self._goal = goal
        self.lost_trials = 0
        if changed & self.relied:
            changed |= self._retract(changed)
        else:
            self.log = self.log[:]
        self.advance(changed)

    def replay(self, old_log: list[Deduction], changed: int, moved: int) -> None:
        """Finish as `old_log` did, now that the one cell that `moved` is known to be empty.

        With that cell dotted, the new regions and the old ones say the same.
        """
        for regions, marks, written, tried, _ in old_log:
            if written := written & self.open:
                if regions & changed:
                    regions, marks = regions | changed, marks | moved
                self._write(regions, marks, written, tried)

    def _write(self, regions: int, marks: int, written: int, tried: bool = False) -> None:
        log = self.log
        so_far = log[-1].so_far | regions if log else regions
        log.append(_new(Deduction, (regions, marks, written, tried, so_far)))
        self.relied |= regions
        if written & self.draft.solution:
            self.clues |= regions
        self.open ^= written

    def _domino_marks(self, open_: int) -> int:
        draft = self.draft
        shaded = draft.solution ^ draft.solution & open_
        return domino_wave(draft.frame.stride, shaded, open_, self._domino_rules)

    def _retract(self, changed: int) -> int:
        """Take back what relied on the regions that cover `changed`. Returns the cells reopened."""
        log, zone, beside = self.log, self.draft.frame.zone, self.draft.frame.beside
        start = bisect_left(log, 1, key=lambda entry: entry.so_far & changed)
        kept = log[:start]
        lost = near = 0
        for entry in log[start:]:
            regions, marks, written, tried, so_far = entry
            if not regions:
                # Each domino rule needs a mark beside the cell that it writes.
                if not near and (rim := beside(written)) & (marks | lost) == rim:
                    lost |= written
                    continue
                near = near or zone(lost)
                still = written & self._domino_marks(marks | lost) if written & near else written
                if still != written:
                    lost, near = lost | written ^ still, 0
                if still:
                    kept.append(_new(Deduction, (0, marks | lost, still, False, so_far)))
            elif regions & changed or marks & lost:
                lost, near = lost | written, 0
                if tried:
                    self.lost_trials |= written
            else:
                kept.append(entry)
        self.log = kept
        self.open |= lost
        self.relied &= ~changed
        self.clues &= ~changed
        return lost

    def advance(self, fresh: int) -> None:
        """Apply the easy techniques until none is left, starting around the cells `fresh`."""
        draft = self.draft
        frame, masks, owner, solution = draft.frame, draft.masks, draft.owner, draft.solution
        log, stride, rules, unseen = self.log, frame.stride, self._domino_rules, 0
        while fresh and self.open & self._goal:
            before = self.open
            while before and (
                written := domino_wave(stride, solution ^ solution & before, before, rules)
            ):
                so_far = log[-1].so_far if log else 0
                log.append(_new(Deduction, (0, before, written, False, so_far)))
                before ^= written
                fresh |= written
            unseen |= fresh
            self._unseen |= fresh
            self.open = before
            while fresh and before:
                mask = masks[owner[fresh.bit_length() - 1]]
                fresh ^= fresh & mask
                if free := mask & before:
                    lacking = free & solution
                    if lacking == free:
                        self._write(mask, mask ^ mask & solution, free)
                    elif not lacking and self._already_two:
                        self._write(mask, mask & solution, free)
            if before and self.open == before and self._one_way:
                shaded = solution ^ solution & before
                near, unseen = affected_by(frame, unseen, shaded) & before | unseen, 0
                touching = frame.beside(shaded)
                while near:
                    mask = masks[owner[near.bit_length() - 1]]
                    near ^= near & mask
                    free = mask & before
                    if not free & solution or (
                        self._only_partner
                        and plainly_several(frame, mask, shaded, before, touching)
                    ):
                        continue
                    if sole_way(frame, mask, shaded, before):
                        self._write(mask, frame.zone(free) | mask, free)
            fresh = before ^ self.open

    def deepen(self, goal: int = -1) -> None:
        """Go past each easy stall that the level allows, near what has changed.

        With a `goal`, it stays near those cells and stops once they are marked.
        """
        draft = self.draft
        reach = goal if goal < 0 else draft.frame.zone(draft.frame.zone(goal))
        while self.level > 2 and self._unseen and self.open & goal:
            near = draft.frame.zone(self._unseen) & self.open & reach
            self._unseen = 0
            while near and self.open & goal:
                mask = draft.masks[draft.owner[near.bit_length() - 1]]
                if not self._patterns(mask) and self.level > 3:
                    self.compare(mask)
                near &= self.open & ~mask

    def _patterns(self, mask: int) -> bool:
        """The patterns in one region, and the corners of the shaded cells in and beside it."""
        draft, open_ = self.draft, self.open
        frame, shaded, free = draft.frame, draft.solution & ~open_, mask & open_
        written = inside_dots(frame, mask, shaded, open_) | elbow_dot(frame, mask, shaded, open_)
        regions = mask
        for cell in indices(lone) if (lone := frame.beside(free) & shaded) else ():
            options, dot = frame.around[cell] & open_, corner_dot(frame, cell, open_)
            # Across three regions a corner takes the ladder a trial, and the grid is hard.
            if dot and draft.regions_at(options | dot).bit_count() < 3:
                written, regions = written | dot, regions | draft.whole(options | dot)
        if written:
            self._write(regions, frame.zone(free) | mask, written)
            self.advance(written)
        return bool(written)

    def _ways(self, mask: int) -> Ways:
        """Hardening lists the same regions again and again, among the same marks."""
        frame, open_ = self.draft.frame, self.open
        near = frame.zone(mask & open_) | mask
        key = mask, self.draft.solution & near & ~open_, open_ & near
        if (ways := self._listed.get(key)) is None:
            ways = self._listed[key] = list_ways(frame, *key)
        return ways

    def compare(self, mask: int) -> bool:
        """Medium: what a region's ways say, alone or narrowed by those of one neighbour."""
        draft, open_ = self.draft, self.open
        frame, free = draft.frame, mask & open_
        if free.bit_count() > MOST_COMPARED or not free & draft.solution:
            return False
        ways = self._ways(mask)
        regions, rim = mask, frame.beside(free) & (open_ ^ free)
        written = sum(consensus(ways, free))
        while not written:
            if not rim:
                return False
            other = draft.masks[draft.owner[rim.bit_length() - 1]]
            rim ^= rim & other
            if (other & open_).bit_count() <= MOST_COMPARED:
                kept = agreeing(ways, mask, self._ways(other), other)
                if len(kept) < len(ways):
                    regions, written = mask | other, sum(consensus(kept, free))
        self._write(regions, frame.zone(regions & open_) | regions, written)
        self.advance(written)
        return True

    def trial(self, cell: int) -> int:
        """Hard: try the wrong mark on a cell, given as a mask.

        Returns 0 if that breaks a rule. Otherwise returns the cells that it marked wrongly, whose
        own trials cannot fail either.
        """
        draft, open_ = self.draft, self.open
        shaded = draft.solution & ~open_ | cell & ~draft.solution
        outcome = settle(draft, shaded, open_ ^ cell, cell, most_waves=TRIAL_WAVES)
        if outcome.failed:
            regions = draft.whole(draft.frame.zone(open_ ^ outcome.open) & open_)
            self._write(regions, draft.frame.zone(regions & open_) | regions, cell, tried=True)
            self.advance(cell)
            return 0
        return (outcome.shaded ^ draft.solution) & (open_ ^ outcome.open)

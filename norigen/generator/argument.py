"""A solve of the draft that can be mended when two regions change.

Every deduction is logged with what it relied on. A change takes back only the
deductions that depended on it, and solving goes on from there, so its cost follows
the size of the change and not of the grid. The argument uses sound parts of each tier;
the real ladder has the last word on the finished grid.
"""

from collections.abc import Collection

from norigen.generator.draft import Draft
from norigen.logic.bulk import domino_wave, settle_easy
from norigen.logic.ways import agreeing, consensus, list_ways, roomy, sole_way

# A trial counts only if it fails within this many waves, which keeps chains short.
TRIAL_WAVES = 16

# The cells of the regions relied on; the cells whose marks were relied on; the cells
# written; and whether it took a trial. A wave of the domino rules relies on no region,
# and in place of marks it keeps the cells that were open, so that it can be replayed.
Deduction = tuple[int, int, int, bool]
Snapshot = tuple[int, list[Deduction], int]


class Argument:
    def __init__(self, draft: Draft, allowed: Collection[str]) -> None:
        self.draft = draft
        self.open = draft.frame.full
        self.log: list[Deduction] = []
        self.relied = 0  # at least the cells of every region that the log relies on
        self.lost_trials = 0  # the cells whose trials the last `revise` took back
        self._already_two = "already-two" in allowed
        self._one_way = "one-way" in allowed
        self._domino_rules = [
            -(name in allowed) for name in ("beside-pair", "no-partner", "only-partner")
        ]
        self.advance(self.open)

    def snapshot(self) -> Snapshot:
        """The state to `restore` if the next `revise` turns out badly."""
        return self.open, self.log, self.relied

    def restore(self, snapshot: Snapshot) -> None:
        self.open, self.log, self.relied = snapshot

    def revise(self, changed: int) -> None:
        """Catch up with the draft after the regions that cover `changed` were redrawn."""
        self.lost_trials = 0
        if changed & self.relied:
            changed |= self._retract(changed)
        else:
            self.log = self.log[:]
        self.advance(changed)

    def resume(self, old_log: list[Deduction], changed: int, moved: int) -> None:
        """Finish as `old_log` did, now that the one cell that `moved` is known to be empty.

        With that cell dotted, the new regions and the old ones say the same.
        """
        for regions, marks, written, tried in old_log:
            if written & self.open:
                if regions & changed:
                    self._write(regions | changed, marks | moved, written & self.open, tried)
                else:
                    self._write(regions, marks, written & self.open, tried)

    def _write(self, regions: int, marks: int, written: int, tried: bool = False) -> None:
        self.log.append((regions, marks, written, tried))
        self.relied |= regions
        self.open ^= written

    def _domino_marks(self, open_: int) -> int:
        written = domino_wave(self.draft.frame.stride, self.draft.solution & ~open_, open_)
        assert written is not None, "marks taken from the solution cannot break a domino"
        use = self._domino_rules
        return written[0] & use[0] | written[1] & use[1] | written[2] & use[2]

    def _retract(self, changed: int) -> int:
        """Take back what relied on the regions that cover `changed`. Returns the cells reopened."""
        log, zone, beside = self.log, self.draft.frame.zone, self.draft.frame.beside
        start = next((at for at, entry in enumerate(log) if entry[0] & changed), len(log))
        kept = log[:start]
        lost = near = 0
        for entry in log[start:]:
            regions, marks, written, tried = entry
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
                    kept.append((0, marks | lost, still, False))
            elif regions & changed or marks & lost:
                lost, near = lost | written, 0
                if tried:
                    self.lost_trials |= written
            else:
                kept.append(entry)
        self.log = kept
        self.open |= lost
        self.relied &= ~changed
        return lost

    def advance(self, fresh: int) -> None:
        """Apply the easy techniques until none is left, starting around the cells `fresh`."""
        draft = self.draft
        frame, masks, owner, solution = draft.frame, draft.masks, draft.owner, draft.solution
        unseen = 0
        while fresh:
            while written := self._domino_marks(self.open):
                self._write(0, self.open, written)
                fresh |= written
            unseen |= fresh
            before = self.open
            while fresh:
                mask = masks[owner[fresh.bit_length() - 1]]
                fresh ^= fresh & mask
                if free := mask & before:
                    lacking = free & solution
                    if lacking == free:
                        self._write(mask, mask & ~solution, free)
                    elif not lacking and self._already_two:
                        self._write(mask, mask & solution, free)
            if self.open == before and self._one_way:
                shaded = solution & ~before
                near, unseen = frame.zone(unseen) & before | unseen, 0
                pressed = shaded | frame.beside(shaded)
                while near:
                    mask = masks[owner[near.bit_length() - 1]]
                    near ^= near & mask
                    free = mask & before
                    if not free or (not mask & pressed and roomy(frame, free)):
                        continue
                    if free & solution and sole_way(frame, mask, shaded, before):
                        self._write(mask, frame.zone(free) | mask, free)
            fresh = before ^ self.open

    def compare(self, mask: int) -> bool:
        """Medium: narrow a region's ways by its neighbours' until they say something."""
        draft, open_ = self.draft, self.open
        frame, shaded, free = draft.frame, draft.solution & ~open_, mask & open_
        if free.bit_count() > 6 or not free & draft.solution:
            return False
        ways = list_ways(frame, mask, shaded, open_)
        regions = mask
        rim = frame.beside(free) & (open_ ^ free)
        while not (written := sum(consensus(ways, free))):
            if not rim:
                return False
            other = draft.masks[draft.owner[rim.bit_length() - 1]]
            rim ^= rim & other
            if (other & open_).bit_count() <= 8 and other & open_ & draft.solution:
                kept = agreeing(ways, mask, list_ways(frame, other, shaded, open_), other)
                if len(kept) < len(ways):
                    ways = kept
                    regions |= other
        self._write(regions, frame.zone(regions & open_) | regions, written)
        self.advance(written)
        return True

    def attempt(self, cell: int) -> bool:
        """Hard: try the wrong mark on a cell, given as a mask."""
        draft, open_ = self.draft, self.open
        shaded = draft.solution & ~open_ | cell & ~draft.solution
        outcome = settle_easy(draft, shaded, open_ ^ cell, cell, most_waves=TRIAL_WAVES)
        if outcome.failed:
            regions = draft.whole(draft.frame.zone(open_ ^ outcome.open) & open_)
            self._write(regions, draft.frame.zone(regions & open_) | regions, cell, tried=True)
            self.advance(cell)
        return outcome.failed

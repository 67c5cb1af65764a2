"""The ladder, which applies the techniques from easiest to hardest.

A ladder solves either one step at a time, or in bulk: in waves that each write every mark that can
be found. Bulk solving is the fast path for grades and trials. A property test checks that both end
on the same board.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from heapq import merge
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from norigen.core.clock import check_time
from norigen.logic.bulk import BulkForm, Wave
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.survivors import Survivors
from norigen.logic.technique import Stage, Technique


class Outcome(NamedTuple):
    """Where bulk solving ended. A wave is one round of everything that applied."""

    shaded: int
    open: int
    failed: bool
    waves: int
    medium_waves: int = 0


def _finder(rank: list[Technique]) -> Callable[[Position], Iterator[Use]]:
    def merged(position: Position) -> Iterator[Use]:
        return iter(merge(*(each.find(position) for each in rank), key=attrgetter("subject")))

    return merged if rank[1:] else rank[0].find


class Ladder:
    def __init__(self, techniques: Iterable[Technique]) -> None:
        self.by_name: dict[str, Technique] = {}
        ranks: list[list[Technique]] = []
        for technique in techniques:
            placed = technique.with_easier([each for rank in ranks for each in rank])
            self.by_name[placed.name] = placed
            if placed.stands_in:
                continue
            if placed.shares_rank:
                ranks[-1].append(placed)
            else:
                ranks.append([placed])
        self.ranked = [each for rank in ranks for each in rank]  # all but the stand-ins
        self.tiers = {each.name: each.tier for each in self.ranked}
        self._finders = {
            (first, last): [_finder(rank) for rank in ranks if first <= rank[0].stage <= last]
            for first, last in product(Stage, Stage)
        }
        self._plain = {
            last: self._forms(Stage.COUNTING, min(last, Stage.PARTNERS)) for last in Stage
        }
        self._ways = {last: self._forms(Stage.WAYS, min(last, Stage.PATTERNS)) for last in Stage}
        self._surviving = self._forms(Stage.SURVIVING, Stage.SURVIVING)

    def _forms(self, first: Stage, last: Stage) -> list[BulkForm]:
        chosen = [each for each in self.ranked if first <= each.stage <= last]
        forms = dict.fromkeys(each.bulk or each.by_finder for each in chosen)
        return [form for form in forms if all(form is not each.absorbs for each in chosen)]

    def uses(self, position: Position, first: Stage, last: Stage) -> list[Use]:
        """Every use of the techniques from stage `first` to stage `last`."""
        return [use for find in self._finders[first, last] for use in find(position)]

    def first_use(self, position: Position, last: Stage = Stage.TRIALS) -> Use | None:
        check_time()
        for find in self._finders[Stage.COUNTING, last]:
            for use in find(position):
                return use
        return None

    def walk(self, position: Position) -> Iterator[Use]:
        """Yield the easiest use, repeatedly, until the board is full or no technique applies.

        Each is written on `position` after the caller has seen it. The marks so far must
        agree with a solution.
        """
        while position.open and (use := self.first_use(position)):
            yield use
            position.write(use.shade, use.dot)

    def settle(
        self,
        layout: Layout,
        shaded: int,
        open_: int,
        fresh: int,
        last: Stage = Stage.PATTERNS,
        most_waves: int = -1,
    ) -> Outcome:
        """Apply the easy techniques and any patterns, up to the stage `last`, until none is left.

        `fresh` holds the cells marked since the board was last settled.
        """
        check_time()
        plain, ways = self._plain[last], self._ways[last]
        wave, unseen, waves = Wave(layout, shaded, open_, fresh), fresh, 0
        while waves != most_waves:
            waves += 1
            for form in plain:
                if not form(wave):
                    return Outcome(shaded, open_, True, waves)
            if not (wave.shade or wave.dot):
                wave.fresh, unseen = unseen, 0
                for form in ways:
                    if not form(wave):
                        return Outcome(shaded, open_, True, waves)
            if shade := wave.shade:
                if shade & wave.dot:
                    return Outcome(shaded, open_, True, waves)
                wave.shaded = shaded = shaded | shade
                fresh = shade | wave.dot
            elif not (fresh := wave.dot):
                break
            wave.open = open_ = open_ ^ fresh
            wave.fresh = fresh
            wave.shade = wave.dot = 0
            unseen |= fresh
        return Outcome(shaded, open_, False, waves)

    def settle_medium(
        self, layout: Layout, easy: Outcome, survivors: Survivors, unseen: int = 0
    ) -> Outcome:
        """Carry on from an easy stall with the medium techniques too. Updates `survivors`.

        `unseen` holds regions that an earlier update changed and no technique has examined yet.
        """
        shaded, open_, failed, waves, _ = easy
        medium_waves = 0
        while open_ and not failed:
            changed, unseen = survivors.update(shaded, open_) | unseen, 0
            wave = Wave(layout, shaded, open_, layout.cells_of(changed), survivors)
            if survivors.emptied is not None or not all(form(wave) for form in self._surviving):
                return Outcome(shaded, open_, True, waves, medium_waves + 1)
            if not (fresh := wave.shade | wave.dot):
                break
            shaded, open_, failed, more, _ = self.settle(
                layout, shaded | wave.shade, open_ ^ fresh, fresh
            )
            waves += more
            medium_waves += 1
        return Outcome(shaded, open_, failed, waves, medium_waves)

"""The base class of techniques, and the ladder, which applies them from easiest to hardest.

A ladder solves either one step at a time, or in bulk: in waves that each write every mark that can
be found. Bulk solving is the fast path for grades and trials. A property test checks that both end
on the same board.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from heapq import merge
from itertools import product
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple

from mypy_extensions import mypyc_attr

from norigen.core.clock import check_time
from norigen.core.names import Tier
from norigen.logic.bulk import BulkForm, Wave
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.step import Step
from norigen.logic.survivors import Survivors
from norigen.words.phrase import Message


class Stage(IntEnum):
    """A group of techniques. The score measures where solving gets stuck after each stage."""

    COUNTING = 1
    PARTNERS = 2
    WAYS = 3
    PATTERNS = 4  # these count toward a level, never toward a grade
    SURVIVING = 5
    TRIALS = 6

    @property
    def level(self) -> int:
        return max(1, self - 1)

    @property
    def tier(self) -> Tier:
        return "easy" if self <= Stage.WAYS else "hard" if self is Stage.TRIALS else "medium"


@mypyc_attr(allow_interpreted_subclasses=True, native_class=False)
class Technique:
    """Subclass this, and list an instance in `techniques.TABLE`; see docs/development.md.

    `find` may assume that the techniques before it in the table have nothing left to write.
    """

    name: ClassVar[str]
    stage: ClassVar[Stage]
    about_region: ClassVar[bool] = False  # whether a use's subject is a region, or a cell
    # If true, its uses are merged in reading order with those of the technique before it.
    shares_rank: ClassVar[bool] = False
    # If true, it is used only in the simplest walk, to replace a harder step of the same stage.
    stands_in: ClassVar[bool] = False
    # Its bulk form, which related techniques may share. Without one, `by_finder` is used.
    bulk: ClassVar[staticmethod[[Wave], bool] | None] = None
    # Another bulk form that can be skipped, because `bulk` does its work too.
    absorbs: ClassVar[staticmethod[[Wave], bool] | None] = None

    @property
    def tier(self) -> Tier:
        return self.stage.tier

    def find(self, position: Position) -> Iterator[Use]:
        """Each use that writes something new, in reading order."""
        raise NotImplementedError

    def writing(self, position: Position, wanted: int) -> Iterator[Use]:
        """The uses that mark at least one cell of `wanted`."""
        return (use for use in self.find(position) if (use.shade | use.dot) & wanted)

    def relies_on(self, layout: Layout, use: Use) -> int:
        """The cells whose marks are the use's premises."""
        raise NotImplementedError

    def reason(self, layout: Layout, use: Use) -> Message:
        raise NotImplementedError

    def with_easier(self, easier: Sequence[Technique]) -> Technique:
        """The instance for a ladder in which `easier` come before it. Override to use them."""
        return self

    def step(self, position: Position, use: Use) -> Step:
        """The step for `use`, which is about to be written on `position`."""
        return self.plain_step(position.layout, use)

    def plain_step(self, layout: Layout, use: Use, supposed: bool = False) -> Step:
        """A step that has no trial of its own. `supposed` is true for a step inside a trial."""
        relied_on, reason = self.relies_on(layout, use), self.reason(layout, use)
        return self.build_step(layout, use, relied_on, reason, supposed)

    def build_step(
        self, layout: Layout, use: Use, relied_on: int, why: Message, supposed: bool, **more: Any
    ) -> Step:
        shade, dot, because = map(layout.frame.cells, (use.shade, use.dot, relied_on))
        message = why.given(shade=shade, dot=dot, **({"supposed": True} if supposed else {}))
        region = use.subject if self.about_region else None
        more |= {"message": message, "level": self.stage.level, "region": region}
        return Step(self.name, shade, dot, because, **more)

    def by_finder(self, wave: Wave) -> bool:
        """The bulk form of a technique that has none of its own."""
        for use in self.find(Position(wave.layout, wave.shaded, wave.open, None)):
            wave.shade |= use.shade
            wave.dot |= use.dot
        return True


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

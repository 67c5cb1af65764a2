"""The base class of techniques, and the stages that group them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Any, ClassVar

from norigen.core.names import Tier
from norigen.logic.bulk import Wave
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.step import Step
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

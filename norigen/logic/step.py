"""The steps, trials and cases that the library returns."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Self

from norigen.core.frame import Cell, indices
from norigen.logic.layout import Layout
from norigen.logic.position import Use
from norigen.logic.techniques import LEVEL_OF
from norigen.words.phrase import Message
from norigen.words.voice import ENGLISH, Voice

MOST_CHOICES = 500  # the most choices that one step lists; a very large region has millions
# The fields of a step, trial or case that hold further steps, trials or cases.
_NESTED = {"trials", "chain", "cases", "more", "dropped"}


class _Worded:
    """A step, trial or case. Its `text` is made on first use, because pages never read it."""

    message: Message

    def _words(self, voice: Voice) -> str:
        return voice.step(self.message) if isinstance(self, Step) else voice(self.message)

    @cached_property
    def text(self) -> str:
        return self._words(ENGLISH)

    def said(self, voice: Voice) -> Self:
        """A copy with each `text`, its own and those within it, in another language."""
        if voice is ENGLISH:
            return self
        translated = copy(self)
        for name in _NESTED.intersection(vars(self)):
            vars(translated)[name] = tuple(part.said(voice) for part in getattr(self, name))
        vars(translated)["text"] = self._words(voice)
        return translated


@dataclass(frozen=True)
class Trial(_Worded):
    """A mark tried on `cell`, the steps that follow, and the cells at which they fail."""

    cell: Cell
    mark: Literal["shade", "dot"]
    chain: tuple[Step, ...]
    fails_at: tuple[Cell, ...]
    text: str = field(init=False)
    message: Message
    ending: Message | None = None  # the last clause of `message`, which says how it fails
    region: int | None = None  # set if the trial ends because every choice in this region fails
    cases: tuple[Case, ...] = ()  # the choices in `region`


@dataclass(frozen=True)
class Case(_Worded):
    """A choice that a step rules out.

    `alike` holds the other choices that break the same rule, and `text` covers them too. The fields
    from `ending` on are as in a `Trial`.
    """

    shade: tuple[Cell, ...]
    dot: tuple[Cell, ...]  # if there is no chain, the region's other cells that the failure needs
    alike: tuple[tuple[Cell, ...], ...]
    chain: tuple[Step, ...]
    fails_at: tuple[Cell, ...]
    text: str = field(init=False)
    message: Message
    more: tuple[Case, ...] = ()  # a full case for each choice in `alike`
    ending: Message | None = None
    region: int | None = None
    cases: tuple[Case, ...] = ()


@dataclass(frozen=True)
class Step(_Worded):
    """One use of one technique: the cells it writes, the cells it relies on, and why."""

    technique: str
    shade: tuple[Cell, ...]
    dot: tuple[Cell, ...]
    because: tuple[Cell, ...]
    text: str = field(init=False)
    trials: tuple[Trial, ...] = ()
    message: Message = field(kw_only=True)
    level: int = 1
    region: int | None = None  # the region that the step is about
    others: tuple[int, ...] = ()  # the other regions whose ways it uses
    ways: tuple[tuple[Cell, ...], ...] = ()  # the ways that its region still has
    cases: tuple[Case, ...] = ()
    dropped: tuple[Case, ...] = ()  # ways to lay dominoes that leave another region too few cells


def build_step(
    layout: Layout, use: Use, because: int, why: Message, supposed: bool = False, **more: Any
) -> Step:
    """`supposed` is true for a step inside a trial or case. `more` holds other fields of `Step`."""
    shade, dot, relied_on = map(layout.frame.cells, (use.shade, use.dot, because))
    message = why.given(shade=shade, dot=dot, **({"supposed": True} if supposed else {}))
    more |= {"level": LEVEL_OF[use.technique], "others": tuple(indices(use.others or 0))}
    return Step(use.technique, shade, dot, relied_on, message=message, **more)

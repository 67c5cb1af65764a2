"""The steps, trials and cases that the library returns."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from norigen.core.frame import Cell
from norigen.words.phrase import Message
from norigen.words.voice import ENGLISH, Voice


@dataclass(frozen=True)
class Trial:
    """A mark tried on `cell`, the steps that follow, and the cells at which they fail."""

    cell: Cell
    mark: Literal["shade", "dot"]
    chain: tuple[Step, ...]
    fails_at: tuple[Cell, ...]
    text: str
    message: Message | None = None
    ending: Message | None = None  # the last clause of `message`, which says how it fails
    region: int | None = None  # set if the trial ends because every choice in this region fails
    cases: tuple[Case, ...] = ()  # the choices in `region`


@dataclass(frozen=True)
class Case:
    """A choice that a step rules out.

    `alike` holds the other choices that break the same rule, and `text` covers them too. The fields
    from `ending` on are as in a `Trial`.
    """

    shade: tuple[Cell, ...]
    dot: tuple[Cell, ...]  # if there is no chain, the region's other cells that the failure needs
    alike: tuple[tuple[Cell, ...], ...]
    chain: tuple[Step, ...]
    fails_at: tuple[Cell, ...]
    text: str
    message: Message
    more: tuple[Case, ...] = ()  # a full case for each choice in `alike`
    ending: Message | None = None
    region: int | None = None
    cases: tuple[Case, ...] = ()


Supposed = TypeVar("Supposed", Trial, Case)


@dataclass(frozen=True)
class Step:
    """One use of one technique: the cells it writes, the cells it relies on, and why."""

    technique: str
    shade: tuple[Cell, ...]
    dot: tuple[Cell, ...]
    because: tuple[Cell, ...]
    text: str
    trials: tuple[Trial, ...] = ()
    message: Message | None = None
    level: int = 1
    region: int | None = None  # the region that the step is about
    others: tuple[int, ...] = ()  # the other regions whose ways it uses
    ways: tuple[tuple[Cell, ...], ...] = ()  # the ways that its region still has
    cases: tuple[Case, ...] = ()
    dropped: tuple[Case, ...] = ()  # ways to lay dominoes that leave another region too few cells

    def said(self, voice: Voice) -> Step:
        """The same step with each `text`, its own and those within it, in another language."""
        if voice is ENGLISH or self.message is None:
            return self

        def again(each: Supposed) -> Supposed:
            assert each.message
            chain = tuple(link.said(voice) for link in each.chain)
            cases = tuple(again(case) for case in each.cases)
            each = replace(each, chain=chain, cases=cases, text=voice(each.message))
            return (
                replace(each, more=tuple(map(again, each.more))) if isinstance(each, Case) else each
            )

        trials, cases = tuple(map(again, self.trials)), tuple(map(again, self.cases))
        text, dropped = voice.step(self.message), tuple(map(again, self.dropped))
        return replace(self, text=text, trials=trials, cases=cases, dropped=dropped)

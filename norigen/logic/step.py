"""A step as users get it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from norigen.core.frame import Cell
from norigen.words.phrase import Message
from norigen.words.voice import ENGLISH


@dataclass(frozen=True)
class Trial:
    """A mark tried on `cell`, the steps that follow, and the cells at which they fail."""

    cell: Cell
    mark: Literal["shade", "dot"]
    chain: tuple[Step, ...]
    fails_at: tuple[Cell, ...]
    text: str
    message: Message | None = None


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

    @property
    def reason(self) -> str:
        """Why, without what to write."""
        return ENGLISH(self.message) if self.message else self.text

"""Phrases, which have words, and messages, which are a phrase's id with its arguments."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

PHRASES: dict[str, Phrase] = {}


@dataclass(frozen=True)
class Message:
    """A phrase's id, and the values of its placeholders.

    A value is text, a number, cells, a message, a list of messages, or a dict with one key:
    `regions` (the first cell of each), `any` (cells joined by "or") or `choices` (lists of cells).
    """

    id: str
    args: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def given(self, **args: Any) -> Message:
        return Message(self.id, {**self.args, **args})


@dataclass(frozen=True)
class Phrase:
    """A gettext entry: `id` is its context. The argument `count` picks the plural form."""

    id: str
    text: str
    plural: str | None = None

    def __post_init__(self) -> None:
        if PHRASES.setdefault(self.id, self) != self:
            raise ValueError(f"two phrases have the id {self.id}")

    def __call__(self, **args: Any) -> Message:
        return Message(self.id, args)


def phrases_in(module: ModuleType) -> Iterator[Phrase]:
    """The phrases among a module's globals, including those inside a tuple or dict."""
    for value in vars(module).values():
        if value is not PHRASES:
            values = value.values() if isinstance(value, dict) else value
            for each in values if isinstance(value, dict | tuple) else [value]:
                if isinstance(each, Phrase):
                    yield each

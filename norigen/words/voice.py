"""Messages put into the words of one language."""

from collections.abc import Sequence
from functools import cache, reduce
from gettext import NullTranslations
from string import Formatter
from typing import Any

from norigen.core.frame import Cell, cell_name
from norigen.words import reasons
from norigen.words.phrase import PHRASES, Message, Phrase

MOST_NAMED = 4  # a reader loses track of more regions than this


@cache
def placeholders(text: str) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(text) if name is not None)


class Voice:
    def __init__(self, translations: NullTranslations | None = None) -> None:
        self._translations = translations or NullTranslations()

    def __call__(self, message: Message) -> str:
        phrase, args = PHRASES[message.id], message.args
        if phrase.plural is None:
            text = self._translations.pgettext(phrase.id, phrase.text)
        else:
            text = self._translations.npgettext(
                phrase.id, phrase.text, phrase.plural, args["count"]
            )
        return text.format_map({key: self._argument(args[key]) for key in placeholders(text)})

    def step(self, message: Message) -> str:
        """A step's whole sentence: its reason, and then the cells `shade` and `dot`."""
        shade, dot = message.args["shade"], message.args["dot"]
        conclusion = (
            reasons.SO_BOTH if shade and dot else reasons.SO_SHADE if shade else reasons.SO_DOT
        )
        return self(conclusion(reason=message, shade=shade, dot=dot))

    def listed(self, items: Sequence[str], last: Phrase = reasons.AND) -> str:
        if len(items) < 2:
            return "".join(items)
        head = reduce(lambda a, b: self(reasons.COMMA(first=a, second=b)), items[:-1])
        return self(last(first=head, second=items[-1]))

    def regions(self, starts: Sequence[Cell]) -> str:
        if len(starts) > MOST_NAMED:
            return self(reasons.MANY_REGIONS(count=len(starts)))
        return self((reasons.REGIONS if len(starts) > 1 else reasons.REGION)(cells=starts))

    def _argument(self, value: Any) -> object:
        if isinstance(value, str | int):
            return value
        if isinstance(value, Message):
            return self(value)
        if isinstance(value, dict):
            return self.regions(value["regions"])
        return self.listed([cell_name(cell) for cell in value])


ENGLISH = Voice()

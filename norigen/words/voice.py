"""Messages put into the words of one language."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache, reduce
from string import Formatter
from typing import Any

from norigen.core.frame import Cell
from norigen.words import player, reasons
from norigen.words.phrase import PHRASES, Message, Phrase

LANGUAGES = ("en", "de", "es", "fr", "ja")  # the languages that ship with norigen

_INSTRUCTIONS = reasons.SO_SHADE, reasons.SO_DOT, reasons.SO_BOTH
_SUPPOSED = reasons.WOULD_SHADE, reasons.WOULD_DOT, reasons.WOULD_BOTH
_CELL = re.compile("r[0-9]")
MOST_NAMED = 4  # a reader loses track of more regions than this
PLURAL_CYCLE = 100  # past its first hundred, every language's plural forms repeat


@cache
def placeholders(text: str) -> Set[str]:
    """The placeholders of a text, in order. The order decides which cell gets which letter."""
    return {name: None for _, name, _, _ in Formatter().parse(text) if name is not None}.keys()


class Voice:
    """Turns messages and dates into text in one language."""

    def __init__(
        self,
        code: str = "en",
        translated: Mapping[str, Sequence[str]] | None = None,
        form_for: Sequence[int] = (),
    ) -> None:
        """`translated` has each phrase's forms by its id. A count n takes `form_for[n]` of them."""
        self.code = code  # the language tag, as in HTML's `lang` attribute
        self.translated, self._form_for = translated or {}, form_for

    def template(self, phrase: Phrase, count: int = 1) -> str:
        """A phrase's words, with their placeholders."""
        if not (forms := self.translated.get(phrase.id)):
            return phrase.plural if phrase.plural and count != 1 else phrase.text
        count = min(count, PLURAL_CYCLE + count % PLURAL_CYCLE)
        return forms[self._form_for[count] if phrase.plural else 0]

    def date(self, day: datetime.date, form: str = "long") -> str:
        """`form` is `full`, `long`, `medium`, `short`, or `LLLL` for the month alone."""
        from norigen.words.locales import date_in  # Babel is slow to import

        return date_in(self.code, day, form)

    def part(self, message: Message) -> str:
        """A message's text without a capital added, for use inside another message."""
        args = message.args
        text = self.template(PHRASES[message.id], args.get("count", 1))
        return text.format_map({key: self._argument(args[key]) for key in placeholders(text)})

    def __call__(self, message: Message) -> str:
        """A message's text. A sentence gets a capital even if it starts with a placeholder."""
        text = self.part(message)
        is_sentence = not PHRASES[message.id].text[0].islower()
        return text if not is_sentence or _CELL.match(text) else text[:1].upper() + text[1:]

    def step(self, message: Message) -> str:
        """A step's whole sentence: its reason, and then the cells `shade` and `dot`."""
        shade, dot = message.args["shade"], message.args["dot"]
        conclusions = _SUPPOSED if message.args.get("supposed") else _INSTRUCTIONS
        conclusion = conclusions[2 if shade and dot else 0 if shade else 1]
        return self(conclusion(reason=message, shade=shade, dot=dot))

    def sentences(self, texts: Iterable[str]) -> str:
        """Join sentences, with a space between them if the language uses one."""
        return self.listed(list(texts), player.THEN, player.THEN)

    def listed(
        self, items: Sequence[str], last: Phrase = reasons.AND, between: Phrase = reasons.COMMA
    ) -> str:
        if len(items) < 2:
            return "".join(items)
        head = reduce(lambda a, b: self.part(between(first=a, second=b)), items[:-1])
        return self.part(last(first=head, second=items[-1]))

    def cell(self, cell: Cell) -> str:
        return self.template(reasons.CELL).format(row=cell[0] + 1, column=cell[1] + 1)

    def regions(self, starts: Sequence[Cell]) -> str:
        if len(starts) > MOST_NAMED:
            return self.part(reasons.MANY_REGIONS(count=len(starts)))
        return self.part((reasons.REGIONS if len(starts) > 1 else reasons.REGION)(cells=starts))

    def _argument(self, value: Any) -> object:
        match value:
            case str() | int():
                return value
            case Message():
                return self.part(value)
            case [Message(), *_]:
                return self.listed(list(map(self.part, value)), reasons.CLAUSES, reasons.CLAUSES)
            case [*cells]:
                return self.listed(list(map(self.cell, cells)))
            case {"regions": starts}:
                return self.regions(starts)
            case {"any": cells}:
                return self.listed(list(map(self.cell, cells)), reasons.OR)
        if len(value["choices"]) == 1:
            return self._argument(value["choices"][0])
        choices = ["+".join(map(self.cell, cells)) for cells in value["choices"]]
        return self.listed(choices, reasons.OR)


ENGLISH = Voice()

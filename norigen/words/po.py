"""The syntax of a .po file, as strict as GNU msgfmt.

Babel, polib and the Translate Toolkit each read files that it refuses, and refuse some it reads.
"""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from norigen.core.errors import InputError, excerpt

Key = tuple[str | None, str]  # an entry's msgctxt and msgid
HEADER: Key = None, ""

_TOKEN = re.compile(
    r"""(?P<space>[ \t\r\f\v\n]|\\\n)
    | (?P<prefix>\#~\|?|\#\|)
    | (?P<comment>\#.*)
    | (?P<string>"(?:[^"\\\n]|\\[\s\S])*+")
    | (?P<keyword>msgstr\s*\[\s*[0-9]+\s*\]|(?:msgctxt|msgid_plural|msgid|msgstr|domain)\b)
    | (?P<junk>.+)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9a-fA-F]+)+)|\\([\s\S])")
_ESCAPED = dict(zip('ntbrfva\\"\n', [*'\n\t\b\r\f\v\a\\"', ""], strict=True))
_CHARSET = re.compile(r'"Content-Type:[^"\n]*charset=([\w-]+)', re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Entry:
    line: int  # of its msgstr
    forms: tuple[str, ...]  # one translation, or one for each plural form
    fuzzy: bool


class _Token(NamedTuple):
    kind: str  # "string", "comment", "end" or a keyword; after `#|`, with a bar in front
    text: str
    line: int
    obsolete: bool  # after `#~`


def _invalid(line: int, cause: str) -> InputError:
    return InputError(f"line {line}: this is not a valid .po catalog: {cause}")


def _charset(text: str) -> str:
    """The encoding that the header declares. A template says only CHARSET."""
    with suppress(LookupError, UnicodeError):
        if (found := _CHARSET.search(text)) and b"msgid".decode(found[1], "replace") == "msgid":
            return codecs.lookup(found[1]).name
    return "utf-8"


def in_declared_charset(data: bytes) -> str | None:
    """The text of a catalog that really is in the older encoding that it declares."""
    # Editors save as UTF-8 without changing the header.
    if data.decode(errors="ignore").encode() != data:
        with suppress(UnicodeError):
            return re.sub("\r\n?", "\n", data.decode(_charset(data.decode("latin-1"))))
    return None


def _unquoted(string: str, line: int, charset: str) -> str:
    def unescaped(escape: re.Match[str]) -> str:
        if escape[1]:
            codes = escape[1].split("\\")[1:]
            data = bytes((int(c[1:], 16) if c[0] == "x" else int(c, 8)) % 256 for c in codes)
            return data.decode(charset, "replace")
        if escape[2] not in _ESCAPED:
            raise _invalid(line, f"a backslash before {excerpt(escape[2])} means nothing")
        return _ESCAPED[escape[2]]

    return _ESCAPE.sub(unescaped, string[1:-1]).partition("\0")[0]


def _tokens(text: str) -> Iterator[_Token]:
    line, prefix, charset = 1, "", _charset(text)
    for match in _TOKEN.finditer(text):
        kind, word = match.lastgroup or "", match[0]
        if kind == "junk":
            lost = word.startswith('"')
            raise _invalid(line, "a quote is not closed" if lost else f"{excerpt(word)} is astray")
        if kind == "prefix":
            prefix += word
        elif word == "\n":
            prefix = ""
        elif kind == "comment":
            yield _Token(kind, word, line, "~" in prefix)
        elif kind != "space":
            kind = re.sub(r"\s", "", word) if kind == "keyword" else kind
            value = _unquoted(word, line, charset) if kind == "string" else word
            yield _Token("|" * ("|" in prefix) + kind, value, line, "~" in prefix)
        line += word.count("\n")
    yield _Token("end", "", line, False)


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens = _tokens(text)
        self.next = self._first = self._last = next(self._tokens)

    def take(self) -> _Token:
        if self.next.kind != "comment" and self.next.obsolete != self._first.obsolete:
            raise _invalid(self.next.line, "only a part of the entry is marked with #~")
        self._last, self.next = self.next, next(self._tokens)
        return self._last

    def field(self, keyword: str) -> str:
        """The strings after a keyword, joined."""
        if self.next.kind != keyword:
            line = self._last.line if self.next.kind == "end" else self.next.line
            raise _invalid(line, f"{keyword.replace('|', '#| ')} is missing")
        line, strings = self.take().line, []
        while self.next.kind == ("|string" if keyword[0] == "|" else "string"):
            strings.append(self.take().text)
        if not strings:
            raise _invalid(line, f"{keyword.lstrip('|')} needs a text in quotes")
        return "".join(strings)

    def optional(self, keyword: str) -> str | None:
        return self.field(keyword) if self.next.kind == keyword else None

    def flags(self) -> list[str]:
        """Go past what stands between entries, and return the next one's flags."""
        flags = []
        while self.next.kind in ("comment", "domain"):
            self._first = self.next
            if self.optional("domain") is None and (text := self.take().text).startswith("#,"):
                flags += text[2:].replace(",", " ").split()
        self._first = self.next
        return flags

    def entry(self, fuzzy: bool) -> tuple[Key, Entry]:
        if self.next.kind.startswith("|"):  # what the entry was before msgmerge changed it
            self.optional("|msgctxt")
            self.field("|msgid")
            self.optional("|msgid_plural")
        context, source = self.optional("msgctxt"), self.field("msgid")
        plural = self.optional("msgid_plural")
        line = self.next.line
        forms = [self.field("msgstr" if plural is None else "msgstr[0]")]
        while plural is not None and self.next.kind.startswith("msgstr"):
            forms.append(self.field(f"msgstr[{len(forms)}]"))
        if source and forms[0] and not fuzzy and not self._first.obsolete:
            texts = [source, plural or source, *forms]
            if len({(text.startswith("\n"), text.endswith("\n")) for text in texts}) > 1:
                raise _invalid(line, "msgid and msgstr must begin and end alike, as to \\n")
        return (context, source), Entry(line, tuple(forms), fuzzy)


def parse(text: str) -> dict[Key, Entry]:
    """The entries that are not obsolete, with the header."""
    reader = _Reader(text)
    entries: dict[Key, Entry] = {}
    lines: dict[Key, int] = {}
    while True:
        fuzzy, first = "fuzzy" in reader.flags(), reader.next
        if first.kind == "end":
            return entries
        key, entry = reader.entry(fuzzy)
        if key in lines:
            raise _invalid(first.line, f"the entry repeats the one at line {lines[key]}")
        lines[key] = first.line
        if not first.obsolete:
            entries[key] = entry


def header_field(entries: dict[Key, Entry], name: str) -> str:
    header = entries[HEADER].forms[0] if HEADER in entries else ""
    fields = (line.partition(":") for line in header.splitlines())
    return next((value.strip() for key, _, value in fields if key.strip().lower() == name), "")

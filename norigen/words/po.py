"""Reading the entries of a .po file, as GNU msgfmt does.

Babel and polib refuse valid files that users have, and read some damaged ones wrongly.
"""

import codecs
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from norigen.core.errors import InputError, excerpt

Key = tuple[str | None, str]  # an entry's msgctxt and msgid
Entries = dict[Key, "Entry"]
HEADER: Key = None, ""

_STRING = r'"(?:[^"\\\n]|\\[\s\S])*+"'
_SPACE = r"(?:[ \t\r\f\v\n]|\\\n)"
_FIELD = re.compile(
    rf"""{_SPACE}
    | (?P<comment>\#.*)
    | (?P<keyword>msgstr\s*\[\s*[0-9]+\s*\]|(?:msgctxt|msgid_plural|msgid|msgstr|domain)\b)
      (?:{_SPACE}|{_STRING})*+
    | (?P<junk>.+)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9a-fA-F]+)+)|\\([\s\S])")
_ESCAPED = dict(zip('ntbrfva\\"\n', [*'\n\t\b\r\f\v\a\\"', ""], strict=True))
_CHARSET = re.compile(r'"Content-Type:[^"\n]*charset=([\w-]+)', re.IGNORECASE | re.ASCII)


class Entry(NamedTuple):
    line: int  # the line of its msgstr
    forms: tuple[str, ...]  # one translation, or one for each plural form
    fuzzy: bool


class _Field(NamedTuple):
    keyword: str  # such as "msgid"; "#" for a comment, and "end" after the last field
    text: str
    line: int


def _invalid(line: int, cause: str) -> InputError:
    return InputError(f"line {line}: this is not a valid .po catalog: {cause}")


def _charset(text: str) -> str:
    """The encoding that the header declares, or UTF-8 if it names none that can be used."""
    with suppress(LookupError, UnicodeError):
        if (found := _CHARSET.search(text)) and b"msgid".decode(found[1], "replace") == "msgid":
            return codecs.lookup(found[1]).name
    return "utf-8"


def in_declared_charset(data: bytes) -> str | None:
    """Decode a catalog in the charset that it declares. None if it is UTF-8, or that fails."""
    # Valid UTF-8 wins over the header, because editors save as UTF-8 without changing it.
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


def _fields(text: str) -> Iterator[_Field]:
    """Each keyword with its strings joined, each comment, and last of all the end of the file."""
    line, last_line, charset = 1, 1, _charset(text)
    for match in _FIELD.finditer(text):
        if junk := match["junk"]:
            lost = junk.startswith('"') and not re.match(_STRING, junk)
            raise _invalid(line, "a quote is not closed" if lost else f"{excerpt(junk)} is astray")
        if match["comment"]:
            yield _Field("#", match["comment"], line)
        elif match["keyword"]:
            keyword, last_line = re.sub(r"\s", "", match["keyword"]), line
            parts = [
                _unquoted(string[0], line + match[0].count("\n", 0, string.start()), charset)
                for string in re.finditer(_STRING, match[0])
            ]
            if not parts and not text.startswith('"', match.end()):  # a lost quote is found next
                raise _invalid(line, f"{keyword} needs a text in quotes")
            yield _Field(keyword, "".join(parts), line)
        line += match[0].count("\n")
    yield _Field("end", "", last_line)


def _take_entry(fields: deque[_Field], fuzzy: bool) -> tuple[Key, Entry]:
    def take(keyword: str) -> str:
        if fields[0].keyword != keyword:
            raise _invalid(fields[0].line, f"{keyword} is missing")
        return fields.popleft().text

    def optional(keyword: str) -> str | None:
        return take(keyword) if fields[0].keyword == keyword else None

    context, source, plural = optional("msgctxt"), take("msgid"), optional("msgid_plural")
    line = fields[0].line
    forms = [take("msgstr" if plural is None else "msgstr[0]")]
    while plural is not None and fields[0].keyword.startswith("msgstr"):
        forms.append(take(f"msgstr[{len(forms)}]"))
    if source and forms[0] and not fuzzy:
        texts = [source, plural or source, *forms]
        if len({(text.startswith("\n"), text.endswith("\n")) for text in texts}) > 1:
            raise _invalid(line, "msgid and msgstr must begin and end alike, as to \\n")
    return (context, source), Entry(line, tuple(forms), fuzzy)


def parse(text: str) -> Entries:
    """All entries, the header included. Obsolete ones (`#~`) are skipped like any comment."""
    fields, fuzzy = deque(_fields(text)), False
    entries: Entries = {}
    while (first := fields[0]).keyword != "end":
        if first.keyword in ("#", "domain"):
            fields.popleft()
            if first.text.startswith("#,"):
                fuzzy |= "fuzzy" in first.text[2:].replace(",", " ").split()
            elif re.match(r"#~\s*msg", first.text):
                fuzzy = False  # the flag belonged to this obsolete entry
            continue
        key, entry = _take_entry(fields, fuzzy)
        if key in entries:
            raise _invalid(first.line, f"the entry repeats the one at line {entries[key].line}")
        entries[key], fuzzy = entry, False
    return entries


def header_field(entries: Entries, name: str) -> str:
    header = entries[HEADER].forms[0] if HEADER in entries else ""
    fields = (line.partition(":") for line in header.splitlines())
    return next((value.strip() for key, _, value in fields if key.strip().lower() == name), "")

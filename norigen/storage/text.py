"""Bytes in UTF-8, UTF-16 or UTF-32 as numbered lines of text."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterator
from typing import IO, NamedTuple, cast

from norigen.core.limits import MAX_LINES, MAX_TEXT, DeadEnd, TooLong

# Bad bytes are decoded as NUL, which no text holds, so that the refusal can name their line.
_AS_NUL = "norigen-nul"
codecs.register_error(_AS_NUL, lambda error: ("\0", cast(UnicodeDecodeError, error).end))

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
_BINARY = re.compile("[\x00-\x08]")
_NOT_TEXT = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF89a": "a GIF picture",
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a spreadsheet or a zip file",
    b"\xd0\xcf\x11\xe0": "an Office file",
}


class Wording(NamedTuple):
    """What messages say about one kind of file."""

    subject: str
    if_not_text: str
    if_undecodable: str


GRIDS = Wording(
    "one puzzle's text",
    "type or save the regions as rows of labels",
    "save it as UTF-8 text or, from a spreadsheet, as CSV UTF-8",
)
ANY_FILE = Wording("this file", "give a plain text file", "save it as UTF-8 text")


class Undecodable(DeadEnd):
    """A line is in another encoding, or is damaged."""


class Decoded(io.TextIOWrapper):
    """A binary stream as text, in the encoding that its first bytes show.

    It raises `Undecodable` when the reader comes to a bad line.
    """

    def __init__(self, stream: io.BufferedReader, wording: Wording = GRIDS) -> None:
        head = stream.peek()
        for magic, kind in _NOT_TEXT.items():
            if head.startswith(magic):
                raise DeadEnd(f"this is {kind}, not text; {wording.if_not_text}")
        super().__init__(stream, json.detect_encoding(head), _AS_NUL)
        self._advice, self._number = wording.if_undecodable, 0

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        self._number += 1
        if "\0" in (line := super().readline(size)):
            raise Undecodable(
                f"line {self._number} is in an encoding that norigen does not read; {self._advice}"
            )
        return line

    def read(self, size: int | None = -1, /) -> str:
        """The rest of the text or, given a size, at most one line of it."""
        return "".join(self) if size is None or size < 0 else self.readline(size)


def plain_text(data: bytes, wording: Wording = ANY_FILE) -> str:
    """The whole of a small file, such as a recipe."""
    text = Decoded(io.BufferedReader(io.BytesIO(data)), wording)
    if len(data) > MAX_TEXT:
        raise TooLong(wording.subject, f"{MAX_TEXT:,} bytes")
    return "\n".join(Lines(text, wording).take_while(lambda _: True))


class Lines:
    """A stream of lines with lookahead, which refuses a puzzle that goes on too long."""

    def __init__(self, text: IO[str], wording: Wording = GRIDS) -> None:
        self._text, self._wording = text, wording
        self._ahead: str | None = None
        self._spent = 0
        self.number = self._begun = 1  # of the next line, and of the puzzle's first

    def begin(self) -> int:
        """Start counting a new puzzle's text. Returns its line number."""
        self._spent, self._begun = 0, self.number
        return self.number

    def peek(self) -> str | None:
        if self._ahead is None and (line := self._text.readline(MAX_TEXT + 1)):
            if len(line) > MAX_TEXT:
                raise TooLong(self._wording.subject)
            if self.number == 1 and _BINARY.search(line):
                raise DeadEnd(f"this is a binary file, not text; {self._wording.if_not_text}")
            if not line.isascii():
                line = _INVISIBLE.sub("", line)
            self._ahead = line.rstrip("\r\n")
        return self._ahead

    def take(self) -> str | None:
        line = self.peek()
        if line is not None:
            self._ahead = None
            self.number += 1
            self._spent += len(line) + 1
            if self._spent > MAX_TEXT + 1:
                raise TooLong(self._wording.subject)
            if self.number - self._begun > MAX_LINES:
                raise TooLong(self._wording.subject, f"{MAX_LINES:,} lines")
        return line

    def take_while(self, wanted: Callable[[str], object]) -> Iterator[str]:
        while (line := self.peek()) is not None and wanted(line):
            self.take()
            yield line

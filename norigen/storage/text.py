"""Bytes to numbered lines of text, whatever program saved them."""

import io
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import IO

from norigen.storage.limits import MAX_LINES, MAX_TEXT, DeadEnd, TooLong

# UTF-16 and UTF-32 count only with their byte-order mark: without, short UTF-8 can pass for them.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
MOST_MESS = 0.1  # at the library's own 0.2, short Cyrillic titles pass for Western ones
SAMPLE = 4096  # bytes; from this size up, a sample may end in the middle of a character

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
_SAVE_AGAIN = "save it as UTF-8 text or, from a spreadsheet, as CSV UTF-8"


class _Refused(io.StringIO):
    """Stands in for a stream that is no text, so that it is reported like any unreadable line."""

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        raise DeadEnd(self.getvalue())


def decoded(stream: io.BufferedReader) -> IO[str]:
    """A binary stream as text, in the encoding of its opening bytes."""
    from charset_normalizer import from_bytes  # slow to import, and a link needs none

    head = stream.peek()
    for magic, kind in _NOT_TEXT.items():
        if head.startswith(magic):
            return _Refused(f"this is {kind}, not text; type or save the regions as rows of labels")
    while len(head) >= SAMPLE and (len(head) % 4 or max(head[-2:]) > 0x7F):
        head = head[:-1]
    if (match := from_bytes(head, cp_isolation=ENCODINGS, threshold=MOST_MESS).best()) is None:
        return _Refused(f"this is in no encoding that can be told for sure; {_SAVE_AGAIN}")
    return io.TextIOWrapper(stream, match.encoding)


def plain_text(data: bytes) -> str:
    """The whole of a small file, such as a recipe."""
    text = decoded(io.BufferedReader(io.BytesIO(data), len(data) + 1))
    return "\n".join(Lines(text).take_while(lambda _: True))


class Lines:
    """A stream of lines with lookahead, which refuses a puzzle that goes on too long."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._ahead: deque[str] = deque()
        self._spent = 0
        self.number = self._begun = 1  # of the next line, and of the puzzle's first

    def begin(self) -> int:
        """Start counting a new puzzle's text. Returns its line number."""
        self._spent, self._begun = 0, self.number
        return self.number

    def peek(self) -> str | None:
        if not self._ahead:
            try:
                line = self._text.readline(MAX_TEXT + 1)
            except UnicodeError:
                raise DeadEnd(f"the text is damaged, or mixes encodings; {_SAVE_AGAIN}") from None
            if not line:
                return None
            if len(line) > MAX_TEXT:
                raise TooLong
            if self.number == 1 and _BINARY.search(line):
                raise DeadEnd(f"this is a binary file, not text; {_SAVE_AGAIN}")
            if not line.isascii():
                line = _INVISIBLE.sub("", line)
            self._ahead.append(line.rstrip("\r\n"))
        return self._ahead[0]

    def take(self) -> str | None:
        line = self.peek()
        if line is not None:
            self._ahead.popleft()
            self.number += 1
            self._spent += len(line) + 1
            if self._spent > MAX_TEXT + 1:
                raise TooLong
            if self.number - self._begun > MAX_LINES:
                raise TooLong(f"{MAX_LINES:,} lines")
        return line

    def take_while(self, wanted: Callable[[str], object]) -> Iterator[str]:
        while (line := self.peek()) is not None and wanted(line):
            self.take()
            yield line

"""Bytes to numbered lines of text, whatever program saved them."""

import codecs
import io
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import IO

from norigen.formats.limits import MAX_LINES, MAX_TEXT, DeadEnd, TooLong

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
_BINARY = re.compile("[\x00-\x08]")
_UNDECODED = re.compile("[\udc80-\udcff]")


def _encoding(head: bytes) -> str:
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name
    even, odd = head[:200:2].count(0), head[1:200:2].count(0)
    if max(even, odd) > 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def decoded(stream: io.BufferedReader) -> io.TextIOWrapper:
    """A binary stream as text. Bytes that are not UTF-8 are left for `Lines` to read."""
    return io.TextIOWrapper(stream, _encoding(stream.peek(200)), errors="surrogateescape")


def _legacy(line: str) -> str:
    """Read a line in the Windows code page. Distinct bytes stay distinct labels."""
    raw = line.encode("utf-8", "surrogateescape")
    return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(0x100 + byte) for byte in raw)


def plain_text(data: bytes) -> str:
    """The whole of a small file, such as a recipe."""
    return "\n".join(Lines(decoded(io.BufferedReader(io.BytesIO(data)))).take_while(lambda _: True))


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
                encoding = str(getattr(self._text, "encoding", "text")).upper()
                raise DeadEnd(f"the text is damaged: it is not valid {encoding}") from None
            if not line:
                return None
            if len(line) > MAX_TEXT:
                raise TooLong
            if self.number == 1 and _BINARY.search(line):
                raise DeadEnd(
                    "this is a binary file, not text; from a spreadsheet, save the grid as CSV"
                )
            if not line.isascii():
                line = _INVISIBLE.sub("", _legacy(line) if _UNDECODED.search(line) else line)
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

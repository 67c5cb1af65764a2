"""Bytes to numbered lines of text, whatever program saved them."""

import io
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

from norigen.storage.limits import MAX_LINES, MAX_TEXT, DeadEnd, TooLong

# UTF-16 and UTF-32 count only with their byte-order mark: without, short UTF-8 can pass for them.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]
# Short Western text gets as low a confidence as any other, so that cannot tell them apart. Other
# scripts' code pages compete instead, and text that one of them clearly wins is refused.
_RIVALS = ["cp1251", "cp1253", "cp932", "gb18030"]
_CLEAR_WIN = 0.05  # below this, a rival wins by chance, as on one accent among rows of digits
_READ_AS = {"ascii": "utf-8"} | dict.fromkeys(_RIVALS, "cp1252")  # accents may follow the sample
SAMPLE = 4096  # bytes; a file's buffer holds at least this many

_LAST_CHARACTER = re.compile(rb"[\xc2-\xf4][\x80-\xbf]{0,2}\Z")  # a sample may cut it short
_CONTROL = re.compile(rb"[\x0e-\x1f\x7f]")  # such as Ctrl-Z, which chardet takes for binary data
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


class _Refused(io.StringIO):
    """Stands in for a stream that is no text, so that it is reported like any unreadable line."""

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        raise DeadEnd(self.getvalue())


def _opened(stream: IO[bytes], sample: bytes, wording: Wording) -> IO[str]:
    import chardet  # slow to import, and a link needs none

    for magic, kind in _NOT_TEXT.items():
        if sample.startswith(magic):
            return _Refused(f"this is {kind}, not text; {wording.if_not_text}")
    guess = chardet.detect(
        _CONTROL.sub(b" ", sample),
        include_encodings=_ENCODINGS + _RIVALS,
        no_match_encoding=None,
        max_bytes=len(sample) + 1,
        compat_names=False,
    )
    if (name := guess["encoding"]) is None or (
        name in _RIVALS and guess["confidence"] >= _CLEAR_WIN
    ):
        return _Refused(
            f"this is in no encoding that can be told for sure; {wording.if_undecodable}"
        )
    return io.TextIOWrapper(stream, _READ_AS.get(name, name))


def decoded(stream: io.BufferedReader) -> IO[str]:
    """A binary stream of grids as text, in the encoding of its opening bytes."""
    head = stream.peek()
    whole = stream.seekable() and len(head) < SAMPLE
    return _opened(stream, head if whole else _LAST_CHARACTER.sub(b"", head), GRIDS)


def plain_text(data: bytes, wording: Wording = ANY_FILE) -> str:
    """The whole of a small file, such as a recipe."""
    text = _opened(io.BytesIO(data), data, wording)
    if len(data) > MAX_TEXT and not isinstance(text, _Refused):
        raise TooLong(wording.subject, f"{MAX_TEXT:,} bytes")
    return "\n".join(Lines(text, wording).take_while(lambda _: True))


class Lines:
    """A stream of lines with lookahead, which refuses a puzzle that goes on too long."""

    def __init__(self, text: IO[str], wording: Wording = GRIDS) -> None:
        self._text, self._wording = text, wording
        self._ahead: deque[str] = deque()
        self._spent = 0
        self.number = self._begun = 1  # of the next line, and of the puzzle's first

    def begin(self) -> int:
        """Start counting a new puzzle's text. Returns its line number."""
        self._spent, self._begun = 0, self.number
        return self.number

    def peek(self) -> str | None:
        if not self._ahead:
            advice = self._wording.if_undecodable
            try:
                line = self._text.readline(MAX_TEXT + 1)
            except UnicodeError:
                raise DeadEnd(f"the text is damaged, or mixes encodings; {advice}") from None
            if not line:
                return None
            if len(line) > MAX_TEXT:
                raise TooLong(self._wording.subject)
            if self.number == 1 and _BINARY.search(line):
                raise DeadEnd(f"this is a binary file, not text; {advice}")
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
                raise TooLong(self._wording.subject)
            if self.number - self._begun > MAX_LINES:
                raise TooLong(self._wording.subject, f"{MAX_LINES:,} lines")
        return line

    def take_while(self, wanted: Callable[[str], object]) -> Iterator[str]:
        while (line := self.peek()) is not None and wanted(line):
            self.take()
            yield line

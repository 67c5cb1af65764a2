"""What is being edited: a file, a link or a new grid. No other file is ever touched."""

import hashlib
import io
import os
import threading
from codecs import BOM_UTF8, BOM_UTF16_LE
from pathlib import Path

from norigen.core.errors import InputError, UnmetError, naming
from norigen.editor.bodies import Answer, Drawing, Save
from norigen.editor.file_text import Contents, drawing_in
from norigen.formats.links import LINK
from norigen.publish.ownership import refuse_if_owned
from norigen.storage.files import read_bytes, write_file
from norigen.storage.text import Lines, decoded


class MustAsk(UnmetError):
    """Saving needs the setter's consent."""


def _stamp(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()[:16]


def _text(data: bytes | None) -> str:
    lines = Lines(decoded(io.BufferedReader(io.BytesIO(data)))) if data else None
    return "\n".join(lines.take_while(lambda _: lines.begin())) if lines else ""


class Document:
    def __init__(self, source: str | None, width: int, height: int) -> None:
        """`width` and `height` size the blank grid that is used if `source` holds no grid."""
        self._start = Drawing(width=width, height=height, regions=[None] * (width * height))
        self._lock = threading.Lock()
        self._path, self._key = None, source or "new"
        if source and LINK.match(source) and not os.path.exists(source):  # noqa: PTH110
            self._start = drawing_in(source)
        elif source:
            self._path = Path(source).absolute()
            self._key = os.path.realpath(source)
        # The drawing as last opened or saved, by which it is found among a file's other puzzles.
        self._edited: Drawing | None = None
        # The contents that a sketch replaced. Their format comes back once the grid is finished.
        self._displaced: Contents | None = None
        self.open()

    def _read(self) -> bytes | None:
        if self._path is None or not self._path.exists():
            return None
        if not self._path.is_file():
            raise InputError("this is not a plain file")
        return read_bytes(self._path, own=True)

    def open(self) -> Answer:
        with self._lock, naming(self._path):
            data = self._read()
            text = _text(data)
            self._edited = Contents(text, self._edited).drawing() if text.strip() else None
            return {
                "drawing": (self._edited or self._start).model_dump(),
                "file": self._path and self._path.name,
                "key": _stamp(self._key.encode(errors="backslashreplace")),
                "stamp": _stamp(data),
            }

    def save(self, body: Save) -> Answer:
        if self._path is None:
            raise InputError("there is no file to save to; start with `norigen edit FILE`")
        refuse_if_owned(self._path)
        with self._lock:
            with naming(self._path):
                data = self._read()
            try:
                contents = Contents(_text(data), self._edited)
            except InputError:  # the file is no longer readable, so none of it can be kept
                contents = Contents("")
            changed = data is not None and _stamp(data) != body.stamp
            if self._displaced and contents.sketch and None not in body.drawing.regions:
                contents = self._displaced
            text, lost = contents.with_drawing(body.drawing, self._path.suffix.lower())
            doubts = ["has changed on disk"] * changed
            if contents.others:
                fate = "which cannot be kept beside this drawing and would be LOST"
                doubts.append(f"holds other puzzles, {fate if lost else 'which will be kept'}")
            if doubts and not body.force:
                raise MustAsk(f"{self._path.name} {', and '.join(doubts)}")
            old, new = data or b"", (text.rstrip("\n") + "\n").encode(errors="backslashreplace")
            new = new.replace(b"\n", b"\r\n") if b"\r" in old else new
            new = BOM_UTF8 + new if old.startswith((BOM_UTF8, BOM_UTF16_LE)) else new
            write_file(self._path, new)
            if not contents.sketch:
                is_displaced = None in body.drawing.regions and not contents.others
                self._displaced = contents if is_displaced else None
            self._edited = body.drawing
            return {"stamp": _stamp(new)}

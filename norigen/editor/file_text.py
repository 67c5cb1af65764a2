"""A file as a list of puzzles, in which one can be changed or added and no other byte moves."""

import codecs
import io
import json
import re
from contextlib import suppress
from itertools import takewhile
from operator import eq

from norigen.core.errors import InputError
from norigen.core.record import Record
from norigen.editor.bodies import Drawing, Place
from norigen.editor.edits import Editing
from norigen.formats.entry import Entry, Unreadable
from norigen.formats.reading import read_with_sketches
from norigen.formats.table import BOM
from norigen.storage.text import Decoded


def _encoding(data: bytes) -> str:
    """The codec that reads a byte-order mark as a character, and so writes it back."""
    name = json.detect_encoding(data).removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return name + ("-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be")
    return name


def _ended_like(old: str, new: str) -> str:
    """The new text with the old one's line ends. An added line ends as the first line does."""
    parts, lines = re.split(r"(\r\n?|\n)", old), new.split("\n")
    ends = parts[1::2]
    same = sum(takewhile(bool, map(eq, parts[:-1:2], lines[:-1])))  # lines before the first change
    added = len(lines) - 1 - len(ends)
    ends[same : same + max(-added, 0)] = (ends[:1] or ["\n"]) * added
    return "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))


def _free_cells(entry: Entry) -> int:
    return entry.sketch.free if entry.sketch else 0


class Contents:
    """`suffix` picks the format of a file's first puzzle. Puzzles count from 0."""

    def __init__(self, data: bytes, suffix: str = "") -> None:
        self._data, self._suffix = data, suffix
        text = Decoded(io.BufferedReader(io.BytesIO(data))).read()
        self._found = read_with_sketches(text) if text.strip() else []
        # Each puzzle's grid and free cells, or None if it cannot be read.
        self.shapes = [
            (found.grid, _free_cells(found)) if isinstance(found, Entry) else None
            for found in self._found
        ]

    def _entry(self, at: int) -> Entry:
        if isinstance(found := self._found[at], Unreadable):
            raise InputError(f"line {found.line}: {found.message}")
        return found

    def record(self, at: int) -> Record:
        return dict(self._entry(at).record or {})

    def _copies(self, drawing: Drawing) -> list[int]:
        wanted = drawing.shape()
        return [at for at, shape in enumerate(self.shapes) if shape == wanted]

    def place(self, at: int) -> Place:
        entry = self._entry(at)
        copies = self._copies(saved := Drawing.of(entry.grid, _free_cells(entry)))
        return Place(saved=saved, rank=copies.index(at), copies=len(copies))

    def find(self, place: Place | None) -> int | None:
        """Where a puzzle is now. None if it has gone, or cannot be told from its copies."""
        copies = self._copies(place.saved) if place else []
        return copies[place.rank] if place and place.rank < len(copies) == place.copies else None

    def with_drawing(self, at: int, drawing: Drawing, drawn: list[str] | None = None) -> bytes:
        """The file with this drawing as puzzle `at`, which may be one past the last.

        A record keeps `drawn` as its sketch. An edit is used only if the whole file reads back.
        """
        new, old = drawing.sketch(), self._entry(at) if at < len(self.shapes) else None
        wanted = [*self.shapes[:at], drawing.shape(), *self.shapes[at + 1 :]]
        if wanted == self.shapes and not (drawn and self.record(at).get("sketch") != drawn):
            return self._data
        is_alone = len(wanted) == 1 and (not old or old.form == "rows")
        if new.free and not is_alone and not (old and old.dotted):
            raise InputError("a drawing with free cells needs a file of its own")
        if not old and len(self.shapes) == 1 and self._found[0].dotted:
            raise InputError("its sketch needs the file to itself")
        encoding = _encoding(self._data)
        text = self._data.decode(encoding)
        mark = BOM if text.startswith(BOM) else ""
        lines = re.split(r"\r\n?|\n", text.removeprefix(mark))
        puzzles = [found for found in self._found if isinstance(found, Entry)]
        editing = Editing(lines, puzzles, self._suffix, new, drawn)
        for edited in editing.replacing(old) if old else editing.adding():
            data = _ended_like(text, mark + edited).encode(encoding, "backslashreplace")
            with suppress(InputError):
                if Contents(data).shapes == wanted:
                    return data
        raise InputError("this drawing would not read back from the file as it is laid out")


def drawing_in(text: str) -> Drawing:
    """The drawing in a link, a sketch or a puzzle's text. The text is never read as a path."""
    contents = Contents(text.encode(errors="replace"))
    if not contents.shapes:
        raise InputError("no grid found: the text is empty")
    return contents.place(0).saved

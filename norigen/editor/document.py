"""What is being edited: a file of puzzles, a link or a new grid."""

import codecs
import hashlib
import io
import json
import os
import re
import threading
import time
from contextlib import suppress
from itertools import count, takewhile
from operator import eq
from pathlib import Path

from norigen.core.errors import InputError, UnmetError, naming
from norigen.core.record import Record
from norigen.editor.bodies import Answer, Draft, Drawing, Open, Place, Save
from norigen.editor.edits import Editing
from norigen.formats.entry import Entry, Unreadable
from norigen.formats.links import LINK
from norigen.formats.reading import read_with_sketches
from norigen.formats.records import tints
from norigen.formats.table import BOM
from norigen.publish.ownership import refuse_if_owned
from norigen.storage.files import read_bytes, write_file
from norigen.storage.store import turn_at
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
    if added < 0:
        del ends[same : same - added]
    else:
        ends[same:same] = (ends[:1] or ["\n"]) * added
    return "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))


class Contents:
    """A file as a list of puzzles, in which one can be changed or added and no other byte moves.

    `suffix` picks the format of a file's first puzzle. Puzzles count from 0.
    """

    def __init__(self, data: bytes, suffix: str = "") -> None:
        self._data, self._suffix = data, suffix
        text = Decoded(io.BufferedReader(io.BytesIO(data))).read()
        self._found = read_with_sketches(text) if text.strip() else []
        # Each puzzle's grid and free cells, or None if it cannot be read.
        self.shapes = [
            (found.grid, found.free) if isinstance(found, Entry) else None for found in self._found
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
        copies = self._copies(saved := Drawing.of(entry.grid, entry.free))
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
        if new.free and not is_alone and not (old and old.free):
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


class MustAsk(UnmetError):
    """An ordinary save would lose something. `offer` is the way of saving that would not."""

    def __init__(self, message: str, offer: str) -> None:
        super().__init__(message)
        self.offer = offer


class Document:
    def __init__(
        self, source: str | None, width: int, height: int, drafts: Path, number: int | None = None
    ) -> None:
        """`width` and `height` size a new grid, and `number` is the puzzle to open first.

        In the folder `drafts`, each file has a folder named by a digest of its path.
        """
        self._start = Drawing(width=width, height=height, regions=[None] * (width * height))
        self._lock, self._number = threading.Lock(), number
        self._path, name = None, source or "new"
        if source and LINK.match(source) and not os.path.exists(source):  # noqa: PTH110
            self._start = drawing_in(source)
        elif source:
            self._path, name = Path(source).absolute(), os.path.realpath(source)
        self._key = hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()[:16]
        self._drafts = drafts / self._key
        with naming(self._path):
            total = len(self._read().shapes)
            if number and number > max(total, 1):
                raise InputError(f"there is no puzzle {number}; the number of puzzles is {total}")
        self.open(Open())

    def _read(self) -> Contents:
        if self._path is None:
            return Contents(b"")
        if self._path.exists() and not self._path.is_file():
            raise InputError("this is not a plain file")
        data = read_bytes(self._path, own=True) if self._path.exists() else b""
        return Contents(data, self._path.suffix.lower())

    def _placed_drafts(self, contents: Contents) -> tuple[dict[int, Draft], int | None]:
        """The drafts by their place in the list, and the place of the latest unsaved one.

        A draft of a new puzzle, or of one that has left the file, comes after the file's puzzles.
        """
        drafts = []  # the most recently changed first
        for path in sorted(self._drafts.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns):
            with suppress(InputError, OSError):
                drafts.append(Draft.read(path.read_bytes()))
        placed: dict[int, Draft] = {}
        loose = []
        for draft in drafts:
            if (at := contents.find(draft.place)) is not None and at not in placed:
                placed[at] = draft
            elif draft.is_unsaved and not draft.is_empty:
                loose.append(draft)
        total = len(contents.shapes)
        placed |= enumerate(sorted(loose, key=lambda draft: draft.id), total)
        places = {draft.id: at for at, draft in placed.items() if at < total or not draft.place}
        unsaved = (places[each.id] for each in drafts if each.id in places and each.is_unsaved)
        return placed, next(unsaved, None)

    def open(self, body: Open) -> Answer:
        with naming(self._path):
            contents = self._read()
            drafts, latest = self._placed_drafts(contents)
            total = len(contents.shapes)
            listed = total + sum(at >= total for at in drafts)
            readable = next((at for at, shape in enumerate(contents.shapes) if shape), 0)
            number = body.number or self._number or (readable if latest is None else latest) + 1
            at = min(number - 1, listed)
            place = contents.place(at) if at < total else None
        drawing = (place.saved if place else self._start).model_dump()
        if place and (drawn := tints(grid := place.saved.sketch().grid, contents.record(at))):
            cells = range(grid.width * grid.height)
            drawing["filled"] = [cell for cell in cells if divmod(cell, grid.width) not in drawn]
        draft = drafts.get(at)
        return {
            "drawing": drawing,
            "file": self._path and self._path.name,
            "key": self._key,
            "number": at + 1,
            "count": total,
            "listed": listed,
            "place": place and place.model_dump(),
            "id": str(time.time_ns()),
        } | (draft.model_dump(exclude={"job"}) if draft else {})

    def keep(self, draft: Draft) -> None:
        self._drafts.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_file(self._drafts / f"{draft.id}.json", draft.model_dump_json(exclude={"job"}))

    def save(self, body: Save) -> Answer:
        if (path := self._path) is None:
            raise InputError("there is no file to save to; start with `norigen edit FILE`")
        refuse_if_owned(path)
        with self._lock, turn_at(path):
            if body.way == "beside":
                return {"beside": _save_beside(path, body).name}
            try:
                contents = self._read()
                found = contents.find(body.place)
                at = len(contents.shapes) if found is None else found
                data = contents.with_drawing(at, body.drawing, body.sketch)
            except InputError as error:
                raise MustAsk(f"This cannot be saved in {path.name}: {error}.", "beside") from None
            if body.place and found is None and body.way != "add":
                cause = "has changed on disk, and the puzzle that you opened cannot be found in it"
                raise MustAsk(f"{path.name} {cause}.", "add")
            write_file(path, data)
        return {"place": Contents(data).place(at).model_dump(), "number": at + 1}


def _save_beside(path: Path, body: Save) -> Path:
    """Write the drawing to a new file, under the first name that is free."""
    is_record = body.sketch and None not in body.drawing.regions
    suffix = ".json" if is_record else ".txt"
    names = (path.with_name(f"{path.stem}-{number}{suffix}") for number in count(2))
    beside = next(name for name in names if not os.path.lexists(name))
    write_file(beside, Contents(b"", suffix).with_drawing(0, body.drawing, body.sketch))
    return beside

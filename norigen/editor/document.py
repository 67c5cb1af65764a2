"""What is being edited: a file of puzzles, a link or a new grid."""

import hashlib
import os
import threading
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from norigen.core.errors import InputError, UnmetError, naming
from norigen.editor.bodies import Answer, Draft, Drawing, Open, Save
from norigen.editor.file_text import Contents, drawing_in
from norigen.formats.links import LINK
from norigen.formats.records import tints
from norigen.publish.ownership import refuse_if_owned
from norigen.storage.files import read_bytes, write_file
from norigen.storage.store import turn_at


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

    def keep(self, draft: Draft) -> Answer:
        self._drafts.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_file(self._drafts / f"{draft.id}.json", draft.model_dump_json(exclude={"job"}))
        return {}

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

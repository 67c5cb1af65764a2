"""A folder that one run changes at a time, and whose files change together or not at all.

Batches, archives, exports and sites are all stores. A change writes its new files into `STAGE`,
and then a list of them. Until that list is there, the folder is as it was. Once it is, the files
are moved into place: by this run or, if it is killed, by the next.
"""

import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, Any

from norigen.core.errors import InputError, UnmetError
from norigen.storage.files import DRAFT, encoded, replacing, will_write, write_file

LOCK, STAGE, CHANGE = ".norigen-lock", ".norigen-staged", "change.json"


@contextmanager
def locked(path: Path, busy: str | None = None) -> Iterator[None]:
    """Wait for the lock at `path`, or else fail at once with the message `busy`.

    Any user may take it, and it is gone afterwards, since folders are published whole.
    """
    from filelock import FileLock, Timeout  # slow to import

    lock = FileLock(path, mode=0o666, blocking=busy is None)
    try:
        lock.acquire()
    except Timeout:
        raise UnmetError(busy) from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows removes it at the release
            path.unlink()
        lock.release()


def turn_at(file: Path) -> AbstractContextManager[None]:
    """The lock of one file that lies in no store. A pipe or a device needs none."""
    if (real := file.resolve()).exists() and not real.is_file():
        return nullcontext()
    return locked(real.with_name(f".{real.name[:100]}{LOCK}"))


class Store:
    """Get one from `open_store`. Names are paths within the folder, with `/` between parts."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.resumed: Any = None  # the note of a change that was cut short, and is now finished
        self._stage = folder / STAGE
        self._written: dict[str, str] = {}  # the name of each one's file in the stage
        self._removed: list[str] = []

    def check(self, names: Iterable[str]) -> None:
        """Refuse files that cannot be replaced. Call it early, to spare long work."""
        for path in (self.folder / name for name in names):
            will_write(path)
            if path.is_dir():
                raise InputError(f"{path} is a folder, and is left as it is; write somewhere else")
            home = next(each for each in path.resolve().parents if each.exists())
            if not (home.is_dir() and os.access(home, os.W_OK)):
                raise InputError(f"{path} cannot be written, as {home} is no writable folder")

    def _open_stage(self) -> None:
        if not self._stage.exists():
            self._stage.mkdir()
            with suppress(OSError):  # so that whoever shares the folder can finish the change
                shutil.copymode(self.folder, self._stage)

    @contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        self.check([name])
        self._open_stage()
        self._written.setdefault(name, str(len(self._written)))
        with self.path(name).open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())

    def write(self, name: str, content: str | bytes) -> None:
        with self.writing(name) as stream:
            stream.write(encoded(content))

    def remove(self, names: Iterable[str]) -> None:
        """Those that this change also writes stay."""
        self._removed += names

    def path(self, name: str) -> Path:
        """Where a file's newest bytes are."""
        return self._stage / self._written[name] if name in self._written else self.folder / name

    def commit(self, note: Any = None) -> None:
        """Files arrive in the order in which they were written, and then the others go.

        Give a `note` to a change that must not be made twice. If this run is cut short, the next
        finds it in `resumed`.
        """
        removed = [name for name in self._removed if name not in self._written]
        for name in (*self._written, *removed):
            will_write(self.folder / name, now=True)
        self._open_stage()
        change = {"written": self._written, "removed": removed, "note": note}
        write_file(self._stage / CHANGE, json.dumps(change))
        self._written, self._removed = {}, []
        self._carry_out()
        self._clear()

    def _move(self, staged: Path, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        regular = target.is_file() or not target.exists()
        if regular and target.parent.stat().st_dev == staged.stat().st_dev:
            with suppress(FileNotFoundError, PermissionError):  # it is new, or another user's
                shutil.copymode(target, staged)
            staged.replace(target)
        else:  # a link leads to a device, or to another file system
            with staged.open("rb") as source, replacing(target) as stream:
                shutil.copyfileobj(source, stream)
            staged.unlink()

    def _carry_out(self) -> Any:
        """Make, or go on with, the change that the stage lists. Gives its note."""
        if not (path := self._stage / CHANGE).exists():
            return None
        try:
            change = json.loads(path.read_bytes())
            written, removed, note = change["written"], change["removed"], change["note"]
            names = map(Path, (*written, *written.values(), *removed))
            if any(name.anchor or ".." in name.parts for name in names):
                raise ValueError
        except (ValueError, LookupError, TypeError, AttributeError):
            raise InputError(f"{path} is damaged; remove {self._stage} to go on") from None
        for name, staged in written.items():
            if (self._stage / staged).exists():
                self._move(self._stage / staged, (self.folder / name).resolve())
        for name in removed:
            (self.folder / name).unlink(missing_ok=True)
        return note

    def _clear(self) -> None:
        if self._stage.exists():
            (self._stage / CHANGE).unlink(missing_ok=True)
            shutil.rmtree(self._stage)

    def sweep(self, names: str, within: str = "") -> None:
        """Remove the drafts that killed runs left of the files whose names match `names`."""
        for path in (self.folder / within).glob(".*.tmp"):
            if (draft := DRAFT.fullmatch(path.name)) and re.fullmatch(names, draft["name"]):
                path.unlink()


@contextmanager
def open_store(folder: Path, busy: str | None = None) -> Iterator[Store]:
    """Hold a folder's lock; see `locked` for `busy`. What is not committed is discarded."""
    new = [each for each in (folder, *folder.parents) if not each.exists()]
    store = Store(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder / LOCK, busy):
            store.resumed = store._carry_out()
            store._clear()
            try:
                yield store
            finally:
                # A change that a signal cut short is finished now. Its note waits for the next run.
                if store._carry_out() is None:
                    store._clear()
    finally:
        with suppress(OSError):  # a run that stored nothing leaves no folder
            for each in new:
                each.rmdir()

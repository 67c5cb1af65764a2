"""A folder that one run changes at a time, and whose files change together or not at all.

Batches, archives, exports and sites are all stores. A change writes its new files into `STAGE`,
and then a list of them. Until that list is there, the folder is as it was. Once it is, the files
are moved into place: by this run or, if it is killed, by the next.

A store also remembers: the file `STATE` holds the settings of its last run, and a checksum of each
file that it published. It refuses a change that would lose a user's edit, or anything else that
its caller has put at `risk`.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, Any

from norigen.core.errors import InputError, UnmetError, counted
from norigen.core.job import Job
from norigen.storage.files import encoded, left_alone, replacing, will_write, write_file

LOCK, STAGE, CHANGE = ".norigen-lock", ".norigen-staged", "change.json"
STATE = ".norigen-state"
MOST_LISTED = 20


def listed(names: Iterable[object], noun: str) -> str:
    """Names with their count, as in "2 files (a.svg, b.svg)". A long list loses its middle."""
    texts = list(map(str, names))
    shown = texts if len(texts) <= MOST_LISTED else [*texts[: MOST_LISTED - 1], "...", texts[-1]]
    return f"{counted(len(texts), noun)} ({', '.join(shown)})"


def confirm(losses: Sequence[str], job: Job, instead: str = "", flags: str = "`force`") -> None:
    """Refuse a run that has losses. With `force`, name them and let it go on.

    Each loss completes the sentence "this would ...". `instead` says how to avoid them, and
    `flags` how to agree to them.
    """
    if losses and not job.force:
        advice = f"{instead}, or agree with {flags}" if instead else f"agree with {flags}"
        raise UnmetError(f"this would {'; '.join(losses)}. Nothing was changed; {advice}")
    for loss in losses:
        job.warn(f"`force` lets this {loss}")


def read_state(folder: Path) -> dict[str, Any]:
    """What a folder remembers. It is empty for a new folder, or one from an earlier release."""
    if not (path := folder / STATE).is_file():
        return {}
    with suppress(ValueError, RecursionError):
        state = json.loads(path.read_bytes())
        if isinstance(state, dict) and all(isinstance(part, dict) for part in state.values()):
            return state
    raise InputError(f"{path} is damaged; restore it, or delete it and give every setting again")


def path_from(folder: Path, path: Path) -> str:
    """A path as a folder remembers it: relative, so that the two can be moved together."""
    path = path.parent.resolve() / path.name
    with suppress(ValueError):  # it is on another drive
        path = Path(os.path.relpath(path, folder.resolve()))
    return path.as_posix()


def path_in(folder: Path, remembered: object) -> Path:
    """The reverse of `path_from`."""
    return Path(os.path.normpath(folder.resolve() / str(remembered)))


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@contextmanager
def locked(path: Path, busy: str | None = None) -> Iterator[None]:
    """Wait for the lock at `path`, or else fail at once with the message `busy`.

    Any user may take the lock. Its file is removed afterwards, so that it is never published.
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
    """Lock a single file that is in no store. A pipe or a device needs none."""
    if (real := file.resolve()).exists() and not real.is_file():
        return nullcontext()
    return locked(real.with_name(f".{real.name[:100]}{LOCK}"))


class Store:
    """Get one from `open_store`. Names are paths within the folder, with `/` between parts."""

    def __init__(self, folder: Path, job: Job) -> None:
        self.folder, self.job = folder, job
        self.state: dict[str, Any] = {}  # a table for each job; `commit` stores changes to it
        self.resumed: Any = None  # the note of a change that was cut short, and is now finished
        self._stage = folder / STAGE
        self._written: dict[str, str] = {}  # the name of each one's file in the stage
        self._removed: list[str] = []
        self._losses: dict[str, str] = {}  # how to avoid each, if there is a way
        self._edited: dict[str, bool] = {}  # files in the way, and whether force has covered each
        self._adopted: set[str] = set()

    def risk(self, loss: str, instead: str = "") -> None:
        """Note what the change would lose, and how to avoid that; see the function `confirm`."""
        self._losses[loss] = instead

    def confirm(self, flags: str = "`force`") -> None:
        """Refuse the losses so far. `commit` does this too; call it early to spare long work."""
        if edited := sorted(name for name, agreed in self._edited.items() if not agreed):
            files = listed(edited, "file")
            self.risk(f"lose {files} in {self.folder} that you may have edited or put there")
        losses, self._losses = self._losses, {}
        instead = ", or ".join(filter(None, dict.fromkeys(losses.values())))
        confirm(list(losses), self.job, instead, flags)
        self._edited = dict.fromkeys(self._edited, True)

    def knows(self, name: str) -> bool:
        """Whether the file has a checksum."""
        return name in self.state.get("files", {})

    def owns(self, name: str) -> bool:
        return self.knows(name) or name in self._adopted

    def adopt(self, names: Iterable[str]) -> None:
        """Let these be replaced if they have no checksum, as an earlier release wrote them."""
        self._adopted.update(name for name in names if not self.knows(name))

    def guard(self, names: Iterable[str]) -> None:
        """Put at risk those of these files that are not as `publish` left them."""
        for name in names:
            checksum = self.state.get("files", {}).get(name)
            guarded = (path := self.folder / name).is_file() and name not in self._adopted
            if guarded and checksum != _checksum(path.read_bytes()):
                self._edited.setdefault(name, False)

    def publish(self, name: str, content: str | bytes) -> None:
        """Write a file that users may edit. An unchanged one keeps its time, so a sync skips it."""
        data, path = encoded(content), self.folder / name
        if not (path.is_file() and path.read_bytes() == data):
            self.guard([name])
            self.write(name, data)
        self.state.setdefault("files", {})[name] = _checksum(data)

    def withdraw(self, names: Iterable[str]) -> None:
        """Remove files that were published."""
        for name in names:
            self.guard([name])
            self.remove([name])
            self.state.get("files", {}).pop(name, None)

    def check(self, names: Iterable[str]) -> None:
        """Refuse files that cannot be replaced. Call it early, to spare long work."""
        for path in (self.folder / name for name in names):
            will_write(path)
            if path.is_dir():
                raise left_alone(path, "is a folder")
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

    def write(self, name: str, content: str | bytes, private: bool = False) -> None:
        with self.writing(name) as stream:
            if private:
                self.path(name).chmod(0o600)
            stream.write(encoded(content))

    def remove(self, names: Iterable[str]) -> None:
        """Remove files, unless this change also writes them."""
        self._removed += names

    def path(self, name: str) -> Path:
        """Where a file's newest bytes are."""
        return self._stage / self._written[name] if name in self._written else self.folder / name

    def commit(self, note: Any = None) -> None:
        """Files arrive in the order in which they were written, and then the others go.

        Give a `note` to a change that must not be made twice. If this run is cut short, the next
        finds it in `resumed`.
        """
        self.confirm()
        if self.state != read_state(self.folder):
            self.write(STATE, json.dumps(self.state, indent=1, sort_keys=True) + "\n")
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
        """Move the staged files into place, or finish doing so. Returns the change's note."""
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


@contextmanager
def open_store(folder: Path, job: Job, busy: str | None = None) -> Iterator[Store]:
    """Hold a folder's lock; see `locked` for `busy`. What is not committed is discarded."""
    new = [each for each in (folder, *folder.parents) if not each.exists()]
    store = Store(folder, job)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder / LOCK, busy):
            store.resumed = store._carry_out()
            store._clear()
            store.state = read_state(folder)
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

"""Reading users' files, and writing files whole or not at all.

An output never replaces a file that the same job reads, or a read-only file. The readers and
writers here see to that. A job may also announce its files, to be refused before any work.
"""

import os
import secrets
import stat
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from io import BufferedReader
from pathlib import Path
from typing import IO, Any

from norigen.core.errors import InputError, NotUniqueError, unknown
from norigen.formats.detect import read_stream
from norigen.formats.entry import Entry, Found, Unreadable, all_readable
from norigen.formats.limits import MAX_TEXT, TooLong
from norigen.formats.lines import decoded, plain_text

Identity = tuple[int, int | str]


@dataclass
class _Job:
    inputs: set[Identity] = field(default_factory=set)
    outputs: dict[Identity, Path] = field(default_factory=dict)
    stores: frozenset[Path] = frozenset()


_job: ContextVar[_Job | None] = ContextVar("job", default=None)
_drafts: set[Path] = set()  # those that this process is writing


@contextmanager
def job() -> Iterator[None]:
    """One command or library call, as a block or a decorator. Within another, it is part of it."""
    token = _job.set(_current())
    try:
        yield
    finally:
        _job.reset(token)


def _current() -> _Job:
    return _job.get() or _Job()


def _identity(file: Path | int) -> Identity | None:
    """The same under every name and link of a regular file. Nothing else can be replaced."""
    try:
        found = os.stat(file)  # noqa: PTH116 - it may be a descriptor
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(found.st_mode):
        return None
    return found.st_dev, found.st_ino or os.path.realpath(str(file))  # some drives number no files


def _also_an_input(path: Path) -> InputError:
    return InputError(f"{path} is also an input, and is left as it is; write somewhere else")


def will_read(*files: Path | int) -> None:
    """Announce inputs, as paths or open descriptors."""
    current = _current()
    for file in files:
        if file not in current.stores and (identity := _identity(file)):
            if identity in current.outputs:
                raise _also_an_input(current.outputs[identity])
            current.inputs.add(identity)


def will_write(*paths: Path) -> None:
    """Announce files that will be replaced or removed."""
    current = _current()
    for path in paths:
        if identity := _identity(path):
            if identity in current.inputs:
                raise _also_an_input(path)
            # The bits count too, since the system lets root write to anything.
            if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
                raise InputError(f"{path} is read-only, and is left as it is; write somewhere else")
            current.outputs[identity] = path


@contextmanager
def own_store(*paths: Path) -> Iterator[None]:
    """The job means to update these files, so to read them in this block makes them no inputs."""
    current = _current()
    before, current.stores = current.stores, current.stores.union(paths)
    try:
        yield
    finally:
        current.stores = before


def open_input(path: Path) -> BufferedReader:
    will_read(path)
    return path.open("rb")


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Say where any bad input or rejected grid inside the block was found."""
    try:
        yield
    except (InputError, NotUniqueError) as error:
        kind = InputError if isinstance(error, InputError) else type(error)
        raise kind(f"{place}: {error}") from None


def _why_unreadable(path: Path, error: OSError) -> str:
    return "this is a folder, not a file" if os.path.isdir(path) else str(error.strerror).lower()  # noqa: PTH112


def files_in(path: Path) -> list[Path]:
    """A batch's folder stands for its puzzles, an archive for its days, and the rest for itself."""
    if not os.path.isdir(path):  # noqa: PTH112
        return [path]
    days = sorted(path.glob("[0-9][0-9][0-9][0-9]-??-??*.json"), key=lambda day: day.stem)
    return list(path.glob("puzzles.jsonl")) or days or [path]


def read_file(path: Path, width: int | None = None) -> Iterator[Found]:
    for file in files_in(path):
        try:
            with open_input(file) as stream, decoded(stream) as text:
                yield from read_stream(text, width)
        except OSError as error:
            yield Unreadable(_why_unreadable(file, error), 0)


def read_entries(path: Path) -> Iterator[Entry]:
    return all_readable(str(path), read_file(path))


def read_small(path: Path) -> str:
    try:
        with open_input(path) as stream:
            data = stream.read(MAX_TEXT + 1)
    except OSError as error:
        raise InputError(_why_unreadable(path, error)) from None
    if len(data) > MAX_TEXT:
        raise TooLong
    return plain_text(data)


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        curly = any(quote in text for quote in "“”‘’")
        advice = '; write straight quotes (") around text' if curly else ""
        raise InputError(f"this is not valid TOML: {error}{advice}") from None


def check_keys(table: object, known: tuple[str, ...]) -> Mapping[str, Any]:
    """A table of settings in which a misspelt key is an error."""
    if not isinstance(table, Mapping):
        raise InputError(f"this must be a table, with keys such as {known[0]}")
    for key in table:
        if key not in known:
            raise unknown("key", key, known)
    return table


def _release(path: Path) -> None:
    """Check a file that is about to go, and forget it: a new file may get its number."""
    will_write(path)
    if identity := _identity(path):
        _current().outputs.pop(identity, None)


def remove_file(path: Path) -> None:
    _release(path)
    path.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose bytes take the place of `path` only if the block ends well."""
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with path.open("wb") as stream:
            yield stream
        return
    will_write(path)
    target = path.resolve()
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    _drafts.add(draft)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _release(path)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
        _drafts.discard(draft)


def abandon_drafts() -> None:
    """For a process that is about to die without unwinding."""
    for draft in tuple(_drafts):
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, content: str | bytes) -> None:
    with replacing(path) as stream:
        stream.write(content.encode(errors="replace") if isinstance(content, str) else content)


def sweep_drafts(folder: Path) -> None:
    """Remove what a killed writer left behind. The caller holds the folder's lock."""
    for draft in folder.glob(f".*.{'[0-9a-f]' * 8}.tmp"):
        draft.unlink()

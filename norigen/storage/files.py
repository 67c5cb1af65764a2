"""Reading users' files, and writing files whole or not at all.

An output never replaces a read-only file, or one that the same command or library call reads.
The readers and writers here see to that.
"""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from io import BufferedReader
from pathlib import Path
from typing import IO

from norigen.core.errors import InputError, excerpt
from norigen.core.limits import MAX_FILE, MAX_TEXT, TooLong
from norigen.storage.text import ANY_FILE, Wording, plain_text

Identity = tuple[int, int | str]


@dataclass
class _Files:
    inputs: set[Identity] = field(default_factory=set)
    outputs: dict[Identity, Path] = field(default_factory=dict)


_files: ContextVar[_Files | None] = ContextVar("files", default=None)


@contextmanager
def guarding_inputs() -> Iterator[bool]:
    """Track the files of one command or library call. Yields False if it is nested in another."""
    outer = _files.get()
    token = _files.set(outer or _Files())
    try:
        yield outer is None
    finally:
        _files.reset(token)


def check_name(name: str | os.PathLike[str]) -> None:
    """Refuse what no system takes for the name of a file or folder."""
    if "\0" in (text := os.fsdecode(name)):
        raise InputError(
            f"the name {excerpt(text)} holds a NUL character, which no file's name can"
        )


def _identity(file: Path | int) -> Identity | None:
    """Identifies a regular file under any name or link. None for anything else, such as a pipe."""
    if not isinstance(file, int):
        check_name(file)
    try:
        found = os.stat(file)  # noqa: PTH116 - it may be a descriptor
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(found.st_mode):
        return None
    return found.st_dev, found.st_ino or os.path.realpath(str(file))  # some drives have no inodes


def _also_an_input(path: Path) -> InputError:
    return InputError(f"{path} is also an input, and is left as it is; write somewhere else")


def will_read(*paths: Path | int) -> None:
    """Note inputs, as paths or open descriptors."""
    files = _files.get() or _Files()
    for identity in filter(None, map(_identity, paths)):
        if identity in files.outputs:
            raise _also_an_input(files.outputs[identity])
        files.inputs.add(identity)


def will_write(path: Path, now: bool = False) -> None:
    """Note an output, or refuse it.

    With `now`, stop tracking the file: its inode may be reused once it is replaced.
    """
    files = _files.get() or _Files()
    if identity := _identity(path):
        if identity in files.inputs:
            raise _also_an_input(path)
        # The mode is checked too, since `os.access` lets root write to anything.
        if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise InputError(f"{path} is read-only, and is left as it is; write somewhere else")
        files.outputs[identity] = path
        if now:
            del files.outputs[identity]


def open_input(path: Path) -> BufferedReader:
    will_read(path)
    return path.open("rb")


def why_unreadable(path: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "this file does not exist"
    return "this is a folder, not a file" if os.path.isdir(path) else str(error.strerror).lower()  # noqa: PTH112


def read_bytes(path: Path, most: int = MAX_FILE, own: bool = False) -> bytes:
    """A whole file, which is refused if it has more than `most` bytes.

    A file of the job's `own` store is no input, so the job may go on to replace it.
    """
    try:
        with path.open("rb") if own else open_input(path) as stream:
            # A pipe or a device states no size, so the read is bounded too.
            if path.stat().st_size > most or len(data := stream.read(most + 1)) > most:
                raise TooLong("this file", f"{most:,} bytes")
            return data
    except OSError as error:
        raise InputError(why_unreadable(path, error)) from None


def read_small(path: Path, own: bool = False, wording: Wording = ANY_FILE) -> str:
    return plain_text(read_bytes(path, MAX_TEXT, own), wording)


def encoded(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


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
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        will_write(path, now=True)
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


def write_file(path: Path, content: str | bytes) -> None:
    with replacing(path) as stream:
        stream.write(encoded(content))

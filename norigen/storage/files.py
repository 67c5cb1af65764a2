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
from io import BufferedReader
from pathlib import Path
from typing import IO

from norigen.core.errors import InputError, excerpt
from norigen.core.limits import MAX_FILE, MAX_TEXT, TooLong
from norigen.storage.text import ANY_FILE, Wording, plain_text

Identity = tuple[int, int | str]


# The files of the running command: None for each input, and its path for each output.
_files: ContextVar[dict[Identity, Path | None]] = ContextVar("files")


@contextmanager
def guarding_inputs() -> Iterator[bool]:
    """Track the files of one command or library call. Yields False if it is nested in another."""
    token = _files.set(_files.get({}))
    try:
        yield token.old_value is token.MISSING
    finally:
        _files.reset(token)


def check_name(name: str | os.PathLike[str]) -> None:
    """Refuse what no system takes for the name of a file or folder."""
    if "\0" in (text := os.fsdecode(name)):
        raise InputError(f"the name {excerpt(text)} holds a NUL character, as no file's can")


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


def left_alone(path: Path, why: str, advice: str = "write somewhere else") -> InputError:
    return InputError(f"{path} {why}, and is left as it is; {advice}")


def damaged(path: Path | str, cause: object) -> InputError:
    return InputError(f"{path}: this is damaged, or not norigen's: {cause}; `force` replaces it")


def will_read(*paths: Path | int) -> None:
    """Note inputs, as paths or open descriptors."""
    for identity in filter(None, map(_identity, paths)):
        if output := _files.get({}).setdefault(identity, None):
            raise left_alone(output, "is also an input")


def will_write(path: Path, now: bool = False) -> None:
    """Note an output, or refuse it.

    With `now`, stop tracking the file: its inode may be reused once it is replaced.
    """
    if identity := _identity(path):
        if not _files.get({}).setdefault(identity, path):
            raise left_alone(path, "is also an input")
        # The mode is checked too, since `os.access` lets root write to anything.
        if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise left_alone(path, "is read-only")
        if now:
            _files.get({}).pop(identity, None)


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

"""Reading users' files, and writing files whole or not at all."""

import os
import secrets
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from norigen.core.errors import InputError, NotUniqueError, unknown
from norigen.formats.detect import read_stream
from norigen.formats.entry import Entry, Found, Unreadable, all_readable
from norigen.formats.limits import MAX_TEXT, TooLong
from norigen.formats.lines import decoded, plain_text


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


def read_file(path: Path, width: int | None = None) -> Iterator[Found]:
    try:
        with path.open("rb") as stream, decoded(stream) as text:
            yield from read_stream(text, width)
    except OSError as error:
        yield Unreadable(_why_unreadable(path, error), 0)


def read_entries(path: Path) -> Iterator[Entry]:
    return all_readable(str(path), read_file(path))


def read_small(path: Path) -> str:
    try:
        with path.open("rb") as stream:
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


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose bytes take the place of `path` only if the block ends well."""
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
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
        stream.write(content.encode(errors="replace") if isinstance(content, str) else content)


def sweep_drafts(folder: Path) -> None:
    """Remove what a killed writer left behind. The caller holds the folder's lock."""
    for draft in folder.glob(f".*.{'[0-9a-f]' * 8}.tmp"):
        draft.unlink()

"""The grids of a file, a batch's folder or an archive."""

import io
import os
from collections.abc import Iterator
from pathlib import Path

from norigen.core.limits import DeadEnd
from norigen.formats.detect import read_stream
from norigen.formats.entry import Entry, Found, Unreadable, all_readable
from norigen.storage.files import open_input, why_unreadable
from norigen.storage.text import decoded


def files_in(path: Path) -> list[Path]:
    """A batch's folder stands for its puzzles, an archive for its days, and the rest for itself."""
    if not os.path.isdir(path):  # noqa: PTH112
        return [path]
    days = sorted(path.glob("[0-9][0-9][0-9][0-9]-??-??*.json"), key=lambda day: day.stem)
    return list(path.glob("puzzles.jsonl")) or days or [path]


def read_binary(stream: io.BufferedReader, width: int | None) -> Iterator[Found]:
    """The puzzles of a file or a pipe, which is closed afterwards."""
    try:
        with decoded(stream) as text:
            yield from read_stream(text, width)
    except DeadEnd as error:
        yield Unreadable(str(error), 0)


def read_file(path: Path, width: int | None = None) -> Iterator[Found]:
    for file in files_in(path):
        try:
            with open_input(file) as stream:
                yield from read_binary(stream, width)
        except OSError as error:
            yield Unreadable(why_unreadable(file, error), 0)


def read_entries(path: Path) -> Iterator[Entry]:
    return all_readable(str(path), read_file(path))

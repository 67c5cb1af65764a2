"""The grids that a command's arguments name."""

import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from norigen.analysis.proof import Subject
from norigen.api.each_grid import NamedGrids, Source
from norigen.cli.messages import complain, progress, warn
from norigen.cli.paths import expanded, one_expanded
from norigen.core.errors import InputError
from norigen.core.grid import Grid
from norigen.core.job import ignore
from norigen.core.limits import MAX_TEXT
from norigen.formats.entry import Entry, Found, Unreadable, place_of
from norigen.formats.links import LINK
from norigen.formats.reading import files_in, read_binary, read_file, read_text
from norigen.storage.files import read_small, will_read
from norigen.storage.text import GRIDS, plain_text
from norigen.workers import all_cores

DOTTED = (
    "a dot is not read as a free cell here; to see what an unfinished sketch forces, use"
    " `norigen analyse`"
)


def _standard_input(width: int | None) -> Iterator[Found]:
    if sys.stdin is None:
        return iter([Unreadable("standard input is closed", 0)])
    stream = sys.stdin.buffer
    if not isinstance(stream, io.BufferedReader):
        stream = io.BufferedReader(io.BytesIO(stream.read()))
    return read_binary(stream, width)


def _everything_in(name: str, width: int | None) -> Iterator[tuple[str, Found]]:
    if name != "-" and not os.path.lexists(name) and LINK.match(name.strip()):
        for found in read_text(name, width):
            yield name if len(name) <= 120 else f"{name[:60]}...", found
        return
    if name == "-":
        yield from ((place_of("stdin", found), found) for found in _standard_input(width))
        return
    for file in files_in(Path(name)):
        for found in read_file(file, width):
            yield place_of(name if file == Path(name) else str(file), found), found


def _announce(name: str) -> None:
    """Register an input, so that no output of this command can replace it."""
    if name != "-":
        will_read(*files_in(Path(name)))
    elif sys.stdin is not None:
        with suppress(OSError):  # not every stream has a descriptor
            will_read(sys.stdin.fileno())


class Inputs(NamedGrids):
    """Many grids. An unreadable one is reported, and the rest are still processed."""

    def __init__(self, names: Sequence[str], width: int | None) -> None:
        self.names, self.width = [each for name in names for each in expanded(name)], width
        self.paths = [Path(name) for name in self.names]
        for name in self.names:
            if name.lower().endswith(".toml"):
                raise InputError(
                    f"{name} holds settings, not grids; make its puzzles with `norigen batch` or"
                    " `norigen daily`, and give the folder that this writes"
                )
            _announce(name)
        self.count = self.unreadable = self.rejected = 0
        self.on_grid: Callable[[Grid], object] = ignore  # called with each grid that is read

    def workers(self, jobs: int | None) -> int:
        """By default every core, but one for a pipe, so that no result waits for a later grid."""
        pipes = (name == "-" or Path(name).is_fifo() for name in self.names if len(name) < 255)
        return jobs or (1 if any(pipes) else all_cores())

    def __iter__(self) -> Iterator[Source[Entry]]:
        with progress(None, "grids") as advance:
            for name in dict.fromkeys(self.names) if self.names.count("-") > 1 else self.names:
                for place, found in _everything_in(name, self.width):
                    if isinstance(found, Unreadable):
                        self.unreadable += 1
                        complain(f"{place}: {found.message}")
                    else:
                        self.count += 1
                        self.on_grid(found.grid)
                        yield Source(place, found, self.count + self.unreadable)
                    if found.dotted:
                        warn(f"{place}: {DOTTED}")
                    advance()

    def reject(self, source: Source[Subject], error: Exception) -> None:
        self.rejected += 1
        complain(f"{source.name}: {error}")

    def finish(self, accepted: int) -> None:
        self.count = accepted
        self.exit_if_failed()

    def exit_if_failed(self) -> None:
        if self.unreadable or self.rejected:
            sys.exit(2 if self.unreadable else 1)


def one_source(name: str, number: int | None, width: int | None) -> Source[Entry]:
    _announce(name := one_expanded(name))
    return chosen(name, _everything_in(name, width), number)


def chosen(name: str, placed: Iterator[tuple[str, Found]], number: int | None) -> Source[Entry]:
    """Grid `number` of an input, counted from 1. Without a number, there must be only one."""
    everything = list(islice(placed, number or 2))
    if number and len(everything) < number and not isinstance(everything[-1][1], Unreadable):
        raise InputError(f"there is no grid {number}: the input holds {len(everything)}")
    for place, found in everything[-1:] if number else everything:
        if found.dotted:
            warn(f"{place}: {DOTTED}")
        if isinstance(found, Unreadable):
            raise InputError(f"{place}: {found.message}")
    if not number and len(everything) > 1:
        raise InputError(f"{name} holds more than one grid; choose one with --number")
    place, found = everything[-1]
    assert isinstance(found, Entry)
    return Source(place, found)


def sketch_text(name: str) -> str:
    if name != "-":
        return name if LINK.match(name) else read_small(Path(one_expanded(name)), wording=GRIDS)
    if sys.stdin is None:
        raise InputError("standard input is closed")
    _announce(name)
    return plain_text(sys.stdin.buffer.read(MAX_TEXT + 1), GRIDS)

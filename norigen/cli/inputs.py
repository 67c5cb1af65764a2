"""The grids that a command's arguments name."""

import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple, NoReturn

from norigen.analysis.repeats import Repeats
from norigen.api.each_grid import NamedGrids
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

DOTTED = (
    "a dot is not read as a free cell here; to see what an unfinished sketch forces, use"
    " `norigen analyse`"
)


class Source(NamedTuple):
    place: str  # a file and line, or a URL
    entry: Entry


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
    if name != "-":
        will_read(*files_in(Path(name)))
    elif sys.stdin is not None:
        with suppress(OSError):  # not every stream has a descriptor
            will_read(sys.stdin.fileno())


class Inputs:
    """Many grids. An unreadable one is reported, and the rest are still processed."""

    def __init__(self, names: Sequence[str], width: int | None) -> None:
        self.names, self.width = [each for name in names for each in expanded(name)], width
        for name in self.names:
            _announce(name)
        self.count = self.unreadable = self.rejected = 0
        self._repeats: Repeats | None = None

    @property
    def live(self) -> bool:
        """Whether a grid may be slow to come, so that those before it must not wait for it."""
        return any(name == "-" or Path(name).is_fifo() for name in self.names if len(name) < 255)

    def warn_of_repeats(self) -> None:
        self._repeats = Repeats(warn)

    def __iter__(self) -> Iterator[Source]:
        with progress(None, "grids") as advance:
            for name in dict.fromkeys(self.names) if self.names.count("-") > 1 else self.names:
                for place, found in _everything_in(name, self.width):
                    if isinstance(found, Unreadable):
                        self.unreadable += 1
                        complain(f"{place}: {found.message}")
                    else:
                        self.count += 1
                        if self._repeats:
                            self._repeats.see(
                                found.grid, f"{place} (puzzle {self.count + self.unreadable})"
                            )
                        yield Source(place, found)
                    if found.dotted:
                        warn(f"{place}: {DOTTED}")
                    advance()

    @property
    def exit_code(self) -> int:
        return 2 if self.unreadable else 1 if self.rejected else 0

    def exit(self) -> NoReturn:
        sys.exit(self.exit_code)


class AllOrNone(NamedGrids):
    """For a job that needs every grid: each bad one is named, and then nothing is written."""

    def __init__(self, inputs: Inputs, on_grid: Callable[[Grid], object] = ignore) -> None:
        self._inputs, self._on_grid = inputs, on_grid
        self._places: list[str] = []
        self.paths = [Path(name) for name in inputs.names]
        inputs.warn_of_repeats()

    def __iter__(self) -> Iterator[Entry]:
        for place, entry in (inputs := self._inputs):
            self._places.append(f"{place} (puzzle {inputs.count + inputs.unreadable})")
            self._on_grid(entry.grid)
            yield entry

    def reject(self, number: int, error: Exception) -> None:
        self._inputs.rejected += 1
        complain(f"{self._places[number - 1]}: {error}")

    def finish(self, accepted: int) -> None:
        self._inputs.count = accepted
        if self._inputs.exit_code:
            self._inputs.exit()


def one_source(name: str, number: int | None, width: int | None) -> Source:
    _announce(name := one_expanded(name))
    return chosen(name, _everything_in(name, width), number)


def chosen(name: str, placed: Iterator[tuple[str, Found]], number: int | None) -> Source:
    """The grid with a number, or else the only one."""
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
    with suppress(OSError):  # not every stream has a descriptor
        will_read(sys.stdin.fileno())
    return plain_text(sys.stdin.buffer.read(MAX_TEXT + 1), GRIDS)

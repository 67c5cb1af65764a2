"""The grids that a command's arguments name."""

import glob
import io
import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from norigen.analysis.proof import Subject
from norigen.api.inputs import Inputs, Source, T
from norigen.cli.messages import complain, progress, warn
from norigen.core.errors import InputError
from norigen.core.grid import Grid
from norigen.core.job import Job, ignore
from norigen.core.limits import MAX_TEXT
from norigen.formats.entry import Entry, Found, Unreadable, place_of
from norigen.formats.links import LINK
from norigen.formats.reading import files_in, read_binary, read_file, read_text
from norigen.storage.files import read_small, will_read
from norigen.storage.text import GRIDS, plain_text
from norigen.workers import all_cores

WINDOWS = sys.platform == "win32"
DOTTED = "a dot is not read as a free cell here; `norigen analyse` shows what a sketch forces"

Placed = Iterator[tuple[str, Found]]  # what was read, each with its file and line


def with_home(name: str) -> str:
    return os.path.expandvars(os.path.expanduser(name)) if WINDOWS else name  # noqa: PTH111


def expanded(name: str) -> list[str]:
    """The files that a name stands for. Windows shells leave `~` and `*` to the program."""
    if not WINDOWS or os.path.lexists(name):
        return [name]
    name = with_home(name)
    return sorted(glob.glob(name, recursive=True)) or [name]  # noqa: PTH207


def one_expanded(name: str) -> str:
    first, *others = expanded(name)
    if others:
        raise InputError(f"{name} matches {len(others) + 1} files, and one is needed")
    return first


def label(name: str) -> str:
    """What messages call an input. A long link is cut short."""
    if len(name) > 120 and LINK.match(name.strip()):
        return f"{name[:60]}..."
    return "stdin" if name == "-" else name


def _standard_input() -> io.BufferedReader:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    stream = sys.stdin.buffer
    with suppress(OSError):  # not every stream has a descriptor
        will_read(stream.fileno())
    if isinstance(stream, io.BufferedReader):
        return stream
    return io.BufferedReader(io.BytesIO(stream.read()))


def sketch_text(name: str) -> str:
    if name == "-":
        return plain_text(_standard_input().read(MAX_TEXT + 1), GRIDS)
    return name if LINK.match(name) else read_small(Path(one_expanded(name)), wording=GRIDS)


def placed(name: str, everything: Iterable[Found]) -> Placed:
    for found in everything:
        place = place_of(label(name), found)
        if found.dotted:
            warn(f"{place}: {DOTTED}")
        yield place, found


def chosen(name: str, everything: Placed, number: int | None) -> Source[Entry]:
    """Grid `number` of an input, counted from 1. Without a number, there must be only one."""
    first = list(islice(everything, number or 2))
    for place, found in first[-1:] if number else first:
        if isinstance(found, Unreadable):
            raise InputError(f"{place}: {found.message}")
        source = Source(place, found)
    if number and len(first) < number:
        raise InputError(f"there is no grid {number}: {label(name)} holds {len(first)}")
    if not number and len(first) > 1:
        raise InputError(f"{label(name)} holds more than one grid; choose one with --number")
    return source


class NamedInputs(Inputs):
    """Files, folders, links and standard input. A bad grid is reported, and the rest go on."""

    def __init__(self, names: Sequence[str], width: int | None) -> None:
        self.names, self.width = [each for name in names for each in expanded(name)], width
        super().__init__([Path(name) for name in self.names])
        self._stdin = _standard_input() if "-" in names else None
        for path in self.paths:
            if path.suffix.lower() == ".toml":
                raise InputError(
                    f"{path} holds settings, not grids; make its puzzles with `norigen batch` or"
                    " `norigen daily`, and give the folder that this writes"
                )
            will_read(*files_in(path))  # so that no output of this command can replace it
        self.count = self.unreadable = self.rejected = 0
        self.on_grid: Callable[[Grid], object] = ignore  # called with each grid that is read

    def job(self, time_limit: float, jobs: int | None = 1) -> Job:
        """By default every core works, but one for a pipe, so no result waits for a later grid."""
        pipes = (name == "-" or Path(name).is_fifo() for name in self.names if len(name) < 255)
        return Job(warn, time_limit, jobs or (1 if any(pipes) else all_cores()))

    def _everything(self) -> Placed:
        for name in self.names:
            if name == "-":
                stream, self._stdin = self._stdin, None  # it can be read only once
                yield from placed(name, read_binary(stream, self.width) if stream else ())
            elif not os.path.lexists(name) and LINK.match(name.strip()):
                lineless = (found._replace(line=0) for found in read_text(name, self.width))
                yield from placed(name, lineless)
            else:
                for file in files_in(path := Path(name)):
                    yield from placed(
                        name if file == path else str(file), read_file(file, self.width)
                    )

    def one(self, number: int | None) -> Source[Entry]:
        return chosen(self.names[0], self._everything(), number)

    def __iter__(self) -> Iterator[Source[Entry]]:
        with progress(None, "grids") as advance:
            for place, found in self._everything():
                if isinstance(found, Unreadable):
                    self.unreadable += 1
                    complain(f"{place}: {found.message}")
                else:
                    self.count += 1
                    self.on_grid(found.grid)
                    yield Source(place, found, self.count + self.unreadable)
                advance()

    def reject(self, reason: object) -> None:
        self.rejected += 1
        complain(str(reason))

    def accepted(
        self, work: Callable[[Subject], T], job: Job, left_out: Callable[[Subject], object] = ignore
    ) -> Generator[T, None, None]:
        """Report every bad grid. If there is one, exit at the end, before anything is written."""
        yield from super().accepted(work, replace(job, on_rejected=self.reject), left_out)
        self.exit_if_failed()

    def exit_if_failed(self) -> None:
        if self.unreadable or self.rejected:
            sys.exit(2 if self.unreadable else 1)

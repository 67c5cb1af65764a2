"""A batch's candidates so far, kept on disk so that any interruption can be resumed.

Each line is a checksum and a JSON value. The first is the batch's fingerprint. Each other is a
candidate: its id, task, record and rejections. Where no puzzle was found, the id is empty and the
record says why. Earlier releases have a score for the task, and may have further fingerprints.

A line that fails its checksum is what a crash leaves, and its task is done again. Any other damage
is refused. An earlier generator's work cannot be done again, so lines are only ever added.
"""

import json
import operator
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from pathlib import Path
from typing import IO

from norigen.core.puzzle import Puzzle
from norigen.formats.records import own_puzzle, to_line
from norigen.generator import GENERATOR_VERSION
from norigen.publish.batch.manifest import damaged
from norigen.publish.candidates import Result, Source, Task


def _sealed(value: object) -> bytes:
    body = json.dumps(value).encode()
    return b"%08x %s\n" % (zlib.crc32(body), body)


def _body(line: bytes) -> bytes:
    """A line's JSON, or nothing if it fails its checksum."""
    body = line[9:-1]
    return body if line == b"%08x %s\n" % (zlib.crc32(body), body) else b""


def _candidate(body: bytes) -> tuple[str, Result]:
    id_, task, text, rejected = json.loads(body)
    counts = {reason: operator.index(count) for reason, count in dict(rejected).items()}
    return str(task), Result(own_puzzle(text) if id_ else str(text), counts)


def _key(task: Task) -> str:
    return f"{task.request.in_full} {task.seed} {task.place} {task.for_climb} {task.generator}"


class Journal:
    """A cache of candidates, in a file that is open for reading and appending."""

    def __init__(self, stream: IO[bytes], source: Source, force: bool) -> None:
        """With `force`, damaged lines and the work of other batches and generators are dropped."""
        self._stream, self._source, self._force = stream, source, force
        self._offsets: dict[str, int] = {}  # of each saved task's line

    def begin(self, fingerprints: Sequence[str]) -> bool:
        """Give the batch's fingerprint under each generator. Returns False if this is another's."""
        self._stream.seek(0)
        found, headings = self._stream.readline(), list(map(_sealed, fingerprints))
        if not found or (self._force and found != headings[-1]):
            self._stream.truncate(0)
            self._append(found := headings[-1])
        if not _body(found).startswith(b'"'):
            raise damaged(Path(self._stream.name), "its first line names no batch")
        return found in headings

    def load(self) -> Iterator[Result]:
        """Find the saved tasks, and yield the puzzles of earlier generators."""
        self._stream.seek(offset := 0)
        for number, line in enumerate(self._stream, 1):
            if not line.endswith(b"\n"):  # the next line must not be joined to this torn one
                self._stream.truncate(offset)
            try:
                if (body := _body(line)) and not body.startswith(b'"'):
                    task, result = _candidate(body)
                    self._offsets[task] = offset
                    origin = isinstance(result.puzzle, Puzzle) and result.puzzle.origin
                    if origin and origin.generator != GENERATOR_VERSION:
                        yield result
            except (ValueError, TypeError, LookupError, RecursionError):
                if not self._force:
                    cause = f"line {number} holds no candidate"
                    raise damaged(Path(self._stream.name), cause) from None
            offset += len(line)

    def _append(self, line: bytes) -> None:
        self._stream.seek(0, os.SEEK_END)
        self._stream.write(line)
        self._stream.flush()

    def map(self, tasks: Iterable[Task]) -> Iterator[Result]:
        """The saved result of each task, or else the source's, which is then saved."""
        tasks, ahead = tee(tasks)
        fresh = self._source(task for task in ahead if _key(task) not in self._offsets)
        for key in map(_key, tasks):
            if key in self._offsets:
                self._stream.seek(self._offsets[key])
                yield _candidate(_body(self._stream.readline()))[1]
                continue
            puzzle, rejected = result = next(fresh)
            if isinstance(puzzle, str):
                self._append(_sealed(["", key, puzzle, rejected]))
            else:
                self._append(_sealed([puzzle.id, key, to_line(puzzle.record()), rejected]))
            yield result

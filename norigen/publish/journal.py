"""A batch's candidates so far, kept on disk so that any interruption can be resumed.

Each line is a checksum and a JSON value. The first says which batch this is; the rest
are candidates in the order in which the batch asked for them, each as its id, score,
record and rejections. Where no puzzle was found, the id is empty and the record says why.
"""

import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from norigen.core.puzzle import Puzzle
from norigen.formats.records import own_puzzle, puzzle_record, to_line
from norigen.workers.executors import Source
from norigen.workers.tasks import Result, Task


def _sealed(value: object) -> bytes:
    body = json.dumps(value).encode()
    return b"%08x %s\n" % (zlib.crc32(body), body)


def _unsealed(line: bytes) -> Any:
    """None for a line that is torn or damaged."""
    body = line[9:-1]
    return json.loads(body) if body and line == b"%08x %s\n" % (zlib.crc32(body), body) else None


def _fields(puzzle: Puzzle | str) -> tuple[str, int, str]:
    if isinstance(puzzle, str):
        return "", 0, puzzle
    return puzzle.id, puzzle.score, to_line(puzzle_record(puzzle))


def fingerprint_in(path: Path) -> str | None:
    if not path.exists():
        return None
    with path.open("rb") as stream:
        found: str | None = _unsealed(stream.readline())
    return found


class Journal:
    def __init__(self, path: Path, fingerprint: str, source: Source) -> None:
        if fingerprint_in(path) != fingerprint:
            path.write_bytes(_sealed(fingerprint))
        self._stream = path.open("r+b")
        self._stream.readline()
        self._source = source
        self._replaying = True
        self.offset = 0  # of the candidate that `map` last yielded

    def map(self, tasks: Iterable[Task]) -> Iterator[Result]:
        """Candidates from the journal while it has any, and then from the source."""
        stream, tasks = self._stream, iter(tasks)
        while self._replaying and (task := next(tasks, None)):
            self.offset = stream.tell()
            if saved := _unsealed(stream.readline()):
                id_, _, text, rejected = saved
                yield Result(own_puzzle(text) if id_ else text, rejected)
            else:
                self._replaying = False
                stream.seek(self.offset)
                stream.truncate()
                tasks = chain([task], tasks)
        if not self._replaying:
            for result in self._source(tasks):
                self.offset = stream.tell()
                stream.write(_sealed([*_fields(result.puzzle), result.rejected]))
                stream.flush()
                yield result

    def at(self, offset: int) -> str:
        """Read a record back. Call this only once the last `map` is over."""
        self._stream.seek(offset)
        return str(_unsealed(self._stream.readline())[2])

    def close(self) -> None:
        self._stream.close()

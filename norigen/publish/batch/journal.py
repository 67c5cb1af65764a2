"""A batch's candidates so far, kept on disk so that any interruption can be resumed.

Each line is a checksum and a JSON value. The first says which batch this is; the rest
are candidates in the order in which the batch asked for them, each as its id, score,
record and rejections. Where no puzzle was found, the id is empty and the record says why.

A line that fails its checksum is what a crash leaves, and the work from there on is done again.
Any other damage is refused.

An earlier generator's work cannot be done again, so none of its lines is ever dropped. They are
followed by a line like the first, with this generator's fingerprint, and then by its candidates.
"""

import json
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import nullcontext, suppress
from itertools import chain
from pathlib import Path

from norigen.core.errors import InputError
from norigen.core.puzzle import Origin, Puzzle
from norigen.formats.records import own_puzzle, to_line
from norigen.publish.candidates import Result, Source, Task


def _sealed(value: object) -> bytes:
    body = json.dumps(value).encode()
    return b"%08x %s\n" % (zlib.crc32(body), body)


def _body(line: bytes) -> bytes | None:
    """None for a line that fails its checksum."""
    body = line[9:-1]
    return body if body and line == b"%08x %s\n" % (zlib.crc32(body), body) else None


def _damaged(path: Path, cause: str) -> InputError:
    return InputError(f"{path}: this is damaged, or not norigen's: {cause}; `force` replaces it")


def _candidate(body: bytes) -> Result | None:
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        match json.loads(body):
            case [str(id_), int(), str(text), dict(rejected)] if all(
                type(count) is int for count in rejected.values()
            ):
                return Result(own_puzzle(text) if id_ else text, rejected)
    return None


def _fields(puzzle: Puzzle | str) -> tuple[str, int, str]:
    if isinstance(puzzle, str):
        return "", 0, puzzle
    return puzzle.id, puzzle.score, to_line(puzzle.record())


def fingerprint_in(path: Path) -> str | None:
    """None if there is no journal, or its first line was never finished."""
    if not path.exists():
        return None
    with path.open("rb") as stream:
        line = stream.readline()
    if not line.endswith(b"\n"):
        return None
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(_body(line) or b""), str):
            return found
    raise _damaged(path, "its first line names no batch")


class Journal:
    def __init__(
        self, path: Path, fingerprint: str, earlier: Collection[str], source: Source, force: bool
    ) -> None:
        """`earlier` has the fingerprints of this batch under earlier generators.

        With `force`, their candidates are discarded, and so are damaged lines.
        """
        begun = None
        with suppress(InputError) if force else nullcontext():
            begun = fingerprint_in(path)
        if begun != fingerprint and (force or begun not in earlier):
            path.write_bytes(_sealed(fingerprint))
        self._heading, self._earlier = _sealed(fingerprint), set(map(_sealed, earlier))
        self._path, self._force = path, force
        self._stream = path.open("r+b")
        self._source = source
        self._replaying = True
        self.offset = 0  # of the line that was last read or written
        self._offsets: dict[tuple[str, Origin | None], int] = {}

    def _noted(self, result: Result) -> Result:
        if not isinstance(result.puzzle, str):
            self._offsets[result.puzzle.id, result.puzzle.origin] = self.offset
        return result

    def offset_of(self, puzzle: Puzzle) -> int:
        """Where a candidate's line begins, for `at`."""
        return self._offsets[puzzle.id, puzzle.origin]

    def inherited(self) -> Iterator[Result]:
        """The candidates of earlier generators. Read them all before the first `map`."""
        stream = self._stream
        while (line := stream.readline()) != self._heading:
            self.offset = stream.tell() - len(line)
            if not line.endswith(b"\n"):
                stream.seek(self.offset)
                stream.truncate()
                stream.write(self._heading)
                stream.flush()
                return
            if line not in self._earlier and (body := _body(line)):
                if not (saved := _candidate(body)):
                    raise self._no_candidate()
                yield self._noted(saved)

    def _no_candidate(self) -> InputError:
        return _damaged(self._path, f"the line at byte {self.offset} holds no candidate")

    def _saved(self, task: Task) -> Result | None:
        """The next line's candidate, if it is the one that the task would make."""
        if not (body := _body(self._stream.readline())):
            return None
        if saved := _candidate(body):
            return saved if self._answers(saved.puzzle, task) else None
        if self._force:
            return None
        raise self._no_candidate()

    def _answers(self, puzzle: Puzzle | str, task: Task) -> bool:
        """Whether a saved candidate belongs to this task, and not to the set before."""
        if isinstance(puzzle, str):  # a failure names no set, so a first task is run again
            return task.place > 0 or [each.puzzle for each in self._source([task])] == [puzzle]
        origin = puzzle.origin
        made = origin and (origin.seed, origin.index)
        return made == (task.seed, task.place) and task.request.admits(puzzle)

    def map(self, tasks: Iterable[Task]) -> Iterator[Result]:
        """Candidates from the journal while it has any, and then from the source."""
        stream, tasks = self._stream, iter(tasks)
        while self._replaying and (task := next(tasks, None)):
            self.offset = stream.tell()
            if saved := self._saved(task):
                yield self._noted(saved)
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
                yield self._noted(result)

    def at(self, offset: int) -> str:
        """Read a record back. Call this only once the last `map` is over."""
        self._stream.seek(offset)
        return str(json.loads(self._stream.readline()[9:])[2])

    def close(self) -> None:
        self._stream.close()

"""Where a series gets its candidate puzzles: this process, workers, or a journal on disk."""

import json
import operator
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import tee
from typing import IO, NamedTuple

from norigen.analysis.proof import effort_of
from norigen.core.errors import UnmetError
from norigen.core.puzzle import Puzzle
from norigen.formats.records import own_puzzle, to_line
from norigen.generator import GENERATOR_VERSION
from norigen.settings.request import Request
from norigen.storage.files import damaged
from norigen.workers import Cluster, Pool

# This is sent as an expression, so that a worker without norigen answers with an ImportError.
_WORKER_VERSION = f"__import__('importlib').import_module('{__name__}').GENERATOR_VERSION"


class Task(NamedTuple):
    request: Request
    seed: str
    place: int  # the index in the seed's sequence
    for_climb: bool = False  # whether the puzzle's record gets its effort
    generator: int = GENERATOR_VERSION  # the version of the process that made the task


class Result(NamedTuple):
    puzzle: Puzzle | str  # or why none was found
    rejected: dict[str, int]  # how many attempts were rejected, by reason


Source = Callable[[Iterable[Task]], Iterator[Result]]  # results keep the order of their tasks


def _check_version(name: str, version: int, wanted: int = GENERATOR_VERSION) -> None:
    if version != wanted:
        raise UnmetError(
            f"{name} has generator version {version}, but this run has {wanted};"
            " install the same norigen on every worker"
        )


def run(task: Task) -> Result:
    from norigen.generator.themes.choose import make_any  # networkx is slow to import

    _check_version("a worker", GENERATOR_VERSION, task.generator)
    try:
        puzzle, rejected = make_any(task.request, task.seed, task.place)
    except UnmetError as error:
        return Result(str(error), {})
    if task.for_climb:
        effort = effort_of(puzzle)
        puzzle = replace(puzzle, extra={**puzzle.extra, "effort": effort, "climb": True})._vouched()
    _ = puzzle.id  # the id is cached, so the worker computes it instead of the parent
    return Result(puzzle, rejected)


def inline(tasks: Iterable[Task]) -> Iterator[Result]:
    return map(run, tasks)


def _check_workers(cluster: Cluster) -> None:
    """Check the workers that are there now. Each task checks any that join later."""
    for name, version in cluster.evaluate(_WORKER_VERSION).items():
        if isinstance(version, ImportError):
            raise UnmetError(f"worker {name} does not have norigen installed, or has an old one")
        if isinstance(version, int):
            _check_version(f"worker {name}", version)


@contextmanager
def executor_for(jobs: int, scheduler: str | None = None) -> Iterator[Source]:
    """Leaving the block stops all work at once."""
    if scheduler is not None:
        with closing(Cluster(scheduler)) as cluster:
            _check_workers(cluster)
            yield partial(cluster.map, run)
    elif jobs > 1:
        with closing(Pool(jobs, ahead=16 * jobs)) as pool:
            yield partial(pool.map, run)
    else:
        yield inline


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
    """A batch's candidates so far, kept on disk so that any interruption can be resumed.

    Each line is a checksum and a JSON value. The first is the batch's fingerprint. Each other is a
    candidate: its id, task, record and rejections. Where no puzzle was found, the id is empty and
    the record says why. Earlier releases have a score for the task, and may add fingerprints.

    A line that fails its checksum is what a crash leaves, and its task is done again. Other damage
    is refused. An earlier generator's work cannot be done again, so lines are only ever added.
    """

    def __init__(self, stream: IO[bytes], marks: list[str], source: Source, force: bool) -> None:
        """`marks` has the batch's fingerprint under each generator so far.

        With `force`, damaged lines and the work of other batches and generators are dropped.
        """
        self._stream, self._source, self._force = stream, source, force
        self._offsets: dict[str, int] = {}  # of each saved task's line
        stream.seek(0)
        found, headings = stream.readline(), list(map(_sealed, marks))
        if not found.endswith(b"\n") or (force and found != headings[-1]):
            stream.truncate(0)
            self._append(headings[-1])
        elif not _body(found).startswith(b'"'):
            raise damaged(stream.name, "its first line names no batch")
        elif found not in headings:
            raise UnmetError(
                f"{stream.name} holds an unfinished batch of another recipe or `exclude` list, or"
                " of a later norigen; choose another folder, or replace it with `force`"
            )

    def load(self) -> Iterator[Result]:
        """Find the saved tasks, and yield the puzzles of earlier generators."""
        self._stream.seek(offset := 0)
        for number, line in enumerate(self._stream, 1):
            if not line.endswith(b"\n"):  # the next line must not be joined to this torn one
                self._stream.truncate(offset)
            try:
                task, result = _candidate(body := _body(line))
            except (ValueError, TypeError, LookupError, RecursionError):
                if body and not body.startswith(b'"') and not self._force:
                    raise damaged(self._stream.name, f"line {number} holds no candidate") from None
            else:
                self._offsets[task] = offset
                origin = isinstance(result.puzzle, Puzzle) and result.puzzle.origin
                if origin and origin.generator != GENERATOR_VERSION:
                    yield result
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

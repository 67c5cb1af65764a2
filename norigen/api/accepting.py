"""Work on each of many grids, on every core, with a time limit for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TypeVar

from norigen.analysis.proof import Subject
from norigen.analysis.repeats import Repeats
from norigen.api.arguments import FilePath, GridLike, as_subject
from norigen.core.clock import limited
from norigen.core.errors import InputError, NotUniqueError, excerpt, naming
from norigen.core.job import Job
from norigen.formats.entry import Entry
from norigen.formats.inputs import read_entries
from norigen.workers.executors import spread

T = TypeVar("T")
Grids = Iterable[GridLike] | FilePath


class NamedGrids(ABC):
    """Grids whose source has its own names for them, and wants to hear of every bad one."""

    @abstractmethod
    def __iter__(self) -> Iterator[Entry]: ...

    @abstractmethod
    def reject(self, number: int, error: NotUniqueError) -> None:
        """`number` counts the grids that were given, from 1."""

    @abstractmethod
    def finish(self) -> None:
        """Called once each has been judged. It may raise, so that nothing is written."""


def _subjects(grids: Grids, job: Job, warn_of_repeats: bool) -> Iterator[Subject]:
    """A path stands for every grid of its file, batch or archive."""
    if isinstance(grids, Mapping):
        raise InputError(f"grids must be a list of grids, not {excerpt(grids)}")
    listed = [Path(grids)] if isinstance(grids, str | PathLike) else grids
    files = (read_entries(Path(each)) if isinstance(each, PathLike) else [each] for each in listed)
    repeats = Repeats(job.warn)
    for number, grid in enumerate((grid for file in files for grid in file), 1):
        with naming(f"puzzle {number}"):
            found = as_subject(grid)
        if warn_of_repeats:
            repeats.see(found.grid, f"puzzle {number}")
        yield found


def _attempt(
    work: Callable[[Subject], T], seconds: float | None, found: Subject
) -> T | NotUniqueError:
    try:
        with limited(seconds):
            return work(found)
    except NotUniqueError as error:
        return error


def each_accepted(
    grids: Grids, work: Callable[[Subject], T], job: Job, warn_of_repeats: bool = True
) -> Generator[T, None, None]:
    """What `work` gives for each grid, in order. It may run in another process."""
    attempt = partial(_attempt, work, job.time_limit)
    subjects = _subjects(grids, job, warn_of_repeats and not isinstance(grids, NamedGrids))
    with closing(spread(attempt, subjects, job.jobs)) as results:
        for number, result in enumerate(results, 1):
            if not isinstance(result, NotUniqueError):
                yield result
            elif isinstance(grids, NamedGrids):
                grids.reject(number, result)
            elif job.on_rejected:
                job.on_rejected(result)
            else:
                raise type(result)(f"puzzle {number}: {result}")
    if isinstance(grids, NamedGrids):
        grids.finish()

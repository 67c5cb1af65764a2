"""The loop over many grids: each within the time limit, with the rejected ones reported."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import tee
from os import PathLike
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from norigen.analysis.proof import Subject
from norigen.api.arguments import FilePath, GridLike, as_subject
from norigen.core.clock import limited
from norigen.core.dates import parse_date
from norigen.core.errors import InputError, NotUniqueError, excerpt, naming
from norigen.core.job import Job, Warn, ignore
from norigen.core.puzzle import Puzzle
from norigen.formats.entry import Entry
from norigen.formats.reading import read_entries
from norigen.storage.files import guarding_inputs
from norigen.workers import spread

T = TypeVar("T")
S = TypeVar("S", bound=Subject, covariant=True)
Day = datetime.date | str | None


class Source(NamedTuple, Generic[S]):
    """A grid, and where it came from."""

    place: str  # a file and line, or a URL; empty for a grid that was given to the library
    subject: S
    number: int = 1  # its position among all the inputs, from 1

    @property
    def name(self) -> str:
        return f"{self.place} (puzzle {self.number})" if self.place else f"puzzle {self.number}"


def _attempt(
    work: Callable[[Any], T], seconds: float | None, subject: Subject
) -> T | NotUniqueError:
    try:
        with guarding_inputs(), limited(seconds):
            return work(subject)
    except NotUniqueError as error:
        return error


def run_each(
    sources: Iterable[Source[S]],
    work: Callable[[S], T],
    job: Job,
    reject: Callable[[Source[S], NotUniqueError], object],
) -> Generator[tuple[Source[S], T], None, None]:
    """Yield each source with the result of `work`, in order. `work` may run in another process.

    If `work` raises NotUniqueError or runs out of time, the source goes to `reject` instead.
    """
    sent, waiting = tee(sources)
    attempt = partial(_attempt, work, job.time_limit)
    with closing(spread(attempt, (source.subject for source in sent), job.jobs)) as results:
        for result, source in zip(results, waiting, strict=True):
            if isinstance(result, NotUniqueError):
                reject(source, result)
            else:
                yield source, result


def warn_of_repeats(sources: Iterable[Source[S]], warn: Warn) -> Iterator[Source[S]]:
    """Pass the sources on, and warn of each that repeats an earlier one in any orientation."""
    names: dict[str, str] = {}
    for source in sources:
        first = names.setdefault(source.subject.grid.id, source.name)
        if first != source.name:
            warn(f"{source.name} is the same puzzle as {first}, perhaps turned or mirrored")
        yield source


class NamedGrids(ABC):
    """The command line's inputs, which name their own places and report every bad grid."""

    paths: Sequence[Path]  # the inputs that may be files

    @abstractmethod
    def __iter__(self) -> Iterator[Source[Entry]]: ...

    @abstractmethod
    def reject(self, source: Source[Subject], error: NotUniqueError) -> None: ...

    @abstractmethod
    def finish(self, accepted: int) -> None:
        """Called after the last grid. It may raise, so that nothing is written."""


Grids = Iterable[GridLike] | FilePath | NamedGrids


def _numbered(grids: Iterable[GridLike] | FilePath) -> Iterator[Source[Subject]]:
    """A path stands for every grid of its file, batch or archive."""
    if isinstance(grids, Mapping):
        raise InputError(f"grids must be a list of grids, not {excerpt(grids)}")
    listed = [Path(grids)] if isinstance(grids, str | PathLike) else grids
    files = (read_entries(Path(each)) if isinstance(each, PathLike) else [each] for each in listed)
    for number, grid in enumerate((grid for file in files for grid in file), 1):
        with naming(f"puzzle {number}"):
            subject = as_subject(grid)
        yield Source("", subject, number)


def paths_among(grids: Grids) -> Sequence[Path]:
    if isinstance(grids, NamedGrids):
        return grids.paths
    if isinstance(grids, str | PathLike):
        return [Path(grids)]
    listed = () if isinstance(grids, Iterator) else grids  # looking would use an iterator up
    return [Path(each) for each in listed if isinstance(each, PathLike)]


def sources_of(grids: Grids) -> Iterator[Source[Subject]]:
    return iter(grids) if isinstance(grids, NamedGrids) else _numbered(grids)


def span(from_: Day, to: Day) -> tuple[datetime.date, datetime.date] | None:
    """The first and last day to work on, or None if neither is given."""
    if from_ is None and to is None:
        return None
    with naming("`from_`"):
        first = datetime.date.min if from_ is None else parse_date(from_)
    with naming("`to`"):
        last = datetime.date.max if to is None else parse_date(to)
    if first > last:
        raise InputError(f"`from_` is {first}, which is later than `to`, {last}")
    return first, last


def _within(
    days: tuple[datetime.date, datetime.date],
    sources: Iterable[Source[S]],
    left_out: Callable[[S], object],
) -> Iterator[Source[S]]:
    """The sources that are dated from the first to the last of `days`."""
    dates, any_chosen = [], False
    for source in sources:
        with naming(source.name):
            found = source.subject
            fields = found.extra if isinstance(found, Puzzle) else found.record or {}
            if not (date := fields.get("date")):
                raise InputError(
                    "it has no date, and `from_` and `to` choose among the days of an archive"
                )
            dates.append(parse_date(date))
        if days[0] <= dates[-1] <= days[1]:
            any_chosen = True
            yield source
        else:
            left_out(source.subject)
    if dates and not any_chosen:
        raise InputError(
            f"no day lies within `from_` and `to`; the days run from {min(dates)} to {max(dates)}"
        )


def each_accepted(
    grids: Grids,
    work: Callable[[Subject], T],
    job: Job,
    allow_repeats: bool = False,
    left_out: Callable[[Subject], object] = ignore,
) -> Generator[T, None, None]:
    """`run_each` for a library function. `left_out` gets each grid outside the job's days."""

    def reject(source: Source[Subject], error: NotUniqueError) -> None:
        if isinstance(grids, NamedGrids):
            grids.reject(source, error)
        elif job.on_rejected:
            job.on_rejected(error)
        else:
            raise error.at(source.name)

    sources = sources_of(grids)
    if job.days:
        sources = _within(job.days, sources, left_out)
    if not allow_repeats:
        sources = warn_of_repeats(sources, job.warn)
    accepted = 0
    with closing(run_each(sources, work, job, reject)) as results:
        for _, result in results:
            accepted += 1
            yield result
    if isinstance(grids, NamedGrids):
        grids.finish(accepted)

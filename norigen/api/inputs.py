"""Many grids: reading them, and working on each within the time limit."""

import datetime
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, tee
from os import PathLike
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from norigen.analysis.proof import Subject
from norigen.api.arguments import FilePath, GridLike, as_subject, checked, entries_in
from norigen.core.clock import limited
from norigen.core.dates import parse_date
from norigen.core.errors import InputError, NotUniqueError, excerpt, naming
from norigen.core.grid import Grid
from norigen.core.job import Job, Warn, ignore
from norigen.core.puzzle import Puzzle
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


def _attempt(work: Callable[..., T], seconds: float | None, subject: Subject) -> T | NotUniqueError:
    try:
        with guarding_inputs(), limited(seconds):
            return work(subject)
    except NotUniqueError as error:
        return error


@contextmanager
def attempts(
    sources: Iterable[Source[S]], work: Callable[[S], T], job: Job
) -> Iterator[Iterator[tuple[Source[S], T | NotUniqueError]]]:
    """Each source in order, with the result of `work` or the error that rejected its grid.

    `work` may run in other processes, which stop when the block ends.
    """
    sent, waiting = tee(sources)
    attempt = partial(_attempt, work, job.time_limit)
    with closing(spread(attempt, (source.subject for source in sent), job.jobs)) as results:
        yield zip(waiting, results, strict=True)


def warn_of_repeats(sources: Iterable[Source[S]], warn: Warn) -> Iterator[Source[S]]:
    """Pass the sources on, and warn of each that repeats an earlier one in any orientation."""
    names: dict[str, str] = {}
    for source in sources:
        first = names.setdefault(source.subject.grid.id, source.name)
        if first != source.name:
            warn(f"{source.name} is the same puzzle as {first}, perhaps turned or mirrored")
        yield source


class Inputs:
    """The grids of a library call. A path stands for every grid of its file, batch or archive."""

    def __init__(self, grids: Iterable[GridLike] | FilePath) -> None:
        if isinstance(grids, Mapping):
            raise InputError(f"grids must be a list of grids, not {excerpt(grids)}")
        self._given = [Path(grids)] if isinstance(grids, str | PathLike) else grids
        listed = () if isinstance(grids, Iterator) else self._given  # looking would use it up
        self.paths = [Path(each) for each in listed if isinstance(each, PathLike)]
        self.used = 0  # how many grids `accepted` has yielded
        self._days: tuple[datetime.date, datetime.date] | None = None

    @staticmethod
    def of(grids: "Grids", from_: Day = None, to: Day = None) -> "Inputs":
        """The inputs that `grids` stands for. `from_` and `to` choose among their days."""
        inputs = grids if isinstance(grids, Inputs) else Inputs(grids)
        if from_ is not None or to is not None:
            with naming("`from_`"):
                first = datetime.date.min if from_ is None else parse_date(from_)
            with naming("`to`"):
                last = datetime.date.max if to is None else parse_date(to)
            if first > last:
                raise InputError(f"`from_` is {first}, which is later than `to`, {last}")
            inputs._days = first, last
        return inputs

    def __iter__(self) -> Iterator[Source[Subject]]:
        files = (read_entries(Path(x)) if isinstance(x, PathLike) else [x] for x in self._given)
        for number, grid in enumerate(chain.from_iterable(files), 1):
            with naming(f"puzzle {number}"):
                subject = as_subject(grid)
            yield Source("", subject, number)

    def _within(
        self, first: datetime.date, last: datetime.date, left_out: Callable[[Subject], object]
    ) -> Iterator[Source[Subject]]:
        dates = []
        for source in self:
            found = source.subject
            fields = found.extra if isinstance(found, Puzzle) else found.record or {}
            with naming(source.name):
                if not fields.get("date"):
                    raise InputError("it has no date, and `from_` and `to` choose among days")
                dates.append(date := parse_date(fields["date"]))
            if first <= date <= last:
                yield source
            else:
                left_out(found)
        if dates and not any(first <= date <= last for date in dates):
            span = f"the days run from {min(dates)} to {max(dates)}"
            raise InputError(f"no day lies within `from_` and `to`; {span}")

    def accepted(
        self, work: Callable[[Subject], T], job: Job, left_out: Callable[[Subject], object] = ignore
    ) -> Generator[T, None, None]:
        """The result of `work` for each grid. `left_out` gets those outside the chosen days."""
        sources = self._within(*self._days, left_out) if self._days else self
        with attempts(warn_of_repeats(sources, job.warn), work, job) as results:
            for source, result in results:
                if not isinstance(result, NotUniqueError):
                    self.used += 1
                    yield result
                elif job.on_rejected:
                    job.on_rejected(result.at(source.name))
                else:
                    raise result.at(source.name)


Grids = Iterable[GridLike] | FilePath | Inputs


@checked
def read(source: FilePath | Mapping[str, Any], *, width: int | None = None) -> list[Grid]:
    """The grids in a text or link (a `str`), a file (a `Path`) or a record (a `dict`)."""
    return [entry.grid for entry in entries_in(source, width)]

"""Work on each of many grids, on every core, with a time limit for each."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TypeVar

from norigen.analysis.proof import Subject
from norigen.analysis.repeats import Repeats
from norigen.api.arguments import FilePath, GridLike, as_subject
from norigen.core.clock import limited
from norigen.core.dates import parse_date
from norigen.core.errors import InputError, NotUniqueError, excerpt, naming
from norigen.core.job import Job, ignore
from norigen.core.puzzle import Puzzle
from norigen.formats.entry import Entry
from norigen.formats.reading import read_entries
from norigen.workers import spread

T = TypeVar("T")
Grids = Iterable[GridLike] | FilePath
Day = datetime.date | str | None
LeftOut = Callable[[Subject], object]  # hears of each grid outside the chosen days


class NamedGrids(ABC):
    """Grids whose source has its own names for them, and wants to hear of every bad one."""

    paths: Sequence[Path] = ()  # those of its names that may be files

    @abstractmethod
    def __iter__(self) -> Iterator[Entry]: ...

    @abstractmethod
    def reject(self, number: int, error: NotUniqueError) -> None:
        """`number` counts the grids that were given, from 1."""

    @abstractmethod
    def finish(self, accepted: int) -> None:
        """Called once each has been judged. It may raise, so that nothing is written."""


def span(from_: Day, to: Day) -> tuple[datetime.date, datetime.date] | None:
    if from_ is None and to is None:
        return None
    with naming("`from_`"):
        first = datetime.date.min if from_ is None else parse_date(from_)
    with naming("`to`"):
        last = datetime.date.max if to is None else parse_date(to)
    if first > last:
        raise InputError(f"`from_` is {first}, which is later than `to`, {last}")
    return first, last


def _date_of(found: Subject) -> datetime.date:
    fields = found.extra if isinstance(found, Puzzle) else found.record or {}
    if not fields.get("date"):
        raise InputError("it has no date, and `from_` and `to` choose among the days of an archive")
    return parse_date(fields["date"])


def _subjects(
    grids: Grids, job: Job, warn_of_repeats: bool, left_out: LeftOut
) -> Iterator[tuple[int, Subject]]:
    """A path stands for every grid of its file, batch or archive."""
    if isinstance(grids, Mapping):
        raise InputError(f"grids must be a list of grids, not {excerpt(grids)}")
    listed = [Path(grids)] if isinstance(grids, str | PathLike) else grids
    files = (read_entries(Path(each)) if isinstance(each, PathLike) else [each] for each in listed)
    repeats, dates, chosen = Repeats(job.warn), [], 0
    for number, grid in enumerate((grid for file in files for grid in file), 1):
        with naming(f"puzzle {number}"):
            found = as_subject(grid)
            if job.days:
                dates.append(_date_of(found))
                if not job.days[0] <= dates[-1] <= job.days[1]:
                    left_out(found)
                    continue
        chosen += 1
        if warn_of_repeats:
            repeats.see(found.grid, f"puzzle {number}")
        yield number, found
    if dates and not chosen:
        raise InputError(
            f"no day lies within `from_` and `to`; the days run from {min(dates)} to {max(dates)}"
        )


def _attempt(
    work: Callable[[Subject], T], seconds: float | None, numbered: tuple[int, Subject]
) -> tuple[int, T | NotUniqueError]:
    number, found = numbered
    try:
        with limited(seconds):
            return number, work(found)
    except NotUniqueError as error:
        return number, error


def each_accepted(
    grids: Grids,
    work: Callable[[Subject], T],
    job: Job,
    warn_of_repeats: bool = True,
    left_out: LeftOut = ignore,
) -> Generator[T, None, None]:
    """What `work` gives for each grid, in order. It may run in another process."""
    attempt, accepted = partial(_attempt, work, job.time_limit), 0
    subjects = _subjects(
        grids, job, warn_of_repeats and not isinstance(grids, NamedGrids), left_out
    )
    with closing(spread(attempt, subjects, job.jobs)) as results:
        for number, result in results:
            if not isinstance(result, NotUniqueError):
                accepted += 1
                yield result
            elif isinstance(grids, NamedGrids):
                grids.reject(number, result)
            elif job.on_rejected:
                job.on_rejected(result)
            else:
                raise type(result)(f"puzzle {number}: {result}")
    if isinstance(grids, NamedGrids):
        grids.finish(accepted)

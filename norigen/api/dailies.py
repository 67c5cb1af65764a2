"""The daily archive and its site."""

import datetime
from collections.abc import Callable
from pathlib import Path

from norigen.api.arguments import FilePath, checked
from norigen.core.clock import TIME_LIMIT
from norigen.core.puzzle import Puzzle
from norigen.generator.request import whole_number
from norigen.publish.archive import DEFAULT_FOLDER, Archive, dates_from
from norigen.publish.daily import Schedule, chosen_date
from norigen.publish.site import TITLE, write_site

Progress = Callable[[], object]  # called for each puzzle or day that is done


@checked
def daily(
    date: datetime.date | str | None = None,
    *,
    archive: FilePath = DEFAULT_FOLDER,
    config: FilePath | None = None,
    tz: str | datetime.tzinfo | None = None,
) -> Puzzle:
    """The puzzle of a day, by default today's. It is stored in the archive if it is new."""
    return daily_many(1, date, archive=archive, config=config, tz=tz)[0]


@checked
def daily_many(
    days: int,
    date: datetime.date | str | None = None,
    *,
    archive: FilePath = DEFAULT_FOLDER,
    config: FilePath | None = None,
    tz: str | datetime.tzinfo | None = None,
    progress: Progress = lambda: None,
    warn: Callable[[str], object] = lambda _: None,
) -> list[Puzzle]:
    """The puzzles of so many days from a date. `warn` is told of each damaged day on file."""
    schedule = Schedule.read(None if config is None else Path(config))
    first = chosen_date(date, schedule.tz if tz is None else str(tz))
    dates, store = dates_from(first, whole_number("days", days, 1)), Archive(Path(archive), warn)
    store.fill(dates, schedule, progress)
    return list(map(store.read, dates))


@checked
def site(
    archive: FilePath,
    folder: FilePath,
    *,
    date: datetime.date | str | None = None,
    tz: str | datetime.tzinfo | None = None,
    title: str = TITLE,
    time_limit: float | None = TIME_LIMIT,
    progress: Progress = lambda: None,
    force: bool = False,
    warn: Callable[[str], object] = lambda _: None,
) -> list[datetime.date]:
    """Write the static site of an archive up to a date, and return the days in it.

    `warn` is told of gaps. A bad day raises its error once the other days are published.
    """
    until = chosen_date(date, "UTC" if tz is None else str(tz))
    return write_site(Path(archive), Path(folder), until, title, time_limit, progress, force, warn)

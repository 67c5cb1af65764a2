"""Puzzles kept in folders: batches, the daily archive and its site."""

import datetime
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from norigen.api.arguments import FilePath, checked
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, excerpt
from norigen.core.puzzle import Puzzle
from norigen.formats.files import own_store, will_read, will_write
from norigen.generator.request import whole_number
from norigen.publish.archive import DEFAULT_FOLDER, Archive, dates_from
from norigen.publish.batch import JOURNAL, LOCK, MANIFEST, PUZZLES, run_batch
from norigen.publish.daily import Schedule, chosen_date
from norigen.publish.recipe import Recipe, default_folder, read_recipe
from norigen.publish.site import TITLE, write_site

Progress = Callable[[], object]  # called for each puzzle or day that is done


@checked
def batch(
    recipe: FilePath | Recipe,
    folder: FilePath | None = None,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    exclude: FilePath | Iterable[FilePath] = (),
    force: bool = False,
    progress: Progress = lambda: None,
) -> dict[str, Any]:
    """Make or resume a recipe's set, and return its manifest."""
    names = [exclude] if isinstance(exclude, str | PathLike) else list(exclude)
    if not all(isinstance(name, str | PathLike) for name in names):
        raise InputError(f"exclude must list files, not {excerpt(names)}")
    parsed = recipe if isinstance(recipe, Recipe) else read_recipe(Path(recipe))
    target = default_folder(parsed) if folder is None else Path(folder)
    jobs = whole_number("jobs", jobs, 1)
    will_read(*map(Path, names))
    will_write(*(target / name for name in (MANIFEST, JOURNAL, LOCK, *parsed.extras.names)))
    if force or (target / JOURNAL).exists():  # or else puzzles that are there stay
        will_write(target / PUZZLES)
    with own_store(target / MANIFEST, target / PUZZLES, target / JOURNAL):
        return run_batch(parsed, target, jobs, scheduler, map(Path, names), force, progress)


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

"""The daily archive and its site."""

import datetime
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from norigen.analysis.proof import Subject, grade_of
from norigen.api.accepting import each_accepted
from norigen.api.arguments import FilePath, checked
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, naming, whole_number
from norigen.core.job import Job, Progress, Warn, ignore
from norigen.core.puzzle import Puzzle
from norigen.publish.daily.archive import DEFAULT_FOLDER, Archive, dates_from, named
from norigen.publish.daily.replace import mismatch, replace_stored
from norigen.settings.daily import Schedule, Site, parse_name
from norigen.settings.language import Language, voice_for
from norigen.storage.limits import MAX_DAYS


def _schedule(config: FilePath | None) -> Schedule:
    return Schedule.read(None if config is None else Path(config))


@checked
def daily(
    date: datetime.date | str | None = None,
    *,
    archive: FilePath = DEFAULT_FOLDER,
    config: FilePath | None = None,
    tz: str | datetime.tzinfo | None = None,
    name: str | None = None,
    catch_up: bool = False,
) -> Puzzle:
    """A day's first puzzle, or that of `name`. The day, by default today, is stored if new."""
    return daily_many(1, date, archive=archive, config=config, tz=tz, name=name, catch_up=catch_up)[
        0
    ]


@checked
def daily_many(
    days: int,
    date: datetime.date | str | None = None,
    *,
    archive: FilePath = DEFAULT_FOLDER,
    config: FilePath | None = None,
    tz: str | datetime.tzinfo | None = None,
    name: str | None = None,
    catch_up: bool = False,
    progress: Progress = ignore,
    warn: Warn = ignore,
) -> list[Puzzle]:
    """The puzzles of so many days from a date: all of each day's, or those of one name.

    `catch_up` also stores the days that were missed before them.
    `warn` is told of each damaged day on file, and of each that the config no longer asks for.
    """
    schedule = _schedule(config)
    first = schedule.day(date, tz)
    dates = dates_from(first, whole_number("days", days, 1, MAX_DAYS))
    store = Archive(Path(archive), warn)
    if name is not None and schedule.listed(parse_name(name)) is None:
        for each in dates:
            if not named(store.day(each), name):
                names = ", ".join(filter(None, schedule.weeks)) or "none"
                raise InputError(f"{each} has no puzzle named {name}; the config names {names}")
    # Without a config, the default puzzle never joins a day that is stored.
    wanted = [*(store.missed(first) if catch_up or schedule.catch_up else ()), *dates]
    store.fill(wanted if config else [d for d in wanted if d not in store], schedule, progress)
    puzzles = []
    for each in dates:
        for stored in store.day(each):
            if name is None or stored.name.lower() == name.lower():
                if config and (note := mismatch(each, stored, schedule)):
                    warn(note)
                puzzles.append(stored.puzzle)
    return puzzles


def replace_days(
    folder: Path,
    which: Sequence[str],
    own: Sequence[Subject] | None,
    config: FilePath | None,
    tz: object,
    job: Job,
) -> list[Puzzle]:
    """Give each DATE or DATE/NAME another puzzle, or one of `own`, and return the new ones."""
    schedule = _schedule(config)
    today, puzzles = schedule.day(None, tz), None
    if own is not None:
        puzzles = list(each_accepted(own, grade_of, job, warn_of_repeats=False))
        if len(puzzles) != len(which):
            raise InputError(f"give one puzzle for each date: {len(which)}, not {len(puzzles)}")
    asked = schedule if config else None
    return replace_stored(Archive(folder), which, puzzles, asked, today, job)


@checked
def site(
    archive: FilePath,
    folder: FilePath,
    *,
    date: datetime.date | str | None = None,
    tz: str | datetime.tzinfo | None = None,
    config: FilePath | None = None,
    title: str | None = None,
    lang: Language = None,
    tint: bool | None = None,
    time_limit: float | None = TIME_LIMIT,
    progress: Progress = ignore,
    force: bool = False,
    warn: Warn = ignore,
    jobs: int = 1,
) -> list[datetime.date]:
    """Write the static site of an archive up to a date, and return the days in it.

    `warn` is told of gaps. A bad day raises its error once the other days are published.
    """
    from norigen.publish.daily.look import look_of  # Pillow is slow to import
    from norigen.publish.daily.site import Until, write_site

    schedule = _schedule(config)
    until = schedule.day(date, tz)
    base = Path(config or "").parent
    stated = schedule.site.given() if schedule.site else {}
    given = {key: value for key, value in (("title", title), ("tint", tint)) if value is not None}
    settings = Site.parse(stated | given)
    voice = None if lang is None else voice_for(lang, warn)
    with naming(f"{config}: site") if config else nullcontext():
        look = look_of(settings, voice or voice_for(settings.lang, warn, base), base)
    job = Job(warn, time_limit, jobs, progress=progress, force=force)
    return write_site(Path(archive), Path(folder), Until(until, date is not None), look, job)

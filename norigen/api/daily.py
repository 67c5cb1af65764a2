"""The daily archive and its site."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from norigen.analysis.proof import Subject, grade_of
from norigen.api.arguments import FilePath, checked
from norigen.api.each_grid import each_accepted
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, whole_number
from norigen.core.job import Job, Progress, Warn, ignore
from norigen.core.limits import MAX_DAYS
from norigen.core.puzzle import Puzzle
from norigen.publish.daily.archive import DEFAULT_FOLDER, Archive, dates_from, named
from norigen.publish.daily.filling import fill
from norigen.publish.daily.replace import mismatch, replace_stored
from norigen.publish.daily.setup import Setup
from norigen.settings.daily import WEEKDAYS, Site, parse_name
from norigen.settings.language import Language


@checked
def daily(
    date: datetime.date | str | None = None,
    *,
    archive: FilePath = DEFAULT_FOLDER,
    config: FilePath | None = None,
    tz: str | datetime.tzinfo | None = None,
    name: str | None = None,
    catch_up: bool = False,
    force: bool = False,
) -> Puzzle:
    """A day's first puzzle, or the one called `name`. The default day is today.

    A day that the archive lacks is made and stored. A day off raises an InputError.
    """
    notes: list[str] = []
    puzzles = daily_many(
        1,
        date,
        archive=archive,
        config=config,
        tz=tz,
        name=name,
        catch_up=catch_up,
        force=force,
        warn=notes.append,
    )
    if not puzzles:
        raise InputError(notes[-1])
    return puzzles[0]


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
    force: bool = False,
    progress: Progress = ignore,
    warn: Warn = ignore,
) -> list[Puzzle]:
    """The puzzles of `days` days from a date, or only the puzzles called `name`.

    Without `config`, the archive's last config is used.
    `catch_up` also stores the days that were missed before them.
    `warn` is told of each damaged day on file, and of each that the config no longer asks for.
    """
    store = Archive(Path(archive), Job(warn, progress=progress, force=force))
    schedule = (setup := Setup(store.folder, config)).schedule
    first = schedule.day(date, tz)
    dates = dates_from(first, whole_number("days", days, 1, MAX_DAYS))
    if name is not None and schedule.listed(parse_name(name)) is None:
        for each in dates:
            if not named(store.day(each), name):
                names = ", ".join(filter(None, schedule.weeks)) or "none"
                raise InputError(f"{each} has no puzzle named {name}; the config names {names}")
    missed = store.missed(first) if catch_up or schedule.catch_up else []
    fill(store, setup, missed, dates)
    puzzles = []
    for each in dates:
        for stored in store.day(each):
            if name is None or stored.name.lower() == name.lower():
                if setup.config and (note := mismatch(each, stored, schedule)):
                    warn(note)
                puzzles.append(stored.puzzle)
    if not puzzles:
        what = f"puzzle named {name}" if name else "puzzle"
        for each in dates:
            weekday = WEEKDAYS[each.weekday()]
            warn(f"there is no {what} on {each}, since the config has {weekday} = false")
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
    setup = Setup(folder, config)
    today, puzzles = setup.schedule.day(None, tz), None
    if own is not None:
        puzzles = list(each_accepted(own, grade_of, job, allow_repeats=True))
        if len(puzzles) != len(which):
            raise InputError(f"give one puzzle for each date: {len(which)}, not {len(puzzles)}")
    return replace_stored(Archive(folder, job), which, puzzles, setup, today)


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

    The archive remembers `config`, and the site its `title`, `lang` and `tint`.
    `warn` is told of gaps. A bad day raises its error once the other days are published.
    """
    from norigen.publish.daily.look import setup_for  # Pillow is slow to import
    from norigen.publish.daily.site import Until, write_site

    setup = setup_for(Path(archive), Path(folder), config)
    until = Until(setup.schedule.day(date, tz), strictly=date is not None)
    flags = Site.parse({"title": title, "lang": lang, "tint": tint})
    job = Job(warn, time_limit, jobs, progress=progress, force=force)
    return write_site(setup, Path(folder), until, flags, job)

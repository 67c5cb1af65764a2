"""The daily archive and its site."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path

from norigen.api.arguments import FilePath, GridLike, checked
from norigen.api.grids import grade
from norigen.api.publishing import each_accepted
from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import InputError, excerpt
from norigen.core.puzzle import Puzzle
from norigen.formats.files import naming
from norigen.formats.language import Language, voice_for
from norigen.formats.turns import turn_at
from norigen.generator.request import whole_number
from norigen.publish.archive import DEFAULT_FOLDER, Archive, dates_from, is_archive, named
from norigen.publish.daily import Schedule, chosen_date, parse_name
from norigen.publish.look import look_of
from norigen.publish.rescheduling import mismatch, replace_stored
from norigen.publish.site import write_site
from norigen.words.site import TITLE

Progress = Callable[[], object]  # called for each day that is done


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
) -> Puzzle:
    """A day's first puzzle, or that of `name`. The day, by default today, is stored if new."""
    return daily_many(1, date, archive=archive, config=config, tz=tz, name=name)[0]


@checked
def daily_many(
    days: int,
    date: datetime.date | str | None = None,
    *,
    archive: FilePath = DEFAULT_FOLDER,
    config: FilePath | None = None,
    tz: str | datetime.tzinfo | None = None,
    name: str | None = None,
    progress: Progress = lambda: None,
    warn: Callable[[str], object] = lambda _: None,
) -> list[Puzzle]:
    """The puzzles of so many days from a date: all of each day's, or those of one name.

    `warn` is told of each damaged day on file, and of each that the config no longer asks for.
    """
    schedule = _schedule(config)
    first = chosen_date(date, schedule.tz if tz is None else str(tz))
    dates, store = dates_from(first, whole_number("days", days, 1)), Archive(Path(archive), warn)
    if name is not None and schedule.listed(parse_name(name)) is None:
        for each in dates:
            if not named(store.day(each), name):
                names = ", ".join(filter(None, schedule.weeks)) or "none"
                raise InputError(f"{each} has no puzzle named {name}; the config names {names}")
    # Without a config, the default puzzle never joins a day that is stored.
    store.fill(dates if config else [d for d in dates if d not in store], schedule, progress)
    puzzles = []
    for each in dates:
        for stored in store.day(each):
            if name is None or stored.name.lower() == name.lower():
                if config and (note := mismatch(each, stored, schedule)):
                    warn(note)
                puzzles.append(stored.puzzle)
    return puzzles


@checked
def replace_days(
    folder: FilePath,
    which: Sequence[str],
    with_: Sequence[GridLike] | None,
    *,
    config: FilePath | None = None,
    tz: str | datetime.tzinfo | None = None,
    force: bool = False,
    time_limit: float | None = TIME_LIMIT,
) -> list[Puzzle]:
    """Give each DATE or DATE/NAME another puzzle, or one of `with_`, and return the new ones."""
    if isinstance(which, str) or not which:
        raise InputError(f"which must list dates, not {excerpt(which)}")
    if not is_archive(path := Path(folder)):
        raise InputError(f"{path} is not an archive; `norigen daily` makes one")
    schedule = _schedule(config)
    today = chosen_date(None, schedule.tz if tz is None else str(tz))
    own = None
    if with_ is not None:
        own = list(each_accepted(with_, lambda g: grade(g, time_limit=None), time_limit, None))
        if len(own) != len(which):
            raise InputError(f"give one puzzle for each date: {len(which)}, not {len(own)}")
    asked = schedule if config else None
    return replace_stored(Archive(path), list(map(str, which)), own, asked, today, force)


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
    time_limit: float | None = TIME_LIMIT,
    progress: Progress = lambda: None,
    force: bool = False,
    warn: Callable[[str], object] = lambda _: None,
) -> list[datetime.date]:
    """Write the static site of an archive up to a date, and return the days in it.

    `warn` is told of gaps. A bad day raises its error once the other days are published.
    """
    schedule = _schedule(config)
    until = chosen_date(date, schedule.tz if tz is None else str(tz))
    base = Path(config or "").parent
    voice = None if lang is None else voice_for(lang, warn)
    with naming(f"{config}: site") if config else nullcontext():
        voice = voice or voice_for(schedule.site.get("lang"), warn, base)
        default = schedule.site.get("title") or voice(TITLE())
        look = look_of(schedule.site, default if title is None else title, base)
    with turn_at(Path(folder)):
        return write_site(
            Path(archive), Path(folder), until, look, time_limit, progress, force, warn, voice
        )

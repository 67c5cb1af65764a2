"""Storing the days that an archive lacks."""

import datetime

from norigen.core.errors import InputError
from norigen.publish.daily.archive import Archive, Slot, named
from norigen.publish.daily.setup import KEY, Setup
from norigen.settings.daily import latest_date

# Catching up on more days than these is likelier to come from a mistyped date than from an outage.
MOST_MISSED, MOST_AHEAD = 366, 31


def _missing(archive: Archive, setup: Setup, date: datetime.date) -> list[str]:
    """The names of the puzzles that a day lacks. The default puzzle never joins a stored day."""
    if not setup.config and date in archive:
        return []
    try:
        day = archive.day(date)
    except InputError:  # nothing joins a damaged day, since what it holds is not known
        return []
    due = (name for name, week in setup.schedule.weeks.items() if week[date.weekday()])
    return [name for name in due if not named(day, name)]


def fill(
    archive: Archive, setup: Setup, missed: list[datetime.date], asked: list[datetime.date]
) -> None:
    """Store each puzzle that is missing, on the days to catch up on and on those asked for."""
    dates = [*missed, *asked]
    if not any(_missing(archive, setup, date) for date in dates):
        setup.remember(archive.job)
        return
    with archive.locked() as store:
        setup.recall()
        weeks = setup.schedule.weeks
        places = {name: place for place, name in enumerate(weeks, 1)}
        if len(missed) > MOST_MISSED or (
            len(missed) > MOST_AHEAD and missed[-MOST_AHEAD - 1] > latest_date()
        ):
            span = f"{len(missed):,} days from {missed[0]} to {missed[-1]}"
            store.risk(f"store the {span} for good, to catch up", "check `date`")
        setup.check(store)
        setup.apply(store)
        if setup.is_lost:  # the user has agreed to the defaults, so later runs need not ask
            store.state[KEY]["config"] = None
        for date in dates:
            for name in _missing(archive, setup, date):
                slot = Slot(date, name, places[name], None)
                request, seed = weeks[name][date.weekday()], setup.seed(date, name)
                assert request
                archive.add(store, slot, archive.draw(slot, request, seed), setup.schedule)
                store.commit()
            archive.job.progress()

"""Giving an archive's days their puzzles: storing the missing ones, and replacing others."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from norigen.core.dates import parse_date
from norigen.core.errors import InputError, naming
from norigen.core.puzzle import Puzzle
from norigen.publish.daily.archive import KEY, Archive, Slot, Stored
from norigen.settings.daily import WEEKDAYS, Schedule, latest_date, parse_name
from norigen.settings.model import STORED
from norigen.settings.request import Request
from norigen.storage.store import Store

ZONES_BEHIND = 2  # days, by which the last time zone may trail the first
# Catching up on more days than these is likelier to come from a mistyped date than from an outage.
MOST_MISSED, MOST_AHEAD = 366, 31


def _missing(archive: Archive, date: datetime.date) -> dict[Slot, Request]:
    """The puzzles that a day lacks. The default puzzle never joins a stored day."""
    if not archive.config and date in archive.files:
        return {}
    try:
        day = archive.day(date)
    except InputError:  # nothing joins a damaged day, since what it holds is not known
        return {}
    slots, due = archive.slots(date), archive.schedule.requests_on(date)
    return {slots[key]: request for key, request in due.items() if key not in day}


def _is_foreign(archive: Archive) -> bool:
    """Whether a new config asks for none of the last week's puzzles, so suits another archive."""
    names = {each.key for each in archive.last_week()} if archive.has_new_config else set()
    return bool(names) and names.isdisjoint(archive.schedule.plans)


def _fill(archive: Archive, asked: list[datetime.date], catch_up: bool) -> None:
    """Store each puzzle that is missing on these days, and with `catch_up` on those before."""
    missed, end = [], asked[0].toordinal()
    if catch_up or archive.schedule.catch_up:
        # An empty archive begins with the days that have not yet ended in every time zone.
        newest = max((date for date in archive.files if date < asked[0]), default=None)
        start = newest.toordinal() + 1 if newest else max(1, end - ZONES_BEHIND)
        missed = list(map(datetime.date.fromordinal, range(start, end)))
    is_foreign = _is_foreign(archive)
    if not is_foreign and not any(_missing(archive, date) for date in missed + asked):
        archive.remember()
        return
    with archive.changing() as store:
        if is_foreign:
            risk = f"give {archive.folder} a config that asks for none of its latest puzzles"
            store.risk(risk, "choose another `archive`")
        latest = latest_date()
        if len(missed) > MOST_MISSED or sum(date > latest for date in missed) > MOST_AHEAD:
            span = f"{len(missed):,} days from {missed[0]} to {missed[-1]}"
            store.risk(f"store the {span} for good, to catch up", "check `date`")
        store.confirm()
        if archive.lost:  # the user has agreed to the defaults, so later runs need not ask
            store.state[KEY]["config"] = None
        for date in missed + asked:
            for slot, request in _missing(archive, date).items():
                archive.put(store, slot, archive.draw(slot, request))
                store.commit()
            archive.job.progress()


def _mismatch(stored: Stored, schedule: Schedule) -> str | None:
    """A note, if the config no longer asks for a stored puzzle. A pinned one may be any kind."""
    puzzle, request = stored.puzzle, schedule.requests_on(stored.date).get(stored.key)
    is_pinned = stored.key in schedule.plans and puzzle.extra.get("pinned") is True
    if is_pinned or (request and request.admits(puzzle)):
        return None
    note = f"{stored} stays as stored ({puzzle.label}), though the config now asks for"
    if request:
        return f"{note} {request.in_full}; `norigen replace` changes it"
    return f"{note} no such puzzle on that day"


def puzzles_from(
    archive: Archive, first: datetime.date, days: int, name: str | None, catch_up: bool
) -> list[Puzzle]:
    """The puzzles of some days, or only those called `name`. Missing ones are made and stored."""
    if days > (datetime.date.max - first).days + 1:
        raise InputError(f"{days} days from {first} run past the year 9999")
    dates = [first + datetime.timedelta(offset) for offset in range(days)]
    key = None if name is None else parse_name(name).lower()
    plans = archive.schedule.plans
    for date in dates:
        if key and key not in plans and key not in archive.day(date):
            names = ", ".join(plan.name for plan in plans.values() if plan.name) or "none"
            raise InputError(f"{date} has no puzzle named {name}; the config names {names}")
    _fill(archive, dates, catch_up)
    stored = (each for date in dates for each in archive.day(date).values())
    found = [each for each in stored if not key or each.key == key]
    for each in found:
        if archive.config and (note := _mismatch(each, archive.schedule)):
            archive.job.warn(note)
    if not found:
        what = f"puzzle named {name}" if name else "puzzle"
        for date in dates:
            weekday = WEEKDAYS[date.weekday()]
            archive.job.warn(f"there is no {what} on {date}, as the config has {weekday} = false")
    return [each.puzzle for each in found]


def _slot(archive: Archive, which: str, pinning: bool) -> Slot:
    """The slot at DATE or DATE/NAME. Only a puzzle that is pinned may go into an empty one."""
    text, slash, name = which.partition("/")
    slots: dict[str, Slot] = dict(archive.day(date := parse_date(text)))
    if pinning and archive.config:
        slots = archive.slots(date) | slots
    elif pinning:  # without a config, the newest day shows which puzzles a day has
        newest = archive.day(max(archive.files))
        slots = {key: Slot(date, each.name, each.place) for key, each in newest.items()} | slots
    if not slots:
        raise InputError(f"{archive.folder} has no puzzle for {date}; `norigen daily` makes it")
    if not slash and len(slots) == 1:
        return next(iter(slots.values()))
    if slot := slots.get(parse_name(name).lower() if slash else ""):
        return slot
    choices = list(map(str, slots.values()))
    raise InputError(
        f"{which} does not name one puzzle; choose from {', '.join(choices)}, or name them all"
        f" with spaces between: {' '.join(choices)}"
    )


def _another(archive: Archive, old: Stored) -> Puzzle:
    """What the config asks for, or else the same kind of puzzle again."""
    puzzle, origin = old.puzzle, old.puzzle.origin
    request = archive.schedule.requests_on(old.date).get(old.key) if archive.config else None
    if request is None:
        controls = origin.controls if origin else {"level": puzzle.level}
        with naming(f"no puzzle like {old} can be made without `config`"):
            if not isinstance(controls, dict):
                raise InputError("the record's 'controls' is damaged")
            size = (puzzle.grid.width, puzzle.grid.height)
            request = Request.parse({**controls, "size": size, "grade": puzzle.grade}, STORED)
    # The salt is lost with the config, so the old seed goes on.
    return archive.draw(old, request, origin.seed if archive.lost and origin else "")


def _pinned(archive: Archive, store: Store, slot: Slot, puzzle: Puzzle) -> Puzzle:
    if not (isinstance(slot, Stored) and slot.puzzle.id == puzzle.id):
        if puzzle.id in archive.ids:
            raise InputError(f"the puzzle for {slot} would be in the archive twice")
        if puzzle.id in archive.retired:
            store.risk(f"give {slot} a puzzle that was replaced before")
    archive.ids.add(puzzle.id)
    return replace(puzzle, extra={**puzzle.extra, "pinned": True})


def replace_stored(
    archive: Archive, which: Sequence[str], own: Sequence[Puzzle] | None, today: datetime.date
) -> list[Puzzle]:
    """Give each DATE or DATE/NAME another puzzle, or one of `own`. All change, or none does."""
    with archive.changing() as store:
        slots = [_slot(archive, each, own is not None) for each in which]
        old = [slot for slot in slots if isinstance(slot, Stored)]
        named = sorted(str(slot).lower() for slot in slots)
        if own is None and store.resumed == named:
            return [each.puzzle for each in old]
        # A site shows tomorrow's puzzle to those for whom tomorrow has begun.
        on_site = min(str(latest_date()), str(archive.memory.get("published", "")))
        for slot in slots:
            if named.count(str(slot).lower()) > 1:
                raise InputError(f"{slot} is named twice")
            if slot.date <= today or str(slot.date) <= on_site:
                store.risk(f"change {slot}, which has begun, so people may have played it")
        store.confirm()
        store.check(each.path.name for each in old)
        if own is None:
            new = [_another(archive, each) for each in old]
        else:
            new = [_pinned(archive, store, *pair) for pair in zip(slots, own, strict=True)]
        new = [archive.put(store, *pair) for pair in zip(slots, new, strict=True)]
        store.commit(note=named)
    for date in (slot.date for slot in slots if not slot.name):
        day = list(map(str, archive.day(date).values()))
        if kept := ", ".join(each for each in day if each.lower() not in named):
            archive.job.warn(f"{kept} stays; to replace the whole day, name {' '.join(day)}")
    return new

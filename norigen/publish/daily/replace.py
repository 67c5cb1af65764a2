"""Replacing the puzzles of stored days, and comparing them with the config."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from norigen.core.dates import parse_date
from norigen.core.errors import InputError, naming
from norigen.core.puzzle import Puzzle
from norigen.publish.daily.archive import Archive, Slot, Stored, named
from norigen.publish.daily.setup import Setup
from norigen.settings.daily import Schedule, address, latest_date, parse_name
from norigen.settings.model import STORED
from norigen.settings.request import Request
from norigen.storage.store import Store


def _request_of(puzzle: Puzzle) -> Request:
    """The request that a puzzle was made for. For a user's own, it is its size and level."""
    controls = puzzle.origin.controls if puzzle.origin else {"level": puzzle.level}
    if not isinstance(controls, dict):
        raise InputError("the record's 'controls' is damaged")
    size = (puzzle.grid.width, puzzle.grid.height)
    return Request.parse({**controls, "size": size, "grade": puzzle.grade}, STORED)


def mismatch(date: datetime.date, stored: Stored, schedule: Schedule) -> str | None:
    """A note, if the config no longer asks for a stored puzzle. A pinned one never gets one."""
    label, puzzle = address(date, stored.name), stored.puzzle
    if schedule.listed(stored.name) is None:
        what = f"puzzle named {stored.name}" if stored.name else "unnamed puzzle"
        return f"{label} stays as stored, though the config has no {what}"
    if puzzle.extra.get("pinned") is True:
        return None
    if (request := schedule.request(date, stored.name)) is None:
        return f"{label} stays as stored, though the config now has that day off"
    if request.admits(puzzle):
        return None
    return (
        f"{label} stays as stored ({puzzle.label}), though the config now asks for"
        f" {request.in_full}; `norigen replace` changes it"
    )


def _slot(archive: Archive, which: str, schedule: Schedule | None, pinning: bool) -> Slot:
    text, slash, name = which.partition("/")
    day = archive.day(date := parse_date(text))
    if old := named(day, parse_name(name) if slash else ""):
        return Slot(date, old.name, old.place, old)
    latest = [] if schedule else archive.day(archive.last or date)
    names = [each.name for each in day]
    if pinning:
        names += schedule.weeks if schedule else [each.name for each in latest] or [""]
    names = list({each.lower(): each for each in names}.values())
    if not slash and len(names) == 1 and names[0]:
        return _slot(archive, address(date, names[0]), schedule, pinning)
    if not names:
        raise InputError(f"{archive.folder} has no puzzle for {date}; `norigen daily` makes it")
    for place, each in enumerate(names, 1):
        if each.lower() == name.lower():
            listed = list(schedule.weeks) if schedule else []
            return Slot(date, each, listed.index(each) + 1 if each in listed else place, None)
    choices = ", ".join(address(date, each) for each in names)
    raise InputError(
        f"{which} does not name one puzzle; choose from {choices}, or name them all with spaces"
        f" between: {choices.replace(',', '')}"
    )


def _another(archive: Archive, slot: Slot, setup: Setup) -> Puzzle:
    """What the config asks for, or else the same kind of puzzle again."""
    request = setup.schedule.request(slot.date, slot.name) if setup.config else None
    if request is None:
        assert slot.old
        with naming(f"no puzzle like {slot.label} can be made without `config`"):
            request = _request_of(slot.old.puzzle)
    if setup.is_lost and slot.old and (origin := slot.old.puzzle.origin):
        return archive.draw(slot, request, origin.seed)  # the salt is not known
    return archive.draw(slot, request, setup.seed(slot.date, slot.name))


def _admit(archive: Archive, store: Store, slot: Slot, puzzle: Puzzle) -> Puzzle:
    if not (slot.old and slot.old.puzzle.id == puzzle.id):
        if puzzle.id in archive.ids:
            raise InputError(f"the puzzle for {slot.label} would be in the archive twice")
        if puzzle.id in archive.replaced:
            store.risk(f"give {slot.label} a puzzle that was replaced before")
    archive.ids.add(puzzle.id)
    return replace(puzzle, extra={**puzzle.extra, "pinned": True})


def replace_stored(
    archive: Archive,
    which: Sequence[str],
    own: Sequence[Puzzle] | None,
    setup: Setup,
    today: datetime.date,
) -> list[Puzzle]:
    """All of the days get another puzzle, or none does."""
    with archive.locked() as store:
        schedule = setup.schedule if setup.config else None
        slots = [_slot(archive, each, schedule, own is not None) for each in which]
        labels = [slot.label.lower() for slot in slots]
        if own is None and store.resumed == sorted(labels):
            return [slot.old.puzzle for slot in slots if slot.old]
        for slot in slots:
            if labels.count(slot.label.lower()) > 1:
                raise InputError(f"{slot.label} is named twice")
            # A site shows tomorrow's puzzle to those for whom tomorrow has begun.
            on_site = slot.date <= latest_date() and str(slot.date) <= setup.published
            if slot.date <= today or on_site:
                store.risk(f"change {slot.label}, which has begun, so people may have played it")
        setup.check(store)
        setup.apply(store)
        store.check(slot.old.path.name for slot in slots if slot.old)
        if own is None:
            new = [_another(archive, slot, setup) for slot in slots]
        else:
            new = [_admit(archive, store, *pair) for pair in zip(slots, own, strict=True)]
        pairs = list(zip(slots, new, strict=True))
        if gone := {
            s.old.puzzle.id: s.label for s, p in pairs if s.old and s.old.puzzle.id != p.id
        }:
            archive.retire(store, gone)
        stored = [archive.add(store, *pair, setup.schedule) for pair in pairs]
        store.commit(note=sorted(labels))
    for slot in slots:
        day = [address(slot.date, each.name) for each in archive.day(slot.date)]
        if not slot.name and (kept := [each for each in day if each.lower() not in labels]):
            advice = f"to replace the whole day, name {' '.join(day)}"
            archive.job.warn(f"{', '.join(kept)} stays; {advice}")
    return stored

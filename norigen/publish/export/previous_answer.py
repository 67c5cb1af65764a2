"""Finding the earlier puzzle whose answer is printed in a puzzle's block."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from norigen.analysis.proof import Subject, prove
from norigen.core.clock import limited
from norigen.core.dates import parse_date
from norigen.core.errors import InputError, NotUniqueError, naming
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle
from norigen.formats.reading import files_in, read_entries
from norigen.formats.structured import read_item
from norigen.publish.export.index import INDEX, Index, Place, id_of, words_in

Placed = tuple[Puzzle, Place]
Day = tuple[int, str]  # the date's ordinal, and the puzzle's name


def _day(date: object, name: object) -> Day | None:
    with suppress(InputError):
        return parse_date(date).toordinal(), words_in(name)
    return None


def _day_of(found: Subject) -> Day | None:
    fields = found.extra if isinstance(found, Puzzle) else found.record or {}
    return _day(fields.get("date"), fields.get("name"))


class Yesterdays:
    def __init__(self, inputs: Iterable[Path], job: Job) -> None:
        """An input that is one day's file lends the other days of its archive."""
        days = (path for path in inputs if path.match("????-??-??*.json") and path.is_file())
        self._archives = list(dict.fromkeys(path.parent for path in days))
        self._left_out: dict[Day | None, Subject] = {}
        self._job = job

    def left_out(self, found: Subject) -> None:
        """Take note of a day of the input that is not exported."""
        self._left_out[_day_of(found)] = found

    def _in_input(self, day: Day) -> Subject | None:
        date = datetime.date.fromordinal(day[0]).isoformat()
        files = (f for each in self._archives for f in files_in(each) if f.name.startswith(date))
        stored = (entry for file in files for entry in read_entries(file) if _day_of(entry) == day)
        return self._left_out.get(day) or next(stored, None)

    def _placed(self, found: Subject | None, place: Place) -> Placed | None:
        with suppress(NotUniqueError), limited(self._job.time_limit):
            return (prove(found), place) if found else None
        return None

    def _shipped(self, index: Index, place: Place) -> Placed | None:
        """The puzzle of a row that stays. The input's record has its tint, which a row lacks."""
        row, day = index.rows[place.at], _day(place.date, place.label)
        found = self._in_input(day) if day else None
        if not found or found.grid.id != id_of(row):
            with naming(f"{INDEX}: {place.stem}"):
                found = read_item({"url": row.get("url", "").strip()})
        return self._placed(found, place)

    def blocks(self, index: Index, new: Sequence[Placed]) -> Iterator[tuple[Placed, Placed | None]]:
        """Each puzzle that may need a block drawn, with the puzzle before it.

        These are the new ones, and any row that stays whose block follows a changed row.
        """
        fresh = {placed[1].at: placed for placed in new}
        changed = {at for at in fresh if id_of(index.rows[at]) != fresh[at][0].id}
        places = [fresh[at][1] if at in fresh else index.place_of(at) for at in range(len(index))]
        days = [_day(place.date, place.label) for place in places]
        numbered = {place.number: at for at, place in enumerate(places)}
        # If a day comes twice, as with two archives, the one most lately passed counts.
        rows = {day: at for at, day in reversed(list(enumerate(days)))}
        for at, (day, place) in enumerate(zip(days, places, strict=True)):
            rows[day] = at
            eve = (day[0] - 1, day[1]) if day else None
            above = rows.get(eve, -1) if eve else numbered.get(place.number - 1, -1)
            stale = above in changed and index.rows[at].get("block")
            if not (own := fresh.get(at) or (self._shipped(index, place) if stale else None)):
                continue
            before = None
            if above >= 0:
                before = fresh.get(above) or self._shipped(index, places[above])
            elif eve and eve[0]:
                date = datetime.date.fromordinal(eve[0]).isoformat()
                before = self._placed(self._in_input(eve), place._replace(date=date))
            # The answer of a repeated puzzle would give today's away.
            yield own, None if before and before[0].id == own[0].id else before

"""Finding the earlier puzzle whose answer is printed in a puzzle's block."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from norigen.analysis.proof import Subject, prove
from norigen.core.clock import limited
from norigen.core.dates import parse_date
from norigen.core.errors import InputError, NotUniqueError, naming
from norigen.core.puzzle import Puzzle
from norigen.formats.reading import files_in, read_entries
from norigen.formats.records import public_record
from norigen.formats.structured import read_item
from norigen.publish.daily.archive import FROM_CONFIG, Archive
from norigen.publish.export.index import INDEX, Index, Place, id_of, words_in
from norigen.storage.store import Store

KEPT = "day-fields"  # the key of a table in the store's state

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
    def __init__(self, inputs: Sequence[Path], store: Store) -> None:
        """An input that is one day's file lends the other days of its archive."""
        days = (path for path in inputs if path.match("????-??-??*.json") and path.is_file())
        self._archives = list(dict.fromkeys(path.parent for path in days))
        self._left_out: dict[Day | None, Subject] = {}
        self._job = store.job
        # The index has no column for a day's label or days off, so the folder keeps them by stem.
        self._kept = store.state.setdefault(KEPT, {})
        self._schedule = None
        folders = {*self._archives, *filter(Path.is_dir, inputs)}
        if len(folders) == 1:
            with suppress(InputError):  # the stored labels will do if the config is damaged
                self._schedule = Archive(folders.pop(), None, store.job).schedule

    def labelled(self, puzzle: Puzzle, place: Place) -> Place:
        """Note an exported puzzle. Its place gets its label, as its archive's config now has it."""
        fields = {key: value for key, value in public_record(puzzle).items() if key in FROM_CONFIG}
        if self._schedule and (label := self._schedule.label(str(puzzle.extra.get("name")))):
            fields["label"] = label
        self._kept.pop(place.stem, None)
        if place.date and fields:
            self._kept[place.stem] = fields
        return self._as_shown(place)

    def _as_shown(self, place: Place) -> Place:
        return place._replace(shown=str(self._kept.get(place.stem, {}).get("label") or ""))

    def _eves(self, day: Day, place: Place) -> list[Day]:
        """The days whose answer a block may show: yesterday, and then back over any days off."""
        days_off = self._kept.get(place.stem, {}).get("days_off")
        reach = 1 + (days_off if days_off in range(7) else 0)
        return [(day[0] - back, day[1]) for back in range(1, int(reach) + 1) if back < day[0]]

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
        places = [
            fresh[at][1] if at in fresh else self._as_shown(index.place_of(at))
            for at in range(len(index))
        ]
        days = [_day(place.date, place.label) for place in places]
        numbered = {place.number: at for at, place in enumerate(places)}
        # If a day comes twice, as with two archives, the one most lately passed counts.
        rows = {day: at for at, day in reversed(list(enumerate(days)))}
        for at, (day, place) in enumerate(zip(days, places, strict=True)):
            rows[day] = at
            eves = self._eves(day, place) if day else []
            # A puzzle that was pinned to a day off comes before the day before that.
            eve = next((each for each in eves[:-1] if each in rows or self._in_input(each)), None)
            eve = eve or (eves[-1] if eves else None)
            above = rows.get(eve, -1) if eve else numbered.get(place.number - 1, -1)
            stale = above in changed and index.rows[at].get("block")
            if not (own := fresh.get(at) or (self._shipped(index, place) if stale else None)):
                continue
            before = None
            if above >= 0:
                before = fresh.get(above) or self._shipped(index, places[above])
            elif eve:
                date = datetime.date.fromordinal(eve[0]).isoformat()
                before = self._placed(self._in_input(eve), place._replace(date=date))
            # The answer of a repeated puzzle would give today's away.
            yield own, None if before and before[0].id == own[0].id else before

"""Finding the puzzle whose answer stands in another's block."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from norigen.analysis.proof import Subject, grade_of
from norigen.core.clock import limited
from norigen.core.dates import parse_date
from norigen.core.errors import InputError, NotUniqueError
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle
from norigen.formats.inputs import files_in, read_entries
from norigen.publish.export.index import Place

Placed = tuple[Puzzle, Place]
Day = tuple[int, str]  # the date's ordinal, and the puzzle's name


def _day_of(found: Subject) -> Day | None:
    fields = found.extra if isinstance(found, Puzzle) else found.record or {}
    try:
        return parse_date(fields.get("date")).toordinal(), str(fields.get("name") or "")
    except InputError:
        return None


class Yesterdays:
    def __init__(self, inputs: Iterable[Path], job: Job) -> None:
        """An input that is one day's file lends the other days of its archive."""
        days = (path for path in inputs if path.match("????-??-??*.json") and path.is_file())
        self._archives = list(dict.fromkeys(path.parent for path in days))
        self._left_out: dict[Day | None, Subject] = {}
        self._job = job
        self.lacking: list[str] = []  # the names of those that have none

    def left_out(self, found: Subject) -> None:
        """Take note of a day of the input that is not exported."""
        self._left_out[_day_of(found)] = found

    def _unexported(self, day: Day, date: str) -> Puzzle | None:
        files = (f for each in self._archives for f in files_in(each) if f.name.startswith(date))
        stored = (entry for file in files for entry in read_entries(file) if _day_of(entry) == day)
        found = self._left_out.get(day) or next(stored, None)
        try:
            with limited(self._job.time_limit):
                return grade_of(found) if found else None
        except NotUniqueError:
            return None

    def of(self, puzzles: Sequence[Placed]) -> Iterator[Placed | None]:
        """That of each, in order."""
        days = [_day_of(puzzle) for puzzle, _ in puzzles]
        # If a day comes twice, as with two archives, the one most lately passed counts.
        known = dict(zip(reversed(days), reversed(puzzles), strict=True))
        for at, (day, (puzzle, place)) in enumerate(zip(days, puzzles, strict=True)):
            known[day] = puzzle, place
            if day is None:
                before = puzzles[at - 1] if at else None
            elif not (before := known.get(eve := (day[0] - 1, day[1]))) and eve[0]:
                date = datetime.date.fromordinal(eve[0]).isoformat()
                found = self._unexported(eve, date)
                before = (found, place._replace(date=date)) if found else None
            if before is None or before[0].id == puzzle.id:  # a repeat would give today's away
                self.lacking.append(place.stem)
                before = None
            yield before

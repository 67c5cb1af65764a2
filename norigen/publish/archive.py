"""The daily archive: one file a day, never rewritten."""

import datetime
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from norigen.core.errors import InputError, UnmetError
from norigen.core.puzzle import Puzzle
from norigen.formats.files import (
    naming,
    read_small,
    sweep_drafts,
    will_read,
    will_write,
    write_file,
)
from norigen.formats.records import puzzle_record, stored_puzzle, to_line
from norigen.formats.structured import read_item
from norigen.publish.daily import Schedule, parse_date
from norigen.publish.series import Series
from norigen.workers.executors import inline

DEFAULT_FOLDER = Path("output", "daily")


def dates_from(first: datetime.date, days: int) -> list[datetime.date]:
    if days > (datetime.date.max - first).days + 1:
        raise InputError(f"{days} days from {first} run past the year 9999")
    return [first + datetime.timedelta(offset) for offset in range(days)]


def dated_files(folder: Path, suffix: str = ".json") -> dict[datetime.date, Path]:
    """The files that are named after a date, oldest first."""
    found = {}
    for path in sorted(folder.glob(f"????-??-??{suffix}")):
        with suppress(InputError):
            found[parse_date(path.stem)] = path
    return found


class Archive:
    def __init__(self, folder: Path, warn: Callable[[str], object] = lambda _: None) -> None:
        self.folder = folder
        self._warn = warn
        self._ids: set[str] = set()
        self._known: set[datetime.date] = set()

    def path(self, date: datetime.date) -> Path:
        return self.folder / f"{date}.json"

    def holds(self, path: Path) -> bool:
        """Whether a path is, or could become, one of the days."""
        path = path.resolve()
        return path.parent == self.folder.resolve() and path.match("????-??-??.json")

    def read(self, date: datetime.date) -> Puzzle:
        with naming(f"{self.path(date)} cannot be used, and is left as it is"):
            text = read_small(self.path(date))
            try:
                record = json.loads(text)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise InputError("it is damaged and holds no JSON record")
            puzzle = stored_puzzle(read_item(record).grid, record)
            if record.get("date") != date.isoformat():
                raise InputError("its 'date' is not the one in its name")
        return puzzle

    def _catch_up(self) -> None:
        """Learn the ids of the days that are stored."""
        for date in sorted(dated_files(self.folder).keys() - self._known):
            self._known.add(date)
            try:
                self._ids.add(self.read(date).id)
            except InputError as error:
                self._warn(f"{error}; a new day cannot be compared with it")

    def _make(self, date: datetime.date, schedule: Schedule) -> None:
        series = Series(schedule.requests[date.weekday()], schedule.seed(date), 1)
        try:
            puzzle = next(series.draw(inline, self._ids))
        except UnmetError as error:
            raise UnmetError(f"no puzzle for {date}: {error}") from None
        record = puzzle_record(puzzle) | {"date": date.isoformat()}
        write_file(self.path(date), to_line(record) + "\n")
        self._known.add(date)

    def fill(
        self, dates: list[datetime.date], schedule: Schedule, progress: Callable[[], object]
    ) -> None:
        """Store each of `dates` that is missing. A second run waits for the first."""
        will_read(*dated_files(self.folder).values())
        if all(self.path(date).exists() for date in dates):
            return
        schedule.seed(dates[0])  # fails, before anything is created, if the salt is missing
        will_write(self.folder / ".lock")
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / ".lock"):
            sweep_drafts(self.folder)
            self._catch_up()
            for date in dates:
                if date not in self._known:
                    self._make(date, schedule)
                progress()

"""The daily archive: one file for each puzzle of each day.

A day's first puzzle is `DATE.json`, and the others are `DATE--NAME.json`. Which puzzle of the
config a file holds is said by its record, so the order of the config can change.
"""

import datetime
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from norigen.core.dates import DATE, parse_date
from norigen.core.errors import InputError, UnmetError, naming
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle, answer_key
from norigen.core.version import VERSION
from norigen.formats.records import stored_puzzle, to_line
from norigen.formats.structured import read_item
from norigen.publish.candidates import inline
from norigen.publish.series import Series, Variety
from norigen.settings.daily import NAME, Schedule, address
from norigen.settings.request import Request
from norigen.storage.files import read_small
from norigen.storage.store import Store, open_store

REPLACED = "replaced.txt"  # the ids of puzzles that must not come back
CHECKED = ".checked"  # a fingerprint and an id for each sound file; only a cache
STEM = rf"({DATE})(?:--(?:{NAME}|_))?"
FILES = rf"{STEM}\.json|{REPLACED}|{CHECKED}"
ZONES_BEHIND = 2  # days, by which the last time zone may trail the first
FROM_CONFIG = ("label", "days_off")  # fields of a day's record
_OF_THE_SLOT = ("name", "place", *FROM_CONFIG)
DEFAULT_FOLDER = Path("output", "daily")


def dates_from(first: datetime.date, days: int) -> list[datetime.date]:
    if days > (datetime.date.max - first).days + 1:
        raise InputError(f"{days} days from {first} run past the year 9999")
    return [first + datetime.timedelta(offset) for offset in range(days)]


def dated_files(folder: Path, suffix: str = ".json") -> dict[datetime.date, list[Path]]:
    """The files of each date, oldest first. A day's first puzzle leads, and the rest go by name."""
    found: dict[datetime.date, list[Path]] = {}
    for stem, path in sorted((path.stem, path) for path in folder.glob(f"*{suffix}")):
        if match := re.fullmatch(STEM, stem):
            with suppress(InputError):
                found.setdefault(parse_date(match[1]), []).append(path)
    return found


def stored_paths(folder: Path) -> list[Path]:
    """Every puzzle's file, in date order. Each holds one JSON record."""
    return [path for paths in dated_files(folder).values() for path in paths]


def fingerprint(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join((VERSION.encode(), *parts))).hexdigest()[:16]


class Stored(NamedTuple):
    path: Path
    name: str  # empty for the unnamed puzzle
    place: int  # in the config, from 1, when it was stored; 0 for the unnamed puzzle
    puzzle: Puzzle


class Slot(NamedTuple):
    """Where a puzzle is to go."""

    date: datetime.date
    name: str
    place: int
    old: Stored | None

    @property
    def label(self) -> str:
        return address(self.date, self.name)


def read_stored(path: Path) -> Stored:
    with naming(f"{path} cannot be used, and is left as it is"):
        text = read_small(path, own=True)
        try:
            record = json.loads(text)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise InputError("it is damaged and holds no JSON record")
        puzzle = stored_puzzle(read_item(record).grid, record)
        date, _, suffix = path.stem.partition("--")
        if record.get("date") != date:
            raise InputError("its 'date' is not the one in its name")
        name, place = record.get("name"), record.get("place")
        if not isinstance(name, str) or type(place) is not int:  # then `name` is a user's own note
            name, place = "", 0
        if suffix and suffix != (name.lower() or "_"):
            raise InputError("its 'name' is not the one in its file's name")
    return Stored(path, name, place, puzzle)


def named(day: list[Stored], name: str) -> Stored | None:
    return next((each for each in day if each.name.lower() == name.lower()), None)


def _lines(path: Path) -> list[list[str]]:
    with naming(path):
        lines = read_small(path, own=True).splitlines() if path.is_file() else []
    return [line.split() for line in lines]


def retired_in(folder: Path) -> dict[str, str]:
    """The id of each puzzle that `replace` took out, and the address that it had."""
    return {line[0]: line[-1] for line in _lines(folder / REPLACED) if line}


def belongs_to(folder: Path, path: Path) -> bool:
    """Whether a path is, or could become, one of an archive's files."""
    path = path.resolve()
    return path.parent == folder.resolve() and bool(re.fullmatch(FILES, path.name))


class Archive:
    def __init__(self, folder: Path, job: Job) -> None:
        self.folder, self.job = folder, job
        self.ids: set[str] = set()  # this and `replaced` are filled in by `locked`
        self.replaced: set[str] = set()
        self._files = dated_files(folder)
        self._checked: dict[str, str] = {}

    def __contains__(self, date: datetime.date) -> bool:
        return date in self._files

    @property
    def last(self) -> datetime.date | None:
        return max(self._files, default=None)

    def missed(self, date: datetime.date) -> list[datetime.date]:
        """The days to catch up on before `date`.

        In an empty archive, they are the days that have not yet ended in every time zone.
        """
        newest = max((each for each in self._files if each < date), default=None)
        first = newest.toordinal() + 1 if newest else max(1, date.toordinal() - ZONES_BEHIND)
        return list(map(datetime.date.fromordinal, range(first, date.toordinal())))

    def day(self, date: datetime.date) -> list[Stored]:
        stored = map(read_stored, self._files.get(date, ()))
        return sorted(stored, key=lambda each: ("--" in each.path.name, each.place))

    def _scan(self) -> None:
        """Learn the stored ids. Only a file that is new or has changed is parsed."""
        self._files = dated_files(self.folder)
        known = {}
        with suppress(InputError):
            known = {line[0]: line[1] for line in _lines(self.folder / CHECKED) if len(line) == 2}
        for path in (path for paths in self._files.values() for path in paths):
            mark = ""
            with suppress(OSError):  # `read_stored` reports the error
                mark = fingerprint(path.name.encode(), path.read_bytes())
            try:
                self._checked[mark] = known.get(mark) or read_stored(path).puzzle.id
            except InputError as error:
                self.job.warn(f"{error}; a new day cannot be compared with it")
        self.ids = set(self._checked.values())
        self.replaced = set(retired_in(self.folder))

    @contextmanager
    def locked(self) -> Iterator[Store]:
        """Lock the archive for a change. A second run waits for the first."""
        with open_store(self.folder, self.job) as store:
            self._scan()
            yield store
            with suppress(OSError, InputError):
                store.write(CHECKED, "".join(f"{k} {id_}\n" for k, id_ in self._checked.items()))
                store.commit()

    def draw(self, slot: Slot, request: Request, seed: str) -> Puzzle:
        """The seed's first puzzle that the archive has never had.

        The seed keeps its answer apart from other days'. It also differs from the slot's old one.
        """
        used = [answer_key(slot.old.puzzle.solution)] if slot.old else []
        series = Series(request, seed, 1, variety=Variety(request.cells, Counter(used), used))
        try:
            return next(series.draw(inline, self.ids, self.replaced))
        except UnmetError as error:
            raise UnmetError(f"no puzzle for {slot.label}: {error}") from None

    def retire(self, store: Store, puzzles: dict[str, str]) -> None:
        """Note the address of each id that is about to be replaced."""
        lines = [*_lines(self.folder / REPLACED), *puzzles.items()]
        store.write(REPLACED, "".join(" ".join(line) + "\n" for line in lines))

    def add(self, store: Store, slot: Slot, puzzle: Puzzle, schedule: Schedule) -> Puzzle:
        """Store a puzzle in the place of the slot's old one, or else as a new one of its day."""
        date, name, place, old = slot
        files, path = self._files.setdefault(date, []), self.folder / f"{date}.json"
        if old:
            path = old.path
        else:
            if path in files:
                path = self.folder / f"{date}--{name.lower() or '_'}.json"
            files.append(path)
        notes = {key: value for key, value in puzzle.extra.items() if key not in _OF_THE_SLOT}
        if old and schedule.listed(name) is None:  # the config cannot say, but the old record can
            notes |= {key: value for key, value in old.puzzle.extra.items() if key in FROM_CONFIG}
        own = {"date": date.isoformat()} | ({"name": name, "place": place} if name else {})
        puzzle = replace(puzzle, extra=notes | own | schedule.record_fields(date, name))
        data = (to_line(puzzle.record()) + "\n").encode()
        store.write(path.name, data)
        self._checked[fingerprint(path.name.encode(), data)] = puzzle.id
        return puzzle

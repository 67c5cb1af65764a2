"""The daily archive: one file for each puzzle of each day, with its config and its secret.

A day's first puzzle is `DATE.json`, and the others are `DATE--NAME.json`. Each record says which
puzzle of the config it is, so the order of the config can change.
"""

import datetime
import hashlib
import json
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from norigen.core.dates import DATE, parse_date
from norigen.core.errors import InputError, UnmetError, naming
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle, answer_key
from norigen.core.version import VERSION
from norigen.formats.records import stored_puzzle, to_line
from norigen.formats.structured import read_item
from norigen.publish.candidates import inline
from norigen.publish.ownership import ARCHIVE, CHECKED, REPLACED, keep_apart
from norigen.publish.series import Series, Variety
from norigen.settings.daily import NAME, Schedule, address
from norigen.settings.request import Request
from norigen.storage.files import read_small
from norigen.storage.store import Store, open_store, path_from, path_in, read_state

DEFAULT_FOLDER = Path("output", "daily")
SECRET = ".private/secret"
STEM = rf"({DATE})(?:--(?:{NAME}|_))?"
KEY = "archive"  # of its table in the store's state
FROM_CONFIG = ("label", "days_off")  # fields of a day's record


def dated_files(folder: Path, suffix: str = ".json") -> dict[datetime.date, list[Path]]:
    """The files of each date, oldest first. A day's first puzzle leads, and the rest go by name."""
    found: dict[datetime.date, list[Path]] = {}
    for stem, path in sorted((path.stem, path) for path in folder.glob(f"*{suffix}")):
        if match := re.fullmatch(STEM, stem):
            with suppress(InputError):
                found.setdefault(parse_date(match[1]), []).append(path)
    return found


def fingerprint(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join((VERSION.encode(), *parts))).hexdigest()[:16]


def _lines(path: Path) -> list[str]:
    with naming(path):
        return read_small(path, own=True).splitlines() if path.is_file() else []


def _pairs(path: Path) -> dict[str, str]:
    """The second word of each line of a file, by the first. The file may be missing."""
    return {words[0]: "".join(words[1:2]) for words in map(str.split, _lines(path)) if words}


def retired_in(folder: Path) -> dict[str, str]:
    """The id of each puzzle that `replace` took out, and the address that it had."""
    return _pairs(folder / REPLACED)


@dataclass(frozen=True)
class Slot:
    """The place of one puzzle in an archive."""

    date: datetime.date
    name: str  # empty for the unnamed puzzle
    place: int  # in the config, from 1

    def __str__(self) -> str:
        return address(self.date, self.name)

    @property
    def key(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Stored(Slot):
    path: Path
    puzzle: Puzzle


def read_stored(path: Path) -> Stored:
    with naming(f"{path} cannot be used, and is left as it is"):
        text, record = read_small(path, own=True), None
        with suppress(ValueError, RecursionError):
            record = json.loads(text)
        if not isinstance(record, dict):
            raise InputError("it is damaged and holds no JSON record")
        puzzle = stored_puzzle(read_item(record).grid, record)
        date, _, suffix = path.stem.partition("--")
        name, place = record.get("name"), record.get("place")
        if not isinstance(name, str) or type(place) is not int:  # then `name` is a user's own note
            name, place = "", 0
        if record.get("date") != date or suffix not in ("", name.lower() or "_"):
            raise InputError("its 'date' or 'name' is not the one in its name")
    return Stored(parse_date(date), name, place, path, puzzle)


class Archive:
    """An archive with the config that was given, or else with the one that it last had."""

    def __init__(self, folder: Path, config: str | os.PathLike[str] | None, job: Job) -> None:
        self.folder, self.job = folder, job
        self.given = None if config is None else Path(config)
        self.schedule = Schedule.read(self.given)  # only once, since it may be a pipe
        self.ids: set[str] = set()  # `changing` fills in this and the next three
        self.retired: set[str] = set()
        self._checked: dict[str, str] = {}
        self._secret = ""
        self._recall()

    def _recall(self) -> None:
        self.files = dated_files(self.folder)
        self.memory = read_state(self.folder).get(KEY, {})
        last = path_in(self.folder, self.memory.get("config"))
        self.last_config = last if self.memory.get("config") and last.is_file() else None
        self.config = self.given or self.last_config
        if not self.given:
            self.schedule = Schedule.read(self.config)
        self.lost = ""  # describes the config, if the archive has had one that this run lacks
        if not self.config and self.memory.get("config"):
            self.lost = f"the config {last}, which is gone"
        elif not self.config and "config" not in self.memory and (day := self._unusual_day()):
            self.lost = f"the config that {day} was made with"

    def last_week(self) -> Iterator[Stored]:
        """The puzzles of the seven newest days, but for any that are damaged."""
        for path in chain(*list(self.files.values())[-7:]):
            with suppress(InputError):
                yield read_stored(path)

    def _unusual_day(self) -> Stored | None:
        """A puzzle of the last week that shows that an earlier release was given a config."""
        retired = retired_in(self.folder)
        for day in self.last_week():
            puzzle, origin = day.puzzle, day.puzzle.origin
            # Earlier releases seeded the successor of a pinned puzzle with that puzzle's id.
            if not origin or puzzle.extra.get("pinned") or origin.seed in retired:
                continue
            common = self.schedule.seed(day.date).partition("@")[0]  # as any version has it
            usual = self.schedule.requests_on(day.date)[""].admits(puzzle)
            usual = (usual and not origin.controls) or str(day) in retired.values()
            if not usual or not origin.seed.startswith(common):
                return day
        return None

    def risk_lost_config(self, store: Store) -> None:
        if self.lost:
            store.risk(f"go on without {self.lost}", "give `config`")

    @property
    def has_new_config(self) -> bool:
        path = self.config and path_from(self.folder, self.config)
        return bool(path) and path != self.memory.get("config")

    def _note_run(self, store: Store, published: datetime.date | None = None) -> None:
        """Make the archive remember this run, and find or draw its secret."""
        memory = store.state.setdefault(KEY, {})
        # A config that is given to `site` may hold only a look, so it displaces no other.
        if self.config and not (published and self.last_config):
            memory["config"] = path_from(self.folder, self.config)
        elif not self.lost:
            memory.setdefault("config", None)
        if published:
            # The newest date on any of its sites.
            memory["published"] = max(published.isoformat(), str(memory.get("published", "")))
        if self.schedule.model_fields_set & {"salt", "salt_env"}:
            return
        if (path := self.folder / SECRET).is_file():
            self._secret = path.read_text("ascii", "replace").strip()
        if not self._secret and (memory.get("config") or memory.get("published")):
            self._secret = secrets.token_hex(32)
            store.write(".private/.gitignore", "*\n")
            store.write(SECRET, self._secret + "\n", private=True)

    def remember(self, published: datetime.date | None = None) -> None:
        """For a run that stores no day. A read-only archive can still be read and published."""
        if (self.has_new_config or published) and os.access(self.folder, os.W_OK):
            with suppress(InputError), open_store(self.folder, self.job) as store:
                self._note_run(store, published)
                store.commit()

    @contextmanager
    def changing(self) -> Iterator[Store]:
        """Lock the archive and learn its ids. Only a file that is new or has changed is parsed."""
        keep_apart(self.folder, ARCHIVE)
        with open_store(self.folder, self.job) as store:
            self._recall()  # another run may have had the lock first
            self.risk_lost_config(store)
            self._note_run(store)
            known = {}
            with suppress(InputError):
                known = _pairs(self.folder / CHECKED)
            for path in chain(*self.files.values()):
                mark = ""
                with suppress(OSError):  # `read_stored` reports the error
                    mark = fingerprint(path.name.encode(), path.read_bytes())
                try:
                    self._checked[mark] = known.get(mark) or read_stored(path).puzzle.id
                except InputError as error:
                    self.job.warn(f"{error}; a new day cannot be compared with it")
            self.ids, self.retired = set(self._checked.values()), set(retired_in(self.folder))
            yield store
            with suppress(OSError, InputError):
                store.write(CHECKED, "".join(f"{k} {id_}\n" for k, id_ in self._checked.items()))
                store.commit()

    def day(self, date: datetime.date) -> dict[str, Stored]:
        """A day's stored puzzles in their order, by their names in lower case."""
        stored = map(read_stored, self.files.get(date, ()))
        ordered = sorted(stored, key=lambda each: ("--" in each.path.name, each.place))
        return {each.key: each for each in ordered}

    def slots(self, date: datetime.date) -> dict[str, Slot]:
        """A slot for each puzzle of the config, by its name in lower case."""
        plans = enumerate(self.schedule.plans.items(), 1)
        return {key: Slot(date, plan.name, place) for place, (key, plan) in plans}

    def draw(self, slot: Slot, request: Request, seed: str = "") -> Puzzle:
        """The first puzzle of the slot's seed, or of `seed`, that the archive has never had.

        The seed keeps its answer apart from other days'. It also differs from the slot's old one.
        """
        seed = seed or self.schedule.seed(slot.date, slot.key, self._secret)
        used = [answer_key(slot.puzzle.solution)] if isinstance(slot, Stored) else []
        series = Series(request, seed, 1, variety=Variety(used))
        try:
            return next(series.draw(inline, self.ids, self.retired))
        except UnmetError as error:
            raise UnmetError(f"no puzzle for {slot}: {error}") from None

    def put(self, store: Store, slot: Slot, puzzle: Puzzle) -> Puzzle:
        """Store a puzzle as a new one of its day, or in the place of one that is then retired."""
        not_notes = ("name", "place", *FROM_CONFIG)
        fields = {key: value for key, value in puzzle.extra.items() if key not in not_notes}
        fields["date"] = slot.date.isoformat()
        if slot.name:
            fields |= {"name": slot.name, "place": slot.place}
        if plan := self.schedule.plans.get(slot.key):
            fields |= plan.record_fields(slot.date)
        elif isinstance(slot, Stored):  # the config cannot say, but the old record can
            fields |= {key: value for key, value in slot.puzzle.extra.items() if key in FROM_CONFIG}
        if isinstance(slot, Stored):
            path = slot.path
            if slot.puzzle.id != puzzle.id:
                lines = [*_lines(store.path(REPLACED)), f"{slot.puzzle.id} {slot}"]
                store.write(REPLACED, "\n".join(lines) + "\n")
        else:
            files = self.files.setdefault(slot.date, [])
            if (path := self.folder / f"{slot.date}.json") in files:
                path = path.with_stem(f"{slot.date}--{slot.key or '_'}")
            files.append(path)
        puzzle = replace(puzzle, extra=fields)
        store.write(path.name, data := (to_line(puzzle.record()) + "\n").encode())
        self._checked[fingerprint(path.name.encode(), data)] = puzzle.id
        return puzzle

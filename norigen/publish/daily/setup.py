"""What an archive remembers between runs: where its config is, and its secret."""

import datetime
import os
import secrets
from contextlib import suppress
from pathlib import Path

from norigen.core.errors import InputError
from norigen.core.job import Job
from norigen.publish.daily.archive import dated_files, read_stored, retired_in
from norigen.settings.daily import Schedule, Week, address
from norigen.storage.store import Store, open_store, path_from, path_in, read_state

SECRET = ".private/secret"
KEY = "archive"  # of its table in the store's state


class Setup:
    """The config of one run: the one that was given, or else the one that the archive last had."""

    def __init__(self, folder: Path, config: str | os.PathLike[str] | None) -> None:
        self.folder, self.is_given = folder, config is not None
        self._given = None if config is None else Path(config)
        self._secret = ""
        self._unusual: str | None = None
        self.recall()

    def recall(self) -> None:
        """Read the archive's state. Do so again under its lock, as another run may change it."""
        self._memory = read_state(folder := self.folder).get(KEY, {})
        self.published = str(self._memory.get("published", ""))  # the newest date on its site
        last = path_in(folder, name) if (name := self._memory.get("config")) else None
        self.last_config = last if last and last.is_file() else None
        self.config = self._given or self.last_config
        self._gone = None if self.config else last
        if not (self.is_given and "schedule" in vars(self)):  # a pipe can be read only once
            self.schedule = Schedule.read(self.config)

    def puzzle_schedule(self) -> Schedule:
        """The config that gives labels and days off. A site's own may hold only a look."""
        if not (self.schedule.puzzle or self.schedule.given(Week)):
            with suppress(InputError):
                return Schedule.read(self.last_config)
        return self.schedule

    def seed(self, date: datetime.date, name: str) -> str:
        """Call `apply` first, which finds the secret."""
        return self.schedule.seed(date, name, self._secret)

    def _unusual_day(self) -> str | None:
        """A puzzle of the archive's last week that only a config can have asked for."""
        retired = retired_in(self.folder)
        for date, paths in list(dated_files(self.folder).items())[-7:]:
            for path in paths:
                with suppress(InputError):
                    _, name, _, puzzle = read_stored(path)
                    origin, label = puzzle.origin, address(date, name)
                    common = self.schedule.seed(date).partition("@")[0]  # as any version has it
                    # What took a pinned puzzle's place is of that puzzle's kind, and earlier
                    # releases seeded it with that puzzle's id.
                    if not origin or puzzle.extra.get("pinned") or origin.seed in retired:
                        continue
                    request = self.schedule.request(date, "")
                    usual = request is not None and request.admits(puzzle)
                    usual = (usual and not origin.controls) or label in retired.values()
                    if not usual or not origin.seed.startswith(common):
                        return label
        return None

    @property
    def is_lost(self) -> bool:
        """Whether `check` found that the archive has had a config which this run lacks."""
        return bool(self._gone or self._unusual)

    def check(self, store: Store) -> None:
        """Refuse to go on with the defaults where the archive has had a config.

        The refusal also lists whatever else is at risk so far.
        """
        if self._gone:
            store.risk(f"go on without the config {self._gone}, which is gone", "give `config`")
        elif (
            not self.config and "config" not in self._memory
        ):  # an earlier release may have had one
            self._unusual = day = self._unusual_day()
            if day:
                store.risk(f"go on without the config that {day} was made with", "give `config`")
        store.confirm()

    def apply(self, store: Store, published: datetime.date | None = None) -> None:
        """Make the archive remember this run, as part of the change that its `store` has begun."""
        memory = store.state.setdefault(KEY, {})
        # A config that is given to `site` may hold only a look, so it displaces no other.
        if self.config and not (published and self.last_config):
            memory["config"] = path_from(self.folder, self.config)
        if published:
            memory["published"] = published.isoformat()
        if self.schedule.has_salt:
            return
        if (path := self.folder / SECRET).is_file():
            self._secret = path.read_text("ascii", "replace").strip()
        if not self._secret and (memory.get("config") or memory.get("published")):
            self._secret = secrets.token_hex(32)
            store.write(".private/.gitignore", "*\n")
            store.write(SECRET, self._secret + "\n", private=True)
        if self._secret and not self._unusual:
            memory.setdefault(
                "config", None
            )  # so that `check` does not take it for a config's salt

    def remember(self, job: Job, published: datetime.date | None = None) -> None:
        """For a run that stores no day. A read-only archive can still be read and published."""
        is_new = self.config and self._memory.get("config") != path_from(self.folder, self.config)
        if (is_new or published) and os.access(self.folder, os.W_OK):
            with suppress(InputError), open_store(self.folder, job) as store:
                self.apply(store, published)
                store.commit()

"""A batch's folder: its manifest, sets, exclusions and extras, written as one change."""

import hashlib
import json
import shutil
import zlib
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from norigen.analysis.proof import prove
from norigen.core.errors import InputError, UnmetError
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle, answer_key
from norigen.core.record import FORMAT, Record
from norigen.core.version import VERSION
from norigen.formats.reading import read_entries
from norigen.formats.records import own_puzzle, to_line
from norigen.generator import GENERATOR_VERSION
from norigen.publish.batch.extras import EXTRAS, Extras, recipe_folder
from norigen.publish.batch.manifest import (
    Manifest,
    fingerprint,
    labels,
    read_manifest,
    replaced_ids,
)
from norigen.publish.ownership import BATCH, MANIFEST, files_listed, keep_apart
from norigen.settings.model import STORED
from norigen.settings.recipe import Recipe
from norigen.storage.files import damaged
from norigen.storage.store import Store, open_store
from norigen.workers import spread

PUZZLES, EXCLUDED = "puzzles.jsonl", ".excluded"
JOURNAL, UPDATE_JOURNAL = ".journal", ".update"
EARLIER_STAGE = ".staged"  # where earlier releases staged an edit; it is whole if it has a manifest
REPLACING = "/replace"  # replacements are drawn from the recipe's seed with this ending


class Line(NamedTuple):
    """A record that is kept compressed, so that a large batch takes little memory."""

    id: str
    level: int  # 0 in a record that has none
    score: int
    answer: str  # the same in every orientation
    packed: bytes

    @classmethod
    def of(cls, text: str) -> Self:
        record = json.loads(text)
        answer, packed = answer_key(record["solution"]), zlib.compress(text.encode())
        return cls(record["id"], record.get("level") or 0, record["score"], answer, packed)

    def record(self) -> Record:
        return dict(json.loads(zlib.decompress(self.packed)))

    def puzzle(self) -> Puzzle:
        return own_puzzle(zlib.decompress(self.packed))


@dataclass(eq=False)
class StoredSet:
    label: str
    report: dict[str, Any]  # its item of the manifest's `sets`
    lines: list[Line]


def ids_in(paths: Iterable[Path]) -> set[str]:
    return {entry.grid.id for path in paths for entry in read_entries(path)}


def _extras_listed(folder: Path) -> set[str]:
    return set(EXTRAS).intersection(files_listed(folder / MANIFEST))


def _is_begun(journal: Path) -> bool:
    """A journal counts for nothing if a crash or a full disk cut its first line short."""
    if not journal.is_file():
        return False
    with journal.open("rb") as stream:
        return stream.readline().endswith(b"\n")


class Batch:
    """The batch in a store from `open_folder`. It is empty unless `read` is called."""

    def __init__(self, store: Store) -> None:
        self.store, self.folder, self.job = store, store.folder, store.job
        self.manifest: Manifest = {"format": FORMAT, "norigen": VERSION}
        self.manifest |= {"generator": GENERATOR_VERSION, "excluded": 0}
        self.sets: list[StoredSet] = []
        self.old_extras = _extras_listed(self.folder)  # what the last run wrote
        store.adopt(self.old_extras)
        self.unfinished = _is_begun(self.folder / JOURNAL)
        self.proved: dict[str, Puzzle] = {}  # new puzzles, which the extras need not prove again
        self.excluded: set[str] = set()
        self.forgotten = False  # whether the set was made without some ids that are now unknown
        self._as_read: Manifest = {}

    @property
    def lines(self) -> list[Line]:
        return [line for each in self.sets for line in each.lines]

    def slot(self, number: int) -> tuple[StoredSet, int]:
        """The set that has a line of the file, and the line's index in that set."""
        every = [(each, at) for each in self.sets for at in range(len(each.lines))]
        if not 1 <= number <= len(every):
            raise InputError(f"there is no line {number}: {PUZZLES} has lines 1 to {len(every)}")
        return every[number - 1]

    def read(self) -> None:
        """Read a finished batch. Its puzzles are not proved again."""
        if self.unfinished:
            raise UnmetError(f"{self.folder} is unfinished; finish it with its recipe first")
        manifest, path = read_manifest(self.folder / MANIFEST), self.folder / PUZZLES
        data = path.read_bytes() if path.is_file() else None
        if data is None or hashlib.sha256(data).hexdigest() != manifest["sha256"]:
            raise UnmetError(
                f"{path} has been changed or lost since it was made; restore the file, or run its"
                " recipe with `force` alone to make a new set, which may have other puzzles"
            )
        counts = [each["made"] for each in manifest["sets"]]
        if sum(counts) != data.count(b"\n") or min(counts, default=0) < 0:
            raise damaged(self.folder / MANIFEST, f"its sets do not match {PUZZLES}")
        lines = (Line.of(text.decode()) for text in data.splitlines())
        for label, report in zip(labels(manifest["sets"]), manifest["sets"], strict=True):
            self.sets.append(StoredSet(label, report, list(islice(lines, report["made"]))))
        self.manifest, self._as_read = dict(manifest), manifest

    def stored_extras(self) -> Extras:
        """The extras of the manifest's recipe. Refuses a batch that cannot be written again."""
        recipe = Recipe.parse(self.manifest["recipe"], STORED)
        try:
            extras = Extras(recipe, recipe_folder(self.folder, self.manifest), self.job)
        except InputError as error:
            raise InputError(f"{error}; run the recipe once more, and then replace") from None
        self.store.check([PUZZLES, MANIFEST, *extras.names])
        return extras

    def exclude(self, given: set[str]) -> set[str]:
        """Exclude these ids and those that the folder remembers. Returns those that are new.

        The first release kept no list. There the fingerprint tells whether `given` is that list.
        """
        manifest, known = self.manifest, set[str]()
        if manifest["excluded"]:
            path = self.folder / EXCLUDED
            kept = set(path.read_text("ascii", "replace").split()) if path.is_file() else set()
            recipe = manifest.get("fingerprint_recipe") or manifest["recipe"]
            for ids in (kept, given):
                if fingerprint(recipe, ids, manifest["generator"]) == manifest["fingerprint"]:
                    known = ids
            if not known:  # the fingerprint must still be able to tell the right list
                self.forgotten, manifest["fingerprint_recipe"] = True, recipe
        self.excluded = given | known
        return given - known

    def barred(self, generating: bool) -> set[str]:
        """The ids that no new puzzle may have."""
        if generating and self.forgotten and not self.job.force:
            raise UnmetError(
                f"{self.folder} was made with `exclude` ({self.manifest['excluded']} in all) and"
                " has no list of them, so a new puzzle might repeat one; give the same `exclude`"
                " once more, or go without by `force`"
            )
        return replaced_ids(self.manifest) | self.excluded

    def risk_edits(self, staying: Container[str] = ()) -> None:
        """Refuse to drop any puzzle that `replace` put in. Its link lets the user put it back."""
        path = self.folder / PUZZLES
        for number, text in enumerate(path.read_bytes().splitlines() if path.is_file() else (), 1):
            with suppress(ValueError, LookupError, TypeError):  # the file may have been edited
                is_own = "generator" not in (record := json.loads(text))
                is_edit = is_own or str(record["seed"]).endswith(REPLACING)
                if is_edit and record["id"] not in staying:
                    kind = "own puzzle" if is_own else "replacement"
                    self.store.risk(f"drop your {kind} on line {number} ({record['url']})")
        self.store.confirm()

    def write_sets(self, number: bool) -> None:
        """Write the puzzles and exclusions. With `number`, each record gets its place."""
        manifest, generators, digest = self.manifest, set[Any](), hashlib.sha256()
        with self.store.writing(PUZZLES) as stream:
            for each in self.sets:
                for at, line in enumerate(each.lines, 1):
                    record = line.record() | ({"set": each.label, "number": at} if number else {})
                    generators.add(record.get("generator"))
                    stream.write(data := to_line(record).encode() + b"\n")
                    digest.update(data)
                scores = [line.score for line in each.lines]
                span = [min(scores), max(scores)] if scores else None
                each.report = each.report | {"made": len(scores), "scores": span}
        manifest |= {
            "generators": sorted(filter(None, generators)),
            "sha256": digest.hexdigest(),
            "count": len(self.lines),
            "answers": len({line.answer for line in self.lines}),
            "complete": not any("shortfall" in each.report for each in self.sets),
            "sets": [each.report for each in self.sets],
        }
        if not self.forgotten:
            self.store.remove([EXCLUDED])
            if self.excluded:
                self.store.write(EXCLUDED, "\n".join(sorted(self.excluded)) + "\n")
            mark = fingerprint(manifest["recipe"], self.excluded, manifest["generator"])
            manifest |= {"excluded": len(self.excluded), "fingerprint": mark}
            manifest.pop("fingerprint_recipe", None)

    def commit(self, extras: Extras, note: object = None) -> Manifest:
        """Add the extras and the manifest to the change, and make it."""
        files = extras.names if self.manifest["count"] else []
        if files:
            stored = (self.proved.get(line.id) or line.puzzle() for line in self.lines)
            proved = iter(list(spread(prove, stored, self.job.jobs)))
            puzzles = [  # older records lack their set and number
                replace(puzzle, extra={**puzzle.extra, "set": each.label, "number": number})
                for each in self.sets
                for number, puzzle in enumerate(islice(proved, len(each.lines)), 1)
            ]
            for name, content in zip(files, extras.contents(puzzles), strict=True):
                self.store.publish(name, content)
        self.manifest["files"] = [PUZZLES, *files]
        self.store.withdraw(self.old_extras - set(files))
        self.store.remove([JOURNAL])
        if self.manifest != self._as_read:
            self.store.write(MANIFEST, json.dumps(self.manifest, indent=2) + "\n")
        self.store.commit(note)
        return self.manifest


@contextmanager
def open_folder(folder: Path, job: Job) -> Iterator[Store]:
    keep_apart(folder, BATCH)
    busy = f"another batch is running in {folder}; let it finish first"
    with open_store(folder, job, busy) as store:
        if (stage := folder / EARLIER_STAGE).is_dir():
            if (stage / MANIFEST).exists():
                for name in (EXCLUDED, *EXTRAS, PUZZLES, MANIFEST):
                    if (stage / name).exists():
                        store.write(name, (stage / name).read_bytes())
                store.remove(_extras_listed(folder) - _extras_listed(stage))
                store.commit()
                store.resumed = True
            shutil.rmtree(stage)
        yield store

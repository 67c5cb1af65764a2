"""The sets of a batch, read for editing and written back. Their puzzles are not proved again."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from norigen.core.errors import InputError, UnmetError
from norigen.core.puzzle import Puzzle, answer_key
from norigen.core.record import Record
from norigen.formats.records import own_puzzle, to_line
from norigen.publish.batch.folder import JOURNAL, MANIFEST, PUZZLES, digest, labels
from norigen.publish.batch.journal import fingerprint_in
from norigen.publish.batch.manifest import Manifest, read_manifest
from norigen.storage.store import Store


class StoredLine(NamedTuple):
    """A record whose text is read only when needed, so that a large batch stays on disk."""

    id: str
    level: int  # 0 in a record that has none
    score: int
    answer: str  # the same in every orientation
    fetch: Callable[[Any], str | bytes]
    key: object  # what `fetch` is given

    @classmethod
    def of(cls, text: str) -> Self:
        record = json.loads(text)
        return cls(
            record["id"],
            record.get("level") or 0,
            record["score"],
            answer_key(record["solution"]),
            str,
            text,
        )

    def record(self) -> Record:
        return dict(json.loads(self.fetch(self.key)))

    def puzzle(self) -> Puzzle:
        return own_puzzle(self.fetch(self.key))


@dataclass(eq=False)
class StoredSet:
    label: str
    report: dict[str, Any]  # its item of the manifest's `sets`
    lines: list[StoredLine]


def read_finished(folder: Path) -> tuple[Manifest, list[StoredSet]]:
    """The manifest and sets of a finished batch. The caller holds the folder's lock."""
    if fingerprint_in(folder / JOURNAL):
        raise UnmetError(f"{folder} holds an unfinished batch; finish it with its recipe first")
    manifest, path = read_manifest(folder / MANIFEST), folder / PUZZLES
    if not path.is_file() or digest(path) != manifest["sha256"]:
        raise UnmetError(
            f"{path} has been changed or lost since it was made, so it cannot be edited; restore"
            " the file, or run its recipe with `force` alone to make the set anew"
        )
    reports, texts = manifest["sets"], path.read_bytes().splitlines()
    counts = [each["made"] for each in reports]
    if sum(counts) != len(texts) or min(counts, default=0) < 0:
        raise InputError(f"{folder / MANIFEST}: this is damaged: its sets do not match {PUZZLES}")
    lines = (StoredLine.of(text.decode()) for text in texts)
    return manifest, [
        StoredSet(label, report, list(islice(lines, report["made"])))
        for label, report in zip(labels(reports), reports, strict=True)
    ]


def all_lines(sets: Iterable[StoredSet]) -> list[StoredLine]:
    return [line for each in sets for line in each.lines]


def replaced_ids(manifest: Manifest) -> set[str]:
    return {each["id"] for each in manifest.get("replaced", ())}


def write_sets(store: Store, sets: Sequence[StoredSet], number: bool) -> Manifest:
    """Write the puzzles, and return the manifest's fields that describe them.

    With `number`, each record gets its `set` and `number`.
    """
    generators, reports = set(), []
    with store.writing(PUZZLES) as stream:
        for each in sets:
            for at, line in enumerate(each.lines, 1):
                record = line.record() | ({"set": each.label, "number": at} if number else {})
                generators.add(record.get("generator"))
                stream.write(to_line(record).encode() + b"\n")
            scores = [line.score for line in each.lines]
            span = [min(scores), max(scores)] if scores else None
            reports.append(each.report | {"made": len(scores), "scores": span})
    return {
        "generators": sorted(filter(None, generators)),
        "sha256": digest(store.path(PUZZLES)),
        "count": sum(each["made"] for each in reports),
        "answers": len({line.answer for line in all_lines(sets)}),
        "complete": not any("shortfall" in each for each in reports),
        "sets": reports,
    }

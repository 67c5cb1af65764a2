"""A finished batch, read for editing and written back. Its puzzles are not proved again."""

import json
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from norigen.core.errors import InputError, UnmetError
from norigen.core.puzzle import Puzzle
from norigen.formats.files import replacing, will_write, write_file
from norigen.formats.language import Warn
from norigen.formats.records import own_puzzle, puzzle_record, to_line
from norigen.publish.exclusions import remember, with_excluded
from norigen.publish.extras import Extras
from norigen.publish.folder import (
    JOURNAL,
    MANIFEST,
    PUZZLES,
    STAGE,
    digest,
    extras_listed,
    labels,
    manifest_text,
    places,
    settle,
)
from norigen.publish.journal import fingerprint_in
from norigen.publish.manifest import Manifest, read_manifest


class Line(NamedTuple):
    """A record as it is stored, and the few fields that every edit needs."""

    text: bytes
    id: str
    score: int
    solution: Sequence[str]
    generator: int | None

    @classmethod
    def read(cls, text: bytes) -> Self:
        record = json.loads(text)
        return cls(text, record["id"], record["score"], record["solution"], record.get("generator"))

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        return cls.read(to_line(puzzle_record(puzzle)).encode())

    def at(self, label: str, number: int) -> Self:
        record = json.loads(self.text) | {"set": label, "number": number}
        return self._replace(text=to_line(record).encode())


@dataclass
class StoredSet:
    label: str
    report: dict[str, Any]
    lines: list[Line]

    def summary(self) -> dict[str, Any]:
        scores = [line.score for line in self.lines]
        span = [min(scores), max(scores)] if scores else None
        return self.report | {"made": len(scores), "scores": span}


def read_finished(folder: Path) -> tuple[Manifest, list[StoredSet]]:
    """The caller holds the folder's lock."""
    if fingerprint_in(folder / JOURNAL):
        raise UnmetError(f"{folder} holds an unfinished batch; finish it with its recipe first")
    manifest, path = read_manifest(folder / MANIFEST), folder / PUZZLES
    if not path.is_file() or digest(path) != manifest["sha256"]:
        raise UnmetError(
            f"{path} has been changed or lost since it was made, so it cannot be edited; restore"
            " the file, or make the set anew with `norigen batch --force`, without --update"
        )
    reports, texts = manifest["sets"], path.read_bytes().splitlines()
    counts = [each["made"] for each in reports]
    if sum(counts) != len(texts) or min(counts, default=0) < 0:
        raise InputError(f"{folder / MANIFEST}: this is damaged: its sets do not match {PUZZLES}")
    lines = map(Line.read, texts)
    return manifest, [
        StoredSet(label, report, list(islice(lines, report["made"])))
        for label, report in zip(labels(reports), reports, strict=True)
    ]


def all_lines(sets: Iterable[StoredSet]) -> list[Line]:
    return [line for each in sets for line in each.lines]


def replaced_ids(manifest: Manifest) -> set[str]:
    return {each["id"] for each in manifest.get("replaced", ())}


def announce(folder: Path, extras: Extras) -> None:
    """Refuse, before any work, an edit whose files cannot all be written."""
    will_write(*(folder / n for n in (PUZZLES, MANIFEST, *extras.names, *extras_listed(folder))))


def store(
    folder: Path,
    manifest: Manifest,
    sets: Sequence[StoredSet],
    extras: Extras,
    excluded: set[str] | None,
    warn: Warn,
) -> Manifest:
    """Change the puzzles, pack, page and manifest together. `excluded` is None if unknown."""
    stage, lines, reports = folder / STAGE, all_lines(sets), [each.summary() for each in sets]
    try:
        with replacing(stage / PUZZLES) as stream:
            stream.writelines(line.text + b"\n" for line in lines)
        puzzles = (own_puzzle(line.text) for line in lines)
        files = extras.write(stage, puzzles, places(reports), warn) if lines else []
        if excluded is not None:
            remember(stage, excluded)
            manifest = with_excluded(manifest, excluded)
        manifest = manifest | {
            "generators": sorted({line.generator for line in lines if line.generator}),
            "sha256": digest(stage / PUZZLES),
            "count": len(lines),
            "complete": not any("shortfall" in each for each in reports),
            "sets": reports,
            "files": [PUZZLES, *files],
        }
        write_file(stage / MANIFEST, manifest_text(manifest))
    finally:
        if not (stage / MANIFEST).exists():
            shutil.rmtree(stage, ignore_errors=True)
    settle(folder)
    return manifest

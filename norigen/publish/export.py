"""A folder of files for other programs, with an index that lists every one of them."""

import csv
import datetime
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from norigen.core.board import Board
from norigen.core.errors import InputError
from norigen.core.puzzle import Puzzle
from norigen.formats import table
from norigen.formats.files import remove_file, will_write
from norigen.formats.records import Record, puzzle_record
from norigen.formats.steps import step_record
from norigen.logic.steps import steps_from
from norigen.render.board.artwork import Artwork
from norigen.render.board.geometry import Scene
from norigen.words import captions
from norigen.words.voice import ENGLISH, Voice

INDEX = "index.csv"
FILES = ("puzzle", "answer", "steps")
COLUMNS = ("number", "date", "name", "size", "grade", "level", "score", "url", *FILES, "id", "set")
_OURS = re.compile(r"\d[\w-]*-(puzzle|answer|steps)\.(svg|pdf|png|json)")


def _listed(index: Path) -> Iterator[Path]:
    """The files of the export that wrote this index."""
    if not os.path.lexists(index):
        return
    with index.open(encoding="utf-8-sig", errors="replace", newline="") as stream:
        found = table.columns_of(stream.readline().strip())
        if not found or not set(FILES) <= set(found[1]):
            raise InputError(
                f"{index} is not an export's, and is left as it is; use another folder"
            )
        for row in csv.DictReader(stream, found[1], delimiter=found[0]):
            yield from (index.parent / row[key] for key in FILES if _OURS.fullmatch(row[key] or ""))


def _names(record: Record, number: int, taken: set[str], voice: Voice) -> tuple[str, str]:
    """How a puzzle's files begin, and what its caption calls it."""
    date = str(record.get("date"))
    if not re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", date):
        return f"{number:06}", str(number)
    name = " ".join(re.findall(r"[^\W_]+", str(record.get("name") or "")))[:40]
    stem = re.sub(r"\W", "-", f"{date} {name}".strip().lower())
    with suppress(ValueError):
        date = voice.date(datetime.date.fromisoformat(date))
    if stem in taken:
        stem += f"-{number:06}"
    taken.add(stem)
    return stem, f"{date} {name}".strip()


def walk_of(puzzle: Puzzle, voice: Voice) -> list[Record]:
    solution = puzzle.grid.frame.read(puzzle.solution)
    steps = steps_from(Board(puzzle.grid), solution, "simplest")
    return [step_record(step.said(voice)) for step in steps]


def write_export(
    puzzles: Iterable[tuple[Puzzle, list[Record] | None]],
    folder: Path,
    artwork: Artwork,
    caption: bool,
    voice: Voice = ENGLISH,
) -> int:
    """Files are drafted aside, and replace the earlier export only once all are made.

    The caller has its turn at the folder, so any draft there was left by a killed run.
    """
    index, number = folder / INDEX, 0
    earlier = {path.name for path in _listed(index)}
    taken: set[str] = set()
    rest = iter(puzzles)
    if not (first := next(rest, None)):
        raise InputError("there are no puzzles to export")
    folder.mkdir(parents=True, exist_ok=True)
    for draft in folder.glob(".export-????????.tmp"):
        shutil.rmtree(draft, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=".export-", suffix=".tmp", dir=folder) as aside:
        with Path(aside, INDEX).open("w", encoding="utf-8", errors="replace", newline="") as rows:
            rows.write(table.heading(COLUMNS))
            for number, (puzzle, walk) in enumerate(chain([first], rest), 1):
                record, grid = puzzle_record(puzzle), puzzle.grid
                stem, name = _names(record, number, taken, voice)
                title = captions.LEVELLED if puzzle.level else captions.PUZZLE
                row: Record = record | {"number": number, "size": f"{grid.width}x{grid.height}"}
                row["steps"] = None
                files: dict[str, bytes] = {}
                for key, marks, phrase in (
                    ("puzzle", (), title),
                    ("answer", puzzle.solution, captions.ANSWER),
                ):
                    text = voice(phrase(name=name, level=puzzle.level)) if caption else ""
                    row[key] = f"{stem}-{key}.{artwork.kind}"
                    files[row[key]] = artwork.draw(Scene(grid, marks), text)
                if walk is not None:
                    row["steps"] = f"{stem}-steps.json"
                    files[row["steps"]] = json.dumps(record | {"steps": walk}).encode()
                for file, data in files.items():
                    if file not in earlier and os.path.lexists(folder / file):
                        raise InputError(
                            f"{folder / file} is not in {INDEX}, and is left as it is;"
                            " move it, or use another folder"
                        )
                    Path(aside, file).write_bytes(data)
                rows.write(table.line(COLUMNS, row))
        for path in (index, *_listed(index)):
            will_write(path)
        # In this order, the index lists every exported file of the folder at every moment.
        for path in _listed(index):
            remove_file(path)
        Path(aside, INDEX).replace(index)
        for path in _listed(index):
            Path(aside, path.name).replace(path)
    return number

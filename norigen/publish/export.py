"""A folder of files for other programs, with an index that lists every one of them."""

import csv
import datetime
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from norigen.core.board import Board
from norigen.core.dates import DATE
from norigen.core.errors import InputError
from norigen.core.puzzle import Puzzle
from norigen.formats import table
from norigen.formats.records import Record, puzzle_record
from norigen.formats.steps import step_record
from norigen.logic.steps import steps_from
from norigen.render.board.artwork import Artwork
from norigen.render.board.geometry import Scene
from norigen.storage.store import open_store
from norigen.words import captions
from norigen.words.voice import Voice
from norigen.workers.executors import spread

INDEX = "index.csv"
FILES = ("puzzle", "answer", "steps")
COLUMNS = ("number", "date", "name", "size", "grade", "level", "score", "url", *FILES, "id", "set")
_OURS = re.compile(r"\d[\w-]*-(puzzle|answer|steps)\.(svg|pdf|png|json)")


def _listed(index: Path) -> Iterator[str]:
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
            yield from (row[key] for key in FILES if _OURS.fullmatch(row[key] or ""))


def _names(
    record: Mapping[str, Any], number: int, taken: set[str], voice: Voice | None
) -> tuple[str, str]:
    """How a puzzle's files begin, and what its caption calls it."""
    date = str(record.get("date"))
    if not re.fullmatch(DATE, date):
        return f"{number:06}", str(number)
    name = " ".join(re.findall(r"[^\W_]+", str(record.get("name") or "")))[:40]
    stem = re.sub(r"\W", "-", f"{date} {name}".strip().lower())
    with suppress(ValueError):
        date = voice.date(datetime.date.fromisoformat(date)) if voice else date
    if stem in taken:
        stem += f"-{number:06}"
    taken.add(stem)
    return stem, f"{date} {name}".strip()


def walk_of(puzzle: Puzzle, voice: Voice) -> str:
    """The text of its `steps` file."""
    solution = puzzle.grid.frame.read(puzzle.solution)
    steps = steps_from(Board(puzzle.grid), solution, "simplest")
    return json.dumps(
        puzzle_record(puzzle) | {"steps": [step_record(s.said(voice)) for s in steps]}
    )


class _Item(NamedTuple):
    puzzle: Puzzle
    walk: str | None
    number: int
    stem: str
    name: str


def _drawn(artwork: Artwork, voice: Voice | None, item: _Item) -> tuple[Record, dict[str, bytes]]:
    """A puzzle's row of the index, and its files. It has captions if there is a `voice`."""
    puzzle, grid, files = item.puzzle, item.puzzle.grid, {}
    row: Record = puzzle_record(puzzle) | {
        "number": item.number,
        "size": f"{grid.width}x{grid.height}",
    }
    title = captions.LEVELLED if puzzle.level else captions.PUZZLE
    for key, marks, phrase in (("puzzle", (), title), ("answer", puzzle.solution, captions.ANSWER)):
        text = voice(phrase(name=item.name, level=puzzle.level)) if voice else ""
        row[key] = f"{item.stem}-{key}.{artwork.kind}"
        files[row[key]] = artwork.draw(Scene(grid, marks), text)
    row["steps"] = item.walk and f"{item.stem}-steps.json"
    if item.walk:
        files[row["steps"]] = item.walk.encode()
    return row, files


def write_export(
    puzzles: Iterable[tuple[Puzzle, str | None]],
    folder: Path,
    artwork: Artwork,
    captioned_in: Voice | None,
    jobs: int,
) -> int:
    """Each puzzle comes with its walk, if that is asked for. Gives their count."""
    taken: set[str] = set()
    items = (
        _Item(puzzle, walk, number, *_names(puzzle.extra, number, taken, captioned_in))
        for number, (puzzle, walk) in enumerate(puzzles, 1)
    )
    with (
        open_store(folder) as store,
        closing(spread(partial(_drawn, artwork, captioned_in), items, jobs)) as drawn,
    ):
        earlier, rows = set(_listed(folder / INDEX)), []
        for draft in folder.glob(".export-????????.tmp"):  # an earlier release's
            shutil.rmtree(draft, ignore_errors=True)
        for row, files in drawn:
            for name, data in files.items():
                if name not in earlier and os.path.lexists(folder / name):
                    raise InputError(
                        f"{folder / name} is not in {INDEX}, and is left as it is;"
                        " move it, or use another folder"
                    )
                store.write(name, data)
            rows.append(table.line(COLUMNS, row))
        if not rows:
            raise InputError("there are no puzzles to export")
        store.write(INDEX, "".join([table.heading(COLUMNS), *rows]))
        store.remove(earlier)
        store.commit()
    return len(rows)

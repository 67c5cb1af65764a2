"""An export's index: what each puzzle's files are called, and which earlier row it replaces."""

import csv
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest
from pathlib import Path

from norigen.core.dates import DATE
from norigen.core.errors import InputError, naming
from norigen.core.puzzle import Puzzle
from norigen.formats import table
from norigen.formats.records import public_record
from norigen.formats.structured import read_item
from norigen.settings.export import WEB, Export
from norigen.storage.text import Decoded
from norigen.web.player import MODULES

INDEX = "index.csv"
FILES = ("puzzle", "answer", "steps", "block")
# `number` is the place in the export, and `set_number` the puzzle's own number in its set.
COLUMNS = (
    *("number", "date", "name", "size", "grade", "level", "score", "url", *FILES[:3]),
    *("id", "set", "set_number", "seed"),
)
OURS = (*COLUMNS, "block")


def words_in(text: object) -> str:
    return " ".join(re.findall(r"[^\W_]+", str(text or "")))[:40]


def _slug(text: str) -> str:
    return re.sub(r"\W", "-", text.strip().lower())


@dataclass(eq=False)
class Row:
    """One row of the index. A spreadsheet may have respelt its cells, but not its files or link."""

    cells: dict[str, str]  # as they stand in the file
    number: int

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "").strip().removeprefix("'")

    @cached_property
    def files(self) -> list[str]:
        """The names of its files. A puzzle for the web also needs the shared modules."""
        own = [self[key] for key in FILES if table.EXPORTED_FILE.fullmatch(self[key])]
        return [*own, *MODULES] if any(name.endswith("-puzzle.json") for name in own) else own

    @property
    def stem(self) -> str:
        """How the names of its files begin. It is empty in a row of the user's own."""
        return self.files[0].rpartition("-")[0] if self.files else ""

    @cached_property
    def id(self) -> str:
        with suppress(InputError):
            return read_item({"url": self["url"]}).grid.id
        return self["id"]

    @property
    def date(self) -> str:
        """A daily puzzle's date. One that the user has given to a numbered puzzle is ignored."""
        found = re.match(DATE, self.stem) or re.match(DATE, self.cells.get("date", ""))
        return found[0] if found and self["date"] and self.stem != f"{self.number:06}" else ""

    @property
    def label(self) -> str:
        """What a caption calls the puzzle, after any date."""
        if self.date:
            return words_in(self["name"])
        is_by_set = self["set_number"] and not (self.stem.isdecimal() or self.id in self.stem)
        return self["set_number"] if is_by_set else str(self.number)

    def keys(self) -> list[str]:
        """The keys by which a new row is matched to an earlier one, the most reliable first."""
        if self.date:
            return [_slug(f"{self.date} {self.label}")]
        return [f"{self['set']}/{self['set_number']}", self.id] if self["set_number"] else [self.id]


def read_rows(folder: Path) -> tuple[list[str], list[Row]]:
    """The columns and rows of a folder's index, if it has one."""
    if not os.path.lexists(path := folder / INDEX):
        return [], []
    lines: list[list[str]] = []
    with naming(path), suppress(csv.Error), path.open("rb") as stream, Decoded(stream) as text:
        separator = max(",;\t", key=(heading := text.readline()).count)
        every = chain([heading.lstrip(table.BOM)], text)
        lines = list(csv.reader(every, delimiter=separator, skipinitialspace=separator != "\t"))
    # The user's own columns keep their spelling, and those without a heading get one.
    names = [name.strip() for name in next(iter(lines), [])]
    names = [name.lower() if name.lower() in OURS else name for name in names]
    if not {"puzzle", "answer"} <= set(names):
        raise InputError(
            f"{path} lacks an export's columns puzzle and answer, and is left as it is;"
            " restore them, or use another folder"
        )
    rows = []
    for place, line in enumerate(filter(any, lines[1:]), 1):
        pairs = enumerate(zip_longest(names, line, fillvalue=""), 1)
        cells = {name or f"column {at}": cell for at, (name, cell) in pairs if name or cell}
        number = re.fullmatch("[0-9]{1,9}", cells.get("number", ""))
        rows.append(Row(cells, int(number[0]) if number else place))
    return list(dict.fromkeys(chain(filter(None, names), *(row.cells for row in rows)))), rows


class Index:
    """The rows that a folder had, in `earlier`, and the rows that it is to have."""

    def __init__(self, folder: Path, settings: Export, add: bool) -> None:
        """With `add` the earlier rows stay, and a new puzzle replaces the row that it matches."""
        self.earlier_columns, self.earlier = read_rows(folder)
        self.adding, self.rows, self._settings = add, list(self.earlier) if add else [], settings
        self.added = 0
        self._taken = {row.stem for row in self.rows}
        self._last = max((row.number for row in self.rows), default=0)
        self._places: dict[str, list[int]] = {}
        for at, row in enumerate(self.rows):
            for key in (*row.keys(), row.stem):
                self._places.setdefault(key, []).append(at)

    def _match(self, new: Row) -> int | None:
        """The place of the earlier row that a new one replaces. No row is replaced twice."""
        for key in new.keys() if self._places else ():
            for at in self._places.get(key, ()):
                # Two batches may use the same set names. A seed begins with that of its batch.
                batches = {row["seed"].partition("/")[0] for row in (new, self.rows[at])} - {""}
                if self.rows[at] is self.earlier[at] and ("/" not in key or len(batches) < 2):
                    return at
        return None

    def _stem(self, row: Row) -> str:
        names = self._settings.names
        if names == "id":
            stem = row["id"]
        elif row.date:
            (stem,) = row.keys()
        elif names == "place":
            stem = f"{row.number:06}"
        elif row["set_number"].isdecimal():
            stem = f"{_slug(words_in(row['set'])) or 'set'}-{row['set_number']:0>4}"
            stem += f"-{row['id']}" if stem in self._taken else ""
        else:
            raise InputError(
                f"puzzle {row.number} has no set and number to be named by; export a batch (an"
                " early one gains them at its first update), or give `names` another value"
            )
        return f"{stem}-{row.number:06}" if stem in self._taken else stem

    def add(self, puzzle: Puzzle) -> Row:
        """Give a puzzle its row, which names its files. The user's own columns stay."""
        fields, settings = public_record(puzzle), self._settings
        fields["size"] = f"{puzzle.grid.width}x{puzzle.grid.height}"
        fields["set_number"] = fields.get("number") if fields.get("set") else None
        cells = {key: table.cell(key, fields.get(key)) for key in OURS}
        if (at := self._match(Row(cells, 0))) is None:
            at, self._last = len(self.rows), self._last + 1
            self.rows.append(Row({}, self._last))
        old = self.rows[at]
        self._taken.discard(old.stem)
        self._taken.add(stem := self._stem(Row(cells, old.number)))
        cells["number"] = str(old.number)
        if settings.kind == WEB:
            cells["puzzle"] = f"{stem}-puzzle.json"
        else:
            for key in ("puzzle", "answer", "block") if settings.block else ("puzzle", "answer"):
                cells[key] = f"{stem}-{key}.{settings.kind}"
        if settings.steps:
            cells["steps"] = f"{stem}-steps.json"
        self.added += 1
        self.rows[at] = Row(old.cells | cells, old.number)
        return self.rows[at]

    def text(self) -> str:
        columns = [*COLUMNS, *(self.earlier_columns if self.adding else ())]
        columns = list(dict.fromkeys([*columns, "block"] if self._settings.block else columns))
        lines = (table.joined(row.cells.get(key, "") for key in columns) for row in self.rows)
        return "".join([table.BOM, table.joined(columns), *lines])

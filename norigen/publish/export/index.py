"""An export's index: what each puzzle's files are called, and which earlier row it replaces."""

import csv
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from norigen.core.dates import DATE
from norigen.core.errors import InputError, naming
from norigen.core.record import Record
from norigen.formats import table
from norigen.formats.structured import read_item
from norigen.storage.text import decoded
from norigen.web.element import MODULES

INDEX = "index.csv"
FILES = ("puzzle", "answer", "steps", "block")
# `number` is the place in the export, and `set_number` the puzzle's own number in its set.
COLUMNS = (
    *("number", "date", "name", "size", "grade", "level", "score", "url", *FILES[:3]),
    *("id", "set", "set_number", "seed"),
)
_OURS = re.compile(rf"(?P<stem>\w[\w-]*)-({'|'.join(FILES)})\.(svg|pdf|png|json)")

Row = dict[str, str]  # cells as they stand in the file


def files_of(row: Row) -> list[str]:
    """The files of a row. Those of a puzzle for the web include the shared modules."""
    own = [row[key] for key in FILES if _OURS.fullmatch(row.get(key, ""))]
    return [*own, *MODULES] if any(name.endswith("-puzzle.json") for name in own) else own


def stem_of(row: Row) -> str:
    return next((name.rpartition("-")[0] for name in files_of(row)), "")


def id_of(row: Row) -> str:
    """The puzzle's id, taken from its link if possible, since a spreadsheet may reformat an id."""
    with suppress(InputError):
        return _id_at(row.get("url", "").strip())
    return row.get("id", "").strip().removeprefix("'")


@lru_cache(maxsize=1 << 16)
def _id_at(url: str) -> str:
    return read_item({"url": url}).grid.id


def read_rows(folder: Path) -> tuple[list[str], list[Row]]:
    """The columns and rows of a folder's index, if it has one."""
    if not os.path.lexists(path := folder / INDEX):
        return [], []
    lines: list[list[str]] = []
    with naming(path), suppress(csv.Error), path.open("rb") as stream, decoded(stream) as text:
        separator = max(",;\t", key=(heading := text.readline()).count)
        every = chain([heading.lstrip(table.BOM)], text)
        lines = list(csv.reader(every, delimiter=separator, skipinitialspace=separator != "\t"))
    # The user's own columns keep their spelling, and those without a heading get one.
    names = [name.strip() for name in next(iter(lines), [])]
    names = [name.lower() if name.lower() in (*COLUMNS, *FILES) else name for name in names]
    if not {"puzzle", "answer"} <= set(names):
        raise InputError(
            f"{path} lacks an export's columns puzzle and answer, and is left as it is;"
            " restore them, or use another folder"
        )
    rows = [
        {name or f"column {at}": cell for at, (name, cell) in enumerate(pairs, 1) if name or cell}
        for pairs in (zip_longest(names, cells, fillvalue="") for cells in lines[1:] if any(cells))
    ]
    return list(dict.fromkeys(chain(filter(None, names), *rows))), rows


def words_in(text: object) -> str:
    return " ".join(re.findall(r"[^\W_]+", str(text or "")))[:40]


def _slug(text: str) -> str:
    return re.sub(r"\W", "-", text.strip().lower())


def _keys(fields: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    """The keys by which a puzzle is matched to an earlier row, the most reliable first."""
    text = {key: str(value or "").removeprefix("'") for key, value in fields.items()}
    if text.get("date"):
        yield "day", _slug(f"{text['date']} {words_in(text.get('name'))}")
        return
    if text.get("set") and text.get("set_number"):
        yield "set", text["set"], text["set_number"]
    yield "id", text.get("id", "")


def _batch_of(fields: Mapping[str, Any]) -> str:
    """The seed of a puzzle's recipe, if it is known. Two batches may use the same set names."""
    return str(fields.get("seed") or "").removeprefix("'").partition("/")[0]


class Place(NamedTuple):
    at: int  # among the rows
    number: int
    stem: str  # how its files' names begin
    date: str  # this and `label` go into its caption
    label: str
    shown: str = ""  # a daily puzzle's own label, which readers see in place of `label`


class Index:
    def __init__(self, folder: Path, names: str, add: bool) -> None:
        """With `add` the earlier rows stay, and a new puzzle replaces the row that it matches."""
        columns, self.earlier = read_rows(folder)
        self.adding, self.rows = add, list(self.earlier) if add else []
        self.dropped_columns = set() if add else set(columns) - {"", *COLUMNS, *FILES}
        self._columns = list(dict.fromkeys([*COLUMNS, *(filter(None, columns) if add else ())]))
        self._names, self._taken = names, set(map(stem_of, self.rows))
        self._last = max(map(self._number, range(len(self.rows))), default=0)
        self._unclaimed: dict[tuple[str, ...], list[int]] = {}
        self._claimed: set[int] = set()
        for at, row in enumerate(self.rows):
            # Match by file name too, since a spreadsheet may reformat the date. Ignore a date
            # that the user has given to a numbered puzzle.
            stem = stem_of(row)
            for key in (*_keys(row | {"date": ""} if stem.isdecimal() else row), ("day", stem)):
                self._unclaimed.setdefault(key, []).append(at)

    def __len__(self) -> int:
        return len(self.rows)

    def _number(self, at: int) -> int:
        text = self.rows[at].get("number", "")
        return int(text) if re.fullmatch("[0-9]{1,9}", text) else at + 1

    def _claim(self, fields: Record) -> int | None:
        for key in _keys(fields):
            for at in self._unclaimed.get(key, ()):
                batches = {_batch_of(fields), _batch_of(self.rows[at])} - {""}
                if at not in self._claimed and (key[0] != "set" or len(batches) < 2):
                    self._claimed.add(at)
                    return at
        return None

    def place(self, record: Record) -> Place:
        """Reserve a row and a name for a puzzle."""
        date = str(record["date"]) if re.fullmatch(DATE, str(record.get("date"))) else ""
        own = record["number"] if record.get("set") and type(record.get("number")) is int else None
        if (at := self._claim(record | {"date": date, "set_number": own})) is None:
            at, number = len(self.rows), self._last + 1
            self._last = number
            self.rows.append({})
        else:
            number = self._number(at)
            self._taken.discard(stem_of(self.rows[at]))
        label = words_in(record.get("name")) if date else str(number)
        if self._names == "id":
            stem = record["id"]
        elif date:
            stem = _slug(f"{date} {label}")
        elif self._names == "place":
            stem = f"{number:06}"
        elif own is None:
            raise InputError(
                f"puzzle {number} has no set and number to be named by; export a batch (an early"
                " one gains them at its first update), or give `names` another value"
            )
        else:
            stem, label = f"{_slug(words_in(record['set'])) or 'set'}-{own:04}", str(own)
        if stem in self._taken:
            stem += f"-{record['id']}" if self._names == "set" and not date else ""
            stem += f"-{number:06}" if stem in self._taken else ""
        self._taken.add(stem)
        return Place(at, number, stem, date, label)

    def place_of(self, at: int) -> Place:
        """The place of a row that stays as it is."""
        row, number = self.rows[at], self._number(at)
        stem = stem_of(row)
        if date := re.match(DATE, row.get("date", "")) or re.match(DATE, stem):
            return Place(at, number, stem, date[0], words_in(row.get("name")))
        by_set = not (stem.isdecimal() or stem == id_of(row))
        return Place(at, number, stem, "", by_set * row.get("set_number", "") or str(number))

    def fill(self, place: Place, record: Record) -> None:
        """`record` also names the puzzle's files. The user's own columns stay."""
        own = record.get("number") if record.get("set") else None
        fields = record | {"number": place.number, "set_number": own}
        self._columns += [key for key in FILES if key in record and key not in self._columns]
        cells = {key: table.cell(key, fields.get(key)) for key in (*COLUMNS, *FILES)}
        self.rows[place.at] = self.rows[place.at] | cells

    def text(self) -> str:
        lines = (table.joined(row.get(key, "") for key in self._columns) for row in self.rows)
        return "".join([table.BOM, table.joined(self._columns), *lines])

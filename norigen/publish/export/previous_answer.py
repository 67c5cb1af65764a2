"""Finding the earlier puzzle whose answer is printed in a puzzle's block."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from norigen.analysis.proof import Subject, fields_of, prove
from norigen.core.clock import limited
from norigen.core.dates import parse_date
from norigen.core.errors import InputError, NotUniqueError, naming
from norigen.core.puzzle import Puzzle
from norigen.formats.reading import read_entries
from norigen.formats.records import public_record
from norigen.formats.structured import read_item
from norigen.publish.daily.archive import FROM_CONFIG, Archive, dated_files
from norigen.publish.export.index import INDEX, Index, Row, words_in
from norigen.storage.store import Store

Turn = tuple[int, str | None]  # a date's ordinal and a puzzle's name, or a row's number and None
Placed = tuple[Row, Puzzle]


def _day(date: object, name: object) -> Turn | None:
    with suppress(InputError):
        return parse_date(date).toordinal(), words_in(name)
    return None


def _turns(row: Row) -> list[Turn | None]:
    return [(row.number, None), _day(row.date, row.label)]


class Yesterdays:
    def __init__(self, inputs: Sequence[Path], store: Store) -> None:
        """An input that is one day's file lends the other days of its archive."""
        days = (path for path in inputs if path.match("????-??-??*.json") and path.is_file())
        archives = dict.fromkeys(path.parent for path in days)
        self._archives = list(map(dated_files, archives))
        self._left_out: dict[Turn | None, Subject] = {}
        self._new: dict[Row, Puzzle] = {}  # the exported puzzles that get a block
        self._job = store.job
        # The index has no column for a day's label or days off, so the folder keeps them by stem.
        self._kept = store.state.setdefault("day-fields", {})
        self._schedule = None
        if len(folders := {*archives, *filter(Path.is_dir, inputs)}) == 1:
            with suppress(InputError):  # the stored labels will do if the config is damaged
                self._schedule = Archive(folders.pop(), None, store.job).schedule

    def exported(self, row: Row, puzzle: Puzzle) -> None:
        """Note a new row. A day gets its label as its archive's config now has it."""
        fields = {key: value for key, value in public_record(puzzle).items() if key in FROM_CONFIG}
        if self._schedule and (label := self._schedule.label(row["name"])):
            fields["label"] = label
        self._kept.pop(row.stem, None)
        if row.date and fields:
            self._kept[row.stem] = fields
        if row["block"]:
            self._new[row] = puzzle

    def left_out(self, found: Subject) -> None:
        """Note a day of the input that is not exported."""
        fields = fields_of(found)
        self._left_out[_day(fields.get("date"), fields.get("name"))] = found

    def label(self, row: Row) -> str:
        """What readers see of a puzzle's name or number."""
        return str(self._kept.get(row.stem, {}).get("label") or row.label)

    def _in_input(self, day: Turn | None) -> Subject | None:
        if day and day[0] > 0 and day not in self._left_out:
            for files in self._archives:
                for path in files.get(datetime.date.fromordinal(day[0]), ()):
                    for entry in read_entries(path):
                        self.left_out(entry)
        return self._left_out.get(day) if day else None

    def _placed(self, row: Row) -> Placed | None:
        """A row with its puzzle, which is best taken from the input, since a row has no tint."""
        found = self._new.get(row) or self._in_input(_day(row.date, row.label))
        if not found or (row.stem and found.grid.id != row.id):
            with naming(f"{INDEX}: {row.stem}"):
                found = read_item({"url": row["url"]})
        with suppress(NotUniqueError), limited(self._job.time_limit):
            return row, prove(found)
        return None

    def _before(self, row: Row, rows: dict[Turn | None, Row]) -> Row | None:
        """The row of the puzzle before. A day that is only in the input gets one without files."""
        if not (day := _day(row.date, row.label)):
            return rows.get((row.number - 1, None))
        days_off = self._kept.get(row.stem, {}).get("days_off")
        # Go back day by day, since a puzzle may have been pinned to a day off.
        for back in range(1, 2 + (int(days_off) if days_off in range(7) else 0)):
            if (eve := (day[0] - back, day[1])) in rows:
                return rows[eve]
            if self._in_input(eve):
                return Row({"date": str(datetime.date.fromordinal(eve[0])), "name": row.label}, 0)
        return None

    def blocks(self, index: Index) -> Iterator[tuple[Placed, Placed | None]]:
        """Each puzzle whose block must be drawn, with the puzzle before it.

        These are the new ones, and any that stays if the row before it has changed.
        """
        shipped = {(row.stem, row.id) for row in index.earlier}
        rows = {turn: row for row in reversed(index.rows) if row.stem for turn in _turns(row)}
        for row in index.rows:
            # If a day comes twice, as with two archives, the nearest row above counts.
            rows |= dict.fromkeys(_turns(row) if row.stem else (), row)
            above = self._before(row, rows) if row["block"] in row.files else None
            is_stale = above and above.stem and (above.stem, above.id) not in shipped
            if (row in self._new or is_stale) and (own := self._placed(row)):
                before = self._placed(above) if above else None
                # The answer of a repeated puzzle would give today's away.
                yield own, None if before and before[1].id == own[1].id else before

"""Drawing an export's files, with the earlier answer that each block shows."""

import datetime
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from norigen.analysis.proof import Subject, fields_of, grade_of, prove
from norigen.core.board import Board
from norigen.core.clock import limited
from norigen.core.dates import parse_date
from norigen.core.errors import InputError, NotUniqueError, naming
from norigen.core.puzzle import Puzzle
from norigen.draw.geometry import Scene
from norigen.draw.picture import Artwork
from norigen.formats.reading import read_entries
from norigen.formats.records import public_record, step_record, tints
from norigen.formats.structured import read_item
from norigen.logic.walks import steps_from
from norigen.publish.daily.archive import FROM_CONFIG, Archive, dated_files
from norigen.publish.export.block import Blocks
from norigen.publish.export.index import INDEX, Index, Row, words_in
from norigen.publish.export.reexport import Files
from norigen.publish.playable import playable
from norigen.settings.export import WEB, Export
from norigen.storage.store import Store, listed
from norigen.web.player import modules, puzzle_file
from norigen.words import printing
from norigen.words.voice import Voice
from norigen.workers import spread

Turn = tuple[int, str | None]  # a date's ordinal and a puzzle's name, or a row's number and None
Placed = tuple[Row, Puzzle]
Graded = tuple[Puzzle, str | None]  # with the text of its `steps` file, if that is asked for
Item = tuple[Graded, Row, str]  # with its row, and the label that readers see


def _day(date: object, name: object) -> Turn | None:
    with suppress(InputError):
        return parse_date(date).toordinal(), words_in(name)
    return None


def _turns(row: Row) -> list[Turn | None]:
    return [(row.number, None), _day(row.date, row.label)]


class Yesterdays:
    """Knows each day's label, and finds the puzzle before it."""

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


@dataclass(frozen=True)
class Exporter:
    """`graded` and `drawn` may run in other processes."""

    settings: Export
    artwork: Artwork
    voice: Voice

    def graded(self, found: Subject) -> Graded:
        if not self.settings.steps:
            return prove(found), None
        puzzle = grade_of(found)  # only the file of steps has the counts of techniques
        steps = steps_from(Board(puzzle.grid), puzzle.grid.frame.read(puzzle.solution), "simplest")
        walk = [step_record(step.said(self.voice)) for step in steps]
        return puzzle, json.dumps(public_record(puzzle) | {"steps": walk})

    def _date(self, row: Row, form: str = "long") -> str:
        with suppress(ValueError):
            return self.voice.date(datetime.date.fromisoformat(row.date), form)
        return row.date

    def _scene(self, puzzle: Puzzle, marks: Sequence[str] = ()) -> Scene:
        tinted = tints(puzzle.grid, puzzle.extra) if self.settings.tint else {}
        return Scene(puzzle.grid, marks, tinted=tinted)

    def drawn(self, item: Item) -> tuple[str, dict[str, bytes]]:
        """A puzzle's id, and its files other than the block."""
        (puzzle, walk), row, label = item
        files: dict[str, bytes] = {}
        if self.settings.kind == WEB:
            files[row["puzzle"]] = puzzle_file(playable(puzzle, self.settings.tint)).encode()
        else:
            name = f"{self._date(row)} {label}".strip()
            title = printing.LEVELLED_CAPTION if puzzle.level else printing.PUZZLE_CAPTION
            for column, marks, words in (
                ("puzzle", (), title(name=name, level=puzzle.level)),
                ("answer", puzzle.solution, printing.ANSWER_CAPTION(name=name)),
            ):
                caption = self.voice(words) if self.settings.caption else ""
                files[row[column]] = self.artwork.draw(self._scene(puzzle, marks), caption)
        if walk:
            files[row["steps"]] = walk.encode()
        return puzzle.id, files

    def _block(self, blocks: Blocks, own: Placed, label: str, before: Placed | None) -> bytes:
        (row, puzzle), answer = own, None
        if before:
            above, solved = before
            date = self._date(above, "medium").replace(" ", "\N{NO-BREAK SPACE}")
            caption = self.voice(printing.ANSWER_CAPTION(name=date or above.label))
            answer = self._scene(solved, solved.solution), caption
        heading = {"label": label, "date": self._date(row), "level": puzzle.level}
        return blocks.draw(row["block"].rpartition(".")[2], self._scene(puzzle), heading, answer)

    def write(self, puzzles: Iterable[Graded], files: Files, yesterdays: Yesterdays) -> int:
        """Export the puzzles, and give their count."""
        store, index = files.store, files.index

        def placed(graded: Graded) -> Item:
            yesterdays.exported(row := index.add(graded[0]), graded[0])
            return graded, row, yesterdays.label(row)

        if self.settings.kind == WEB:
            for name, text in modules(self.voice).items():
                store.publish(name, text)
        with closing(spread(self.drawn, map(placed, puzzles), store.job.jobs)) as drawn:
            for id_, contents in drawn:
                for name, data in contents.items():
                    files.put(name, data, id_)
        if not index.added:
            raise InputError("there are no puzzles to export")
        # Blocks come last, since the day before may come later. They share one copy of the design.
        if wanted := list(yesterdays.blocks(index)):
            blocks = Blocks(self.settings, self.artwork, self.voice)
            for (row, puzzle), before in wanted:
                data = self._block(blocks, (row, puzzle), yesterdays.label(row), before)
                files.put_block(row["block"], data, puzzle.id, before and before[1])
        files.commit()
        if lacking := [row.stem for (row, _), before in wanted if not before]:
            store.job.warn(
                f"there is no answer in {listed(lacking, 'block')}: the puzzle before was not"
                " found, was rejected, or is the same one"
            )
        return index.added

"""Drawing an export's files, and putting them in the place of the earlier ones."""

import datetime
import json
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass

from norigen.analysis.proof import Subject, grade_of, prove
from norigen.core.board import Board
from norigen.core.errors import InputError
from norigen.core.puzzle import Puzzle
from norigen.draw.geometry import Scene
from norigen.draw.picture import Artwork
from norigen.formats.records import public_record, tints
from norigen.formats.steps import step_record
from norigen.logic.walks import steps_from
from norigen.publish.export.block import Blocks
from norigen.publish.export.index import Row
from norigen.publish.export.previous_answer import Placed, Yesterdays
from norigen.publish.export.reexport import Files
from norigen.publish.playable import playable
from norigen.settings.export import WEB, Export
from norigen.storage.store import listed
from norigen.web.element import modules, puzzle_file
from norigen.words import printing
from norigen.words.voice import Voice
from norigen.workers import spread

Graded = tuple[Puzzle, str | None]  # with the text of its `steps` file, if that is asked for
Item = tuple[Graded, Row, str]  # with its row, and the label that readers see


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

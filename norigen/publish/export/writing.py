"""Drawing an export's files, and putting them in the place of the earlier ones."""

import datetime
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from typing import NamedTuple

from norigen.analysis.proof import Subject, grade_of, prove
from norigen.core.board import Board
from norigen.core.errors import InputError
from norigen.core.puzzle import Puzzle
from norigen.core.record import Record
from norigen.draw.geometry import Scene
from norigen.draw.print_size import Artwork
from norigen.formats.records import public_record, tints
from norigen.formats.steps import step_record
from norigen.logic.walks import steps_from
from norigen.publish.export.block import Blocks, blocks_for
from norigen.publish.export.index import Index, Place
from norigen.publish.export.previous_answer import Placed, Yesterdays
from norigen.publish.export.reexport import Files
from norigen.publish.playable import playable
from norigen.settings.export import WEB, Export
from norigen.storage.store import Store, listed
from norigen.web.element import modules, puzzle_file
from norigen.words import printing
from norigen.words.voice import Voice
from norigen.workers import spread

Graded = tuple[Puzzle, str | None]  # with the text of its `steps` file, if that is asked for


class Item(NamedTuple):
    """One puzzle to draw."""

    puzzle: Puzzle
    place: Place
    walk: str | None = None
    before: Placed | None = None  # the puzzle whose answer is in its block
    renews: str = ""  # for a row that stays: the name of its block, which alone is drawn again


@dataclass(frozen=True)
class Exporter:
    """`graded` and `drawn` may run in other processes."""

    settings: Export
    artwork: Artwork
    voice: Voice
    restyled: bool  # whether the settings differ from those of the earlier export

    def graded(self, found: Subject) -> Graded:
        if not self.settings.steps:
            return prove(found), None
        puzzle = grade_of(found)  # only the file of steps has the counts of techniques
        steps = steps_from(Board(puzzle.grid), puzzle.grid.frame.read(puzzle.solution), "simplest")
        walk = [step_record(step.said(self.voice)) for step in steps]
        return puzzle, json.dumps(public_record(puzzle) | {"steps": walk})

    def _date(self, place: Place, form: str = "long") -> str:
        with suppress(ValueError):
            return self.voice.date(datetime.date.fromisoformat(place.date), form)
        return place.date

    def _name(self, place: Place) -> str:
        """What a caption calls the puzzle."""
        return f"{self._date(place)} {place.shown or place.label}".strip()

    def _scene(self, puzzle: Puzzle, marks: Sequence[str] = ()) -> Scene:
        tinted = tints(puzzle.grid, puzzle.extra) if self.settings.tint else {}
        return Scene(puzzle.grid, marks, tinted=tinted)

    def _answer(self, puzzle: Puzzle, place: Place) -> tuple[Scene, str]:
        caption = self.voice(printing.ANSWER_CAPTION(name=self._name(place)))
        return self._scene(puzzle, puzzle.solution), caption

    def _items(
        self, puzzles: Iterable[Graded], index: Index, yesterdays: Yesterdays
    ) -> Iterator[Item]:
        items = (
            Item(puzzle, yesterdays.labelled(puzzle, index.place(public_record(puzzle))), walk)
            for puzzle, walk in puzzles
        )
        if not (self.settings.block or any(row.get("block") for row in index.rows)):
            return items
        new = {item.place.at: item for item in items}  # the day before may come later
        found = []
        for (puzzle, place), before in yesterdays.blocks(index, [i[:2] for i in new.values()]):
            item = new.get(place.at) or Item(puzzle, place, renews=index.rows[place.at]["block"])
            found.append(item._replace(before=before))
        return iter(found)

    def _title(self, item: Item) -> str:
        phrase = printing.LEVELLED_CAPTION if item.puzzle.level else printing.PUZZLE_CAPTION
        return self.voice(phrase(name=self._name(item.place), level=item.puzzle.level))

    def _block(self, item: Item, blocks: Blocks, kind: str) -> bytes:
        place, answer = item.place, None
        if item.before:
            puzzle, earlier = item.before
            date = self._date(earlier, "medium").replace(" ", "\N{NO-BREAK SPACE}")
            caption = printing.ANSWER_CAPTION(name=date or earlier.label)
            answer = self._scene(puzzle, puzzle.solution), self.voice(caption)
        heading = {
            "label": place.shown or place.label,
            "date": self._date(place),
            "level": item.puzzle.level,
        }
        return blocks.draw(kind, self._scene(item.puzzle), heading, answer)

    def _pictures(self, item: Item) -> dict[str, bytes]:
        """By their columns of the index."""
        boards = {
            "puzzle": (self._scene(item.puzzle), self._title(item)),
            "answer": self._answer(item.puzzle, item.place),
        }
        return {
            key: self.artwork.draw(scene, caption if self.settings.caption else "")
            for key, (scene, caption) in boards.items()
        }

    def drawn(self, item: Item) -> tuple[Item, Record, dict[str, bytes]]:
        """A puzzle's row of the index, and its files other than the block."""
        puzzle, place = item[:2]
        if item.renews:
            return item, {}, {}
        size = f"{puzzle.grid.width}x{puzzle.grid.height}"
        row = public_record(puzzle) | {"size": size}
        if self.settings.kind == WEB:
            text = puzzle_file(playable(puzzle, self.settings.tint))
            suffix, contents = "json", {"puzzle": text.encode()}
        else:
            suffix, contents = self.settings.kind, self._pictures(item)
        row |= {key: f"{place.stem}-{key}.{suffix}" for key in contents}
        files = {row[key]: data for key, data in contents.items()}
        if self.settings.block:
            row["block"] = f"{place.stem}-block.{suffix}"
        if item.walk:
            row["steps"] = f"{place.stem}-steps.json"
            files[row["steps"]] = item.walk.encode()
        return item, row, files

    def write(
        self,
        store: Store,
        index: Index,
        puzzles: Iterable[Graded],
        yesterdays: Yesterdays,
        retired: set[str],
    ) -> int:
        """Gives their count. `retired` has the ids of the puzzles that `replace` took out."""
        files = Files(store, index, retired, keep=index.adding and not self.restyled)
        if self.settings.kind == WEB:
            for name, text in modules(self.voice).items():
                store.publish(name, text)
        count, lacking = 0, []
        items = self._items(puzzles, index, yesterdays)
        with ExitStack() as stack:
            blocks = None
            drawn = stack.enter_context(closing(spread(self.drawn, items, store.job.jobs)))
            for item, row, contents in drawn:
                # Blocks are set in this process, so that they share one copy of the design.
                if name := item.renews or row.get("block", ""):
                    blocks = blocks or stack.enter_context(
                        blocks_for(self.settings, self.artwork, self.voice)
                    )
                    contents[name] = self._block(item, blocks, name.rpartition(".")[2])
                for name, data in contents.items():
                    files.put(name, data, item.puzzle, item.before[0] if item.before else None)
                if row:
                    index.fill(item.place, row)
                    count += 1
                    lacking += [item.place.stem] if "block" in row and not item.before else []
        if not count:
            raise InputError("there are no puzzles to export")
        files.finish()
        store.commit()
        if lacking:
            store.job.warn(
                f"there is no answer in {listed(lacking, 'block')}: the puzzle before was not"
                " found, was rejected, or is the same one"
            )
        return count

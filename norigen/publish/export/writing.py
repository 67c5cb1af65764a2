"""Drawing an export's files, and putting them in the place of the earlier ones."""

import datetime
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from norigen.analysis.proof import Subject, grade_of
from norigen.core.board import Board
from norigen.core.errors import InputError
from norigen.core.job import Job, Warn
from norigen.core.puzzle import Puzzle
from norigen.formats.records import Record, puzzle_record
from norigen.formats.steps import step_record
from norigen.formats.tints import tints
from norigen.logic.steps import steps_from
from norigen.publish.export.index import INDEX, Index, Place, files_of, stem_of
from norigen.publish.export.yesterday import Placed, Yesterdays
from norigen.publish.playable import playable
from norigen.render.board.artwork import Artwork, Captioned
from norigen.render.board.geometry import Scene
from norigen.render.web.element import modules, puzzle_file
from norigen.settings.export import WEB, Export
from norigen.storage.store import open_store
from norigen.words import block, captions
from norigen.words.voice import Voice
from norigen.workers.executors import spread

Graded = tuple[Puzzle, str | None]  # with the text of its `steps` file, if that is asked for
Item = tuple[Graded, Place, Placed | None]  # the last is the puzzle of the day before


def _report(index: Index, gone: set[str], settings: Export, warn: Warn) -> None:
    if gone:
        files = f"{len(gone)} files of the earlier export were" if len(gone) > 1 else "1 file was"
        advice = "they showed replaced rows" if settings.add else "`add` keeps earlier puzzles"
        warn(f"{files} removed, such as {min(gone)}; {advice}")
    before = {stem_of(row): row.get("url", "").strip() for row in index.earlier}
    now = {stem_of(row): row.get("url", "").strip() for row in index.rows}
    if changed := [stem for stem, url in now.items() if before.get(stem) not in (None, "", url)]:
        names = f"{len(changed)} names now hold" if changed[1:] else "1 name now holds"
        advice = "; with `names` set or id, a puzzle keeps its name" * changed[0].isdecimal()
        warn(f"{names} another puzzle, such as {changed[0]}{advice}")


@dataclass(frozen=True)
class Exporter:
    """`graded` and `drawn` may run in other processes."""

    settings: Export
    artwork: Artwork | None  # the web has no pictures
    voice: Voice

    def graded(self, found: Subject) -> Graded:
        puzzle = grade_of(found)
        if not self.settings.steps:
            return puzzle, None
        steps = steps_from(Board(puzzle.grid), puzzle.grid.frame.read(puzzle.solution), "simplest")
        walk = [step_record(step.said(self.voice)) for step in steps]
        return puzzle, json.dumps(puzzle_record(puzzle) | {"steps": walk})

    def _name(self, place: Place) -> str:
        """What a caption calls the puzzle."""
        date = place.date
        with suppress(ValueError):
            date = self.voice.date(datetime.date.fromisoformat(date))
        return f"{date} {place.label}".strip()

    def _scene(self, puzzle: Puzzle, marks: Sequence[str] = ()) -> Scene:
        tinted = tints(puzzle.grid, puzzle.extra) if self.settings.tint else {}
        return Scene(puzzle.grid, marks, tinted=tinted)

    def _answer(self, puzzle: Puzzle, place: Place) -> Captioned:
        caption = self.voice(captions.ANSWER(name=self._name(place)))
        return self._scene(puzzle, puzzle.solution), caption

    def _items(
        self, puzzles: Iterable[Graded], index: Index, yesterdays: Yesterdays
    ) -> Iterator[Item]:
        placed = ((each, index.place({**each[0].extra, "id": each[0].id})) for each in puzzles)
        if not self.settings.block:
            return ((*each, None) for each in placed)
        whole = list(placed)  # the day before may come later
        before = yesterdays.of([(puzzle, place) for (puzzle, _), place in whole])
        return ((*each, other) for each, other in zip(whole, before, strict=True))

    def _pictures(self, artwork: Artwork, item: Item) -> dict[str, bytes]:
        """By their columns of the index."""
        (puzzle, _), place, before = item
        pictures = {}
        title = captions.LEVELLED if puzzle.level else captions.PUZZLE
        for key, marks, phrase in (
            ("puzzle", (), title),
            ("answer", puzzle.solution, captions.ANSWER),
        ):
            text = ""
            if self.settings.caption:
                text = self.voice(phrase(name=self._name(place), level=puzzle.level))
            pictures[key] = artwork.draw(self._scene(puzzle, marks), text)
        if self.settings.block:
            text = self.voice(title(name=self._name(place), level=puzzle.level))
            answer = self._answer(*before) if before else None
            rules = self.voice(block.RULES())
            pictures["block"] = artwork.block(self._scene(puzzle), text, rules, answer)
        return pictures

    def drawn(self, item: Item) -> tuple[Place, Record, dict[str, bytes]]:
        """A puzzle's row of the index, and its files."""
        (puzzle, walk), place, _ = item
        size = f"{puzzle.grid.width}x{puzzle.grid.height}"
        row: Record = puzzle_record(puzzle) | {"size": size, "answer": None, "steps": None}
        row.pop("block", None)
        if self.artwork:
            suffix, contents = self.artwork.kind, self._pictures(self.artwork, item)
        else:
            text = puzzle_file(playable(puzzle, self.settings.tint))
            suffix, contents = "json", {"puzzle": text.encode()}
        row |= {key: f"{place.stem}-{key}.{suffix}" for key in contents}
        files = {row[key]: data for key, data in contents.items()}
        if walk:
            row["steps"] = f"{place.stem}-steps.json"
            files[row["steps"]] = walk.encode()
        return place, row, files

    def write(
        self, puzzles: Iterable[Graded], folder: Path, job: Job, yesterdays: Yesterdays
    ) -> int:
        """Gives their count."""
        with open_store(folder) as store:
            index, count = Index(folder, self.settings.names, self.settings.add), 0
            earlier = {name for row in index.earlier for name in files_of(row)}
            for draft in folder.glob(".export-????????.tmp"):  # an earlier release's
                shutil.rmtree(draft, ignore_errors=True)

            def put(files: Mapping[str, bytes | str]) -> None:
                for name, data in files.items():
                    if name not in earlier and os.path.lexists(folder / name):
                        raise InputError(
                            f"{folder / name} is not in {INDEX}, and is left as it is;"
                            " move it, or use another folder"
                        )
                    store.write(name, data)

            if self.settings.kind == WEB:
                put(modules(self.voice))
            items = self._items(puzzles, index, yesterdays)
            with closing(spread(self.drawn, items, job.jobs)) as drawn:
                for place, row, files in drawn:
                    put(files)
                    index.fill(place, row)
                    count += 1
            if not count:
                raise InputError("there are no puzzles to export")
            store.write(INDEX, index.text())
            gone = earlier.difference(*map(files_of, index.rows))
            gone = {name for name in gone if os.path.lexists(folder / name)}
            store.remove(gone)
            store.commit()
        _report(index, gone, self.settings, job.warn)
        if lacking := yesterdays.lacking:
            blocks = f"{len(lacking)} blocks have" if lacking[1:] else "1 block has"
            job.warn(
                f"{blocks} no answer, such as {lacking[0]}: the puzzle before it was not found,"
                " was rejected, or is the same one"
            )
        return count

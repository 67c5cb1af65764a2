"""The pack, the page and the report that a recipe may ask for beside its puzzles."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from norigen.analysis.proof import prove
from norigen.core.errors import naming
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle
from norigen.publish.playable import playable
from norigen.publish.report import Measured, Report, measure
from norigen.settings.language import voice_for
from norigen.settings.recipe import Recipe
from norigen.storage.store import Store
from norigen.web.player import to_page
from norigen.workers import spread

PACK, ANSWERS, COVER, PAGE = "pack.pdf", "answers.pdf", "cover.pdf", "index.html"
REPORT = "report.html"
EXTRAS = PACK, ANSWERS, COVER, PAGE, REPORT


class Extras:
    def __init__(self, recipe: Recipe, base: Path) -> None:
        """Read and check every file that they name. Paths start from `base`."""
        self._title = recipe.name
        self._warnings: list[str] = []
        self._book, self._page = None, recipe.page
        if pack := recipe.pack:
            from norigen.publish.book import Book  # it is slow to import

            with naming("pack"):
                self._book = Book(pack, self._warnings.append, base)
                self._book.name_sets(each.name or n for n, each in enumerate(recipe.set, 1))
        with naming("page"):
            lang = recipe.page.lang if recipe.page else None
            self._voice = voice_for(lang, self._warnings.append, base)
        wanted = {
            PACK: pack,
            ANSWERS: pack and pack.answers == "separate",
            COVER: pack and pack.cover,
            PAGE: recipe.page,
            REPORT: recipe.report,
        }
        self.names = [name for name, asked in wanted.items() if asked]

    def write(
        self, store: Store, placed: Sequence[tuple[Puzzle, Mapping[str, Any]]], job: Job
    ) -> None:
        """Each puzzle comes with its `set` and `number`, which older records lack."""
        proved = spread(prove, [puzzle for puzzle, _ in placed], job.jobs)
        puzzles = [
            replace(each, extra={**each.extra, **place})
            for each, (_, place) in zip(list(proved), placed, strict=True)
        ]
        for text in dict.fromkeys(self._warnings):
            job.warn(text)
        if book := self._book:
            pack = book.printed(list(spread(book.prepare, puzzles, job.jobs)), job.warn)
            for name, data in ((PACK, pack.pdf), (ANSWERS, pack.answers), (COVER, pack.cover)):
                if data:
                    store.publish(name, data)
        if self._page:
            data_of_each = list(spread(partial(playable, tint=self._page.tint), puzzles, job.jobs))
            store.publish(PAGE, to_page(data_of_each, self._page.title, self._voice))
        if REPORT in self.names:
            found = [
                Measured(n, *each) for n, each in enumerate(spread(measure, puzzles, job.jobs), 1)
            ]
            # The page is in the batch's folder, and must not depend on where that is.
            store.publish(REPORT, Report(found, [], self._title, Path()).html)

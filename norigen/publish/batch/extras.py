"""The pack, the page and the report that a recipe may ask for beside its puzzles."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from norigen.analysis.proof import prove
from norigen.core.errors import InputError, naming
from norigen.core.puzzle import Puzzle
from norigen.publish.playable import playable
from norigen.publish.report import Report, measure
from norigen.settings.language import voice_for
from norigen.settings.pack import is_path
from norigen.settings.page import Page
from norigen.settings.recipe import Recipe
from norigen.storage.store import Store
from norigen.web.player import to_page
from norigen.web.report import Measured
from norigen.workers import spread

PACK, ANSWERS, COVER, PAGE = "pack.pdf", "answers.pdf", "cover.pdf", "index.html"
REPORT = "report.html"
EXTRAS = PACK, ANSWERS, COVER, PAGE, REPORT


@contextmanager
def looking_for(names: Iterable[str], base: Path) -> Iterator[None]:
    """If one of a recipe's files is missing, make an InputError say where its paths start."""
    try:
        yield
    except InputError as error:
        if all(os.path.exists(base / name) for name in names):  # noqa: PTH110 - it may be overlong
            raise
        raise InputError(
            f"{error}; a recipe's paths start from its folder, {base.resolve()}"
        ) from None


def _paths_in(table: Page | None) -> Iterator[str]:
    for key, value in table.given().items() if table else ():
        if is_path(key, value):
            yield from value if isinstance(value, tuple) else [value]


class Extras:
    def __init__(self, recipe: Recipe, base: Path) -> None:
        """Read and check every file that they name. Paths start from `base`."""
        self.paths = [*_paths_in(pack := recipe.pack), *_paths_in(recipe.page)]
        self._title, self._page, self._book = recipe.name, recipe.page, None
        self._warnings: list[str] = []
        if pack:
            from norigen.publish.book import Book  # it is slow to import

            with naming("pack"), looking_for(self.paths, base):
                self._book = Book(pack, self._warnings.append, base)
                self._book.name_sets(each.name or n for n, each in enumerate(recipe.set, 1))
        with naming("page"), looking_for(self.paths, base):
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

    def write(self, store: Store, stored: list[Puzzle], places: list[dict[str, object]]) -> None:
        job = store.job
        puzzles = [
            replace(each, extra={**each.extra, **place})
            for each, place in zip(list(spread(prove, stored, job.jobs)), places, strict=True)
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

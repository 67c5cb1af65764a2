"""The pack, the page and the report that a recipe may ask for beside its puzzles."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import compress
from pathlib import Path
from typing import Any

from norigen.core.errors import InputError, naming
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle
from norigen.publish.batch.manifest import Manifest, read_manifest
from norigen.publish.ownership import MANIFEST
from norigen.publish.playable import playable
from norigen.publish.report import Report, measure
from norigen.settings.language import voice_for
from norigen.settings.model import STORED
from norigen.settings.pack import Pack, is_path
from norigen.settings.recipe import Recipe
from norigen.web.player import to_page
from norigen.web.report import Measured
from norigen.workers import spread

EXTRAS = "pack.pdf", "answers.pdf", "cover.pdf", "index.html", "report.html"


def recipe_folder(folder: Path, manifest: Manifest) -> Path:
    """Where the paths of a batch's stored recipe start."""
    return folder / manifest["font_folder"] if "font_folder" in manifest else Path()


def stored_pack(inputs: Sequence[Path]) -> dict[str, Any]:
    """The `[pack]` of the only input, if it is a batch's folder, with usable paths to its files."""
    # Unlike Path.is_file, this accepts an overlong name, such as a link.
    if len(inputs) != 1 or not os.path.isfile(path := inputs[0] / MANIFEST):  # noqa: PTH113
        return {}
    base = recipe_folder(inputs[0], manifest := read_manifest(path))
    settings = Pack.parse(manifest["recipe"].get("pack") or {}, STORED).given()
    for key, value in settings.items():
        if is_path(key, value):
            settings[key] = [base / n for n in value] if isinstance(value, tuple) else base / value
    return settings


@contextmanager
def looking_for(names: Iterable[str], base: Path) -> Iterator[None]:
    """If one of a recipe's files is missing, make an InputError say where its paths start."""
    try:
        yield
    except InputError as error:
        if all(os.path.exists(base / name) for name in names):  # noqa: PTH110 - it may be overlong
            raise
        where = f"a recipe's paths start from its folder, {base.resolve()}"
        raise InputError(f"{error}; {where}") from None


class Extras:
    def __init__(self, recipe: Recipe, base: Path, job: Job) -> None:
        """Read and check every file that they name. Paths start from `base`."""
        pack, page, warn = recipe.pack, recipe.page, cache(job.warn)  # each warning is given once
        self.recipe, self.base, self._job, self._book = recipe, base, job, None
        self.paths: list[str] = []
        for key, value in (item for each in (pack, page) if each for item in each.given().items()):
            if is_path(key, value):
                self.paths += value if isinstance(value, tuple) else [value]
        if pack:
            from norigen.publish.book import Book  # it is slow to import

            with naming("pack"), looking_for(self.paths, base):
                self._book = Book(pack, warn, base)
                self._book.name_sets(each.name or n for n, each in enumerate(recipe.set, 1))
        with naming("page"), looking_for(self.paths, base):
            self._voice = voice_for(page.lang if page else None, warn, base)
        asked = pack, pack and pack.answers == "separate", pack and pack.cover, page, recipe.report
        self.names = list(compress(EXTRAS, asked))

    def contents(self, puzzles: list[Puzzle]) -> Iterator[str | bytes]:
        """The content of each file in `names`."""
        jobs = self._job.jobs
        if book := self._book:
            pack = book.printed(list(spread(book.prepare, puzzles, jobs)), self._job.warn)
            yield from filter(None, (pack.pdf, pack.answers, pack.cover))
        if page := self.recipe.page:
            playables = list(spread(partial(playable, tint=page.tint), puzzles, jobs))
            yield to_page(playables, page.title, self._voice)
        if self.recipe.report:
            found = [Measured(n, *each) for n, each in enumerate(spread(measure, puzzles, jobs), 1)]
            # The page is in the batch's folder, and must not depend on where that is.
            yield Report(found, [], self.recipe.name, Path()).html

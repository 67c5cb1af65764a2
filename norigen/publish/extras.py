"""The pack and the page that a recipe may ask for beside its puzzles."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from norigen.analysis.proof import prove
from norigen.core.errors import InputError, excerpt
from norigen.core.puzzle import Puzzle
from norigen.formats.files import check_keys, naming, write_file
from norigen.formats.language import Warn, voice_for
from norigen.publish.printing import playable
from norigen.render.paper.options import KEYS, parse_title
from norigen.render.web.player import to_page

PACK, ANSWERS, COVER, PAGE = "pack.pdf", "answers.pdf", "cover.pdf", "index.html"


def _settings(value: object, keys: tuple[str, ...], name: str) -> dict[str, Any] | None:
    if value is False:
        return None
    if value is not True and not isinstance(value, Mapping):
        raise InputError(f"this must be true, false or a table, not {excerpt(value)}")
    return {"title": name, **check_keys({} if value is True else value, keys)}


class Extras:
    def __init__(self, recipe: Mapping[str, Any], name: str, base: Path) -> None:
        self._warnings: list[str] = []
        self._book = None
        with naming("pack"):
            pack = _settings(recipe.get("pack", False), KEYS, name)
            if pack is not None:
                from norigen.publish.book import Book  # reportlab is slow to import

                self._book = Book(pack, self._warnings.append, base)
                for each in recipe["set"]:
                    self._book.check_chapter(each.get("name"))
        with naming("page"):
            page = _settings(recipe.get("page", False), ("title", "lang"), name)
            self._voice = voice_for((page or {}).get("lang"), self._warnings.append, base)
            self._page_title = None if page is None else parse_title("title", page["title"])
        self.fields = {key: value for key, value in (("pack", pack), ("page", page)) if value}

    @property
    def names(self) -> list[str]:
        """The files that it writes, beside the puzzles."""
        pack = self._book and self._book.options
        wanted = {
            PACK: pack,
            ANSWERS: pack and pack.answers == "separate",
            COVER: pack and pack.cover,
            PAGE: self._page_title is not None,
        }
        return [name for name, asked in wanted.items() if asked]

    def write(
        self, folder: Path, made: Iterable[Puzzle], places: Iterable[Mapping[str, Any]], warn: Warn
    ) -> list[str]:
        """`places` has the `set` and `number` of each, which older records lack."""
        puzzles = [
            replace(prove(each), extra={**each.extra, **place})
            for each, place in (zip(made, places, strict=True) if self.fields else ())
        ]
        for text in dict.fromkeys(self._warnings):
            warn(text)
        if self._book:
            pack = self._book.printed(puzzles, warn)
            for name, data in ((PACK, pack.pdf), (ANSWERS, pack.answers), (COVER, pack.cover)):
                if data:
                    write_file(folder / name, data)
        if self._page_title is not None:
            page = to_page(list(map(playable, puzzles)), self._page_title, self._voice)
            write_file(folder / PAGE, page)
        return self.names

"""The pack and the page that a recipe may ask for beside its puzzles."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from norigen.analysis.proof import prove
from norigen.core.errors import InputError, excerpt
from norigen.core.puzzle import Puzzle
from norigen.formats.files import check_keys, naming, write_file
from norigen.publish.printing import pack_options, playable
from norigen.render.paper.options import KEYS, parse_title
from norigen.render.web.player import to_page

PACK, ANSWERS, PAGE = "pack.pdf", "answers.pdf", "index.html"


def _settings(value: object, keys: tuple[str, ...], name: str) -> dict[str, Any] | None:
    if value is False:
        return None
    if value is not True and not isinstance(value, Mapping):
        raise InputError(f"this must be true, false or a table, not {excerpt(value)}")
    return {"title": name, **check_keys({} if value is True else value, keys)}


class Extras:
    def __init__(self, recipe: Mapping[str, Any], name: str, base: Path) -> None:
        with naming("pack"):
            pack = _settings(recipe.get("pack", False), KEYS, name)
            self._pack = None if pack is None else pack_options(pack, base)
        with naming("page"):
            page = _settings(recipe.get("page", False), ("title",), name)
            self._page_title = None if page is None else parse_title("title", page["title"])
        self.fields = {key: value for key, value in (("pack", pack), ("page", page)) if value}

    @property
    def names(self) -> list[str]:
        """The files that it writes, beside the puzzles."""
        separate = self._pack and self._pack.answers == "separate"
        wanted = {PACK: self._pack, ANSWERS: separate, PAGE: self._page_title is not None}
        return [name for name, asked in wanted.items() if asked]

    def write(
        self, folder: Path, made: Iterable[Puzzle], places: Iterable[Mapping[str, Any]]
    ) -> list[str]:
        """`places` has the `set` and `number` of each, which older records lack."""
        puzzles = [
            replace(prove(each), extra={**each.extra, **place})
            for each, place in (zip(made, places, strict=True) if self.fields else ())
        ]
        if self._pack:
            from norigen.render.paper.pack import to_pack  # reportlab is slow to import

            pack = to_pack(puzzles, self._pack)
            write_file(folder / PACK, pack.pdf)
            if pack.answers:
                write_file(folder / ANSWERS, pack.answers)
        if self._page_title is not None:
            write_file(folder / PAGE, to_page(list(map(playable, puzzles)), self._page_title))
        return self.names

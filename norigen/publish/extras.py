"""The pack and the page that a recipe may ask for beside its puzzles."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from norigen.core.errors import InputError, excerpt
from norigen.generator.proof import prove
from norigen.publish.files import check_keys, naming, read_entries, write_file
from norigen.publish.printing import pack_options
from norigen.render import paper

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
            pack = _settings(recipe.get("pack", False), paper.KEYS, name)
            self._pack = None if pack is None else pack_options(pack, base)
        with naming("page"):
            page = _settings(recipe.get("page", False), ("title",), name)
            self._page_title = None if page is None else paper.parse_title("title", page["title"])
        self.fields = {key: value for key, value in (("pack", pack), ("page", page)) if value}

    @property
    def names(self) -> list[str]:
        """The files that it writes, beside the puzzles."""
        separate = self._pack and self._pack.answers == "separate"
        wanted = {PACK: self._pack, ANSWERS: separate, PAGE: self._page_title is not None}
        return [name for name, asked in wanted.items() if asked]

    def _contents(self, puzzles_path: Path) -> Iterator[tuple[str, str | bytes]]:
        from norigen.render.pack import to_pack
        from norigen.render.player import to_page

        puzzles = [prove(entry.grid, None) for entry in read_entries(puzzles_path)]
        if self._pack:
            pack = to_pack(puzzles, self._pack)
            yield PACK, pack.pdf
            if pack.answers:
                yield ANSWERS, pack.answers
        if self._page_title is not None:
            yield PAGE, to_page(puzzles, self._page_title)

    def write(self, puzzles_path: Path) -> list[str]:
        for name, content in self._contents(puzzles_path) if self.fields else ():
            write_file(puzzles_path.with_name(name), content)
        return self.names

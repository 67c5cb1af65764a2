"""A pack or book from its settings: the files that they name, the teaching, and the cover."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from norigen.analysis.coaching import coaching
from norigen.analysis.proof import with_level
from norigen.core.errors import InputError, excerpt
from norigen.core.puzzle import Puzzle
from norigen.formats.files import naming, read_small
from norigen.formats.fonts import read_font
from norigen.formats.language import Warn, voice_for
from norigen.render.paper.chapters import name_in
from norigen.render.paper.cover import CoverOptions, to_cover
from norigen.render.paper.options import COVER_KEYS, PackOptions
from norigen.render.paper.pack import Pack, Prose, to_pack, typeface_for
from norigen.render.paper.teaching import lesson_pages, nudge_pages


def _path(key: str, name: object, base: Path) -> Path:
    if not isinstance(name, str | PathLike) or "\0" in str(name):
        raise InputError(f"{key} must be the name of a file, not {excerpt(name)}")
    return base / name


class Book:
    def __init__(self, fields: Mapping[str, object], warn: Warn, base: Path = Path()) -> None:
        """Read and check everything that needs no puzzle. Paths start from `base`."""
        given = {key: value for key, value in fields.items() if value is not None}
        for key in ("imprint", "blurb"):
            if key in given:
                with naming(path := _path(key, given[key], base)):
                    given[key] = read_small(path)
        font = read_font(_path("font", given["font"], base)) if "font" in given else None
        self.options = PackOptions.parse(given, font, voice_for(given.get("lang"), warn, base))
        self._typeface = typeface_for(self.options)
        self._cover = CoverOptions.parse({key: given[key] for key in COVER_KEYS if key in given})
        self._typeface.settable(" ".join(str(given.get("blurb", "")).split()))

    def check_chapter(self, name: object) -> None:
        self._typeface.settable(name_in(name))

    def _teaching(self, puzzles: Sequence[Puzzle]) -> tuple[Prose | None, Prose | None]:
        options, voice = self.options, self.options.voice
        if not (options.lessons or options.nudges):
            return None, None
        lessons, nudges = coaching(puzzles)
        return (
            (lambda document, size, page: lesson_pages(document, lessons, voice, size, page))
            if options.lessons and lessons
            else None,
            (lambda document, size, page: nudge_pages(document, nudges, voice, size, page))
            if options.nudges and nudges
            else None,
        )

    def printed(self, proved: Sequence[Puzzle], warn: Warn) -> Pack:
        options, puzzles = self.options, list(map(with_level, proved))
        pack = to_pack(puzzles, options, *self._teaching(puzzles), warn)
        if options.cover and options.book:
            pack.cover = to_cover(
                self._cover,
                trim=options.book,
                pages=pack.pages,
                title=options.title,
                subtitle=options.subtitle,
                author=options.author,
                puzzles=puzzles,
                typeface=self._typeface,
                voice=options.voice,
                warn=warn,
                large_print=options.large_print,
            )
        return pack

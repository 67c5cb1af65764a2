"""A pack or book from its settings: the files that they name, the teaching, and the cover."""

from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from norigen.analysis.proof import with_level
from norigen.core.errors import naming
from norigen.core.job import Warn
from norigen.core.puzzle import Puzzle
from norigen.logic.lessons import lessons
from norigen.logic.nudges import Coaching, coaching
from norigen.render.paper.chapters import name_in
from norigen.render.paper.cover import to_cover
from norigen.render.paper.pack import Printed, Prose, to_pack, typeface_for
from norigen.render.paper.sheet import PackOptions
from norigen.render.paper.teaching import lesson_pages, nudge_pages
from norigen.settings.language import voice_for
from norigen.settings.pack import Pack
from norigen.storage.files import read_font, read_small

Prepared = tuple[Puzzle, Coaching | None]


def _text_in(name: str | PathLike[str] | None, base: Path) -> str:
    if name is None:
        return ""
    with naming(base / name):
        return read_small(base / name).strip()


def _prepared(teach: bool, proved: Puzzle) -> Prepared:
    return with_level(proved), coaching(proved) if teach else None


class Book:
    def __init__(self, settings: Pack, warn: Warn, base: Path = Path()) -> None:
        """Read and check everything that needs no puzzle. Paths start from `base`."""
        imprint, blurb = _text_in(settings.imprint, base), _text_in(settings.blurb, base)
        font = None if settings.font is None else read_font(base / settings.font)
        voice = voice_for(settings.lang, warn, base)
        self._options = PackOptions(settings.titled(voice), voice, font, imprint, blurb)
        self._typeface = typeface_for(self._options)
        self._typeface.settable(" ".join(blurb.split()))
        # The work on each proved puzzle, which may be done in another process.
        self.prepare: Callable[[Puzzle], Prepared]
        self.prepare = partial(_prepared, settings.lessons or settings.nudges)

    def check_chapter(self, name: object) -> None:
        self._typeface.settable(name_in(name))

    def _teaching(self, coached: list[Coaching]) -> tuple[Prose | None, Prose | None]:
        settings, voice = self._options.settings, self._options.voice
        used = set().union(*(each.techniques for each in coached))
        taught = [each for each in (lessons() if used else ()) if each.step.technique in used]
        nudges = [(at, nudge) for at, each in enumerate(coached, 1) for nudge in each.nudges]
        return (
            (lambda document, size, page: lesson_pages(document, taught, voice, size, page))
            if settings.lessons and taught
            else None,
            (lambda document, size, page: nudge_pages(document, nudges, voice, size, page))
            if settings.nudges and nudges
            else None,
        )

    def printed(self, prepared: Sequence[Prepared], warn: Warn) -> Printed:
        puzzles = [puzzle for puzzle, _ in prepared]
        teaching = self._teaching([each for _, each in prepared if each])
        pack = to_pack(puzzles, self._options, *teaching, warn)
        if self._options.settings.cover:
            pack.cover = to_cover(self._options, pack.pages, puzzles, self._typeface, warn)
        return pack

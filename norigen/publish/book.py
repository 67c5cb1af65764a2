"""A pack or book from its settings: the files that they name, the teaching, and the cover."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from norigen.analysis.proof import with_level
from norigen.book.chapters import name_in
from norigen.book.checks import check_fit, placing_warnings, titles_by_set
from norigen.book.cover import BLEED, paragraphs_in, to_cover
from norigen.book.cover_art import read_cover_art
from norigen.book.interior import Printed, to_pack
from norigen.book.own_pages import read_pages
from norigen.book.page_setup import PackOptions, page_size_for
from norigen.book.typeset import Design, typesetter
from norigen.core.errors import InputError, naming
from norigen.core.job import Warn
from norigen.core.names import set_label
from norigen.core.puzzle import Puzzle, answer_key
from norigen.draw.typeface import Typeface
from norigen.logic.coaching import Coaching, coaching
from norigen.logic.walks import effort_of_grid
from norigen.publish.candidates import executor_for
from norigen.publish.series import Series
from norigen.settings.language import voice_for
from norigen.settings.pack import Pack
from norigen.settings.request import Request
from norigen.storage.files import read_font, read_small, will_read
from norigen.words import pages
from norigen.words.voice import Voice

BEYOND_EFFORT = 10_000  # stands for the effort of a puzzle that the techniques cannot finish
COVER_TRIES = 10  # the puzzles to try for a cover at each size

Prepared = tuple[Puzzle, Coaching | None]


def _text_in(name: str | PathLike[str] | None, base: Path) -> str:
    if name is None:
        return ""
    with naming(base / name):
        return read_small(base / name).strip()


def _prepared(teach: bool, proved: Puzzle) -> Prepared:
    return with_level(proved), coaching(proved) if teach else None


def _weighed(proved: Puzzle) -> Prepared:
    """For worksheets, which are dealt by effort across the levels of a climb."""
    effort = effort_of_grid(proved.grid, proved.grid.frame.read(proved.solution)) or BEYOND_EFFORT
    return replace(
        with_level(proved), extra={**proved.extra, "effort": effort, "climb": False}
    ), None


def cover_sample(size: int, title: str, puzzles: Sequence[Puzzle]) -> Puzzle:
    """Make a puzzle for the cover whose answer is none of the book's, in any orientation."""
    taken = {answer_key(puzzle.solution) for puzzle in puzzles}
    series = Series(
        Request.parse({"size": size, "grade": "easy"}), f"cover {title}", COVER_TRIES, 0, "varied"
    )
    with executor_for(1) as source:
        for puzzle in series.draw(source, set()):
            if answer_key(puzzle.solution) not in taken:
                return puzzle
    return cover_sample(size + 1, title, puzzles)  # a large book can use up a small size's answers


def typeface_for(font: Path | None, voice: Voice, design: Design) -> Typeface:
    """Refuses a font that cannot set the language, so call it before any long work."""
    if font:
        read_font(font)
    typeface = Typeface(font, voice.code, design.fonts)
    try:
        for phrase in (*pages.RULES, pages.NOTES, pages.HOW_TO_PLAY):
            typeface.settable(voice.template(phrase))
    except InputError as error:
        example = "; Noto Sans CJK is a free one" * voice.code.startswith("ja")
        raise InputError(f"a PDF in the language {voice.code!r}: {error}{example}") from None
    return typeface


class Book:
    def __init__(self, settings: Pack, warn: Warn, base: Path = Path()) -> None:
        """Read and check everything that needs no puzzle. Paths start from `base`."""
        imprint, blurb = _text_in(settings.imprint, base), _text_in(settings.blurb, base)
        voice, design = voice_for(settings.lang, warn, base), Design(settings.design, base)
        will_read(*design.files().values())
        font = None if settings.font is None else base / settings.font
        design.check(typeface := typeface_for(font, voice, design))
        self._options = PackOptions(settings.titled(voice), voice, design, typeface, imprint, blurb)
        typeface.settable(
            " ".join([settings.title, settings.subtitle, settings.author, imprint, blurb])
        )
        typeface.settable(" ".join(settings.chapter.values()))
        self._files: dict[str, bytes] = {}
        self._options = self._options._replace(
            front=tuple(self._own("front", base / name, warn) for name in settings.front),
            back=tuple(self._own("back", base / name, warn) for name in settings.back),
        )
        self._sets_named = False
        paragraphs_in(blurb)  # refuse an overlong blurb before any puzzle is made
        if settings.cover_art is not None and settings.trim:
            front = settings.trim[0] + BLEED, settings.trim[1] + 2 * BLEED
            art = read_cover_art(base / settings.cover_art, front, warn)
            self._options = self._options._replace(cover_art=art)
        # The work on each proved puzzle, which may be done in another process.
        self.prepare: Callable[[Puzzle], Prepared]
        self.prepare = partial(_prepared, settings.lessons or settings.nudges)
        if settings.sheets:
            self.prepare = _weighed

    def _own(self, kind: str, path: Path, warn: Warn) -> dict[str, object]:
        """The section for one file of the user's own pages."""
        own = read_pages(path, re.split("[-_@]", self._options.voice.code)[0])
        with naming(path):
            self._options.typeface.settable(own.words)
        for text in placing_warnings(own, page_size_for(self._options.settings, 0)[:2]):
            warn(text)
        self._files |= own.files
        return {"kind": kind, **own.data}

    def name_sets(self, names: Iterable[object]) -> None:
        """Match the chapter titles to the sets.

        A batch calls this early, before it has any puzzle.
        """
        sets = list(filter(None, dict.fromkeys(map(set_label, names))))
        settings = self._options.settings
        titles = titles_by_set(settings.chapter, sets)
        self._options.typeface.settable(" ".join(name_in(n) for n in sets if n not in titles))
        settings = settings.model_copy(update={"chapter": titles})
        self._options, self._sets_named = self._options._replace(settings=settings), True

    def printed(self, prepared: Sequence[Prepared], warn: Warn) -> Printed:
        if not prepared:
            raise InputError("there are no puzzles to print")
        if self._options.settings.chapter and not self._sets_named:
            self.name_sets(puzzle.extra.get("set") for puzzle, _ in prepared)
        options, puzzles = self._options, [puzzle for puzzle, _ in prepared]
        coached = [each for _, each in prepared if each]
        with typesetter(options.design, options.typeface) as press:
            for name, content in self._files.items():
                press.add(name, content)
            pack, cells = to_pack(puzzles, coached, options, press)
            check_fit(options.settings, puzzles, pack.pages, cells, warn)
            if options.settings.cover:
                samples = [cover_sample(size, options.settings.title, puzzles) for size in (8, 6)]
                pack.cover = to_cover(puzzles, samples, pack.pages, options, press, warn)
        return pack

"""A pack or book from its settings: the files that they name, the teaching, and the cover."""

from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from norigen.analysis.proof import with_level
from norigen.core.errors import InputError, naming
from norigen.core.job import Warn
from norigen.core.puzzle import Puzzle
from norigen.logic.nudges import Coaching, coaching
from norigen.render.paper.chapters import name_in
from norigen.render.paper.pack import Printed, to_pack
from norigen.render.paper.sheet import PackOptions
from norigen.render.paper.typeface import Typeface
from norigen.render.paper.typeset import Design, typesetter
from norigen.settings.language import voice_for
from norigen.settings.pack import Pack
from norigen.storage.files import read_font, read_small, will_read
from norigen.words import pages
from norigen.words.voice import Voice

Prepared = tuple[Puzzle, Coaching | None]


def _text_in(name: str | PathLike[str] | None, base: Path) -> str:
    if name is None:
        return ""
    with naming(base / name):
        return read_small(base / name).strip()


def _prepared(teach: bool, proved: Puzzle) -> Prepared:
    return with_level(proved), coaching(proved) if teach else None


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
        # The work on each proved puzzle, which may be done in another process.
        self.prepare: Callable[[Puzzle], Prepared]
        self.prepare = partial(_prepared, settings.lessons or settings.nudges)

    def check_chapter(self, name: object) -> None:
        self._options.typeface.settable(name_in(name))

    def printed(self, prepared: Sequence[Prepared], warn: Warn) -> Printed:
        if not prepared:
            raise InputError("there are no puzzles to print")
        options, puzzles = self._options, [puzzle for puzzle, _ in prepared]
        coached = [each for _, each in prepared if each]
        with typesetter(options.design, options.typeface) as press:
            pack = to_pack(puzzles, coached, options, press, warn)
        return pack

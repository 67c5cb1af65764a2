"""A pack or book from its settings: the files that they name, the checks, and the cover."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from norigen.analysis.proof import effort_of, with_level
from norigen.book.chapters import name_in, titles_by_set
from norigen.book.cover import cover_data, paragraphs_in, read_cover_art
from norigen.book.interior import Interior
from norigen.book.own_pages import read_pages
from norigen.book.pagination import page_size_for
from norigen.book.typeset import Design
from norigen.core.errors import InputError, naming
from norigen.core.job import Warn
from norigen.core.names import set_label
from norigen.core.paper import INCH, MM
from norigen.core.puzzle import Puzzle, answer_key
from norigen.logic.coaching import Coaching, coaching
from norigen.publish.candidates import inline
from norigen.publish.series import Series
from norigen.settings.language import voice_for
from norigen.settings.model import File
from norigen.settings.pack import Pack
from norigen.settings.request import Request
from norigen.storage.files import read_small
from norigen.words.pages import HOW_TO_PLAY, NOTES, RULES

BEYOND_EFFORT = 10_000  # stands for the effort of a puzzle that the techniques cannot finish
COVER_TRIES = 10  # the puzzles to try for a cover at each size
SMALL_CELL, SMALLEST_CELL = 5 * MM, 4.0  # in points; less gets a warning, and a refusal
# The most pages on white and on cream paper, for the trims at which KDP takes fewer than usual.
KDP_PAGES = {(8.5, 11.0): (590, 550), (8.5, 8.5): (590, 550), (8.25, 8.25): (800, 776)}

Prepared = tuple[Puzzle, Coaching | None]


@dataclass
class Printed:
    pdf: bytes
    answers: bytes | None  # a separate PDF of the answers, if one was asked for
    pages: int  # the length of `pdf`
    cover: bytes | None = None


def _text_in(name: File | None, base: Path) -> str:
    if name is None:
        return ""
    with naming(base / name):
        return read_small(base / name).strip()


def _prepared(book: Pack, proved: Puzzle) -> Prepared:
    puzzle = with_level(proved)
    if book.sheets:  # worksheets are dealt by effort, across the levels of a climb
        effort = effort_of(proved)
        extra = {**proved.extra, "effort": effort or BEYOND_EFFORT, "climb": False}
        puzzle = replace(puzzle, extra=extra)
    return puzzle, coaching(proved) if book.lessons or book.nudges else None


def cover_sample(size: int, title: str, puzzles: Sequence[Puzzle]) -> Puzzle:
    """Make a puzzle for the cover whose answer is none of the book's, in any orientation."""
    taken = {answer_key(puzzle.solution) for puzzle in puzzles}
    request = Request.parse({"size": size, "grade": "easy"})
    series = Series(request, f"cover {title}", COVER_TRIES, 0, "varied")
    for puzzle in series.draw(inline, set()):
        if answer_key(puzzle.solution) not in taken:
            return puzzle
    return cover_sample(size + 1, title, puzzles)  # a large book can use up a small size's answers


def page_warnings(book: Pack, pages: int) -> Iterator[str]:
    """Say if a printer would refuse a book's trim or its number of pages."""
    if not book.trim:
        return
    width, height = (round(side / INCH, 2) for side in book.trim)
    if not (4 <= width <= 8.5 and 6 <= height <= 11.69):
        yield (
            f"the trim is {width:g}x{height:g} in, and Amazon KDP prints 4 to 8.5 in wide by 6 to"
            " 11.69 in high"
        )
    cream = book.stock == "cream"
    near = (most for trim, most in KDP_PAGES.items() if math.dist(trim, (width, height)) < 0.015)
    kdp = next(near, (828, 776))[cream]
    ranges = {"Amazon KDP": (24, kdp), "IngramSpark": (18, 1050 if cream else 1200)}
    if refusing := [
        f"{printer} takes {least} to {most}"
        for printer, (least, most) in ranges.items()
        if not least <= pages <= most
    ]:
        yield f"the book has {pages} pages; on {book.stock} paper, {' and '.join(refusing)}"


def _cell_warnings(book: Pack, cells: Mapping[str, float]) -> Iterator[str]:
    """`cells` maps "puzzle 1", "answer 1" and so on to a cell size. The smallest are refused."""
    for what in ("puzzle", "answer"):
        if small := [name for name in cells if name.startswith(what) and cells[name] < SMALL_CELL]:
            worst, advice = min(small, key=cells.__getitem__), "use a larger page or fewer on each"
            if cells[worst] < SMALLEST_CELL:
                raise InputError(f"{worst} is too large to print on a page of this size; {advice}")
            if what == "puzzle" or book.large_print:
                least = f"down to {int(10 * cells[worst] / MM) / 10} mm in {worst}"
                yield f"cells are under 5 mm in {len(small)} of the {what}s, {least}; {advice}"


class Book:
    def __init__(self, settings: Pack, warn: Warn, base: Path = Path()) -> None:
        """Read and check everything that needs no puzzle. Paths start from `base`."""
        imprint, blurb = _text_in(settings.imprint, base), _text_in(settings.blurb, base)
        self._voice = voice = voice_for(settings.lang, warn, base)
        self._book = book = settings.titled(voice)
        self._design = design = Design(book.design, base, book.font, voice.code)
        hint = " (Noto Sans CJK is a free font for it)" if voice.code.startswith("ja") else ""
        with naming(f"a PDF in the language {voice.code!r}{hint}"):
            design.typeface.settable(" ".join(map(voice.template, (*RULES, NOTES, HOW_TO_PLAY))))
        words = {"title": book.title, "subtitle": book.subtitle, "author": book.author}
        for text in (*words.values(), *book.chapter.values(), imprint, blurb):
            design.typeface.settable(text)
        design.data |= words | {"book": bool(book.book), "large_print": book.large_print}
        design.data["imprint"] = [" ".join(line.split()) for line in imprint.splitlines()]
        self._own = [
            {"kind": kind} | read_pages(base / name, design, page_size_for(book, 0)[:2], warn)
            for kind, names in (("front", book.front), ("back", book.back))
            for name in names
        ]
        self._blurb, self._sets_named = paragraphs_in(blurb), False
        design.data["art"] = None
        if book.cover_art and book.trim:
            art = read_cover_art(base / book.cover_art, book.trim, warn)
            design.data["art"] = design.add("cover-art.jpg", art)
        # The work on each proved puzzle, which may be done in another process.
        self.prepare = partial(_prepared, book)

    def name_sets(self, names: Iterable[object]) -> None:
        """Match the chapter titles to the sets. A batch calls this before it has any puzzle."""
        sets = list(filter(None, dict.fromkeys(map(set_label, names))))
        titles = titles_by_set(self._book.chapter, sets)
        self._design.typeface.settable(" ".join(name_in(n) for n in sets if n not in titles))
        self._book, self._sets_named = self._book.model_copy(update={"chapter": titles}), True

    def printed(self, prepared: Sequence[Prepared], warn: Warn) -> Printed:
        if not prepared:
            raise InputError("there are no puzzles to print")
        puzzles = [puzzle for puzzle, _ in prepared]
        if self._book.chapter and not self._sets_named:
            self.name_sets(puzzle.extra.get("set") for puzzle in puzzles)
        book, coached, cover = self._book, [each for _, each in prepared if each], None
        inside = Interior(puzzles, coached, self._own, book, self._voice, self._design)
        pdf, answers = inside.typeset()
        for text in (*page_warnings(book, inside.length), *_cell_warnings(book, inside.cells)):
            warn(text)
        if book.cover:
            samples = [cover_sample(size, book.title, puzzles) for size in (8, 6)]
            data = cover_data(book, self._voice, self._blurb, puzzles, samples, inside.length, warn)
            cover, _ = self._design.typeset("cover.typ", data)
        return Printed(pdf, answers, inside.length, cover)

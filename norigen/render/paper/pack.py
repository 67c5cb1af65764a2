"""Printable packs, and the interiors of books."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from norigen.core.errors import InputError
from norigen.core.puzzle import Puzzle
from norigen.render.board.geometry import Scene
from norigen.render.paper.chapters import chapters_of, day_of, label, numbered, with_levels
from norigen.render.paper.frontmatter import Contents, front_pages, imprint_lines
from norigen.render.paper.grids import Caption, draw_grids
from norigen.render.paper.leaves import Leaves, body_of
from norigen.render.paper.limits import cell_warnings, page_warnings
from norigen.render.paper.pagination import Body, Page, answer_pages, puzzle_pages
from norigen.render.paper.pdf import Document, Rehearsal
from norigen.render.paper.sheet import Area, PackOptions, Sheet, sheet_for
from norigen.render.paper.typeface import Typeface
from norigen.words import books
from norigen.words.pages import HOW_TO_PLAY, NOTES, RULES
from norigen.words.phrase import PHRASES, Phrase

# Sets a chapter of text at a size, on the pages that it asks for.
Prose = Callable[[Document, float, Callable[[], Area]], object]


class _Pair(NamedTuple):
    pdf: bytes
    answers: bytes | None  # a PDF of their own, if that was asked for


class Printed(_Pair):
    """Unpacks as `pdf` and `answers` alone."""

    pages: int = 0  # of `pdf`
    cover: bytes | None = None


class Pagination(NamedTuple):
    sheet: Sheet
    puzzles: list[Page]
    answers: list[Page]
    puzzle_page: list[int]  # for each puzzle
    answer_page: list[int]
    openings: dict[Phrase, int]  # the first page of the lessons, nudges and answers
    length: int


def typeface_for(options: PackOptions) -> Typeface:
    """Refuses a font or words that cannot be printed, so call it before any long work."""
    typeface, voice = Typeface(options.font), options.voice
    own = (phrase for phrase in PHRASES.values() if phrase.id.startswith("book."))
    try:
        for phrase in (*RULES, NOTES, HOW_TO_PLAY, *own):
            typeface.settable(voice.template(phrase))
    except InputError as error:
        example = "; IPAex Gothic (ipaexg.ttf) is a free one" * voice.code.startswith("ja")
        raise InputError(f"a PDF in the language {voice.code!r}: {error}{example}") from None
    for text in (
        options.settings.title,
        options.settings.subtitle,
        options.settings.author,
        *imprint_lines(options),
    ):
        typeface.settable(text)
    return typeface


class _Printer:
    def __init__(
        self, puzzles: Sequence[Puzzle], options: PackOptions, prose: dict[Phrase, Prose]
    ) -> None:
        self.puzzles, self.options, self.prose = puzzles, options, prose
        self.voice, self.book = options.voice, bool(options.settings.book)
        self.typeface = typeface_for(options)
        self.title = self.typeface.settable(options.settings.title)
        self.chapters = [
            chapter._replace(title=self.typeface.settable(chapter.title))
            for chapter in chapters_of(puzzles, self.voice, self.book)
        ]
        self.chapter_of = [chapter for chapter in self.chapters for _ in chapter.places]
        titled = self.book or any(chapter.named for chapter in self.chapters)
        self.starts = {chapter.places.start for chapter in self.chapters if titled}
        self.puzzle_cells: list[float] = []
        self.answer_cells: list[float] = []
        # A book's inner margin depends on its length, and its length on the margin.
        self.plan = self._plan_on(sheet_for(options.settings, 0))
        while (
            sheet := sheet_for(options.settings, self.plan.length)
        ).inner > self.plan.sheet.inner:
            self.plan = self._plan_on(sheet)

    def _leaves(self, kind: type[Document], sheet: Sheet) -> Leaves:
        document = kind(
            sheet, self.typeface, self.title, self.options.settings.author, self.voice.code
        )
        return Leaves(document, self.title, self.book)

    def _contents(self, puzzle_page: Sequence[int], openings: dict[Phrase, int]) -> Contents:
        def rows(*titles: Phrase) -> Contents:
            return [(self.voice(each()), "", openings[each]) for each in titles if each in openings]

        chapters = []
        for places, title, _ in self.chapters:
            holds = with_levels(
                numbered(books.HOLDS, places), self.puzzles[places.start : places.stop]
            )
            chapters.append((title, self.voice.part(holds), puzzle_page[places.start]))
        return [*rows(books.LESSONS), *chapters, *rows(books.NUDGES, books.ANSWERS)]

    def _text(self, leaves: Leaves, title: Phrase) -> dict[Phrase, int]:
        """Set the lessons or nudges, if there are any, and say where they open."""
        if title not in self.prose:
            return {}
        new_page, document = leaves.chapter(self.voice(title())), leaves.document
        first = document.page
        self.prose[title](document, document.sheet.type_size(10), new_page)
        leaves.end()
        return {title: first}

    def _numbers(self, leaves: Leaves, pages: list[Page], starts: set[int]) -> list[int]:
        numbers = []
        for page in pages:
            if page.places.start in starts:
                leaves.end_leaf()
            numbers += [leaves.document.page] * len(page.places)
            leaves.document.turn()
        return numbers

    def _plan_on(self, sheet: Sheet) -> Pagination:
        """Go through a draft, to learn where everything falls."""
        options, count = self.options, len(self.puzzles)
        body, back = Body.of(sheet, body_of(sheet, 1)), options.settings.answers == "back"
        apart = {chapter.places.start for chapter in self.chapters}
        puzzles = puzzle_pages(body, self.puzzles, options.settings.per_page, self.starts, apart)
        answers = answer_pages(body, self.puzzles) if options.settings.answers != "none" else []
        leaves = self._leaves(Rehearsal, sheet)
        openings = dict.fromkeys([*self.prose, *[books.ANSWERS] * back], 0)
        front_pages(leaves, options, count, self._contents([0] * count, openings))
        leaves.end()
        openings |= self._text(leaves, books.LESSONS)
        puzzle_page = self._numbers(leaves, puzzles, self.starts)
        openings |= self._text(leaves, books.NUDGES)
        answer_page = self._numbers(
            leaves if back else self._leaves(Rehearsal, sheet), answers, {0}
        )
        if back:
            openings[books.ANSWERS] = answer_page[0]
        leaves.end_leaf()
        length = leaves.document.page - 1
        return Pagination(sheet, puzzles, answers, puzzle_page, answer_page, openings, length)

    def _day(self, at: int, form: str) -> list[str]:
        return list(map(self.typeface.settable, day_of(self.puzzles[at], self.voice, form)))

    def _caption(self, at: int) -> Caption:
        puzzle, reference = self.puzzles[at], ""
        if self.options.settings.answers != "none":
            where = (
                books.ANSWER_PAGE if self.options.settings.answers == "back" else books.ANSWER_SHEET
            )
            reference = self.voice.part(where(page=self.plan.answer_page[at]))
        words = [*self._day(at, "long"), self.voice(with_levels(label(puzzle), [puzzle]))]
        return Caption(str(at + 1), words, reference)

    def _begin_puzzles(self, leaves: Leaves, places: range) -> Area:
        chapter, shown = self.chapter_of[places.start], self.puzzles[places.start : places.stop]
        if places.start in self.starts:
            leaves.end_leaf()
            return leaves.titled(chapter.title)
        if chapter.named:
            return leaves.headed(chapter.title)
        if len({puzzle.label for puzzle in shown}) > 1:
            return leaves.headed(self.voice(numbered(books.PUZZLES_HEAD, places)))
        return leaves.headed(self.voice(with_levels(label(shown[0]), shown)))

    def _puzzles(self, leaves: Leaves) -> None:
        for places, capacity in self.plan.puzzles:
            area = self._begin_puzzles(leaves, places)
            scenes = [Scene(self.puzzles[at].grid) for at in places]
            captions = list(map(self._caption, places))
            self.puzzle_cells += draw_grids(leaves.document, area, capacity, scenes, captions)

    def _answers(self, leaves: Leaves) -> None:
        leaves.end_leaf()
        for places, capacity in self.plan.answers:
            if self.book and not places.start:
                area = leaves.titled(self.voice(books.ANSWERS()))
            else:
                area = leaves.headed(self.voice(numbered(books.ANSWERS_HEAD, places)))
            scenes = [Scene(self.puzzles[at].grid, self.puzzles[at].solution) for at in places]
            captions = [
                Caption(
                    str(at + 1),
                    self._day(at, "medium"),
                    self.voice.part(books.FROM_PAGE(page=self.plan.puzzle_page[at])),
                )
                for at in places
            ]
            self.answer_cells += draw_grids(leaves.document, area, capacity, scenes, captions)

    def document(self, puzzles: bool, answers: bool) -> bytes:
        leaves = self._leaves(Document, self.plan.sheet)
        if puzzles:
            contents = self._contents(self.plan.puzzle_page, self.plan.openings)
            front_pages(leaves, self.options, len(self.puzzles), contents)
            self._text(leaves, books.LESSONS)
            self._puzzles(leaves)
            self._text(leaves, books.NUDGES)
        if answers:
            self._answers(leaves)
        leaves.end_leaf()
        return leaves.document.finish()


def to_pack(
    puzzles: Sequence[Puzzle],
    options: PackOptions,
    lessons: Prose | None = None,
    nudges: Prose | None = None,
    warn: Callable[[str], object] = lambda _: None,
) -> Printed:
    if not puzzles:
        raise InputError("there are no puzzles to print")
    prose = {books.LESSONS: lessons, books.NUDGES: nudges}
    printer = _Printer(puzzles, options, {title: each for title, each in prose.items() if each})
    answers = printer.document(False, True) if options.settings.answers == "separate" else None
    pack = Printed(printer.document(True, options.settings.answers == "back"), answers)
    pack.pages = printer.plan.length
    for text in (
        *page_warnings(options.settings, pack.pages),
        *cell_warnings(printer.puzzle_cells, "puzzle"),
        *cell_warnings(printer.answer_cells if options.settings.large_print else (), "answer"),
    ):
        warn(text)
    return pack

"""Printable packs and the interiors of books: what is on their pages, and in which order."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby

from norigen.book.chapters import chapters_of, day_of, levels_of, numbered
from norigen.book.pagination import Page, Pagination, page_size_for
from norigen.book.typeset import Data, Design
from norigen.core.puzzle import Puzzle
from norigen.draw import lesson_figures
from norigen.draw.figures import Figure, nudge_figure
from norigen.draw.geometry import Scene
from norigen.draw.lesson_figures import EXAMPLE, EXAMPLE_SOLUTION
from norigen.formats.records import tints
from norigen.logic.coaching import Coaching
from norigen.logic.lesson_examples import Lesson, lessons
from norigen.settings.pack import Pack
from norigen.words import printing
from norigen.words.pages import HOW_TO_PLAY, NOTES, RULES
from norigen.words.voice import Voice

BOARDS_IN_A_PART = 250
LISTED = ("kind", "title", "page", "holds", "levels", "topics")  # a section's line in the contents


def _rules(voice: Voice, tinted: bool) -> Data:
    return {
        "kind": "rules",
        "title": voice(HOW_TO_PLAY()),
        "rules": [voice(rule()) for rule in RULES],
        "notes": [voice(NOTES()), voice(printing.STARS()), *[voice(printing.TINTED())] * tinted],
        "example": [
            Figure(Scene(EXAMPLE), (voice(printing.EXAMPLE()),)),
            Figure(Scene(EXAMPLE, EXAMPLE_SOLUTION), (voice(printing.ITS_SOLUTION()),)),
        ],
    }


def _lessons(new: Sequence[Lesson], voice: Voice, first: bool) -> Data:
    """The `first` such section also explains the terms and marks, and works through a puzzle."""
    title, stages = lesson_figures.worked(voice)
    return {
        "kind": "lessons",
        "title": voice((printing.LESSONS if first else printing.MORE_LESSONS)()),
        "topics": None if first else [voice(lesson.name) for lesson in new],
        "terms": lesson_figures.terms(voice) if first else [],
        "key": lesson_figures.key(voice) if first else [],
        "lessons": [lesson_figures.taught(lesson, voice) for lesson in new],
        "worked": {"title": title, "figures": stages} if first else None,
    }


def _worksheet_head(voice: Voice) -> Data:
    return {
        "blanks": [voice(printing.SHEET_NAME()), voice(printing.SHEET_DATE())],
        "rules": [voice(rule()) for rule in printing.SHEET_RULES],
        "example": Scene(EXAMPLE, EXAMPLE_SOLUTION),
        "caption": voice(printing.SHEET_EXAMPLE()),
    }


def _in_parts(sections: Sequence[Data]) -> list[list[Data]]:
    """Split a long document into parts, as Typst holds all that it has set in memory.

    A part ends between two pages of a section, and the next part marks that section `resumed`.
    """
    parts: list[list[Data]] = [[]]
    boards = 0
    for section in sections:
        parts[-1].append(section | {"pages": []})
        for at, page in enumerate(section["pages"]):
            if at and boards >= BOARDS_IN_A_PART:
                parts.append([section | {"resumed": True, "pages": []}])
                boards = 0
            parts[-1][-1]["pages"].append(page)
            boards += len(page["places"])
    return parts


def _joined(pdfs: Sequence[bytes]) -> bytes:
    """Join PDFs into one, which takes the title and language of the first."""
    if len(pdfs) == 1:
        return pdfs[0]
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter(clone_from=(first := PdfReader(BytesIO(pdfs[0]))))
    writer.pdf_header = first.pdf_header
    for pdf in pdfs[1:]:
        for page in PdfReader(BytesIO(pdf)).pages:
            writer.add_page(page)
    writer.write(whole := BytesIO())
    return whole.getvalue()


class Interior:
    """The pages of one pack. `book.typ` and `sheets.typ` describe their data.

    A draft without grids is laid out first, to learn the page of every item.
    """

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        coached: Sequence[Coaching],
        own: Sequence[Data],
        book: Pack,
        voice: Voice,
        design: Design,
    ) -> None:
        """`own` has a section for each file of the user's own pages."""
        self._coached, self._own = coached, own
        self._book, self._voice, self._design = book, voice, design
        self._entry = "sheets.typ" if book.sheets else "book.typ"
        self._chapters = chapters_of(puzzles, voice, bool(book.book), book.chapter)
        self._titled = bool(book.book) or any(each.named for each in self._chapters)
        self._nudges: list[Data] = []
        self._first_nudge: dict[int, int] = {}  # a nudge's number, by that of its puzzle
        for number, each in enumerate(coached if book.nudges else (), 1):
            for nudge in each.nudges:
                shown = nudge_figure(nudge, voice)
                self._nudges.append({"number": number, "board": shown.scene, "words": shown.words})
                self._first_nudge.setdefault(number, len(self._nudges))
        self._marks: dict[str, int] = {}  # the page of each item; empty until a draft is done
        self.cells: dict[str, float] = {}  # the cell size of "puzzle 1", "answer 1" and so on
        self._puzzles, self.length = puzzles, 0

    def typeset(self) -> tuple[bytes, bytes | None]:
        """The pack, and its answers if they are to be separate."""
        puzzles, chapters = self._puzzles, [each.places for each in self._chapters]
        while True:  # a book's inner margin depends on its length, and its length on the margin
            self._page_size = page_size_for(self._book, self.length)
            pages = Pagination(self._book, self._page_size).pages(puzzles, chapters, self._titled)
            self._puzzles, self._puzzle_pages, self._answer_pages = pages
            marks = self._draft(only_answers=False)
            self.length = marks["end"] + (marks["end"] % 2 if self._book.book else 0)
            if page_size_for(self._book, self.length).inner <= self._page_size.inner:
                break
        apart = self._draft(only_answers=True) if self._book.answers == "separate" else {}
        self._marks = marks | apart  # each document has its own page for "end" and its sections
        answers = self._pdf(only_answers=True) if apart else None
        self._marks = apart | marks
        return self._pdf(only_answers=False), answers

    def _page_of(self, what: str, number: int) -> int:
        return self._marks.get(f"{what} {number}", 888)  # a draft leaves room for three digits

    def _reference(self, number: int, answer: bool) -> str:
        """The words that lead from a puzzle to its answer, or back."""
        if self._book.sheets or self._book.answers == "none":
            return ""
        if answer:
            return self._voice.part(printing.FROM_PAGE(page=self._page_of("puzzle", number)))
        phrase = printing.ANSWER_PAGE if self._book.answers == "back" else printing.ANSWER_SHEET
        return self._voice.part(phrase(page=self._page_of("answer", number)))

    def _item(self, at: int, label: int, answer: bool) -> Data:
        puzzle, to_nudge = self._puzzles[at], ""
        if not answer and (nudge := self._first_nudge.get(at + 1)):
            to_nudge = self._voice.part(printing.NUDGE_PAGE(page=self._page_of("nudge", nudge)))
        tinted = tints(puzzle.grid, puzzle.extra) if self._book.tint else {}
        return {
            "number": at + 1,
            "label": label,
            "level": levels_of([puzzle])[0],
            "words": day_of(puzzle, self._voice, "medium" if answer else "long"),
            "reference": self._reference(at + 1, answer),
            "nudge": to_nudge,
            "board": Scene(puzzle.grid, puzzle.solution if answer else (), tinted=tinted),
        }

    def _grids(self, page: Page, answer: bool, title: str = "") -> Data:
        sheets: list[Data] = []
        labels: list[int] = []  # on worksheets, the numbers over the grids start again on each
        for number, (places, _, _) in enumerate(self._puzzle_pages if self._book.sheets else (), 1):
            if places.start in page.places:
                name = self._voice(printing.SHEET_NUMBER(number=number))
                sheets.append({"title": name, "count": len(places)})
                labels += range(1, len(places) + 1)
        shown = zip(page.places, labels or [at + 1 for at in page.places], strict=True)
        head = printing.ANSWERS_HEAD if answer else printing.PUZZLES_HEAD
        return {
            "head": title or self._voice(numbered(head, page.places)),
            "page": self._page_of("answer" if answer else "puzzle", page.places.stop),
            "across": page.across,
            "down": page.capacity // page.across,
            "places": list(page.places),
            "sheets": sheets,
            "items": [self._item(at, label, answer) for at, label in shown if self._marks],
        }

    def _chapter_sections(self) -> Iterator[Data]:
        """The chapters, each preceded by the lessons that it is the first to need."""
        taught: list[Lesson] = []
        for number, (places, title, named) in enumerate(self._chapters, 1):
            if self._book.lessons:
                used = {name for at in places for name in self._coached[at].techniques}
                if new := [n for n in lessons() if n.step.technique in used and n not in taught]:
                    yield _lessons(new, self._voice, first=not taught)
                    taught += new
            own = (page for page in self._puzzle_pages if page.places.start in places)
            yield {
                "kind": "chapter",
                "number": number,
                "title": title,
                "titled": self._titled,
                "named": named,
                "first": places.start + 1,
                "holds": self._voice.part(numbered(printing.HOLDS, places)),
                "levels": levels_of(self._puzzles[places.start : places.stop]),
                "pages": [self._grids(page, False, title if named else "") for page in own],
            }

    def _nudge_section(self) -> Data:
        """Typst breaks the nudges into pages, so the draft tells which of them share a page."""
        flowed = groupby(range(len(self._nudges)), lambda at: self._page_of("nudge", at + 1))
        pages = [(page, list(places)) for page, places in flowed]
        return {
            "kind": "nudges",
            "title": self._voice(printing.NUDGES()),
            "text": self._voice(printing.ABOUT_NUDGES()),
            "widest": max(len(each["board"].view[1]) for each in self._nudges),
            "pages": [
                {"page": page, "places": places, "items": [self._nudges[at] for at in places]}
                for page, places in pages
            ],
        }

    def _answer_section(self) -> Data:
        pages = [self._grids(page, True) for page in self._answer_pages]
        title, after_odd = self._voice(printing.ANSWERS()), len(self._puzzle_pages) % 2 == 1
        return {"kind": "answers", "title": title, "pages": pages, "after_odd": after_odd}

    def _sections(self) -> Iterator[Data]:
        tinted = self._book.tint and any(tints(each.grid, each.extra) for each in self._puzzles)
        rules = [] if self._book.sheets else [_rules(self._voice, tinted)]
        front = [each for each in self._own if each["kind"] == "front"]
        yield from front + rules if self._book.book else rules + front
        yield from self._chapter_sections()
        if self._nudges:
            yield self._nudge_section()
        if self._book.answers == "back":
            yield self._answer_section()
        yield from (each for each in self._own if each["kind"] == "back")

    def _data(self, only_answers: bool) -> Data:
        sections = []
        for at, each in enumerate([self._answer_section()] if only_answers else self._sections()):
            page = self._page_of("section", at)
            if each["kind"] == "chapter" and not self._titled:  # it may begin in mid-page
                page = self._page_of("puzzle", each["first"])
            place = {"name": f"section {at}", "page": page, "resumed": False}
            sections.append({"pages": [], **place, **each})
        count = self._voice(printing.COUNT(count=len(self._puzzles)))
        return {
            "page": self._page_size._asdict(),
            "only_answers": only_answers,
            "words": {"count": count, "contents": self._voice(printing.CONTENTS())},
            "contents": [{key: each.get(key) for key in LISTED} for each in sections],
            "sheet": _worksheet_head(self._voice) if self._book.sheets else None,
            "sections": sections,
            "first_page": 1,
            "blank_end": False,
        }

    def _draft(self, only_answers: bool) -> dict[str, int]:
        """The page on which each section, grid and nudge falls."""
        _, found = self._design.typeset(self._entry, self._data(only_answers), "<mark>", draft=True)
        return {name: page for marks in found for name, page in marks}

    def _pdf(self, only_answers: bool) -> bytes:
        data, pdfs = self._data(only_answers), list[bytes]()
        parts = _in_parts(data["sections"])
        for part in parts:
            data["sections"] = part
            data["first_page"] = part[0]["pages"][0]["page"] if pdfs else 1
            odd_end = part is parts[-1] and self._marks["end"] % 2 == 1
            data["blank_end"] = bool(self._book.book) and odd_end
            pdf, cells = self._design.typeset(self._entry, data, "<cell>")
            pdfs.append(pdf)
            self.cells.update(cells)
        return _joined(pdfs)

"""Printable packs and the interiors of books: what is on their pages, and in which order."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from norigen.core.job import Warn
from norigen.core.puzzle import Puzzle
from norigen.logic.lessons import lessons
from norigen.logic.nudges import Coaching
from norigen.render.board.geometry import Scene
from norigen.render.paper.boards import Data, board_data
from norigen.render.paper.chapters import chapters_of, day_of, levels_of, numbered
from norigen.render.paper.limits import cell_warnings, check_cells, page_warnings
from norigen.render.paper.pagination import Body, Page, answer_pages, puzzle_pages
from norigen.render.paper.sheet import PackOptions, sheet_for
from norigen.render.paper.sheets import sheet_head, sheet_pages
from norigen.render.paper.teaching import lessons_section, nudges_section, rules_section
from norigen.render.paper.typeset import Typesetter
from norigen.words import books

Marks = dict[str, Any]  # the page of each section and grid, and the size of each grid's cells


class _Pair(NamedTuple):
    pdf: bytes
    answers: bytes | None  # a PDF of their own, if that was asked for


class Printed(_Pair):
    """Unpacks as `pdf` and `answers` alone."""

    pages: int = 0  # of `pdf`
    cover: bytes | None = None


class _Contents:
    """The data of one pack. Without `marks` it is a draft, whose grids only take their room."""

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        coached: Sequence[Coaching],
        options: PackOptions,
        pages: int,
    ) -> None:
        self.puzzles, self.coached, self.options = puzzles, coached, options
        self.book, self.voice = options.settings, options.voice
        self.sheet, self.marks = sheet_for(self.book, pages), Marks()
        self.chapters = chapters_of(puzzles, self.voice, bool(self.book.book), self.book.chapter)
        self.titled = bool(self.book.book) or any(each.named for each in self.chapters)
        body, apart = (
            Body.of(self.sheet, self.book.large_print),
            {c.places.start for c in self.chapters},
        )
        starts = apart if self.titled or self.book.lessons else set()
        self.puzzle_pages = puzzle_pages(body, puzzles, self.book.per_page, starts, apart)
        if self.book.sheets:
            runs = [c.places for c in self.chapters] if self.titled else [range(len(puzzles))]
            self.puzzle_pages = list(sheet_pages(body, puzzles, self.book.per_page, runs))
        self.answer_pages = answer_pages(body, puzzles) if self.book.answers != "none" else []

    def _page_of(self, name: str) -> int:
        return int(self.marks.get(name, {"page": 888})["page"])

    def _item(self, at: int, answer: bool) -> Data:
        puzzle, where, say = self.puzzles[at], self.book.answers, self.voice.part
        if answer:
            reference = say(books.FROM_PAGE(page=self._page_of(f"puzzle {at + 1}")))
        else:
            phrase = books.ANSWER_PAGE if where == "back" else books.ANSWER_SHEET
            reference = say(phrase(page=self._page_of(f"answer {at + 1}"))) * (where != "none")
        scene = Scene(puzzle.grid, puzzle.solution if answer else ())
        return {
            "number": at + 1,
            "level": levels_of([puzzle])[0],
            "words": day_of(puzzle, self.voice, "medium" if answer else "long"),
            "reference": "" if self.book.sheets else reference,
            "board": board_data(scene, drawn=bool(self.marks)),
        }

    def _grids(self, page: Page, answer: bool, named: str = "") -> Data:
        head = books.ANSWERS_HEAD if answer else books.PUZZLES_HEAD
        return {
            "head": named or self.voice(numbered(head, page.places)),
            "page": self._page_of(f"{'answer' if answer else 'puzzle'} {page.places.stop}"),
            "across": page.across,
            "down": page.capacity // page.across,
            "items": [self._item(at, answer) for at in page.places],
        }

    def _chapters(self) -> Iterator[Data]:
        """Each comes after the lessons that it is the first to need."""
        untaught = lessons() if self.book.lessons else []
        first = True
        for number, (places, title, named) in enumerate(self.chapters, 1):
            used = set().union(
                *(each.techniques for each in self.coached[places.start : places.stop])
            )
            if new := [each for each in untaught if each.step.technique in used]:
                yield lessons_section(new, self.voice, first)
                untaught, first = [each for each in untaught if each not in new], False
            own = (page for page in self.puzzle_pages if page.places.start in places)
            yield {
                "kind": "chapter",
                "number": number,
                "title": title,
                "titled": self.titled,
                "named": named,
                "first": places.start + 1,
                "holds": self.voice.part(numbered(books.HOLDS, places)),
                "levels": levels_of(self.puzzles[places.start : places.stop]),
                "pages": [self._grids(page, False, title * named) for page in own],
            }

    def _answers(self) -> Data:
        pages = [self._grids(page, True) for page in self.answer_pages]
        return {"kind": "answers", "title": self.voice(books.ANSWERS()), "pages": pages}

    def data(self, only_answers: bool = False) -> Data:
        rules, front = [] if self.book.sheets else [rules_section(self.voice)], self.options.front
        opening = [*front, *rules] if self.book.book else [*rules, *front]
        sections = [] if only_answers else [*opening, *self._chapters()]
        if not only_answers and self.book.nudges and any(each.nudges for each in self.coached):
            sections.append(nudges_section(self.coached, self.voice, bool(self.marks)))
        if only_answers or self.book.answers == "back":
            sections.append(self._answers())
        sections += () if only_answers else self.options.back
        for at, section in enumerate(sections):
            section["name"] = f"section {at}"
            section["page"] = self._page_of(section["name"])
            if section["kind"] == "chapter" and not self.titled:  # it may begin in mid-page
                section["page"] = self._page_of(f"puzzle {section['first']}")
        return self.options.data() | {
            "page": self.sheet._asdict(),
            "only_answers": only_answers,
            "blank_end": bool(self.book.book and self.marks and self._page_of("end") % 2),
            "imprint": [" ".join(line.split()) for line in self.options.imprint.splitlines()],
            "words": {
                "count": self.voice(books.COUNT(count=len(self.puzzles))),
                "contents": self.voice(books.CONTENTS()),
            },
            "sections": sections,
            "sheet": sheet_head(self.voice) if self.book.sheets else None,
        }


def to_pack(
    puzzles: Sequence[Puzzle],
    coached: Sequence[Coaching],
    options: PackOptions,
    press: Typesetter,
    warn: Warn,
) -> Printed:
    """A draft is laid out first, to learn where everything falls."""
    book, length = options.settings, 0
    entry = "sheets.typ" if book.sheets else "book.typ"
    while True:  # a book's inner margin depends on its length, and its length on the margin
        contents = _Contents(puzzles, coached, options, length)
        marks = press.marks(entry, contents.data())
        length = marks["end"]["page"]
        length += length % 2 * bool(book.book)
        if sheet_for(book, length).inner <= contents.sheet.inner:
            break
    separate = book.answers == "separate"
    apart = press.marks(entry, contents.data(True)) if separate else {}
    contents.marks = marks | apart
    cells = {
        what: [contents.marks.get(f"{what} {at + 1}", {}).get("cell") for at in range(len(puzzles))]
        for what in ("puzzle", "answer")
    }
    for sizes in cells.values():
        check_cells(puzzles, sizes)
    answers = press.pdf(entry, contents.data(True)) if separate else None
    contents.marks = apart | marks
    pack = Printed(press.pdf(entry, contents.data()), answers)
    pack.pages = length
    for text in (
        *page_warnings(book, length),
        *cell_warnings(cells["puzzle"], "puzzle"),
        *cell_warnings(cells["answer"] if book.large_print else (), "answer"),
    ):
        warn(text)
    return pack

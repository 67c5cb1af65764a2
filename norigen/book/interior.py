"""Printable packs and the interiors of books: what is on their pages, and in which order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from norigen.book.boards import Data, board_data, figure_data
from norigen.book.chapters import chapters_of, day_of, levels_of, numbered
from norigen.book.page_setup import PackOptions, page_size_for
from norigen.book.pagination import Body, Page, answer_pages, puzzle_pages
from norigen.book.teaching import lessons_section, nudges_section, rules_section, worksheet_head
from norigen.book.typeset import Typesetter, in_parts, joined
from norigen.book.worksheets import deal, key_pages
from norigen.core.puzzle import Puzzle
from norigen.draw.geometry import Scene
from norigen.draw.lesson_figures import nudge_figure
from norigen.draw.step_figures import Figure
from norigen.formats.records import tints
from norigen.logic.coaching import Coaching
from norigen.logic.lesson_examples import lessons
from norigen.words import printing

Cells = dict[str, float]  # the side of the cells of "puzzle 1", "answer 1" and so on
Nudges = Sequence[tuple[int, Figure]]  # each with the number of its puzzle


@dataclass
class Printed:
    pdf: bytes
    answers: bytes | None  # a separate PDF of the answers, if one was asked for
    pages: int  # the length of `pdf`
    cover: bytes | None = None


class _Contents:
    """The data of one pack. `marks` has each item's page number, and is empty for a draft."""

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        coached: Sequence[Coaching],
        nudges: Nudges,
        options: PackOptions,
        pages: int,
    ) -> None:
        self.puzzles, self.coached, self.options = puzzles, coached, options
        self.book, self.voice = options.settings, options.voice
        self.page_size, self.nudges = page_size_for(self.book, pages), nudges
        self.marks: dict[str, int] = {}
        # The place of each puzzle's first nudge among all the nudges, by the puzzle's number.
        self.first_nudge = {number: at for at, (number, _) in reversed(list(enumerate(nudges, 1)))}
        self.chapters = chapters_of(puzzles, self.voice, bool(self.book.book), self.book.chapter)
        self.titled = bool(self.book.book) or any(each.named for each in self.chapters)
        body, apart = (
            Body.of(self.page_size, self.book.large_print),
            {c.places.start for c in self.chapters},
        )
        starts = apart if self.titled or self.book.lessons else set()
        self.puzzle_pages = puzzle_pages(body, puzzles, self.book.per_page, starts, apart)
        self.answer_pages = answer_pages(body, puzzles)
        if self.book.sheets:
            runs = [c.places for c in self.chapters] if self.titled else [range(len(puzzles))]
            self.puzzles, self.puzzle_pages = deal(body, puzzles, self.book.per_page, runs)
            self.answer_pages = key_pages(body, puzzles, self.puzzle_pages)
        # The number that stands over each grid. On worksheets, it starts again on each.
        runs = (
            [page.places for page in self.puzzle_pages]
            if self.book.sheets
            else [range(len(puzzles))]
        )
        self.labels = [number for run in runs for number in range(1, len(run) + 1)]

    def _sheets_on(self, page: Page) -> list[Data]:
        """The worksheets whose puzzles or answers are on a page."""
        return [
            {"title": self.voice(printing.SHEET_NUMBER(number=n)), "count": len(sheet.places)}
            for n, sheet in enumerate(self.puzzle_pages if self.book.sheets else (), 1)
            if sheet.places.start in page.places
        ]

    def _page_of(self, name: str) -> int:
        return self.marks.get(name, 888)  # a draft leaves room for three digits

    def _item(self, at: int, answer: bool) -> Data:
        puzzle, where, say = self.puzzles[at], self.book.answers, self.voice.part
        if answer:
            reference = say(printing.FROM_PAGE(page=self._page_of(f"puzzle {at + 1}")))
        else:
            phrase = printing.ANSWER_PAGE if where == "back" else printing.ANSWER_SHEET
            reference = say(phrase(page=self._page_of(f"answer {at + 1}"))) * (where != "none")
        nudge = None if answer else self.first_nudge.get(at + 1)
        to_nudge = say(printing.NUDGE_PAGE(page=self._page_of(f"nudge {nudge}"))) if nudge else ""
        tinted = tints(puzzle.grid, puzzle.extra) if self.book.tint else {}
        scene = Scene(puzzle.grid, puzzle.solution if answer else (), tinted=tinted)
        return {
            "number": at + 1,
            "label": self.labels[at],
            "level": levels_of([puzzle])[0],
            "words": day_of(puzzle, self.voice, "medium" if answer else "long"),
            "reference": "" if self.book.sheets else reference,
            "nudge": to_nudge,
            "board": board_data(scene),
        }

    def _grids(self, page: Page, answer: bool, named: str = "") -> Data:
        head = printing.ANSWERS_HEAD if answer else printing.PUZZLES_HEAD
        return {
            "head": named or self.voice(numbered(head, page.places)),
            "page": self._page_of(f"{'answer' if answer else 'puzzle'} {page.places.stop}"),
            "across": page.across,
            "down": page.capacity // page.across,
            "places": list(page.places),
            "sheets": self._sheets_on(page),
        }

    def _chapters(self) -> Iterator[Data]:
        """The chapters, each preceded by the lessons that it is the first to need."""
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
                "holds": self.voice.part(numbered(printing.HOLDS, places)),
                "levels": levels_of(self.puzzles[places.start : places.stop]),
                "pages": [self._grids(page, False, title * named) for page in own],
            }

    def _answers(self) -> Data:
        pages = [self._grids(page, True) for page in self.answer_pages]
        title, after_odd = self.voice(printing.ANSWERS()), len(self.puzzle_pages) % 2 == 1
        return {"kind": "answers", "title": title, "pages": pages, "after_odd": after_odd}

    def _nudges(self) -> Data:
        """The section of nudges.

        Typst breaks it into pages, so the draft tells which share a page.
        """
        flowed = groupby(range(len(self.nudges)), lambda at: self._page_of(f"nudge {at + 1}"))
        pages = [{"page": page, "places": list(places)} for page, places in flowed]
        widest = max(len(figure.scene.view[1]) for _, figure in self.nudges)
        return nudges_section(self.voice) | {"widest": widest, "pages": pages}

    def _filled(self, page: Data, kind: str) -> Data:
        """A page with its items. A draft has no grids, and only an empty space for each nudge."""
        drawn = bool(self.marks)
        if kind == "nudges":
            shown = (self.nudges[at] for at in page["places"])
            items = [{"number": number, **figure_data(figure, drawn)} for number, figure in shown]
        else:
            items = [self._item(at, kind == "answers") for at in page["places"] if drawn]
        return page | {"items": items}

    def _sections(self, only_answers: bool) -> list[Data]:
        rules, front = [] if self.book.sheets else [rules_section(self.voice)], self.options.front
        opening = [*front, *rules] if self.book.book else [*rules, *front]
        sections = [] if only_answers else [*opening, *self._chapters()]
        if not only_answers and self.nudges:
            sections.append(self._nudges())
        if only_answers or self.book.answers == "back":
            sections.append(self._answers())
        sections += () if only_answers else self.options.back
        for at, section in enumerate(sections):
            section["name"] = f"section {at}"
            section["page"] = self._page_of(section["name"])
            if section["kind"] == "chapter" and not self.titled:  # it may begin in mid-page
                section["page"] = self._page_of(f"puzzle {section['first']}")
        return sections

    def parts(self, only_answers: bool = False) -> Iterator[Data]:
        """The data for each run of Typst. A draft is one part."""
        sections = self._sections(only_answers)
        listed = ("kind", "title", "page", "holds", "levels", "topics")
        shared = self.options.data() | {
            "page": self.page_size._asdict(),
            "only_answers": only_answers,
            "imprint": [" ".join(line.split()) for line in self.options.imprint.splitlines()],
            "words": {
                "count": self.voice(printing.COUNT(count=len(self.puzzles))),
                "contents": self.voice(printing.CONTENTS()),
            },
            "contents": [{key: each.get(key) for key in listed} for each in sections],
            "sheet": worksheet_head(self.voice) if self.book.sheets else None,
        }
        parts = list(in_parts(sections)) if self.marks else [sections]
        for part in parts:
            odd_end = part is parts[-1] and self._page_of("end") % 2
            yield shared | {
                "first_page": 1 if part is parts[0] else part[0]["pages"][0]["page"],
                "blank_end": bool(self.book.book and odd_end),
                "sections": [
                    {"resumed": False, **each}
                    | {"pages": [self._filled(p, each["kind"]) for p in each.get("pages", ())]}
                    for each in part
                ],
            }


def to_pack(
    puzzles: Sequence[Puzzle], coached: Sequence[Coaching], options: PackOptions, press: Typesetter
) -> tuple[Printed, Cells]:
    """Typeset a pack. A draft is laid out first, to learn the page of every item."""
    book, length, cells = options.settings, 0, Cells()
    entry = "sheets.typ" if book.sheets else "book.typ"
    nudges = [
        (number, nudge_figure(nudge, options.voice))
        for number, each in enumerate(coached if book.nudges else (), 1)
        for nudge in each.nudges
    ]
    while True:  # a book's inner margin depends on its length, and its length on the margin
        contents = _Contents(puzzles, coached, nudges, options, length)
        length = len(contents.puzzle_pages)  # a lower bound, which may save laying out a draft
        if page_size_for(book, length).inner > contents.page_size.inner:
            continue
        marks = press.marks(entry, next(contents.parts()))
        length = marks["end"] + marks["end"] % 2 * bool(book.book)
        if page_size_for(book, length).inner <= contents.page_size.inner:
            break
    separate = book.answers == "separate"
    apart = press.marks(entry, next(contents.parts(True))) if separate else {}
    contents.marks = marks | apart
    answers = joined([press.pdf(entry, p, cells) for p in contents.parts(True)]) if apart else None
    contents.marks = apart | marks
    pdf = joined([press.pdf(entry, part, cells) for part in contents.parts()])
    return Printed(pdf, answers, length), cells

"""Printable packs and books."""

from collections.abc import Sequence
from typing import NamedTuple

from norigen.core.errors import InputError
from norigen.core.puzzle import Puzzle
from norigen.render.board.geometry import FAINT, RULE, Scene
from norigen.render.paper import frontmatter
from norigen.render.paper.options import Area, PackOptions
from norigen.render.paper.pagination import (
    CAPTION,
    FOOT,
    Page,
    body_of,
    cell_size,
    plan_for,
    sections_of,
    slots_for,
)
from norigen.render.paper.pdf import Document
from norigen.render.paper.typeface import Typeface

WIDEST_PANEL = 440.0
SMALLEST_TYPE = 7.0


class Pack(NamedTuple):
    pdf: bytes
    answers: bytes | None  # a PDF of their own, if that was asked for


def typeface_for(options: PackOptions) -> Typeface:
    """Refuses a font or a title that cannot be printed, so call it before any long work."""
    typeface = Typeface(options.font)
    for text in (options.title, options.subtitle):
        typeface.settable(text)
    return typeface


def _page_numbers(pages: list[Page], first: int) -> list[int]:
    return [number for number, page in enumerate(pages, first) for _ in page.places]


def _span(places: range) -> str:
    return f"{places.start + 1}–{places.stop}" if len(places) > 1 else str(places.stop)


def _levels(puzzles: Sequence[Puzzle]) -> str:
    """What follows a label, if the puzzles have levels."""
    levels = sorted({puzzle.level for puzzle in puzzles if puzzle.level})
    if len(levels) > 1:
        return f", levels {levels[0]}–{levels[-1]}"
    return f", level {levels[0]}" if levels else ""


class _Printer:
    def __init__(self, puzzles: Sequence[Puzzle], options: PackOptions) -> None:
        self.puzzles, self.options = puzzles, options
        self.typeface = typeface_for(options)
        self.title = self.typeface.settable(options.title)
        self.plan = plan = plan_for(puzzles, options)
        self.puzzle_page = _page_numbers(plan.puzzles, plan.front + 1)
        after = self.puzzle_page[-1] if options.answers == "back" else 0
        self.answer_page = _page_numbers(plan.answers, after + 1)

    def _end_page(self, document: Document) -> None:
        area, number = document.area, str(document.page)
        if not self.options.book:
            document.text(area.middle, area.bottom - 3, number, 9, "centre")
        elif document.page % 2:
            document.text(area.right, area.bottom - 3, number, 9, "right")
        else:
            document.text(area.left, area.bottom - 3, number, 9)
        document.turn()

    def _front(self, document: Document) -> None:
        subtitle = self.typeface.settable(self.options.subtitle)
        top = document.area.top
        if self.options.book:
            frontmatter.title_page(document, self.title, subtitle, len(self.puzzles))
            document.turn()
        else:
            top = frontmatter.title_block(document, top + 24, self.title, subtitle, 28) + 16
        area = document.area
        width = min(area.width, WIDEST_PANEL)
        panel = Area(area.middle - width / 2, area.top, width, area.height - FOOT)
        top = frontmatter.rules_panel(document, panel, top)
        contents = [
            (
                self.puzzles[run.start].label,
                f"puzzle{'s' * (len(run) > 1)} {_span(run)}"
                + _levels(self.puzzles[run.start : run.stop]),
                self.puzzle_page[run.start],
            )
            for run in sections_of(self.puzzles)
        ]
        if self.options.answers == "back":
            contents.append(("Answers", "", self.answer_page[0]))
        frontmatter.contents_table(document, panel, top, contents)
        self._end_page(document)

    def _head(self, document: Document, heading: str) -> None:
        area = document.area
        document.text(area.left, area.top + 13, heading, 12, bold=True)
        room = area.width - self.typeface.width(heading, 12, True) - 24
        title = self.typeface.shortened(self.title, 9, room)
        document.text(area.right, area.top + 13, title, 9, "right", colour=FAINT)
        document.rule(area, area.top + 19, RULE)

    def _caption(
        self, document: Document, span: Area, slot: Area, words: tuple[str, str, str]
    ) -> None:
        """The number, label and page reference, over a grid; or over its slot, if they need it.

        Where the slot is too narrow as well, the reference goes under the grid.
        """
        number, label, reference = words

        def needed(size: float) -> float:
            texts = self.typeface.width(f"{label}    {reference}", size)
            return texts + self.typeface.width(number, size + 2, True)

        size = 9.0
        while size > SMALLEST_TYPE and needed(size) > span.width:
            size -= 0.5
        width = min(slot.width, max(span.width, needed(size)))
        left, baseline = span.middle - width / 2, span.top - 6
        document.text(left, baseline, number, size + 2, bold=True)
        document.text(
            left + self.typeface.width(f"{number} ", size + 2, True) + 2, baseline, label, size
        )
        if needed(size) <= slot.width:
            document.text(left + width, baseline, reference, size, "right", colour=FAINT)
        else:
            document.text(span.middle, span.bottom + 9, reference, size, "centre", colour=FAINT)

    def _words(self, at: int, answer: bool) -> tuple[str, str, str]:
        if answer:
            return str(at + 1), "", f"from page {self.puzzle_page[at]}"
        where = {"back": "answer: page", "separate": "answer: sheet"}.get(self.options.answers)
        return (
            str(at + 1),
            self.puzzles[at].label + _levels([self.puzzles[at]]),
            f"{where} {self.answer_page[at]}" if where else "",
        )

    def _grids(self, document: Document, page: Page, answer: bool) -> None:
        shown = [self.puzzles[at] for at in page.places]
        labels = {puzzle.label for puzzle in shown}
        if answer or len(labels) > 1:
            self._head(document, f"{'Answers' if answer else 'Puzzles'} {_span(page.places)}")
        else:
            self._head(document, labels.pop() + _levels(shown))
        body = body_of(document.sheet, document.page)
        slots = slots_for(body, page.capacity, [puzzle.grid for puzzle in shown])
        for at, puzzle, slot in zip(page.places, shown, slots, strict=False):
            grid = puzzle.grid
            cell = cell_size(grid, slot)
            width, height = cell * grid.width, cell * grid.height
            spare = slot.height - CAPTION - height
            span = Area(
                slot.middle - width / 2, slot.top + CAPTION + min(spare / 3, 36), width, height
            )
            document.board(
                Scene(grid, puzzle.solution if answer else ()), span.left, span.top, cell
            )
            self._caption(document, span, slot, self._words(at, answer))
        self._end_page(document)

    def document(self, puzzles: bool, answers: bool) -> bytes:
        document = Document(self.plan.sheet, self.typeface, self.title)
        if puzzles:
            self._front(document)
            for page in self.plan.puzzles:
                self._grids(document, page, answer=False)
        for page in self.plan.answers if answers else ():
            self._grids(document, page, answer=True)
        if self.options.book and not document.page % 2:
            document.turn()  # a leaf has two sides
        return document.finish()


def to_pack(puzzles: Sequence[Puzzle], options: PackOptions) -> Pack:
    if not puzzles:
        raise InputError("there are no puzzles to print")
    printer = _Printer(puzzles, options)
    answers = printer.document(False, True) if options.answers == "separate" else None
    return Pack(printer.document(True, options.answers == "back"), answers)

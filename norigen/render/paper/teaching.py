"""The pages that teach: lessons before the puzzles, and nudges before the answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

from norigen.logic.lessons import Lesson
from norigen.render.board.figures import Figure, figures_of
from norigen.render.board.geometry import Scene
from norigen.render.board.legend import legend
from norigen.render.paper.pdf import Document
from norigen.render.paper.sheet import Area
from norigen.words import covers, pages
from norigen.words.phrase import Message
from norigen.words.voice import Voice

LEADING = 1.35
CELL = 24.0  # the smallest labels in a picture are then 7 pt
RULER_TYPE = 0.34  # of a cell
GAP = 10.0


class _Flow:
    """Blocks one under another, each of which stays on one page."""

    def __init__(self, document: Document, size: float, new_page: Callable[[], Area]) -> None:
        self.document, self.size, self._new_page = document, size, new_page
        self.area = new_page()
        self.y = self.area.top

    def keep(self, height: float) -> None:
        if self.y + height > self.area.bottom and self.y > self.area.top:
            self.area = self._new_page()
            self.y = self.area.top

    def height(self, texts: Sequence[str], indent: float = 0) -> float:
        wrapped, width = self.document.typeface.wrapped, self.area.width - indent
        return sum(len(wrapped(text, self.size, width)) for text in texts) * LEADING * self.size

    def text(self, text: str, indent: float = 0, size: float = 0, bold: bool = False) -> None:
        size = size or self.size
        for line in self.document.typeface.wrapped(text, size, self.area.width - indent, bold):
            self.keep(LEADING * size)
            self.document.text(self.area.left + indent, self.y + size, line, size, bold=bold)
            self.y += LEADING * size

    def figure_height(self, scene: Scene, cell: float, texts: Sequence[str]) -> float:
        box = scene.bounds()
        if (indent := box.width * cell + GAP) > 0.55 * self.area.width:
            return box.height * cell + self.height(texts)
        return max(box.height * cell, self.height(texts, indent))

    def figure(self, scene: Scene, cell: float, texts: Sequence[str]) -> None:
        """The words go beside the picture, or under it where that leaves them too little room."""
        self.keep(height := self.figure_height(scene, cell, texts))
        box, (rows, columns), end = scene.bounds(), scene.view, self.y + height
        left, top = (columns.start - box.x) * cell, (rows.start - box.y) * cell
        self.document.board(scene, self.area.left + left, self.y + top, cell)
        if (indent := box.width * cell + GAP) > 0.55 * self.area.width:
            indent, self.y, end = 0, self.y + box.height * cell, 0
        else:
            self.y += max(0, height - self.height(texts, indent)) / 2
        for text in texts:
            self.text(text, indent)
        self.y = max(self.y, end)


def _words(figure: Figure) -> list[str]:
    lines = (f"{number}. {line}" for number, line in enumerate(figure.lines, 1))
    return [text for text in (figure.opening, *lines, figure.caption) if text]


def lesson_pages(
    document: Document,
    lessons: Sequence[Lesson],
    voice: Voice,
    size: float,
    new_page: Callable[[], Area],
) -> None:
    """Large print leaves out the pictures of cases and trials, whose labels are too small."""
    large, flow = document.sheet.large_print, _Flow(document, size, new_page)
    cell = ceil(size / RULER_TYPE) if large else CELL
    shown = [figures_of(each.board, each.step, voice)[: 1 if large else None] for each in lessons]

    def opening(lesson: Lesson, figure: Figure) -> float:
        """The height of a lesson up to the end of its first picture's words."""
        words = 2 * LEADING * (size + 2) + flow.height([voice(lesson.text)])
        return words + GAP + flow.figure_height(figure.scene, cell, _words(figure))

    if any(
        figure.scene.bounds().width * cell > flow.area.width
        or (large and opening(lesson, figure) > flow.area.bottom - flow.area.top)
        for lesson, (figure, *_) in zip(lessons, shown, strict=True)
    ):
        cell = 1.25 * CELL  # a small page has no room for rulers in large type
        shown = [[f._replace(scene=replace(f.scene, rulers=False)) for f in each] for each in shown]
    flow.text(voice(pages.NAMING()))
    flow.y += GAP
    for sample, words in legend((figure.scene for each in shown for figure in each), voice):
        flow.figure(sample, CELL, [words])
    for lesson, figures in zip(lessons, shown, strict=True):
        flow.y += 2 * GAP
        flow.keep(opening(lesson, figures[0]))
        level = voice(pages.LEVEL(level=lesson.step.level))
        flow.text(f"{voice(lesson.name)} · {level}", size=size + 2, bold=True)
        flow.text(voice(lesson.text))
        for figure in figures:
            flow.y += GAP / 2
            flow.figure(figure.scene, cell, _words(figure))


def nudge_pages(
    document: Document,
    nudges: Sequence[Message],
    voice: Voice,
    size: float,
    new_page: Callable[[], Area],
) -> None:
    flow = _Flow(document, size, new_page)
    indent = document.typeface.width(f"{len(nudges)}  ", size, True)
    flow.text(voice(covers.NUDGES()))
    flow.y += GAP
    for number, text in enumerate(map(voice, nudges), 1):
        flow.keep(flow.height([text], indent))
        document.text(flow.area.left, flow.y + size, str(number), size, bold=True)
        flow.text(text, indent)
        flow.y += size / 3

"""The pages that teach: lessons before the puzzles, and nudges before the answers."""

from collections.abc import Callable, Sequence
from math import ceil

from norigen.logic.lessons import Lesson
from norigen.logic.nudges import Nudge
from norigen.render.board.figures import after, figures_of, key
from norigen.render.board.geometry import Scene
from norigen.render.board.nudges import nudge_figure
from norigen.render.paper.pdf import Document
from norigen.render.paper.sheet import Area
from norigen.words import nudges as words
from norigen.words import pages
from norigen.words.voice import Voice

LEADING = 1.35
CELL = 24.0  # the smallest labels in a picture are then 7 pt
LETTER_TYPE = 0.39  # of a cell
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


def lesson_pages(
    document: Document,
    lessons: Sequence[Lesson],
    voice: Voice,
    size: float,
    new_page: Callable[[], Area],
) -> None:
    flow = _Flow(document, size, new_page)
    cell = ceil(size / LETTER_TYPE) if document.sheet.large_print else CELL
    for sample, name in key(voice):
        flow.figure(sample, CELL, [name])
    for lesson in lessons:
        figures = figures_of(lesson.board, lesson.step, voice)
        flow.y += 2 * GAP
        words = 2 * LEADING * (size + 2) + flow.height([voice(lesson.text)])
        flow.keep(words + GAP + flow.figure_height(figures[0].scene, cell, figures[0].words))
        level = voice(pages.LEVEL(level=lesson.step.level))
        flow.text(f"{voice(lesson.name)} · {level}", size=size + 2, bold=True)
        flow.text(voice(lesson.text))
        for figure in (*figures, after(lesson.board, lesson.step, figures[0], voice)):
            flow.y += GAP / 2
            flow.figure(figure.scene, cell, figure.words)


def nudge_pages(
    document: Document,
    nudges: Sequence[tuple[int, Nudge]],
    voice: Voice,
    size: float,
    new_page: Callable[[], Area],
) -> None:
    flow = _Flow(document, size, new_page)
    flow.text(voice(words.ABOUT()))
    for number, nudge in nudges:
        flow.y += GAP
        figure = nudge_figure(nudge, voice)
        flow.figure(figure.scene, 14, [str(number), *figure.words])

"""The pages that teach: lessons before the puzzles, and nudges before the answers."""

from collections.abc import Callable, Sequence
from math import ceil

from norigen.logic.lessons import Lesson
from norigen.logic.nudges import Nudge
from norigen.render.board.figures import Figure, key
from norigen.render.board.geometry import Scene
from norigen.render.board.lessons import taught, terms, worked
from norigen.render.board.nudges import nudge_figure
from norigen.render.paper.pdf import Document
from norigen.render.paper.sheet import Area
from norigen.words import nudges as words
from norigen.words.voice import Voice

LEADING = 1.35
CELL = 18.0  # the letters in a picture are then 7 pt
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

    def heading(text: str, under: float) -> None:
        flow.y += 1.5 * GAP
        flow.keep(LEADING * (size + 2) + under)
        flow.text(text, size=size + 2, bold=True)

    def beside_words(figures: Sequence[Figure]) -> None:
        for figure in figures:
            flow.y += GAP / 2
            flow.figure(figure.scene, cell, figure.words)

    def side_by_side(figures: Sequence[Figure], title: str = "") -> None:
        boxes = [figure.scene.bounds() for figure in figures]
        width, height = max(b.width for b in boxes) * cell, max(b.height for b in boxes) * cell
        across = max(1, int((flow.area.width + GAP) // (width + GAP)))
        for start in range(0, len(figures), across):
            flow.y += GAP / 2
            flow.keep(height + (2 if title else 1) * LEADING * size)
            if title and not start:
                flow.text(title)
            for at, figure in enumerate(figures[start : start + across]):
                box, (rows, columns) = figure.scene.bounds(), figure.scene.view
                left = flow.area.left + at * (width + GAP)
                x, y = left + (columns.start - box.x) * cell, flow.y + (rows.start - box.y) * cell
                document.board(figure.scene, x, y, cell)
                document.text(left, flow.y + height + size, " ".join(figure.words), size)
            flow.y += height + LEADING * size

    for paragraph in terms(voice):
        flow.text(paragraph)
        flow.y += GAP / 2
    for sample, name in key(voice):
        flow.figure(sample, cell, [name])
    title, stages = worked(voice)
    heading(title, GAP + flow.figure_height(stages[0].scene, cell, stages[0].words))
    beside_words(stages)
    for lesson in (taught(each, voice) for each in lessons):
        first = lesson.examples[0]
        pair = first.before.scene.bounds().height * cell + LEADING * size + GAP
        heading(
            f"{lesson.heading} · {lesson.level}", flow.height([lesson.text, *first.words]) + pair
        )
        flow.text(lesson.text)
        for example in lesson.examples:
            side_by_side([example.before, example.after])
            flow.text(voice.sentences(example.words))
            beside_words(example.cases)
            if example.ways:
                side_by_side(example.ways, example.ways[0].heading)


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

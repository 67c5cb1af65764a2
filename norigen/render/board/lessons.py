"""The lessons and the worked puzzle as pictures and words, for a page or a book to lay out."""

from dataclasses import replace
from typing import NamedTuple

from norigen.core.board import Board
from norigen.logic.lessons import Lesson, Stretch, worked_puzzle
from norigen.render.board.figures import Figure, after, cells_of, figures_of
from norigen.render.board.geometry import Scene
from norigen.words import lessons as words
from norigen.words import pages, telling
from norigen.words.lettering import Lettering
from norigen.words.voice import ENGLISH, Voice


class Shown(NamedTuple):
    """One example. `before` and `after` have only a caption each; `before` is lettered."""

    before: Figure
    after: Figure
    words: tuple[str, ...]
    cases: list[Figure]
    ways: list[Figure]


class Taught(NamedTuple):
    heading: str
    level: str
    text: str
    examples: list[Shown]


def terms(voice: Voice = ENGLISH) -> list[str]:
    """The paragraphs to read before any lesson."""
    return [voice(term()) for term in words.TERMS]


def taught(lesson: Lesson, voice: Voice = ENGLISH) -> Taught:
    examples = []
    for board, step in lesson.examples:
        first, *rest = figures_of(board, step, voice)
        done = after(board, step, first, voice)
        examples.append(
            Shown(
                first._replace(words=(voice(telling.BEFORE()),)),
                done._replace(
                    scene=replace(done.scene, letters={}), words=(voice(telling.AFTER()),)
                ),
                first.words,
                [each for each in rest if each.role == "case"],
                [each for each in rest if each.role == "way"],
            )
        )
    level = voice(pages.LEVEL(level=lesson.step.level))
    return Taught(voice(lesson.name), level, voice(lesson.text), examples)


def _told(stretch: Stretch, voice: Voice) -> str:
    sentences = []
    for step in stretch.steps:
        assert step.message
        together = words.WORKED_TOGETHER.get(step.technique)
        sentences.append(voice(together()) if together else voice.step(step.message))
    return voice.sentences(dict.fromkeys(sentences))


def worked(voice: Voice = ENGLISH) -> tuple[str, list[Figure]]:
    """A heading, and then the blank grid, the board after each stretch, and the solution."""
    stretches = worked_puzzle()
    end = stretches[-1].after
    grid = end.grid

    def plain(board: Board, text: str) -> Figure:
        return Figure("step", Scene(grid, board.marks, teaching=True), (text,), text)

    figures = [plain(Board(grid), voice(words.WORKED_START()))]
    for stretch in stretches:
        region = stretch.steps[0].region if len(stretch.steps) == 1 else None
        lettering = Lettering(voice, grid, region)
        letters = lettering.begin(cell for step in stretch.steps for cell in step.shade + step.dot)
        text, grey = _told(stretch, lettering), cells_of(grid, [region])
        scene = Scene(grid, stretch.after.marks, teaching=True, grey=grey, letters=letters)
        figures.append(Figure("step", scene, (text,), _told(stretch, voice)))
    figures.append(plain(Board(grid, end.shaded), voice(words.WORKED_END())))
    return voice(words.WORKED()), figures

"""The lessons and the worked puzzle as pictures and words, for a page or a book to lay out."""

from dataclasses import replace
from typing import NamedTuple

from norigen.core.board import Board
from norigen.core.grid import Grid
from norigen.draw.geometry import Scene
from norigen.draw.step_figures import Figure, after, cells_of, figures_of, window
from norigen.logic.coaching import Nudge
from norigen.logic.lesson_examples import Lesson, Stretch, worked_puzzle
from norigen.words import lessons as words
from norigen.words import pages, printing, reasons
from norigen.words.lessons import NAMES
from norigen.words.lettering import Lettering
from norigen.words.voice import ENGLISH, Voice


class Shown(NamedTuple):
    """One example of a lesson.

    `before` and `after` have only a caption, and `before` has letters.
    """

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
        first, *rest = figures_of(board, step, voice, staged=True)
        done = after(board, step, first, voice)
        examples.append(
            Shown(
                first._replace(words=(voice(reasons.BEFORE()),)),
                done._replace(
                    scene=replace(done.scene, letters={}), words=(voice(reasons.AFTER()),)
                ),
                first.words,
                [each for each in rest if each.role == "case"],
                [each for each in rest if each.role == "way"],
            )
        )
    level = voice(pages.LEVEL(level=lesson.step.level))
    new_terms = [words.CHOICE()] if lesson.step.technique == "one-way" else []
    text = voice.sentences(map(voice, [*new_terms, lesson.text]))
    return Taught(voice(lesson.name), level, text, examples)


def _told(stretch: Stretch, voice: Voice) -> str:
    sentences = []
    for step in stretch.steps:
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


def nudge_figure(nudge: Nudge, voice: Voice) -> Figure:
    """A nudge's picture. Its words are the technique's name and, for a trial, the mark to try."""
    grid = nudge.board.grid
    place = nudge.cells or cells_of(grid, [nudge.region])
    lettering = Lettering(voice, grid, nudge.region)
    letters = lettering.begin(place)
    words = [NAMES[nudge.technique]()]
    if nudge.try_mark:
        words.append(printing.NUDGE_TRY[nudge.try_mark](cell=place))
    told = tuple(map(lettering, words))
    scene = Scene(
        grid,
        nudge.board.marks,
        window=window(grid, place),
        letters=letters,
        ringed=place,
        teaching=True,
    )
    return Figure("step", scene, told, voice.sentences(map(voice, words)))


EXAMPLE = Grid(["AABBC", "AABBC", "DAAAA", "DEEDA", "DDDDA"])
EXAMPLE_SOLUTION = ("..#.#", "#.#.#", "#....", ".##..", "...##")

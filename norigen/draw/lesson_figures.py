"""The key, the lessons and the worked puzzle as figures, for pages and books."""

from dataclasses import dataclass, replace
from functools import partial

from norigen.core.board import Board
from norigen.core.grid import Grid
from norigen.draw.figures import Figure, cells_of, figures_of
from norigen.draw.geometry import Ghost, Scene
from norigen.logic.lesson_examples import Lesson, Stretch, worked_puzzle
from norigen.logic.step import Step
from norigen.words import lessons, pages, reasons
from norigen.words.lettering import Lettering
from norigen.words.voice import ENGLISH, Voice

# The puzzle that illustrates the rules.
EXAMPLE = Grid(["AABBC", "AABBC", "DAAAA", "DEEDA", "DDDDA"])
EXAMPLE_SOLUTION = ("..#.#", "#.#.#", "#....", ".##..", "...##")


def key(voice: Voice = ENGLISH) -> list[Figure]:
    """The key to the pictures: a sample of each mark, with its name."""
    sample = partial(Scene, framed=False, teaching=True)
    supposed = [Ghost((0, 0), True), Ghost((0, 1), False)]
    return [
        Figure(sample(Grid(["A"]), ["#"]), (voice(reasons.KEY_SHADED()),)),
        Figure(sample(Grid(["A"]), ["+"]), (voice(reasons.KEY_DOT()),)),
        Figure(sample(Grid(["AA"]), ghosts=supposed), (voice(reasons.KEY_SUPPOSED()),)),
    ]


def terms(voice: Voice = ENGLISH) -> list[str]:
    """The paragraphs to read before any lesson."""
    return [voice(term()) for term in lessons.TERMS]


@dataclass(frozen=True)
class Shown:
    """One example of a lesson. `before` and `after` have only a caption for words."""

    before: Figure
    after: Figure
    words: tuple[str, ...]
    cases: list[Figure]
    ways: list[Figure]
    ways_heading: str


@dataclass(frozen=True)
class Taught:
    """A lesson in one language. A book's design reads its fields, and those of `Shown`, by name."""

    title: str
    level: int
    text: str
    examples: list[Shown]


def _shown(board: Board, step: Step, voice: Voice) -> Shown:
    first, *rest = figures_of(board, step, voice, staged=True)
    before = replace(first, words=(voice(reasons.BEFORE()),))
    cases = [each for each in rest if each.role == "case"]
    ways = [each for each in rest if each.role == "way"]
    # If other pictures come between the two, the result needs the letters again.
    marks, letters = board.after(step.shade, step.dot).marks, first.scene.letters if rest else {}
    done = replace(first.scene, marks=marks, letters=letters)
    after = Figure(done, (voice(reasons.AFTER()),), voice(pages.AFTER()))
    return Shown(before, after, first.words, cases, ways, ways[0].heading if ways else "")


def taught(lesson: Lesson, voice: Voice = ENGLISH) -> Taught:
    new_terms = [lessons.CHOICE()] if lesson.step.technique == "one-way" else []
    text = voice.sentences(map(voice, [*new_terms, lesson.text]))
    examples = [_shown(board, step, voice) for board, step in lesson.examples]
    return Taught(voice(lesson.name), lesson.step.level, text, examples)


def _told(stretch: Stretch, voice: Voice) -> str:
    sentences = []
    for step in stretch.steps:
        together = lessons.WORKED_TOGETHER.get(step.technique)
        sentences.append(voice(together()) if together else voice.step(step.message))
    return voice.sentences(dict.fromkeys(sentences))


def worked(voice: Voice = ENGLISH) -> tuple[str, list[Figure]]:
    """A worked puzzle's title, and then its blank grid, its stages and its solution."""
    stretches = worked_puzzle()
    grid, solution = stretches[-1].after.grid, stretches[-1].after.shaded
    start, end = voice(lessons.WORKED_START()), voice(lessons.WORKED_END())
    figures = [Figure(Scene(grid, Board(grid).marks), (start,), start)]
    for stretch in stretches:
        region = stretch.steps[0].region if len(stretch.steps) == 1 else None
        lettering = Lettering(voice, grid, region)
        letters = lettering.begin(cell for step in stretch.steps for cell in step.shade + step.dot)
        text, grey = _told(stretch, lettering), cells_of(grid, [region])
        scene = Scene(grid, stretch.after.marks, teaching=True, grey=grey, letters=letters)
        figures.append(Figure(scene, (text,), _told(stretch, voice)))
    figures.append(Figure(Scene(grid, grid.frame.rows(solution), teaching=True), (end,), end))
    return voice(lessons.WORKED()), figures

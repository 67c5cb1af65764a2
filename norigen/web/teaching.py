"""Markup that teaches: the rules and lessons in a player's help, and a puzzle's walkthrough."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby

from norigen.core.board import Board
from norigen.core.clock import check_time
from norigen.core.grid import Grid
from norigen.draw import lesson_figures
from norigen.draw.figures import Figure, figures_of
from norigen.draw.geometry import Scene
from norigen.draw.lesson_figures import EXAMPLE, EXAMPLE_SOLUTION, Taught
from norigen.draw.svg import to_svg
from norigen.logic.lesson_examples import lessons
from norigen.logic.step import Step
from norigen.web.html import document
from norigen.words import pages, player, reasons
from norigen.words.lessons import BUTTONS, BUTTONS_TITLE, NAMES
from norigen.words.phrase import Message
from norigen.words.voice import ENGLISH, Voice

CELL_PIXELS = {"step": 30, "case": 28, "way": 22}
PAIR_CELL = 24  # the size of a cell in pixels, so that two grids fit side by side on a phone
LONG_CHAIN = 4  # a figure with more sentences than this takes two columns
UNFOLDED = 4  # this many cases are shown, and the reader can unfold the rest


def _tag(name: str, *texts: str) -> str:
    """An element of the same name for each text."""
    return "".join(f"<{name}>{escape(text)}</{name}>" for text in texts)


def _figure(figure: Figure) -> str:
    long = " long" if len(figure.words) > LONG_CHAIN else ""
    inner = " inner" if figure.depth else ""
    picture = to_svg(figure.scene, CELL_PIXELS[figure.role], figure.description)
    # Letters mean nothing without the picture, whose description says the same by coordinates.
    caption = f'<figcaption aria-hidden="true">{_tag("p", *figure.words)}</figcaption>'
    return f'<figure class="{figure.role}{long}{inner}">{picture}{caption}</figure>'


def _row(row: Sequence[Figure]) -> str:
    """Figures side by side, under the heading of the first if it has one."""
    heading = _tag("p", row[0].heading) if row and row[0].heading else ""
    return f"{heading}<div>{''.join(map(_figure, row))}</div>" if row else ""


def _key(voice: Voice) -> str:
    items = []
    for sample in lesson_figures.key(voice):
        picture = to_svg(sample.scene, 30, name := sample.words[0])
        items.append(f'<li><span aria-hidden="true">{picture}</span>{escape(name)}</li>')
    return f'<ul class="legend">{"".join(items)}</ul>'


def _rules(voice: Voice) -> str:
    return f"<ol>{_tag('li', *(voice(rule()) for rule in pages.RULES))}</ol>"


def _example(voice: Voice, cell: int) -> str:
    return to_svg(Scene(EXAMPLE, EXAMPLE_SOLUTION, teaching=True), cell, voice(player.EXAMPLE()))


def welcome_markup(voice: Voice) -> str:
    return _example(voice, 16) + _rules(voice)


def _lesson(lesson: Taught) -> str:
    body = _tag("h3", lesson.title) + _tag("p", lesson.text)
    for example in lesson.examples:
        pair = "".join(
            f'<figure class="way">{to_svg(each.scene, PAIR_CELL, each.description)}'
            f"<figcaption>{_tag('p', *each.words)}</figcaption></figure>"
            for each in (example.before, example.after)
        )
        body += f'<div>{pair}</div><div aria-hidden="true">{_tag("p", *example.words)}</div>'
        body += _row(example.cases) + _row(example.ways)
    return f"<li>{body}</li>"


@lru_cache(maxsize=4)
def lessons_markup(voice: Voice) -> str:
    """The rules, the buttons, a worked puzzle, and the lessons by level, the first unfolded."""
    levels = ""
    for level, group in groupby(lessons(), lambda lesson: lesson.step.level):
        summary = _tag("summary", voice(pages.LEVEL(level=level)))
        items = "".join(_lesson(lesson_figures.taught(lesson, voice)) for lesson in group)
        unfolded = "" if levels else " open"
        levels += f'<details{unfolded}>{summary}<ol class="steps">{items}</ol></details>'
    names = {name: Message(f"player.{name}") for name in ("shade", "dot", "nudge", "hint", "check")}
    buttons = _tag("li", *(voice(phrase(**names)) for phrase in BUTTONS))
    title, stages = lesson_figures.worked(voice)
    worked = "".join(f"<li>{_figure(stage)}</li>" for stage in stages)
    return (
        f"{_rules(voice)}{_tag('p', voice(pages.NOTES()))}{_example(voice, 28)}"
        f"{_tag('p', *lesson_figures.terms(voice))}{_key(voice)}"
        f"{_tag('h2', voice(BUTTONS_TITLE()))}<ul>{buttons}</ul>"
        f'{_tag("h2", title)}<ol class="steps">{worked}</ol>'
        f"{_tag('h2', voice(pages.TECHNIQUES()))}{levels}"
    )


def _card(number: int, board: Board, step: Step, voice: Voice) -> str:
    """One step of a walkthrough, with its figures and sentences."""
    name = NAMES[step.technique]() if step.technique in NAMES else step.technique
    heading = escape(voice(pages.STEP(number=number, name=name)))
    level = _tag("small", voice(pages.LEVEL(level=step.level)))
    drawn = figures_of(board, step, voice)
    ways = [each for each in drawn if each.role == "way"]
    told = [each for each in drawn if each.role != "way"]
    shown, folded = told[: UNFOLDED + 1], told[UNFOLDED + 1 :]
    body = _row(shown)
    if folded:
        summary = _tag("summary", voice(reasons.MORE_CASES(count=len(folded))))
        body += f"<details>{summary}{_row(folded)}</details>"
    columns = sum(2 if len(each.words) > LONG_CHAIN else 1 for each in shown) + bool(ways)
    kind = {1: "", 2: ' class="double"'}.get(columns, ' class="wide"')
    return f"<li{kind}><h3>{heading} {level}</h3>{body}{_row(ways)}</li>\n"


def to_walkthrough(
    grid: Grid, steps: Iterable[Step], level: int | None, voice: Voice = ENGLISH
) -> str:
    def element(name: str, message: Message) -> str:
        return _tag(name, voice(message))

    def whole(board: Board) -> str:
        description = voice(pages.GRID(width=grid.width, height=grid.height))
        return to_svg(Scene(grid, board.marks, teaching=True), 30, description)

    cards, board = [], Board(grid)
    for number, step in enumerate(steps, 1):
        check_time("the steps were drawn")
        cards.append(_card(number, board, step, voice))
        board = board.after(step.shade, step.dot)
    if board.open:
        summary = pages.SUMMARY_STUCK()
        end = element("h2", pages.STOPS()) + element("p", reasons.STUCK()) + whole(board)
    else:
        summary = pages.SUMMARY(level=level, count=len(cards))
        end = element("h2", pages.SOLUTION()) + whole(Board(grid, board.shaded))
    title = pages.TITLE(width=grid.width, height=grid.height)
    body = (
        f'<main class="walk">{element("h1", title)}{element("p", summary)}'
        f"{_rules(voice)}{element('p', pages.NOTES())}{whole(Board(grid))}"
        f"{element('h2', pages.READING())}{_key(voice)}{element('p', pages.LETTERS())}"
        f'{element("h2", pages.STEPS())}<ol class="steps">\n{"".join(cards)}</ol>'
        f'<section class="end">{end}</section></main>'
    )
    return document(voice(title), body, "hints/steps.css", lang=voice.code)

"""Steps with their pictures and sentences."""

from collections.abc import Iterable
from html import escape

from norigen.core.board import Board
from norigen.core.clock import check_time
from norigen.core.grid import Grid
from norigen.draw.geometry import Scene
from norigen.draw.step_figures import figures_of
from norigen.draw.svg import to_svg
from norigen.logic.step import Step
from norigen.web.cards import card, key_markup
from norigen.web.html import document
from norigen.words import pages, reasons
from norigen.words.lessons import NAMES
from norigen.words.phrase import Message
from norigen.words.voice import ENGLISH, Voice


def rules_markup(voice: Voice = ENGLISH) -> str:
    rules = "".join(f"<li>{escape(voice(rule()))}</li>" for rule in pages.RULES)
    return f"<ol>{rules}</ol><p>{escape(voice(pages.NOTES()))}</p>"


def to_walkthrough(
    grid: Grid, steps: Iterable[Step], level: int | None, voice: Voice = ENGLISH
) -> str:
    def element(tag: str, message: Message) -> str:
        return f"<{tag}>{escape(voice(message))}</{tag}>"

    def whole(board: Board) -> str:
        description = voice(pages.GRID(width=grid.width, height=grid.height))
        return to_svg(Scene(grid, board.marks, teaching=True), 30, description)

    cards, board = [], Board(grid)
    for number, step in enumerate(steps, 1):
        check_time("the steps were drawn")
        name = NAMES[step.technique]() if step.technique in NAMES else step.technique
        heading = escape(voice(pages.STEP(number=number, name=name)))
        aside = element("small", pages.LEVEL(level=step.level))
        figures = figures_of(board, step, voice)
        cards.append(card(f"<h3>{heading} {aside}</h3>", figures, voice))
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
        f"{rules_markup(voice)}{whole(Board(grid))}"
        f"{element('h2', pages.READING())}{key_markup(voice)}{element('p', pages.LETTERS())}"
        f'{element("h2", pages.STEPS())}<ol class="steps">\n{"".join(cards)}</ol>'
        f'<section class="end">{end}</section></main>'
    )
    return document(voice(title), body, "hints/steps.css", lang=voice.code)

"""The walkthrough page: a card for each step, with its figures and sentences."""

from collections.abc import Iterable, Sequence
from html import escape

from norigen.core.board import Board
from norigen.core.clock import check_time
from norigen.core.grid import Grid
from norigen.draw.figures import Figure, figures_of, key
from norigen.draw.geometry import Scene
from norigen.draw.svg import to_svg
from norigen.logic.step import Step
from norigen.web.html import document
from norigen.words import pages, reasons
from norigen.words.lessons import NAMES
from norigen.words.phrase import Message
from norigen.words.voice import ENGLISH, Voice

CELL_PIXELS = {"step": 30, "case": 28, "way": 22}
LONG_CHAIN = 4  # a figure with more sentences than this takes two columns
UNFOLDED = 4  # this many cases are shown, and the reader can unfold the rest


def figure_markup(figure: Figure) -> str:
    words = "".join(f"<p>{escape(line)}</p>" for line in figure.words)
    kinds = [
        figure.role,
        *["long"] * (len(figure.words) > LONG_CHAIN),
        *["inner"] * (figure.depth > 0),
    ]
    picture = to_svg(figure.scene, CELL_PIXELS[figure.role], figure.description)
    # Letters mean nothing without the picture, whose description says the same by coordinates.
    caption = f'<figcaption aria-hidden="true">{words}</figcaption>'
    return f'<figure class="{" ".join(kinds)}">{picture}{caption}</figure>'


def _row(figures: Sequence[Figure]) -> str:
    return f"<div>{''.join(map(figure_markup, figures))}</div>"


def _card(heading: str, figures: Sequence[Figure], voice: Voice) -> str:
    """An item for a list of the class `steps`. `heading` is markup."""
    ways = [each for each in figures if each.role == "way"]
    told = [each for each in figures if each.role != "way"]
    shown, folded = told[: UNFOLDED + 1], told[UNFOLDED + 1 :]
    body = _row(shown)
    if folded:
        summary = escape(voice(reasons.MORE_CASES(count=len(folded))))
        body += f"<details><summary>{summary}</summary>{_row(folded)}</details>"
    if ways:
        body += f"<p>{escape(ways[0].heading)}</p>{_row(ways)}"
    columns = sum(2 if len(each.words) > LONG_CHAIN else 1 for each in shown) + bool(ways)
    kind = "" if columns == 1 else ' class="double"' if columns == 2 else ' class="wide"'
    return f"<li{kind}>{heading}{body}</li>\n"


def key_markup(voice: Voice) -> str:
    keys = "".join(
        f'<li><span aria-hidden="true">{to_svg(each.scene, 30, name)}</span>{escape(name)}</li>'
        for each in key(voice)
        for name in each.words
    )
    return f'<ul class="legend">{keys}</ul>'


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
        cards.append(_card(f"<h3>{heading} {aside}</h3>", figures, voice))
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

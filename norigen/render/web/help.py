"""What every playing page teaches: the rules with a solved picture, and the lessons."""

from html import escape
from itertools import groupby

from norigen.logic.lessons import lessons
from norigen.render.board.figures import figures_of
from norigen.render.board.geometry import Scene
from norigen.render.board.svg import to_svg
from norigen.render.rules import EXAMPLE, EXAMPLE_SOLUTION
from norigen.render.web.cards import card, key_markup
from norigen.render.web.walkthrough import rules_markup
from norigen.words import pages, player
from norigen.words.voice import Voice


def _solved_picture(voice: Voice, cell: int) -> str:
    return to_svg(Scene(EXAMPLE, EXAMPLE_SOLUTION), cell, voice(player.EXAMPLE()))


def welcome_markup(voice: Voice) -> str:
    rules = "".join(f"<li>{escape(voice(rule()))}</li>" for rule in pages.RULES)
    return f"{_solved_picture(voice, 16)}<ol>{rules}</ol>"


def lessons_markup(voice: Voice) -> str:
    """The rules, and the lessons of each level, of which only the first is unfolded."""
    levels: list[str] = []
    for level, group in groupby(lessons(), lambda lesson: lesson.step.level):
        cards = []
        for lesson in group:
            figures = figures_of(lesson.board, lesson.step, voice)
            name, text = escape(voice(lesson.name)), escape(voice(lesson.text))
            cards.append(card(f"<h3>{name}</h3><p>{text}</p>", figures, voice))
        levels.append(
            f"<details{'' if levels else ' open'}>"
            f"<summary>{escape(voice(pages.LEVEL(level=level)))}</summary>"
            f'<ol class="steps">{"".join(cards)}</ol></details>'
        )
    return (
        f"{rules_markup(voice)}{_solved_picture(voice, 28)}"
        f"<h2>{escape(voice(pages.TECHNIQUES()))}</h2>"
        f"{key_markup(voice)}{''.join(levels)}"
    )

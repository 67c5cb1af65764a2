"""The help on a playing page: the rules with a solved picture, the buttons and the lessons."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import groupby

from norigen.draw.figures import EXAMPLE, EXAMPLE_SOLUTION, Figure, Taught, taught, terms, worked
from norigen.draw.geometry import Scene
from norigen.draw.svg import to_svg
from norigen.logic.lesson_examples import lessons
from norigen.web.walkthrough import figure_markup, key_markup, rules_markup
from norigen.words import pages, player
from norigen.words.lessons import BUTTONS, BUTTONS_TITLE
from norigen.words.phrase import Message
from norigen.words.voice import Voice

PAIR_CELL = 24  # the size of a cell in pixels, so that two grids fit side by side on a phone


def _solved_picture(voice: Voice, cell: int) -> str:
    scene = Scene(EXAMPLE, EXAMPLE_SOLUTION, teaching=True)
    return to_svg(scene, cell, voice(player.EXAMPLE()))


def welcome_markup(voice: Voice) -> str:
    rules = "".join(f"<li>{escape(voice(rule()))}</li>" for rule in pages.RULES)
    return f"{_solved_picture(voice, 16)}<ol>{rules}</ol>"


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts)


def _small(figure: Figure) -> str:
    picture = to_svg(figure.scene, PAIR_CELL, figure.description)
    caption = f"<figcaption>{_paragraphs(figure.words)}</figcaption>"
    return f'<figure class="way">{picture}{caption}</figure>'


def _lesson(lesson: Taught) -> str:
    parts = [f"<h3>{escape(lesson.title)}</h3>", _paragraphs([lesson.text])]
    for each in lesson.examples:
        # The picture's description says the same by coordinates.
        parts.append(f"<div>{_small(each.before)}{_small(each.after)}</div>")
        parts.append(f'<div aria-hidden="true">{_paragraphs(each.words)}</div>')
        for row in filter(None, (each.cases, each.ways)):
            parts.append(_paragraphs(filter(None, [row[0].heading])))
            parts.append(f"<div>{''.join(map(figure_markup, row))}</div>")
    return f"<li>{''.join(parts)}</li>"


def _buttons(voice: Voice) -> str:
    names = {name: Message(f"player.{name}") for name in ("shade", "dot", "nudge", "hint", "check")}
    items = "".join(f"<li>{escape(voice(phrase(**names)))}</li>" for phrase in BUTTONS)
    return f"<h2>{escape(voice(BUTTONS_TITLE()))}</h2><ul>{items}</ul>"


@lru_cache(maxsize=4)
def lessons_markup(voice: Voice) -> str:
    """The rules, the buttons, a worked puzzle, and the lessons by level, the first unfolded."""
    levels: list[str] = []
    all_taught = (taught(lesson, voice) for lesson in lessons())
    for level, group in groupby(all_taught, lambda lesson: lesson.level):
        levels.append(
            f"<details{'' if levels else ' open'}>"
            f"<summary>{escape(voice(pages.LEVEL(level=level)))}</summary>"
            f'<ol class="steps">{"".join(map(_lesson, group))}</ol></details>'
        )
    heading, figures = worked(voice)
    stages = "".join(f"<li>{figure_markup(figure)}</li>" for figure in figures)
    return (
        f"{rules_markup(voice)}{_solved_picture(voice, 28)}"
        f"{_paragraphs(terms(voice))}{key_markup(voice)}{_buttons(voice)}"
        f'<h2>{escape(heading)}</h2><ol class="steps">{stages}</ol>'
        f"<h2>{escape(voice(pages.TECHNIQUES()))}</h2>{''.join(levels)}"
    )

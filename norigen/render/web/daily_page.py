"""The front page of the daily site."""

import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import groupby
from typing import Any, NotRequired, TypedDict

from norigen.logic.lessons import Lesson
from norigen.render.assets import web_text
from norigen.render.board.figures import figures_of
from norigen.render.web.cards import card, legend_markup
from norigen.render.web.html import script_json
from norigen.render.web.player import player_document
from norigen.render.web.walkthrough import rules_markup
from norigen.words import pages
from norigen.words.voice import ENGLISH, Voice

# Every site ever written has these, and is known by them.
FRONT_PAGE_MARK = '<script type="application/json" id="data">{"days":{'
DAY_SCRIPT_MARK = "document.currentScript.puzzle = "


class Listing(TypedDict):
    """One puzzle of a day, as the front page knows it."""

    key: str  # of its saved progress
    file: str  # in `days`, without a suffix
    stamp: str  # changes when its files do
    name: NotRequired[str]
    place: NotRequired[int]


def listings_in(page: bytes) -> dict[str, Listing]:
    """By file. A page that is damaged, or older than listings, has none."""
    rest = page.decode(errors="replace").partition(FRONT_PAGE_MARK)[2]
    try:
        days, _ = json.JSONDecoder().raw_decode("{" + rest)
        return {each["file"]: each for day in days.values() for each in day}
    except (ValueError, TypeError, KeyError):
        return {}


def _how_to_play(lessons: Iterable[Lesson], voice: Voice) -> str:
    """The rules, and the lessons of each level, of which only the first is unfolded."""
    levels: list[str] = []
    scenes = []
    for level, group in groupby(lessons, lambda lesson: lesson.step.level):
        cards = []
        for lesson in group:
            figures = figures_of(lesson.board, lesson.step, voice)
            scenes += [figure.scene for figure in figures]
            name, text = escape(voice(lesson.name)), escape(voice(lesson.text))
            cards.append(card(f"<h3>{name}</h3><p>{text}</p>", figures))
        levels.append(
            f"<details{'' if levels else ' open'}>"
            f"<summary>{escape(voice(pages.LEVEL(level=level)))}</summary>"
            f'<ol class="steps">{"".join(cards)}</ol></details>'
        )
    return (
        f'<section class="lesson"><h2>{escape(voice(pages.HOW_TO_PLAY()))}</h2>'
        f"{rules_markup(voice)}<h2>{escape(voice(pages.TECHNIQUES()))}</h2>"
        f"{legend_markup(scenes, voice)}{''.join(levels)}</section>"
    )


def day_script(data: Mapping[str, Any]) -> str:
    """A day's puzzle as a script, since a page that is opened from a folder cannot fetch."""
    return f"{DAY_SCRIPT_MARK}{script_json(data)};\n"


def to_daily_page(
    days: Mapping[str, Sequence[Listing]],
    title: str,
    lessons: Iterable[Lesson],
    voice: Voice = ENGLISH,
) -> str:
    """`days` lists the puzzles of each published date."""
    return player_document(
        title, web_text("calendar.html"), "daily.js", {"days": days}, _how_to_play(lessons, voice)
    )

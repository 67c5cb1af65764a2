"""The front page of the daily site."""

from collections.abc import Iterable, Mapping
from typing import Any

from norigen.logic.step import Step
from norigen.render.assets import web_text
from norigen.render.rules import EXAMPLE
from norigen.render.web.html import script_json
from norigen.render.web.player import player_document
from norigen.render.web.walkthrough import illustrated, rules_markup

LESSON = ("two-cells", "beside-pair", "two-left", "only-partner")

# Every site ever written has these, and is known by them.
FRONT_PAGE_MARK = '<script type="application/json" id="data">{"days":{'
DAY_SCRIPT_MARK = "document.currentScript.puzzle = "


def _how_to_play(walk: Iterable[Step]) -> str:
    """The first use of each technique of the lesson, in the example's real walk."""
    shown: dict[str, str] = {}
    for step, item, _ in illustrated(EXAMPLE, walk):
        if step.technique in LESSON:
            shown.setdefault(step.technique, item)
    return (
        f'<section class="lesson"><h2>How to play</h2>{rules_markup()}'
        "<p>Here are some steps from a small puzzle. A dot marks a cell that stays empty.</p>"
        f'<ol class="steps">{"".join(shown.values())}</ol></section>'
    )


def day_script(data: Mapping[str, Any]) -> str:
    """A day's puzzle as a script, since a page that is opened from a folder cannot fetch."""
    return f"{DAY_SCRIPT_MARK}{script_json(data)};\n"


def to_daily_page(keys: Mapping[str, str], title: str, walk: Iterable[Step]) -> str:
    """`keys` gives the progress key of each published date; `walk` solves the example."""
    return player_document(
        title, web_text("calendar.html"), "daily.js", {"days": keys}, _how_to_play(walk)
    )

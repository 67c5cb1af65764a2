"""The front page of the daily site."""

from collections.abc import Mapping

from norigen.core.board import Board
from norigen.generator.proof import Proved
from norigen.logic.steps import steps_from
from norigen.render.assets import web_text
from norigen.render.html import script_json
from norigen.render.player import player_document, puzzle_data
from norigen.render.rules import example
from norigen.render.walkthrough import illustrated, rules_markup

LESSON = ("two-cells", "beside-pair", "two-left", "only-partner")


def _how_to_play() -> str:
    """The first use of each technique of the lesson, in the example's real walk."""
    grid, solution, _ = example()
    shown: dict[str, str] = {}
    for step, item, _ in illustrated(grid, steps_from(Board(grid), solution)):
        if step.technique in LESSON:
            shown.setdefault(step.technique, item)
    return (
        f'<section class="lesson"><h2>How to play</h2>{rules_markup()}'
        "<p>Here are some steps from a small puzzle. A dot marks a cell that stays empty.</p>"
        f'<ol class="steps">{"".join(shown.values())}</ol></section>'
    )


def day_script(puzzle: Proved) -> str:
    """A day's puzzle as a script, since a page that is opened from a folder cannot fetch."""
    return f"document.currentScript.puzzle = {script_json(puzzle_data(puzzle))};\n"


def to_daily_page(keys: Mapping[str, str], title: str) -> str:
    """`keys` gives the progress key of each published date."""
    return player_document(
        title, web_text("calendar.html"), "daily.js", {"days": keys}, _how_to_play()
    )

"""The page on which puzzles are played."""

from collections.abc import Sequence
from html import escape
from typing import Any

from norigen.core.errors import InputError
from norigen.render.web.html import document, filled, page_words, script_element
from norigen.render.web.walkthrough import rules_markup
from norigen.words.voice import ENGLISH, Voice


def player_document(
    title: str,
    aside: str,
    entry: str,
    data: dict[str, Any],
    below: str = "",
    voice: Voice = ENGLISH,
    *,
    above: str = "",
    head: str = "",
    styles: Sequence[str] = (),
) -> str:
    """`entry` is the script that chooses what is played.

    The rest is markup: `above` goes under the title, `aside` beside the board, `below` after it
    all, and `head` in the page's head, after the `styles`.
    """
    body = filled("player.html", voice, title=escape(title), above=above, aside=aside, below=below)
    script = script_element(entry, data | {"words": page_words(voice)})
    sheets = "player.css", "board.css", "coach.css", "steps.css", *styles
    return document(title, body + script, *sheets, lang=voice.code, head=head)


def to_page(puzzles: Sequence[dict[str, Any]], title: str, voice: Voice = ENGLISH) -> str:
    """Each puzzle is given as its `puzzle_data`."""
    if not puzzles:
        raise InputError("there are no puzzles to play")
    aside = f'<nav id="picker" aria-label="Puzzles"></nav><h2>Rules</h2>{rules_markup(voice)}'
    return player_document(title, aside, "picker.js", {"puzzles": puzzles}, voice=voice)

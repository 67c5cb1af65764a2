"""The page on which puzzles are played."""

from collections.abc import Sequence
from html import escape
from typing import Any

from norigen.core.errors import InputError
from norigen.web.help import lessons_markup, welcome_markup
from norigen.web.html import PLAYER_SHEETS, document, filled, page_phrases, script_element
from norigen.words.phrase import PHRASES
from norigen.words.voice import ENGLISH, Voice

SHEETS = *PLAYER_SHEETS, "player/picker.css", "hints/steps.css", "player/shell.css"


def player_document(
    title: str,
    aside: str,
    entry: str,
    data: dict[str, Any],
    below: str = "",
    voice: Voice = ENGLISH,
    *,
    above: str = "",
    notices: str = "",
    buttons: str = "",
    logo: str = "",
    head: str = "",
    styles: Sequence[str] = (),
) -> str:
    """`entry` is the script that chooses what is played.

    The rest is markup: `logo` goes before the title, `buttons` after it, `above` under it,
    `notices` under the board's buttons, `aside` beside the board, `below` after it all, and `head`
    in the page's head, after the `styles`.
    """
    learn = escape(voice(PHRASES["player.lessons"]()))
    unsaved = escape(voice(PHRASES["player.unsaved"]()))
    onward = escape(voice(PHRASES["player.next"]()))
    play = filled(
        "player/play.html",
        voice,
        title=f"<h1>{logo}<span>{escape(title)}</span></h1>",
        buttons=f'{buttons}<button type="button" id="learn">{learn}</button>',
        above=f'{above}<p id="unsaved" role="alert" hidden>{unsaved}</p>',
        notices=f'<button type="button" id="onward" hidden>{onward}</button>{notices}',
        welcome=welcome_markup(voice),
    )
    lessons = lessons_markup(voice)
    body = filled("player/player.html", voice, play=play, aside=aside, below=below, lessons=lessons)
    script = script_element(entry, data | page_phrases(voice))
    return document(title, body + script, *SHEETS, *styles, lang=voice.code, head=head)


def to_page(puzzles: Sequence[dict[str, Any]], title: str, voice: Voice = ENGLISH) -> str:
    """Each puzzle is given as its `puzzle_data`."""
    if not puzzles:
        raise InputError("there are no puzzles to play")
    aside = '<nav id="picker"></nav>'
    label = escape(voice(PHRASES["picker.title"]()))
    more = f'<button type="button" id="more">{label}</button>' if len(puzzles) > 1 else ""
    data = {"puzzles": puzzles}
    return player_document(title, aside, "player/picker.js", data, voice=voice, buttons=more)

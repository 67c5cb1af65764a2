"""The player: as a page of its own, and as two modules for anyone's page or app."""

import json
import re
from collections.abc import Sequence
from html import escape
from typing import Any

from norigen.core.errors import InputError
from norigen.web import html
from norigen.web.html import PLAYER_SHEETS, filled, page_phrases, web_text
from norigen.web.teaching import lessons_markup, welcome_markup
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
    names = "player.lessons", "player.unsaved", "player.next"
    learn, unsaved, onward = (escape(voice(PHRASES[name]())) for name in names)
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
    script = html.script_element(entry, data | page_phrases(voice))
    return html.document(title, body + script, *SHEETS, *styles, lang=voice.code, head=head)


def to_page(puzzles: Sequence[dict[str, Any]], title: str, voice: Voice = ENGLISH) -> str:
    """Each puzzle is given as its `puzzle_data`."""
    if not puzzles:
        raise InputError("there are no puzzles to play")
    aside = '<nav id="picker"></nav>'
    label = escape(voice(PHRASES["picker.title"]()))
    more = f'<button type="button" id="more">{label}</button>' if len(puzzles) > 1 else ""
    data = {"puzzles": puzzles}
    return player_document(title, aside, "player/picker.js", data, voice=voice, buttons=more)


FORMAT = 1  # the version of a puzzle's file, as `exported.js` expects it
ELEMENT, HINTS = MODULES = "norinori.js", "norinori-hints.mjs"


def puzzle_file(data: dict[str, Any]) -> str:
    """`data` is a puzzle's `puzzle_data`, which has no words in it."""
    return json.dumps({"format": FORMAT} | data, separators=(",", ":"))


def _style() -> str:
    """The player's styles for a shadow root, where `--norinori-ink` overrides `--ink`."""
    base = web_text("common/base.css").replace(":root", ":host")
    base = re.sub(r"--([\w-]+): (#\w+);", r"--\1: var(--norinori-\1, \2);", base)
    style = base + "".join(map(web_text, (*PLAYER_SHEETS, "element/element.css")))
    # Use pixels, because the surrounding page can change the size of a rem.
    return re.sub(r"([\d.]+)rem\b", lambda found: f"{float(found[1]) * 16:g}px", style)


def modules(voice: Voice) -> dict[str, str]:
    """The text of each of `MODULES`."""
    phrases, play = page_phrases(voice), html.embedded_player(voice)
    markup = filled("element/element.html", voice, lang=escape(voice.code), play=play)
    looks = {"markup": markup, "style": _style()}
    return {
        ELEMENT: f"{html.started('element/element.js', phrases | looks)};\n",
        HINTS: f"export const hint = {html.started('element/app-hints.js', phrases)};\n",
    }

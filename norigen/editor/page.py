"""The editor's page: one document, which asks its server for everything else."""

import re

from norigen.render.assets import web_text
from norigen.render.web.html import document, filled, page_signatures, page_words, script_element
from norigen.words.voice import ENGLISH

# The drawing and the test-play each have a board, so each has a shadow root with these styles.
_BOARD_SHEETS = "base.css", "controls.css", "player.css", "board.css", "coach.css"


def editor_page() -> str:
    play = filled("play.html", ENGLISH, title="", buttons="", above="", welcome="")
    data = {
        "words": page_words(ENGLISH),
        "signatures": page_signatures(),
        "markup": re.sub(r"(</?)main\b", r"\1div", play),  # the page has a main part of its own
        "style": "".join(map(web_text, (*_BOARD_SHEETS, "editor-board.css"))),
    }
    body = web_text("editor.html") + script_element("editor.js", data)
    return document("Norinori editor", body, "controls.css", "editor.css")

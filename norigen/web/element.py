"""The files with which anyone's page or app plays a puzzle: its data, and two shared modules."""

import json
import re
from html import escape
from typing import Any

from norigen.web.html import PLAYER_SHEETS, embedded_player, filled, page_phrases, started, web_text
from norigen.words.voice import Voice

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
    phrases, play = page_phrases(voice), embedded_player(voice)
    markup = filled("element/element.html", voice, lang=escape(voice.code), play=play)
    looks = {"markup": markup, "style": _style()}
    return {
        ELEMENT: f"{started('element/element.js', phrases | looks)};\n",
        HINTS: f"export const hint = {started('element/app-hints.js', phrases)};\n",
    }

"""The files with which anyone's page or app plays a puzzle: its data, and two shared modules."""

import json
import re
from html import escape
from typing import Any

from norigen.web.html import filled, page_signatures, page_words, started, web_text
from norigen.words.voice import Voice

FORMAT = 1  # of a puzzle's file, as `exported.js` expects it
ELEMENT, HINTS = MODULES = "norinori.js", "norinori-hints.mjs"
_SHEETS = (
    "common/controls.css",
    "player/player.css",
    "board/board.css",
    "hints/coach.css",
    "element/element.css",
)


def puzzle_file(data: dict[str, Any]) -> str:
    """`data` is a puzzle's `puzzle_data`, which has no words in it."""
    return json.dumps({"format": FORMAT} | data, separators=(",", ":"))


def _style() -> str:
    """The player's styles for a shadow root, where `--norinori-ink` overrides `--ink`."""
    base = web_text("common/base.css").replace(":root", ":host")
    base = re.sub(r"--([\w-]+): (#\w+);", r"--\1: var(--norinori-\1, \2);", base)
    style = base + "".join(map(web_text, _SHEETS))
    # A rem is the one length that the page around a shadow root could change.
    return re.sub(r"([\d.]+)rem\b", lambda found: f"{float(found[1]) * 16:g}px", style)


def _markup(voice: Voice) -> str:
    play = filled("player/play.html", voice, title="", buttons="", above="", welcome="")
    play = re.sub(r"(</?)main\b", r"\1div", play)  # the page has a main part of its own
    return filled("element/element.html", voice, lang=escape(voice.code), play=play)


def modules(voice: Voice) -> dict[str, str]:
    """The text of each of `MODULES`."""
    phrases = {"words": page_words(voice), "signatures": page_signatures()}
    looks = {"markup": _markup(voice), "style": _style()}
    return {
        ELEMENT: f"{started('element/element.js', phrases | looks)};\n",
        HINTS: f"export const hint = {started('element/app-hints.js', phrases)};\n",
    }

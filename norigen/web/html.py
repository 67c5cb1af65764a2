"""Builds self-contained pages from the files in `static/`."""

import json
import re
from html import escape
from os.path import normpath
from pathlib import Path
from string import Template

from norigen.web.puzzle_data import signature
from norigen.words import player, printing, reasons
from norigen.words.phrase import PHRASES, Phrase, phrases_in
from norigen.words.voice import Voice

_STATIC = Path(__file__).with_name("static")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[\w./-]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:async )?(?:const|class|function\*?) (\w+)", re.MULTILINE)
_DOC_COMMENT = re.compile(r"/\*\*.*?\*/\s*", re.DOTALL)

# The styles that a board with its controls and hints needs, after `common/base.css`.
PLAYER_SHEETS = "common/controls.css", "player/player.css", "board/board.css", "hints/coach.css"

Asset = str | Path  # a path within this package's `static/`, or an absolute path


def web_text(asset: Asset) -> str:
    return (_STATIC / asset).read_text(encoding="utf-8")


def bundled(entry: Asset) -> tuple[str, str]:
    """One script with a module and its imports, and the variable that holds the module's exports.

    Each module gets its own scope. Modules use plain named imports and exported declarations.
    """
    modules: dict[str, str] = {}

    def add(folder: Path, asset: Asset) -> str:
        path = Path(normpath(folder / asset))
        name = "$" + re.sub(r"\W", "_", f"{path.parent.name}/{path.stem}")
        if name not in modules:
            source = _DOC_COMMENT.sub("", web_text(path))
            body = _IMPORT.sub(lambda m: f"const {m[1]} = {add(path.parent, m[2])};\n", source)
            exports, body = ", ".join(_EXPORT.findall(body)), re.sub("(?m)^export ", "", body)
            modules[name] = f"const {name} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
        return name

    variable = add(_STATIC, entry)
    return "".join(modules.values()), variable


def started(entry: Asset, data: object) -> str:
    """A JavaScript expression that calls a module's `start` with `data`, and declares no global.

    It is all ASCII, so it reads the same in a page of any encoding.
    """
    source, exports = bundled(entry)
    call = f"{exports}.start({script_json(data)})"
    script = f'(() => {{\n"use strict";\n{source}return {call};\n}})()'
    return re.sub(r"[^\x00-\x7f]", lambda found: json.dumps(found[0])[1:-1], script)


def script_json(value: object) -> str:
    """JSON that cannot end or confuse the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def script_element(entry: Asset, data: object) -> str:
    """Two script elements: `data` as JSON, and the bundle of the `entry` module."""
    return (
        f'<script type="application/json" id="data">{script_json(data)}</script>\n'
        f'<script type="module">\n{bundled(entry)[0]}</script>'
    )


def filled(name: str, voice: Voice, **markup: str) -> str:
    """Fill in an HTML template: `$name` comes from `markup`, and `${an.id}` is a phrase."""

    def value(found: re.Match[str]) -> str:
        return markup[found[1]] if found[1] else escape(voice(PHRASES[found[2]]()))

    return re.sub(r"\$(?:(\w+)|\{([\w.-]+)\})", value, web_text(name))


def embedded_player(voice: Voice) -> str:
    """The player's markup for a shadow root, in a page that has a `main` element of its own."""
    slots = dict.fromkeys(("title", "buttons", "above", "notices", "welcome"), "")
    play = filled("player/play.html", voice, **slots)
    return re.sub(r"(</?)main\b", r"\1div", play)


def page_phrases(voice: Voice) -> dict[str, object]:
    """The words that scripts use, and the names of each phrase's arguments.

    A plural phrase has its forms, and a digit for each count below 200 that picks one of them.
    """
    used = [*phrases_in(reasons), *phrases_in(player), *printing.LABELS.values()]

    def entry(phrase: Phrase) -> object:
        if phrase.plural is None:
            return voice.template(phrase)
        texts = [voice.template(phrase, count) for count in range(200)]
        forms = list(dict.fromkeys(texts))
        return {"forms": forms, "by": "".join(str(forms.index(text)) for text in texts)}

    return {
        "words": {each.id: entry(each) for each in used},
        "signatures": {each.id: signature(each) for each in used},
    }


def document(title: str, body: str, *styles: Asset, lang: str = "en", head: str = "") -> str:
    """`title` is text; `body` is markup."""
    style = "".join(map(web_text, ("common/base.css", *styles)))
    return Template(web_text("common/page.html")).substitute(
        lang=escape(lang), head=head, title=escape(title), style=style, body=body
    )

"""Putting a self-contained page together from the files in `static/`."""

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

Asset = str | Path  # a path within this package's `static/`, or an absolute path


def web_text(asset: Asset) -> str:
    return (_STATIC / asset).read_text(encoding="utf-8")


def _scoped(asset: Asset, modules: dict[str, str]) -> str:
    """Add a module to `modules`, after its imports, and return the variable with its exports."""
    path = Path(normpath(_STATIC / asset))
    variable = "$" + re.sub(r"\W", "_", f"{path.parent.name}/{path.stem}")
    if variable not in modules:
        source = _DOC_COMMENT.sub("", web_text(path))
        body = _IMPORT.sub(
            lambda found: f"const {found[1]} = {_scoped(path.parent / found[2], modules)};\n",
            source,
        )
        names, body = ", ".join(_EXPORT.findall(body)), re.sub("(?m)^export ", "", body)
        modules[variable] = f"const {variable} = (() => {{\n{body}return {{ {names} }};\n}})();\n"
    return variable


def bundled(entry: Asset) -> str:
    """One script with a module and all that it imports, each in a scope of its own.

    It exports what `entry` does. Modules use plain named imports and exported declarations.
    """
    modules: dict[str, str] = {}
    variable = _scoped(entry, modules)
    exported = ", ".join(_EXPORT.findall(web_text(entry)))
    return "".join(modules.values()) + f"export const {{ {exported} }} = {variable};\n" * bool(
        exported
    )


def started(entry: Asset, data: object) -> str:
    """An expression that gives `data` to the `start` of a module, and declares nothing.

    It is all ASCII, so it reads the same in a page of any encoding.
    """
    modules: dict[str, str] = {}
    call = f"{_scoped(entry, modules)}.start({script_json(data)})"
    script = f'(() => {{\n"use strict";\n{"".join(modules.values())}return {call};\n}})()'
    return re.sub(r"[^\x00-\x7f]", lambda found: json.dumps(found[0])[1:-1], script)


def script_json(value: object) -> str:
    """JSON that cannot end or confuse the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def script_element(entry: Asset, data: object) -> str:
    """A module and those that it imports, with `data` before them."""
    return (
        f'<script type="application/json" id="data">{script_json(data)}</script>\n'
        f'<script type="module">\n{bundled(entry)}</script>'
    )


def filled(name: str, voice: Voice, **markup: str) -> str:
    """A file of markup, with `$name` for each of `markup`, and `${an.id}` for a phrase's words."""

    def value(found: re.Match[str]) -> str:
        return markup[found[1]] if found[1] else escape(voice(PHRASES[found[2]]()))

    return re.sub(r"\$(?:(\w+)|\{([\w.-]+)\})", value, web_text(name))


def _said() -> list[Phrase]:
    """The phrases that scripts use. Only these go into a page."""
    return [*phrases_in(reasons), *phrases_in(player), *printing.LABELS.values()]


def page_signatures() -> dict[str, list[str]]:
    """The names of each phrase's arguments, which a puzzle's messages leave out."""
    return {each.id: signature(each) for each in _said()}


def page_words(voice: Voice) -> dict[str, object]:
    """The phrases that scripts say, for `words.js`. A plural has its forms, and each count's."""

    def entry(phrase: Phrase) -> object:
        if phrase.plural is None:
            return voice.template(phrase)
        texts = [voice.template(phrase, count) for count in range(200)]
        forms = list(dict.fromkeys(texts))
        return {"forms": forms, "by": "".join(str(forms.index(text)) for text in texts)}

    return {each.id: entry(each) for each in _said()}


def document(title: str, body: str, *styles: Asset, lang: str = "en", head: str = "") -> str:
    """`title` is text; `body` is markup."""
    style = "".join(map(web_text, ("common/base.css", *styles)))
    return Template(web_text("common/page.html")).substitute(
        lang=escape(lang), head=head, title=escape(title), style=style, body=body
    )

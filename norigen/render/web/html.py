"""Putting a self-contained page together from the files in `static/`."""

import json
import re
from html import escape
from importlib import import_module
from pkgutil import iter_modules
from string import Template

from norigen import words
from norigen.render.assets import web_text
from norigen.render.web.puzzle_data import signature
from norigen.words import books
from norigen.words.phrase import PHRASES, Phrase, phrases_in
from norigen.words.voice import Voice

# Modules of `norigen.words` from which no script says anything. All others go into the page.
_UNSAID = {"books", "captions", "catalogs", "covers", "lessons", "locales", "nudges", "pages", "po"}
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)


def _with_imports(name: str, taken: set[str]) -> str:
    if name in taken:
        return ""
    taken.add(name)
    source = web_text(name)
    needed = "".join(_with_imports(other, taken) for other in _IMPORT.findall(source))
    return needed + re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE)


def script_json(value: object) -> str:
    """JSON that cannot end or confuse the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def script_element(entry: str, data: object) -> str:
    """A module and those that it imports, which then share one scope, with `data` before them."""
    return (
        f'<script type="application/json" id="data">{script_json(data)}</script>\n'
        f'<script type="module">\n{_with_imports(entry, set())}</script>'
    )


def filled(name: str, voice: Voice, **markup: str) -> str:
    """A file of markup, with `$name` for each of `markup`, and `${an.id}` for a phrase's words."""

    def value(found: re.Match[str]) -> str:
        return markup[found[1]] if found[1] else escape(voice(PHRASES[found[2]]()))

    return re.sub(r"\$(?:(\w+)|\{([\w.-]+)\})", value, web_text(name))


def _said() -> list[Phrase]:
    names = (each.name for each in iter_modules(words.__path__) if each.name not in _UNSAID)
    modules = (import_module(f"{words.__name__}.{name}") for name in names)
    return [*(each for module in modules for each in phrases_in(module)), *books.LABELS.values()]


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


def document(title: str, body: str, *styles: str, lang: str = "en", head: str = "") -> str:
    """`title` is text; `body` is markup."""
    style = "".join(map(web_text, ("base.css", *styles)))
    return Template(web_text("page.html")).substitute(
        lang=escape(lang), head=head, title=escape(title), style=style, body=body
    )

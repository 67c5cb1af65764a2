"""Putting a self-contained page together from the files in `static/`."""

import json
import re
from html import escape
from string import Template

from norigen.render.assets import web_text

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


def document(title: str, body: str, *styles: str, lang: str = "en") -> str:
    """`title` is text; `body` is markup."""
    style = "".join(map(web_text, ("base.css", *styles)))
    return Template(web_text("page.html")).substitute(
        lang=escape(lang), title=escape(title), style=style, body=body
    )

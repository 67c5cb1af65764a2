"""How pages look: the `[page]` table of a recipe, and the `[site]` table of a daily config."""

import os
import re
from typing import Annotated, Self

from norigen.core.colour import parse_colour
from norigen.core.errors import InputError, excerpt
from norigen.core.names import LONGEST_TITLE
from norigen.settings.language import HELP, Language
from norigen.settings.model import File, Settings, must_be, read_by, setting
from norigen.words.pages import DEFAULT_TITLE
from norigen.words.voice import Voice

TINT_HELP = "Tint the cells that were drawn in a puzzle's sketch. Default: on."


def title_text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{key} must be some text, not {excerpt(value)}")
    if len(value) > LONGEST_TITLE:
        raise InputError(f"the {key} has {len(value)} characters, and the limit is {LONGEST_TITLE}")
    return " ".join(value.split())


def _colour(_key: str, value: object) -> str:
    """Accept a colour as text or as a number, since TOML reads a bare 336699 as a number."""
    parse_colour(value)
    return str(value)


def _is_language(lang: object) -> bool:
    return isinstance(lang, str | os.PathLike | Voice)


Title = Annotated[str, read_by(title_text)]
ColourText = Annotated[str, read_by(_colour)]
Lang = Annotated[Language, must_be("a code or a .po file", _is_language)]


class Page(Settings):
    title: Title = setting("Norinori", "Default: Norinori.")
    lang: Lang = setting(None, HELP, "CODE|FILE.po")
    tint: bool = setting(True, TINT_HELP)

    def titled(self, voice: Voice) -> Self:
        """A copy with the default title in the language of `voice`, unless a title was given."""
        if "title" in self.model_fields_set:
            return self
        return self.model_copy(update={"title": voice(DEFAULT_TITLE())})


# A relative address has no colon before its first slash, query or fragment.
_LINK = r"(?i)(https?://|mailto:|(?![^/?#]*:))\S+"


def _url(key: str, url: object) -> str:
    if not isinstance(url, str) or (url and not re.fullmatch(r"https?://[^\s?#]+", url)):
        raise InputError(f"{key} must be the site's address, from https://, not {excerpt(url)}")
    return url and url.removesuffix("index.html").rstrip("/") + "/"


def _links(key: str, links: object) -> dict[str, str]:
    if not isinstance(links, dict):
        raise InputError(f'{key} must be a table, such as {{ Privacy = "privacy.html" }}')
    for label, to in links.items():
        if not str(label).strip():
            raise InputError(f"each of {key} needs a label")
        if not (isinstance(to, str) and to.isprintable() and re.fullmatch(_LINK, to)):
            raise InputError(
                f"the link {excerpt(label)} must be an http, https, mailto or relative address "
                f"without spaces, not {excerpt(to)}"
            )
    return links


class Site(Page):
    title: Title = ""  # the default is in the site's language
    url: Annotated[str, read_by(_url)] = ""
    accent: ColourText | None = None
    logo: File | None = None
    footer: str = ""
    links: Annotated[dict[str, str], read_by(_links)] = {}  # noqa: RUF012 - pydantic copies it

"""The `[site]` table of a daily config: how the site looks."""

import re
from typing import Annotated

from norigen.core.errors import InputError, excerpt
from norigen.settings.model import File, read_by
from norigen.settings.page import ColourText, Page, Title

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

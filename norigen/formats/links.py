"""Telling the kinds of link apart. Links are decoded, never fetched."""

import re
from contextlib import suppress
from urllib.parse import unquote

from norigen.core.errors import InputError, excerpt
from norigen.core.grid import Grid
from norigen.formats.entry import Entry
from norigen.formats.penpa import read_penpa
from norigen.formats.puzzlink import query_of, read_url
from norigen.formats.pzprv3 import read_pzprv3

LINK = re.compile(
    r"""(?<![^\s"'<(\[,;=])(?:https?://|www\.|(?:puzz\.link|pzv\.jp|puzzle-norinori\.com)/"""
    r"""|[?#]?m=(?:edit|solve)&|\??(?:[a-z]{3,20}(?:_edit|_play)?/(?:v:\w*/)?(?:[a-z]/)?\d+/\d+/|norinori/))"""
    r"""[^\s"'<>()\[\]]*""",
    re.IGNORECASE,
)


def links_in(text: str) -> list[str]:
    return [link.rstrip(".,;") for link in LINK.findall(text)]


def puzzle_links(text: str) -> list[str]:
    """The links that may hold a grid, as against those of web pages."""
    return [link for link in links_in(text) if re.search(r"\?|m=|^norinori[/_]", link)]


def read_link(url: str) -> Entry:
    url = url.strip()
    # Penpa+ imports another player's link, given whole or percent-encoded as its p= part.
    if wrapped := re.search(r"[?#&]p=(https?(?::|%3A).*)", url, re.IGNORECASE):
        url = unquote(wrapped[1]) if "%" in wrapped[1][:6] else wrapped[1]
    if "puzzle-norinori.com" in url.lower():
        raise InputError(
            "a puzzle-norinori.com link holds only a puzzle's number, not its grid;"
            " type the grid, or save the game's `areas` as JSON"
        )
    if re.search(r"(^|[?#&])m=(edit|solve)&", url) or "penpa" in url.lower().split("?")[0]:
        return Entry(read_penpa(url))
    query = unquote(query_of(url))
    if re.match(r"(v:[^/]*/)?pzprv3", query):
        return read_pzprv3(query.split("/"))
    if "?" not in url and not re.match(r"\w+/", query):
        raise InputError(
            f"{excerpt(url, 60)} holds no grid; links are never fetched, so use a puzz.link"
            " or Penpa+ link, or save the puzzle to a file"
        )
    return Entry(read_url(url))


def grid_linked(value: object) -> Grid | None:
    """The grid of a value that is one readable link and nothing else."""
    if isinstance(value, str) and LINK.fullmatch(value.strip()):
        with suppress(InputError):
            return read_link(value).grid
    return None

"""Telling the kinds of link apart. Links are decoded, never fetched."""

import io
import re
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import unquote

from norigen.core.errors import InputError, excerpt
from norigen.core.grid import Grid
from norigen.formats.entry import Entry
from norigen.formats.penpa import read_penpa
from norigen.formats.pzpr import FILE_START, query_of, read_pzprv3, read_url
from norigen.storage.text import Lines

_STARTS = (
    r"https?://",
    r"www(?:\.[\w-]+){2,9}[/?]",  # a whole host, since WWW... may be a row of a sketch
    r"(?:puzz\.link|pzv\.jp|puzzle-norinori\.com)/",
    r"[?#]?m=(?:edit|solve)&",  # a Penpa+ link without its host
    r"\??[a-z]{3,20}(?:_edit|_play)?/(?:v:\w*/)?(?:[a-z]/)?\d+/\d+/",  # a genre and a size
    r"\??norinori/",
)
LINK = re.compile(rf"""(?i)(?<![^\s"'<(\[,;=])(?:{"|".join(_STARTS)})[^\s"'<>()\[\]]*""")


def links_in(text: str) -> list[str]:
    return [link.rstrip(".,;") for link in LINK.findall(text)]


def puzzle_links(text: str) -> list[str]:
    """The links that may hold a grid, leaving out those to ordinary web pages."""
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
    if FILE_START.match(query):
        return read_pzprv3(Lines(io.StringIO(query)))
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


def grid_in_fields(fields: Mapping[str, object]) -> Grid:
    """The grid of the `url` of a record or a table's row, or else of a link in any other field."""
    texts = {name: text for name, text in fields.items() if isinstance(text, str)}
    links = {name: found[0] for name, text in texts.items() if (found := puzzle_links(text))}
    url = texts.get("url", "").strip()
    if not LINK.match(url):
        url = links.get("url", url)  # the link may stand inside other text, as in Markdown
    if "norinori/" in url or grid_linked(url):
        return read_link(url).grid
    if not links:
        held = excerpt(url) if url else "nothing"
        raise InputError(f"there are no 'regions', and 'url' holds {held}, not a link to a grid")
    grids = {name: grid for name, link in links.items() if (grid := grid_linked(link))}
    if len(set(grids.values())) > 1:
        names = " and ".join(map(excerpt, grids))
        raise InputError(f"the fields {names} link to different grids; name the right one 'url'")
    # If no link can be read, reading the first one again raises the reason.
    return next(iter(grids.values()), None) or read_link(next(iter(links.values()))).grid

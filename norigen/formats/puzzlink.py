"""puzz.link URLs: walls as two strings of bits, five to a character."""

import re
from urllib.parse import unquote

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Cell
from norigen.core.grid import Grid, check_sides
from norigen.core.record import DIGITS, wall_sites

VARIANT = "variant rules (v:) are not standard Norinori, so this puzzle is refused"


def _decode(digits: str, sites: list[Cell]) -> set[Cell]:
    bits = "".join(format(int(digit, 32), "05b") for digit in digits)
    return {site for site, bit in zip(sites, bits, strict=False) if bit == "1"}


def query_of(url: str) -> str:
    """The part of a URL that holds the puzzle, without the player's leading options."""
    # A link may have been pasted whole into another player's address.
    query = re.sub(r"^(?:https?://[^?]*\?)+", "", url.split("?", 1)[-1])
    return re.sub(r"^(?:\w+=[^&/]*&)+", "", query)


def check_genre(name: str) -> None:
    if re.sub("_(edit|play)$", "", name.lower()) != "norinori":
        raise InputError(f"this puzzle's genre is {excerpt(name)}, not norinori")


def read_url(url: str) -> Grid:
    genre, *fields = unquote(query_of(url)).split("/")
    check_genre(genre)
    while fields and fields[0] and not fields[0].isdigit():
        if fields.pop(0).startswith("v:"):
            raise InputError(VARIANT)
    if len(fields) < 2 or not all(re.fullmatch("[0-9]{1,9}", field) for field in fields[:2]):
        raise InputError("the URL is truncated or damaged: no width and height follow norinori/")
    width, height = int(fields[0]), int(fields[1])
    check_sides(width, height)
    right, below = wall_sites(width, height)
    split = -(-len(right) // 5)
    length = split + -(-len(below) // 5)
    body = re.split("[&=#]", fields[2])[0][:length].lower() if len(fields) > 2 else ""
    if stray := body.strip(DIGITS):
        raise InputError(f"the URL's body holds {excerpt(stray[0])}; only 0-9 and a-v belong there")
    if len(body) < length:
        raise InputError(
            f"the URL is truncated: a {width}x{height} grid needs {length} characters"
            f" after its size, and this has {len(body)}"
        )
    return Grid.from_walls(
        width, height, _decode(body[:split], right), _decode(body[split:], below)
    )

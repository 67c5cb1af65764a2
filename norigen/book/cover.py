"""What is on a book's cover: back, spine and front on one page. Lengths are in points."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from norigen.book.boards import Data
from norigen.book.chapters import levels_of
from norigen.book.cover_art import to_inks
from norigen.book.page_setup import PackOptions
from norigen.book.typeset import Typesetter
from norigen.core.colour import contrast, parse_colour
from norigen.core.errors import InputError
from norigen.core.frame import indices
from norigen.core.job import Warn
from norigen.core.paper import INCH, MM
from norigen.core.puzzle import Puzzle
from norigen.draw.geometry import Scene, borders
from norigen.words import printing

MOST_CHARACTERS = 30_000  # more than the largest cover holds
_MARKDOWN = MarkdownIt("zero").enable("list")  # paragraphs and lists only; `*so*` stays as typed
_BULLET = re.compile(r"^[•◦▪●‣・] ?")
_MARKER = re.compile(r"(?:[-*+]|(\d{1,2}[.)])) ")  # a longer number, such as a year, is text


class Paragraph(NamedTuple):
    marker: str  # a bullet or a number, if it is an item of a list
    text: str


def paragraphs_in(blurb: str) -> list[Paragraph]:
    if len(" ".join(blurb.split())) > MOST_CHARACTERS:
        raise InputError("the blurb does not fit on the back cover; shorten it")
    lines = [_BULLET.sub("- ", " ".join(line.split())) for line in blurb.splitlines()]
    # The parser only says where each block starts. The text comes from the lines, so none is lost.
    starts = {token.map[0] for token in _MARKDOWN.parse("\n".join(lines)) if token.map}
    found = []
    for start, end in pairwise([*sorted(starts), len(lines)]):
        text = " ".join(lines[start:end]).strip()
        if marker := _MARKER.match(text):
            found.append(Paragraph(marker[1] or "•", text[marker.end() :]))
        else:
            found.append(Paragraph("", text))
    return found


SPINE_PER_PAGE = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}
BLEED = 0.125 * INCH
SPINE_TEXT_PAGES, SPINE_CLEAR = 80, 0.0625 * INCH
SPINE_TYPE_HEIGHT = 1.2  # the height from an accent to the foot of a g, over the font size


def _specimen(puzzle: Puzzle) -> Data:
    """Data for a puzzle on the cover, with its dominoes in order from the top left."""
    frame = puzzle.grid.frame
    shaded = frame.read(puzzle.solution)
    pairs = {frame.cells(1 << cell | frame.around[cell] & shaded) for cell in indices(shaded)}
    return {
        "regions": puzzle.grid.regions,
        "borders": list(borders(Scene(puzzle.grid))),
        "dominoes": sorted(pairs, key=lambda pair: (sum(pair[0]), pair)),
    }


def to_cover(
    puzzles: Sequence[Puzzle],
    samples: Sequence[Puzzle],
    pages: int,
    options: PackOptions,
    press: Typesetter,
    warn: Warn,
) -> bytes:
    """The cover for a book of `puzzles`. It pictures the two `samples`, on the front and back."""
    book, voice = options.settings, options.voice
    spine = book.spine_mm * MM if book.spine_mm else pages * SPINE_PER_PAGE[book.stock]
    spine_type = min(18, (spine - 2 * SPINE_CLEAR) / SPINE_TYPE_HEIGHT)
    lettered = pages >= SPINE_TEXT_PAGES
    if lettered and spine_type < (16 if book.large_print else 7):
        warn(f"a spine of {spine / MM:.1f} mm is too thin for its title, and is left plain")
        lettered = False
    accent, blurb = parse_colour(book.accent), paragraphs_in(options.blurb)
    headline, promise = (voice(phrase()) for phrase in printing.COVER_BLURB)
    data = {
        "trim": book.trim,
        "bleed": BLEED,
        "spine": spine,
        "spine_type": spine_type if lettered else None,
        "accent": [round(share, 3) for share in to_inks(accent)],
        "dark_accent": contrast(accent, (1, 1, 1)) >= contrast(accent, (0, 0, 0)),
        "art": press.add("cover-art.jpg", options.cover_art) if options.cover_art else None,
        "count": voice(printing.COVER_COUNT(count=len(puzzles))),
        "levels": levels_of(puzzles),
        "headline": "" if blurb else headline,
        "blurb": [each._asdict() for each in blurb or [Paragraph("", promise)]],
        "front": _specimen(samples[0]),
        "back": _specimen(samples[1]),
    }
    return press.pdf("cover.typ", options.data() | data)

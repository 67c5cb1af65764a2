"""What is on a book's cover: back, spine and front on one page. Lengths are in points."""

import re
from collections.abc import Sequence
from typing import NamedTuple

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
WRAPPED_LINE = 60  # a line this long was probably broken by an editor
_ITEM = re.compile(r"\s*(?:[-*+]\s|[•◦▪●‣・]|(?P<number>\d{1,2}[.)])\s)\s*(?=\S)")


class Paragraph(NamedTuple):
    marker: str  # a bullet or a number, if it is an item of a list
    text: str


def paragraphs_in(blurb: str) -> list[Paragraph]:
    if len(" ".join(blurb.split())) > MOST_CHARACTERS:
        raise InputError("the blurb does not fit on the back cover; shorten it")
    found: list[Paragraph] = []
    lines = blurb.splitlines()
    for before, line in zip(["", *lines], lines, strict=False):
        if not (text := " ".join(line.split())):
            continue
        last = found[-1] if before.strip() else None
        item = _ITEM.match(line)
        # In running text, a line may happen to begin with the number that ends a sentence.
        if item and last and not last.marker and item["number"] not in (None, "1.", "1)"):
            item = None
        runs_on = line[0].isspace() or line[0].islower() or len(before) >= WRAPPED_LINE
        if item:
            found.append(Paragraph(item["number"] or "•", " ".join(line[item.end() :].split())))
        elif last and (runs_on or not last.marker):
            found[-1] = last._replace(text=f"{last.text} {text}")
        else:
            found.append(Paragraph("", text))
    return found


SPINE_PER_PAGE = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}
BLEED = 0.125 * INCH
SPINE_TEXT_PAGES, SPINE_CLEAR = 80, 0.0625 * INCH
SPINE_TYPE_HEIGHT = 1.2  # of its size, from the top of an accent to the foot of a g


def _specimen(puzzles: Sequence[Puzzle], side: int) -> Data:
    """The puzzle that is nearest a square of `side`. Its dominoes start from the top left."""
    puzzle = min(puzzles, key=lambda p: abs(p.grid.width - side) + abs(p.grid.height - side))
    frame = puzzle.grid.frame
    shaded = frame.read(puzzle.solution)
    pairs = {frame.cells(1 << cell | frame.around[cell] & shaded) for cell in indices(shaded)}
    return {
        "regions": puzzle.grid.regions,
        "borders": list(borders(Scene(puzzle.grid))),
        "dominoes": sorted(pairs, key=lambda pair: (sum(pair[0]), pair)),
    }


def to_cover(
    puzzles: Sequence[Puzzle], pages: int, options: PackOptions, press: Typesetter, warn: Warn
) -> bytes:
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
        "front": _specimen(puzzles, 8),
        "back": _specimen(puzzles[::-1], 6),
    }
    return press.pdf("cover.typ", options.data() | data)

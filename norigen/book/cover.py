"""What is on a book's cover, with its colours in CMYK for a press. Lengths are in points."""

import io
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from PIL import ImageFilter, ImageOps

from norigen.book.chapters import levels_of
from norigen.book.typeset import Data
from norigen.core.colour import Colour, contrast, parse_colour
from norigen.core.errors import InputError, naming
from norigen.core.frame import indices
from norigen.core.job import Warn
from norigen.core.paper import INCH, MM
from norigen.core.puzzle import Puzzle
from norigen.draw.geometry import Scene, borders
from norigen.draw.own_picture import decode_picture, on_white
from norigen.settings.pack import Pack
from norigen.storage.files import read_bytes
from norigen.words import printing
from norigen.words.voice import Voice

SPINE_PER_PAGE = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}
BLEED = 0.125 * INCH
SPINE_TEXT_PAGES, SPINE_CLEAR = 80, 0.0625 * INCH
SPINE_TYPE_HEIGHT = 1.2  # the height from an accent to the foot of a g, over the font size
LEAST_DPI, MOST_DPI = 200, 400

MOST_CHARACTERS = 30_000  # more than the largest cover holds
_MARKDOWN = MarkdownIt("zero").enable("list")  # paragraphs and lists only; `*so*` stays as typed
_BULLET = re.compile(r"^[•◦▪●‣・] ?")
_MARKER = re.compile(r"(?:[-*+]|(\d{1,2}[.)])) ")  # a longer number, such as a year, is text

MOST_INK = 2.4  # the limit on the four inks together (240%); more does not dry
BLACK_ABSORBS = 0.87  # the share of light that solid black ink absorbs
# How the solid inks look alone and together. The index adds 1 for cyan, 2 magenta and 4 yellow.
OVERPRINTS = tuple(
    map(parse_colour, ("fff", "00aeef", "ec008c", "2e3192", "fff200", "00a651", "ed1c24", "363639"))
)


def _look(shares: list[float], black: float) -> list[float]:
    """The RGB colour that a mix of inks gives, if their dots overlap at random."""
    areas = [1 - BLACK_ABSORBS * black]
    for share in shares:
        areas = [area * part for part in (1 - share, share) for area in areas]
    return [sum(map(float.__mul__, areas, light)) for light in zip(*OVERPRINTS, strict=True)]


def to_inks(colour: Colour) -> tuple[float, float, float, float]:
    """Find the CMYK mix that looks nearest on coated paper; the usual formula turns blue purple."""
    red, _, blue = colour
    value = max(colour)
    saturation = 1 - min(colour) / value if value else 0
    black = max(0.0, 1 - value / (1 - 0.4 * saturation))
    # No press reaches a vivid blue, and the nearest mix is purple unless magenta is held back.
    blueness = max(0, blue - 2 * red) / value if value else 0
    shares, limits = [0.0, 0.0, 0.0], (1.0, 1 - 0.3 * blueness, 1.0)
    for ink in (0, 1, 2) * 8:  # the look is linear in each ink, so each step is exact
        none, full = (_look([*shares[:ink], end, *shares[ink + 1 :]], black) for end in (0.0, 1.0))
        change = [after - before for before, after in zip(none, full, strict=True)]
        along = sum(c * (aim - now) for c, aim, now in zip(change, colour, none, strict=True))
        shares[ink] = min(limits[ink], max(0.0, along / sum(c * c for c in change)))
    scale = min(1, (MOST_INK - black) / (sum(shares) or 1))
    cyan, magenta, yellow = (scale * share for share in shares)
    return cyan, magenta, yellow, black


def read_cover_art(path: Path, trim: tuple[float, float], warn: Warn) -> bytes:
    """A CMYK JPEG with no profile, cropped about its middle to fill the front and its bleed."""
    with naming(f"the cover art {path}"):
        picture = on_white(decode_picture(read_bytes(path)), "RGB")
    width, height = (trim[0] + BLEED) / INCH, (trim[1] + 2 * BLEED) / INCH
    dpi = min(picture.width / width, picture.height / height, MOST_DPI)
    if dpi < LEAST_DPI:
        warn(
            f"the cover art has {int(dpi)} dpi, and will print blurred; {round(300 * width)} by"
            f" {round(300 * height)} pixels would be sharp"
        )
    picture = ImageOps.fit(picture, (max(1, round(width * dpi)), max(1, round(height * dpi))))
    inks = ImageFilter.Color3DLUT.generate(13, lambda *rgb: to_inks(rgb), 4, "CMYK")
    picture.filter(inks).save(stream := io.BytesIO(), "JPEG", quality=97, subsampling=0)
    return stream.getvalue()


def paragraphs_in(blurb: str) -> list[Data]:
    """Each paragraph's `text`, and its `marker`: a list item's bullet or number, or nothing."""
    if len(" ".join(blurb.split())) > MOST_CHARACTERS:
        raise InputError("the blurb does not fit on the back cover; shorten it")
    lines = [_BULLET.sub("- ", " ".join(line.split())) for line in blurb.splitlines()]
    # The parser only says where each block starts. The text comes from the lines, so none is lost.
    starts = {token.map[0] for token in _MARKDOWN.parse("\n".join(lines)) if token.map}
    found = []
    for start, end in pairwise([*sorted(starts), len(lines)]):
        text = " ".join(lines[start:end]).strip()
        if marker := _MARKER.match(text):
            found.append({"marker": marker[1] or "•", "text": text[marker.end() :]})
        else:
            found.append({"marker": "", "text": text})
    return found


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


def cover_data(
    book: Pack,
    voice: Voice,
    blurb: list[Data],
    puzzles: Sequence[Puzzle],
    samples: Sequence[Puzzle],
    pages: int,
    warn: Warn,
) -> Data:
    """The data of `cover.typ`. The cover pictures the two `samples`, on the front and back."""
    spine = book.spine_mm * MM if book.spine_mm else pages * SPINE_PER_PAGE[book.stock]
    spine_type = min(18, (spine - 2 * SPINE_CLEAR) / SPINE_TYPE_HEIGHT)
    lettered = pages >= SPINE_TEXT_PAGES
    if lettered and spine_type < (16 if book.large_print else 7):
        warn(f"a spine of {spine / MM:.1f} mm is too thin for its title, and is left plain")
        lettered = False
    accent = parse_colour(book.accent)
    headline, promise = (voice(phrase()) for phrase in printing.COVER_BLURB)
    return {
        "trim": book.trim,
        "bleed": BLEED,
        "spine": spine,
        "spine_type": spine_type if lettered else None,
        "accent": [round(share, 3) for share in to_inks(accent)],
        "dark_accent": contrast(accent, (1, 1, 1)) >= contrast(accent, (0, 0, 0)),
        "count": voice(printing.COVER_COUNT(count=len(puzzles))),
        "levels": levels_of(puzzles),
        "headline": "" if blurb else headline,
        "blurb": blurb or [{"marker": "", "text": promise}],
        "front": _specimen(samples[0]),
        "back": _specimen(samples[1]),
    }

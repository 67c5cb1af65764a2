"""A book's cover: back, spine and front on one page."""

import io
import re
from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from norigen.core.colour import Colour, parse_colour
from norigen.core.errors import InputError
from norigen.core.job import Warn
from norigen.core.paper import INCH, MM
from norigen.core.puzzle import Puzzle
from norigen.render.paper.coverart import BLACK, WHITE, draw_card, ink_on, mixed
from norigen.render.paper.sheet import Area, PackOptions
from norigen.render.paper.typeface import Typeface
from norigen.words import covers, pages
from norigen.words.voice import Voice

SPINE_PER_PAGE = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}
BLEED = 0.125 * INCH
MARGIN = 0.5 * INCH  # twice what the stricter printer asks, as trimming wanders
BARCODE_WIDTH, BARCODE_HEIGHT, BARCODE_GAP = 2 * INCH, 1.2 * INCH, 0.25 * INCH
SPINE_TEXT_PAGES, SPINE_CLEAR = 80, 0.0625 * INCH
SPINE_TYPE_HEIGHT = 1.2  # of its size, from the top of an accent to the foot of a g
LEAST_TYPE, LEAST_SPINE_TYPE, LARGE_TYPE = 9, 7, 16


Paragraph = tuple[str, float, bool]  # its text, its size, and whether it is bold


class _Cover:
    """Lengths are in points from the top left corner, bleed included."""

    def __init__(
        self,
        trim: tuple[float, float],
        spine: float,
        accent: Colour,
        typeface: Typeface,
        large: bool,
    ) -> None:
        self.trim, self.spine, self.accent, self.typeface = trim, spine, accent, typeface
        self.width, self.height = 2 * (trim[0] + BLEED) + spine, trim[1] + 2 * BLEED
        # Large print is black, so it needs a pale ground.
        self.ground = mixed(accent, WHITE, 0.72) if large else accent
        self.ink = BLACK if large else ink_on(accent)
        self.large, self.least = large, LARGE_TYPE if large else LEAST_TYPE
        self.stream = io.BytesIO()
        self.canvas = Canvas(
            self.stream,
            (self.width, self.height),
            invariant=1,
            initialFontName=typeface.font_for("a"),  # type: ignore[arg-type]
        )

    def fill(self, area: Area, colour: Colour) -> None:
        self.canvas.setFillColorRGB(*colour)
        self.canvas.rect(area.left, self.height - area.bottom, area.width, area.height, 0, 1)

    def panel(self, left: float) -> Area:
        """Where text may go on the back or the front."""
        width, height = self.trim
        return Area(left + MARGIN, BLEED + MARGIN, width - 2 * MARGIN, height - 2 * MARGIN)

    def set(self, area: Area, paragraphs: Sequence[Paragraph], draw: bool = True) -> float:
        """Set text from the top of `area`, and return where it ends."""
        y = area.top
        self.canvas.setFillColorRGB(*self.ink)
        for text, size, bold in paragraphs:
            for line in self.typeface.wrapped(text, size, area.width, bold):
                if draw:
                    self.canvas.setFont(self.typeface.font_for(line, bold), size)
                    self.canvas.drawString(area.left, self.height - y - size, line)
                y += size * (1.15 if bold else 1.4)
            y += min(size, 16) * 0.7 * bool(text)
        return y

    def card(self, puzzle: Puzzle, area: Area, tilt: float, dominoes: float) -> None:
        centre = area.middle, self.height - area.top - area.height / 2
        draw_card(self.canvas, puzzle, centre, area[2:], tilt, dominoes, self.accent, self.ground)

    def front(self, title: str, subtitle: str, author: str, facts: str, puzzle: Puzzle) -> None:
        area, fitted = self.panel(BLEED + self.trim[0] + self.spine), self.typeface.fitted
        unit = area.width / 20
        size = fitted(title, (3.9 * unit, max(self.least, 0.9 * unit)), area.width, True)
        small = max(self.least, min(unit, 0.6 * size))
        head = [
            (title, size, True),
            (subtitle, fitted(subtitle, (small, self.least), area.width, False), False),
        ]
        foot = [(facts, max(self.least, 0.75 * unit), False), (author, max(self.least, unit), True)]
        top = self.set(area, head)
        bottom = area.bottom - (self.set(area, foot, draw=False) - area.top)
        if bottom - top < area.height / 6:
            raise InputError("the title, subtitle and author do not fit on the cover; shorten them")
        self.set(area._replace(top=bottom + 0.5 * unit), foot)
        self.card(puzzle, Area(area.left, top, area.width, bottom - top - unit / 2), -5, 0.6)

    def back(self, blurb: Sequence[str], lead: bool, puzzle: Puzzle) -> None:
        """With `lead`, the first paragraph is a headline."""
        area = self.panel(BLEED)
        floor = BLEED + self.trim[1] - BARCODE_GAP - BARCODE_HEIGHT - 12
        for size in range(max(self.least, round(area.width / 27)), self.least - 1, -1):
            text = [
                (each, size * (1.5 if lead and not at else 1), lead and not at)
                for at, each in enumerate(blurb)
            ]
            if self.set(area, text, draw=False) <= floor:
                break
        else:
            raise InputError("the blurb does not fit on the back cover; shorten it")
        top = self.set(area, text) + 12
        if (room := min(floor - top, 0.8 * area.width)) > 1.5 * INCH:
            top += (floor - top - room) / 2
            self.card(puzzle, Area(area.left, top, area.width, room), 4, 0)

    def spine_text(self, title: str, author: str) -> bool:
        """Returns whether the spine is thick enough for it. It reads from the top down."""
        size = min(18, (self.spine - 2 * SPINE_CLEAR) / SPINE_TYPE_HEIGHT)
        if size < (LARGE_TYPE if self.large else LEAST_SPINE_TYPE):
            return False
        typeface, canvas, length = self.typeface, self.canvas, self.trim[1] - 2 * MARGIN
        author = typeface.shortened(author, size, 0.4 * length)
        room = length - (typeface.width(author, size) + 2 * size if author else 0)
        title = typeface.shortened(title, size, room, True)
        canvas.saveState()
        canvas.translate(self.width / 2 - 0.3 * size, self.height - BLEED - MARGIN)
        canvas.rotate(-90)
        canvas.setFillColorRGB(*self.ink)
        canvas.setFont(typeface.font_for(title, True), size)
        canvas.drawString(0, 0, title)
        canvas.setFont(typeface.font_for(author), size)
        canvas.drawRightString(length, 0, author)
        canvas.restoreState()
        return True


def _facts(puzzles: Sequence[Puzzle], voice: Voice) -> str:
    facts = [covers.COUNT(count=len(puzzles))]
    if levels := sorted({puzzle.level for puzzle in puzzles if puzzle.level}):
        several = covers.LEVELS(lowest=levels[0], highest=levels[-1])
        facts.append(several if levels[1:] else pages.LEVEL(level=levels[0]))
    return " · ".join(map(voice, facts))


def _shapeliest(puzzles: Sequence[Puzzle], side: int) -> Puzzle:
    return min(puzzles, key=lambda p: abs(p.grid.width - side) + abs(p.grid.height - side))


def to_cover(
    options: PackOptions, pages: int, puzzles: Sequence[Puzzle], typeface: Typeface, warn: Warn
) -> bytes:
    book, voice = options.settings, options.voice
    assert book.trim
    spine = book.spine_mm * MM if book.spine_mm else pages * SPINE_PER_PAGE[book.stock]
    cover = _Cover(book.trim, spine, parse_colour(book.accent), typeface, book.large_print)
    title, subtitle, author = map(typeface.settable, (book.title, book.subtitle, book.author))
    own = [" ".join(part.split()) for part in re.split(r"\n\s*\n", options.blurb) if part.strip()]
    blurb = own or [voice(phrase()) for phrase in covers.BLURB]
    cover.fill(Area(0, 0, cover.width, cover.height), cover.ground)
    cover.front(title, subtitle, author, _facts(puzzles, voice), _shapeliest(puzzles, 8))
    cover.back(list(map(typeface.settable, blurb)), not own, _shapeliest(puzzles[::-1], 6))
    if pages >= SPINE_TEXT_PAGES and not cover.spine_text(title, author):
        warn(f"a spine of {spine / MM:.1f} mm is too thin for its title, and is left plain")
    cover.canvas.setTitle(title)
    cover.canvas.setAuthor(author)
    cover.canvas.setCreator("norigen")
    cover.canvas.showPage()
    cover.canvas.save()
    return cover.stream.getvalue()

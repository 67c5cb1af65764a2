"""The one description of a board that SVG, PNG, PDF and the player page all draw.

Lengths are in cells, from the grid's top left corner, with y running down.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product
from typing import NamedTuple

from norigen.core.frame import Cell
from norigen.core.grid import Grid

PAPER, INK, RULE, FAINT = "#ffffff", "#000000", "#8c8c8c", "#555555"
SHADE = "#b0b0b0"  # light enough for a black border to show across it
TINT, DEEP_TINT = "#b5d0ff", "#7fa9f5"  # sketched shapes; blue differs from all the greys
FLAG, FLAG_INK = "#ffc9bf", "#a31d0b"
# In pictures that teach, a grey region must not pass for shaded cells.
GREY, DARK, GHOST, RING = "#dedede", "#303030", "#a8a8a8", "#f59e0b"
DASHES = (0.15, 0.27), (0.43, 0.57), (0.73, 0.85)  # along each side of a ghost
RULER_ROOM = 0.7  # the room for the numbers of rows and columns
BAND = 0.2  # the width of the band that outlines a sketched shape


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


class Line(NamedTuple):
    """A horizontal or vertical line with square caps, which make clean corners."""

    x1: float
    y1: float
    x2: float
    y2: float
    width: float
    colour: str


class Label(NamedTuple):
    """Text centred on a point."""

    x: float
    y: float
    size: float
    text: str
    colour: str


Shape = Box | Disc | Line | Label
Segment = tuple[int, int, int, int]


class Pen(NamedTuple):
    thin: float = 0.025
    thick: float = 0.1
    rule: str = RULE  # the colour of thin lines


class Ghost(NamedTuple):
    """A mark that is only supposed, or that follows from one."""

    cell: Cell
    shaded: bool


@dataclass(frozen=True)
class Scene:
    grid: Grid
    marks: Sequence[str] = ()  # rows of `#`, `+` and `.`
    flagged: Collection[Cell] = ()  # undecided, in conflict or broken
    flag: str = "?"
    rulers: bool = False
    window: tuple[range, range] | None = None  # the rows and columns to show, if not all
    teaching: bool = False  # draw shaded cells dark and inset, so that the background shows
    grey: Collection[Cell] = ()  # the region that a step is about
    ghosts: Sequence[Ghost] = ()
    letters: Mapping[Cell, str] = field(default_factory=dict)
    ringed: Collection[Cell] = ()  # the place that a nudge points to
    framed: bool = True  # a sample in a key has no borders
    tinted: Mapping[Cell, bool] = field(default_factory=dict)  # sketched cells; True for DEEP_TINT

    @property
    def view(self) -> tuple[range, range]:
        return self.window or (range(self.grid.height), range(self.grid.width))

    def bounds(self, margin: float = 0.2) -> Box:
        rows, columns = self.view
        before = RULER_ROOM + margin if self.rulers else margin
        extra = before + margin
        left, top = columns.start - before, rows.start - before
        return Box(left, top, len(columns) + extra, len(rows) + extra, PAPER)


def _runs(places: range, walled: list[bool]) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of places that are `walled`."""
    at = places.start
    for wall, run in groupby(walled):
        length = len(list(run))
        if wall:
            yield at, at + length
        at += length


def borders(scene: Scene) -> Iterator[Segment]:
    """The frame and the region borders, each straight stretch as one segment."""
    rows, columns = scene.view
    edge = [-1] * (scene.grid.width + 1)  # index -1 also lands on the padding
    owner = [*([*row, -1] for row in scene.grid.regions), edge]
    for y in range(rows.start, rows.stop + 1):
        for start, end in _runs(columns, [owner[y - 1][c] != owner[y][c] for c in columns]):
            yield start, y, end, y
    for x in range(columns.start, columns.stop + 1):
        for start, end in _runs(rows, [owner[r][x - 1] != owner[r][x] for r in rows]):
            yield x, start, x, end


def _band(
    cells: Collection[Cell], colour: str, shown: Collection[Cell], depth: float = BAND
) -> Iterator[Box]:
    """A band along the inside of the outline of `cells`.

    The middle of each cell stays blank, so the band cannot be taken for a mark.
    """
    spans = {-1: (0, depth), 0: (0, 1), 1: (1 - depth, depth)}  # start and length, by direction
    for (r, c), down, across in product(cells, spans, spans):
        if (r, c) in shown and (r + down, c + across) not in cells:
            (x, width), (y, height) = spans[across], spans[down]
            yield Box(c + x, r + y, width, height, colour)


def _fills(scene: Scene, marked: dict[Cell, str]) -> Iterator[Shape]:
    for deep, colour in ((False, TINT), (True, DEEP_TINT)):
        cells = {cell for cell, tone in scene.tinted.items() if tone == deep}
        yield from _band(cells, colour, marked)
    for ground, colour in ((scene.grey, GREY), (scene.flagged, FLAG)):
        yield from (Box(c, r, 1, 1, colour) for r, c in ground if (r, c) in marked)
    for (r, c), mark in marked.items():
        if mark == "#":
            inset = 0.13 if scene.teaching else 0.16 if (r, c) in scene.flagged else 0
            side = 1 - 2 * inset
            yield Box(c + inset, r + inset, side, side, DARK if scene.teaching else SHADE)


def _teaching(scene: Scene, marked: dict[Cell, str]) -> Iterator[Shape]:
    """Letters and ghosts. A ghost is dashed or hollow, to differ from a mark without colour."""
    ghosts, lettered = [ghost for ghost in scene.ghosts if ghost.cell in marked], scene.letters
    shaded = [ghost.cell for ghost in ghosts if ghost.shaded]
    yield from (Box(c + 0.15, r + 0.15, 0.7, 0.7, GHOST) for r, c in shaded)
    for (r, c), edge, (start, end) in product(shaded, (0.15, 0.85), DASHES):
        yield Line(c + start, r + edge, c + end, r + edge, 0.05, INK)
        yield Line(c + edge, r + start, c + edge, r + end, 0.05, INK)
    for rim, colour in ((0.04, INK), (0, PAPER)):
        for (r, c), is_shaded in ghosts:
            if not is_shaded:
                yield Disc(c + 0.5, r + 0.5, rim + (0.35 if (r, c) in lettered else 0.12), colour)
    for (r, c), text in scene.letters.items():
        size = 0.46 if len(text) < 2 else 0.34
        if marked.get((r, c)) == "+":  # beside the dot
            yield Label(c + 0.33, r + 0.34, 0.9 * size, text, INK)
        elif (r, c) in marked:
            yield Label(c + 0.5, r + 0.5, size, text, PAPER if marked[r, c] == "#" else INK)


def shapes(scene: Scene, pen: Pen) -> Iterator[Shape]:
    """Everything to draw, from the bottom up."""
    rows, columns = scene.view
    marks = scene.marks
    marked = {(r, c): marks[r][c] if marks else "." for r, c in product(rows, columns)}
    yield from _fills(scene, marked)
    yield from _band(scene.ringed, RING, marked, 0.26)
    yield from _band(scene.ringed, PAPER, marked, 0.13)  # sets the ring apart from the borders
    yield from (Line(columns.start, y, columns.stop, y, pen.thin, pen.rule) for y in rows[1:])
    yield from (Line(x, rows.start, x, rows.stop, pen.thin, pen.rule) for x in columns[1:])
    border = (pen.thick, INK) if scene.framed else (pen.thin, RULE)
    yield from (Line(*segment, *border) for segment in borders(scene))
    flagged = marked.keys() & scene.flagged
    for (r, c), mark in marked.items():
        if mark == "+":
            off = 0.71 if (r, c) in scene.letters else 0.5
            yield Disc(c + off, r + off, 0.1, INK)
    yield from _teaching(scene, marked)
    for r, c in sorted(flagged):
        if marked[r, c] == "+":
            yield Label(c + 0.76, r + 0.3, 0.36, scene.flag, FLAG_INK)
        else:
            yield Label(c + 0.5, r + 0.5, 0.55, scene.flag, FLAG_INK)
    if scene.rulers:
        yield from (Label(c + 0.5, rows.start - 0.4, 0.34, f"c{c + 1}", FAINT) for c in columns)
        yield from (Label(columns.start - 0.48, r + 0.5, 0.34, f"r{r + 1}", FAINT) for r in rows)


def in_batches(drawn: Iterable[Shape]) -> Iterator[list[Shape]]:
    """The shapes in runs of one kind and style, each of which can be drawn as one path."""

    def style(shape: Shape) -> tuple[type, str, float]:
        return type(shape), shape.colour, shape.width if isinstance(shape, Line) else 0

    return (list(run) for _, run in groupby(drawn, style))

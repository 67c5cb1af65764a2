"""The one description of a board that SVG, PNG, PDF and the player page all draw.

Lengths are in cells, from the grid's top left corner, with y running down.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, product
from typing import NamedTuple

from norigen.core.frame import Cell
from norigen.core.grid import Grid

PAPER, INK, RULE, FAINT = "#ffffff", "#000000", "#8c8c8c", "#555555"
SHADE = "#b0b0b0"  # light enough for a black border to show across it
FLAG, FLAG_INK = "#ffc9bf", "#a31d0b"
TINT, HATCH, LIT, RELIED = "#ffe699", "#4f9a94", "#9a4200", "#1d4ed8"
GHOST, GHOST_INK = "#d3c4f5", "#4c1d95"
DASHES = (0.18, 0.28), (0.45, 0.55), (0.72, 0.82)
RULER_ROOM = 0.7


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
    """With square caps, which is what makes clean corners."""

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
    label: str = ""


@dataclass(frozen=True)
class Scene:
    grid: Grid
    marks: Sequence[str] = ()  # rows of `#`, `+` and `.`
    flagged: Collection[Cell] = ()  # undecided, in conflict or broken
    flag: str = "?"
    lit: Collection[Cell] = ()  # just written
    relied: Collection[Cell] = ()
    rulers: bool = False
    window: tuple[range, range] | None = None  # the rows and columns to show, if not all
    tinted: Collection[Cell] = ()  # the region that a step is about
    hatched: Collection[Cell] = ()  # the other regions that it uses
    ghosts: Sequence[Ghost] = ()
    failing: Collection[Cell] = ()  # where the ghosts break a rule
    framed: bool = True  # a sample in a legend has no borders

    @property
    def view(self) -> tuple[range, range]:
        return self.window or (range(self.grid.height), range(self.grid.width))

    def bounds(self, margin: float = 0.2) -> Box:
        rows, columns = self.view
        before = RULER_ROOM + margin if self.rulers else margin
        extra = before + margin
        return Box(
            columns.start - before,
            rows.start - before,
            len(columns) + extra,
            len(rows) + extra,
            PAPER,
        )


def _runs(places: range, walled: list[bool]) -> Iterator[tuple[int, int]]:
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


def _hatching(row: int, column: int) -> Iterator[Line]:
    for near in (1 / 6, 1 / 2, 5 / 6):
        yield Line(column, row + near, column + near, row, 0.025, HATCH)
        yield Line(column + near, row + 1, column + 1, row + near, 0.025, HATCH)


def _fills(scene: Scene, marked: dict[Cell, str]) -> Iterator[Shape]:
    for cells, colour in ((scene.tinted, TINT), (scene.flagged, FLAG)):
        yield from (Box(c, r, 1, 1, colour) for r, c in cells if (r, c) in marked)
    for cell in scene.hatched:
        if cell in marked:
            yield from _hatching(*cell)
    backed = {*scene.tinted, *scene.hatched, *scene.lit, *scene.flagged}
    for (r, c), mark in marked.items():
        if mark == "#":
            inset = 0.16 if (r, c) in backed else 0  # so that the background shows around it
            yield Box(c + inset, r + inset, 1 - 2 * inset, 1 - 2 * inset, SHADE)


def _square(
    cell: Cell, stretches: Sequence[tuple[float, float]], width: float, colour: str
) -> Iterator[Line]:
    """A square within a cell, of which each side has these stretches."""
    row, column = cell
    for edge, (start, end) in product((stretches[0][0], stretches[-1][1]), stretches):
        yield Line(column + start, row + edge, column + end, row + edge, width, colour)
        yield Line(column + edge, row + start, column + edge, row + end, width, colour)


def _ghosts(ghosts: Sequence[Ghost]) -> Iterator[Shape]:
    shaded = [ghost.cell for ghost in ghosts if ghost.shaded]
    yield from (Box(c + 0.18, r + 0.18, 0.64, 0.64, GHOST) for r, c in shaded)
    for cell in shaded:
        yield from _square(cell, DASHES, 0.045, GHOST_INK)
    for rim, colour in ((0.04, GHOST_INK), (0, PAPER)):
        for (r, c), is_shaded, label in ghosts:
            if not is_shaded:
                yield Disc(c + 0.5, r + 0.5, rim + (0.22 if label else 0.12), colour)
    for (r, c), _, label in ghosts:
        if label:
            yield Label(c + 0.5, r + 0.5, 0.36 if len(label) < 2 else 0.28, label, INK)


def _reasoning(scene: Scene, shown: Collection[Cell]) -> Iterator[Shape]:
    """Each of these differs from the others by its form, since colour is lost in print."""
    for cell in scene.lit:
        if cell in shown:
            yield from _square(cell, ((0.16, 0.84),), 0.07, LIT)
    yield from _ghosts([ghost for ghost in scene.ghosts if ghost.cell in shown])
    for r, c in scene.relied:
        if (r, c) in shown:
            yield Box(c + 0.07, r + 0.07, 0.19, 0.19, RELIED)
    failing = [cell for cell in scene.failing if cell in shown]
    yield from (Disc(c + 0.79, r + 0.21, 0.19, FLAG_INK) for r, c in failing)
    yield from (Label(c + 0.79, r + 0.21, 0.3, "!", PAPER) for r, c in failing)


def shapes(scene: Scene, pen: Pen) -> Iterator[Shape]:
    """Everything to draw, from the bottom up."""
    rows, columns = scene.view
    marks = scene.marks
    marked = {(r, c): marks[r][c] if marks else "." for r, c in product(rows, columns)}
    yield from _fills(scene, marked)
    yield from (Line(columns.start, y, columns.stop, y, pen.thin, pen.rule) for y in rows[1:])
    yield from (Line(x, rows.start, x, rows.stop, pen.thin, pen.rule) for x in columns[1:])
    border = (pen.thick, INK) if scene.framed else (pen.thin, RULE)
    yield from (Line(*segment, *border) for segment in borders(scene))
    flagged = marked.keys() & scene.flagged
    for (r, c), mark in marked.items():
        if mark == "+":
            yield Disc(c + 0.5, r + 0.5, 0.1, INK)
    yield from _reasoning(scene, marked)
    for r, c in sorted(flagged):
        if marked[r, c] == "+":
            yield Label(c + 0.76, r + 0.3, 0.36, scene.flag, FLAG_INK)
        else:
            yield Label(c + 0.5, r + 0.5, 0.55, scene.flag, FLAG_INK)
    if scene.rulers:
        yield from (Label(c + 0.5, rows.start - 0.4, 0.34, f"c{c + 1}", FAINT) for c in columns)
        yield from (Label(columns.start - 0.48, r + 0.5, 0.34, f"r{r + 1}", FAINT) for r in rows)


def batches(scene: Scene, pen: Pen) -> Iterator[list[Shape]]:
    """The shapes in runs of one kind and style, each of which can be drawn as one path."""

    def style(shape: Shape) -> tuple[type, str, float]:
        return type(shape), shape.colour, shape.width if isinstance(shape, Line) else 0

    return (list(run) for _, run in groupby(shapes(scene, pen), style))

"""The artwork of a cover: a puzzle on a tilted card, in shades of one colour."""

from math import cos, radians, sin

from reportlab.pdfgen.canvas import Canvas

from norigen.core.colour import Colour, contrast
from norigen.core.frame import indices
from norigen.core.puzzle import Puzzle
from norigen.render.board.geometry import Scene, borders

BLACK, WHITE = (0.0, 0.0, 0.0), (1.0, 1.0, 1.0)
CARD_EDGE = 0.35  # in cells
ROUND_CAP = 1


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(colour, other, strict=True))
    return red, green, blue


def ink_on(ground: Colour) -> Colour:
    """Black or white, whichever has more contrast by the WCAG's formula."""
    return max(WHITE, BLACK, key=lambda ink: contrast(ink, ground))


def _board(canvas: Canvas, puzzle: Puzzle, share: float, accent: Colour) -> None:
    """In cells, with y running down. The dominoes that are nearest the top left are placed."""
    grid, frame = puzzle.grid, puzzle.grid.frame
    dark = mixed(accent, BLACK, 0.7)
    tile = accent if ink_on(accent) == WHITE else mixed(accent, BLACK, 0.35)
    for region, mask in enumerate(grid.masks):
        canvas.setFillColorRGB(*mixed(tile, WHITE, (1, 0.9, 0.79)[region % 3]))
        for row, column in frame.cells(mask):
            canvas.rect(column, row, 1, 1, 0, 1)
    canvas.setStrokeColorRGB(*mixed(tile, WHITE, 0.6))
    canvas.setLineWidth(0.025)
    canvas.grid(list(range(grid.width + 1)), list(range(grid.height + 1)))
    canvas.setStrokeColorRGB(*dark)
    canvas.setLineWidth(0.1)
    canvas.setLineCap(ROUND_CAP)
    canvas.lines(list(borders(Scene(grid))))
    shaded = frame.read(puzzle.solution)
    pairs = (frame.cells(1 << cell | frame.around[cell] & shaded) for cell in indices(shaded))
    dominoes = sorted(set(pairs), key=lambda pair: (sum(pair[0]), pair))
    canvas.setFillColorRGB(*tile)
    for (top, left), (bottom, right) in dominoes[: round(share * len(dominoes))]:
        canvas.roundRect(
            left + 0.16, top + 0.16, right - left + 0.68, bottom - top + 0.68, 0.2, 0, 1
        )


def draw_card(
    canvas: Canvas,
    puzzle: Puzzle,
    centre: tuple[float, float],
    room: tuple[float, ...],
    tilt: float,
    dominoes: float,
    accent: Colour,
    ground: Colour,
) -> None:
    """As large as fits the width and height `room`, with a share `dominoes` of the answer on it."""
    grid = puzzle.grid
    width, height = grid.width + 2 * CARD_EDGE, grid.height + 2 * CARD_EDGE
    along, across = cos(radians(tilt)), abs(sin(radians(tilt)))
    cell = min(
        room[0] / (width * along + height * across),
        room[1] / (height * along + width * across + 0.3),
    )
    canvas.saveState()
    canvas.translate(*centre)
    canvas.rotate(-tilt)
    canvas.scale(cell, -cell)
    canvas.translate(-grid.width / 2, -grid.height / 2)
    for offset, colour in ((0.15, mixed(ground, BLACK, 0.3)), (0, WHITE)):
        canvas.setFillColorRGB(*colour)
        canvas.roundRect(offset - CARD_EDGE, offset - CARD_EDGE, width, height, 0.25, 0, 1)
    _board(canvas, puzzle, dominoes, accent)
    canvas.restoreState()

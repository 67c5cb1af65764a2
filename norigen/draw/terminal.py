"""A board drawn in text, four columns and two lines to a cell."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from norigen.core.frame import Cell
from norigen.core.grid import Grid


class Glyphs(NamedTuple):
    joints: str  # indexed by the sum of the borders that meet: up 1, right 2, down 4, left 8
    across: str
    down: str
    shade: str
    dot: str


BOX = Glyphs("·╵╶└╷│┌├╴┘─┴┐┤┬┼", "───", "│", "███", " • ")
ASCII = Glyphs(".++++|++++-+++++", "---", "|", "###", " x ")


def glyphs_for(encoding: str | None) -> Glyphs:
    """Box characters where the encoding has them."""
    try:
        "".join(BOX).encode(encoding or "ascii")
    except (UnicodeError, LookupError):
        return ASCII
    return BOX


def draw(
    grid: Grid,
    glyphs: Glyphs = BOX,
    marks: Sequence[str] = (),
    flagged: Collection[Cell] = (),
    flag: str = "?",
    rulers: bool = False,
) -> list[str]:
    """Draw a board as lines of text.

    `marks` are rows of `#`, `+` and `.`. Each `flagged` cell shows `flag`, or its own sign if
    `flagged` is a mapping.
    """
    width, height = grid.width, grid.height
    flags = flagged if isinstance(flagged, Mapping) else dict.fromkeys(flagged, flag)
    padded = [[-1] * (width + 2), *([-1, *row, -1] for row in grid.regions), [-1] * (width + 2)]

    def face(row: int, column: int) -> str:
        mark = marks[row][column] if marks else "."
        text = {"#": glyphs.shade, "+": glyphs.dot}.get(mark, "   ")
        if not (sign := flags.get((row, column))):
            return text
        return f"{sign}{text[1]}{sign}" if mark == "+" else f"{text[0]}{sign}{text[2]}"

    lines = []
    for row in range(height + 1):
        above, below = padded[row], padded[row + 1]
        border = cells = ""
        for column in range(width + 1):
            a, b, c, d = above[column], above[column + 1], below[column], below[column + 1]
            border += glyphs.joints[(a != b) + 2 * (b != d) + 4 * (c != d) + 8 * (a != c)]
            cells += glyphs.down if c != d else " "
            if column < width:
                border += glyphs.across if b != d else "   "
                cells += face(row, column) if row < height else ""
        lines += [border, cells]
    lines.pop()
    if not rulers:
        return lines
    top = "    " + "".join(f"{f'c{column + 1}':>4}" for column in range(width))
    return [top] + [
        f"{f'r{at // 2 + 1}' if at % 2 else '':>4} {line}" for at, line in enumerate(lines)
    ]


def side_by_side(left: list[str], right: list[str]) -> list[str]:
    width = max(map(len, left))
    return [f"{one:{width}}    {other}" for one, other in zip(left, right, strict=True)]

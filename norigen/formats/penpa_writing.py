"""Writing a Penpa+ link, in the layout of Penpa+ 3.2.3."""

import base64
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise

from norigen.core.grid import Grid
from norigen.words.pages import RULES
from norigen.words.voice import ENGLISH

ADDRESS = "https://swaroopg92.github.io/penpa-edit/"
CELL_SIZE = 38  # pixels
BOLD = 2
# Penpa+ expects each of its tools in the problem layer, however empty.
_KEYED = "surface number numberS symbol freeline freelineE line wall cage deletelineE"
_LISTED = "thermo arrows direction squareframe polygon killercages nobulbthermo"


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _packed(text: str) -> str:
    packer = zlib.compressobj(9, wbits=-15)
    data = packer.compress(text.encode(errors="replace")) + packer.flush()
    return base64.b64encode(data).decode()


def _field(text: str) -> str:
    """One line with no comma. Penpa+ shows it as HTML, so what could be markup is escaped."""
    text = re.sub(r"&(?=[#\w])", "&amp;", " ".join(text.split()))
    text = text.replace("<", "&lt;").replace(">", "&gt;").replace("%2C", "&#37;2C")
    return text.replace(",", "%2C")


def _index(grid: Grid, row: int, column: int) -> int:
    """Penpa+ numbers the cells with a margin of two on every side."""
    return (row + 2) * (grid.width + 4) + column + 2


def _walls(grid: Grid) -> Iterator[str]:
    """Each as its two corners. A corner is numbered after the cell to its upper left."""
    stride, regions = grid.width + 4, grid.regions
    for row in range(grid.height):
        for column in range(grid.width):
            corner = stride * (grid.height + 4) + _index(grid, row, column)
            if column + 1 < grid.width and regions[row][column] != regions[row][column + 1]:
                yield f"{corner - stride},{corner}"
            if row + 1 < grid.height and regions[row][column] != regions[row + 1][column]:
                yield f"{corner - 1},{corner}"


def _heading(grid: Grid, title: str, author: str) -> str:
    width, height = grid.width, grid.height
    # The middle of the grid is a cell, a corner, or a point on one of two kinds of side.
    kind = {(1, 1): 0, (0, 0): 1, (1, 0): 2, (0, 1): 3}[width % 2, height % 2]
    centre = _index(grid, (height - 1) // 2, (width - 1) // 2) + kind * (width + 4) * (height + 4)
    rules = "%2D".join(_field(ENGLISH(rule())) for rule in RULES)
    return (
        f"square,{width},{height},{CELL_SIZE},0,1,1,{(width + 1) * CELL_SIZE},"
        f"{(height + 1) * CELL_SIZE},{centre},{centre},0,0,0,0,"
        f"Title: {_field(title)},Author: {_field(author)},,{rules},OFF,false"
    )


def write_penpa(grid: Grid, solution: Sequence[str], title: str, author: str) -> str:
    """With a `solution`, as rows of `#` and `.`, Penpa+ checks the answer."""
    cells = [_index(grid, r, c) for r in range(grid.height) for c in range(grid.width)]
    problem: dict[str, object] = {"lineE": dict.fromkeys(_walls(grid), BOLD)}
    problem |= {tool: {} for tool in _KEYED.split()} | {tool: [] for tool in _LISTED.split()}
    lines = [
        _heading(grid, title, author),
        "[0,0,0,0]",  # the margins
        '["1","2","1"]~"combi"~["blpo",3]',  # the tool that shades and dots
        _json(problem),
        "",  # the solver's layer
        _json([after - before for before, after in pairwise([0, *cells])]),
        '["Surface","Composite"]',
        '{"sol_surface":true}',  # only shading is checked
        *('"x"', '"x"', "[3,2,3]", "", '"x"', "0", "", "x", ""),  # the version, and unused parts
        '["norinori"]',
        "",  # no message of our own for success
    ]
    # Penpa+ shortens its keys to a z and one more character, so a real z is written zZ.
    link = f"{ADDRESS}#m=solve&p=" + _packed("\n".join(lines).replace("z", "zZ"))
    if not solution:
        return link
    shaded = [str(cell) for cell, mark in zip(cells, "".join(solution), strict=True) if mark == "#"]
    return f"{link}&a={_packed(_json([sorted(shaded), [], [], [], [], []]))}"

"""Penpa+ links, which hold a compressed drawing."""

import base64
import binascii
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from urllib.parse import unquote

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Cell, cell_name
from norigen.core.grid import Grid, check_sides
from norigen.core.limits import MAX_INFLATED
from norigen.words.pages import RULES
from norigen.words.voice import ENGLISH

BOLD = ("2", "21")  # the usual black line, and a thicker one
GREEN = "3"
# Older links keep lines that were drawn freely in a layer of their own.
_EDGES = re.compile(r'(?:zE|"lineE"|z2|"freelineE"):\{([^{}]*)\}')
_CLUES = re.compile(r'(?:zN|zY|z1|"number"|"symbol"|"numberS"):\{"')
_OTHER_TOOLS = re.compile(r'(?:z[LWCS]|"line"|"wall"|"cage"|"surface"):\{"')

Borders = set[tuple[bool, Cell, str]]  # whether upright, the cell before it, and the line's style


def _inflate(url: str) -> list[str]:
    payload = re.search(r"(?:^|[?#&])p=([^&]+)", url)
    if not payload:
        raise InputError("the Penpa+ link has no p= part, so it holds no grid")
    inflater = zlib.decompressobj(wbits=-15)
    try:
        data = inflater.decompress(base64.b64decode(unquote(payload[1]) + "=="), MAX_INFLATED + 1)
    except (binascii.Error, ValueError, zlib.error):
        raise InputError("the Penpa+ link is truncated or damaged") from None
    if len(data) > MAX_INFLATED:
        raise InputError(
            f"the Penpa+ link inflates to more than the limit of {MAX_INFLATED:,} bytes"
        )
    if not inflater.eof:
        raise InputError("the Penpa+ link is truncated")
    return data.decode("utf-8", "replace").split("\n")


def _size(lines: list[str]) -> tuple[int, int]:
    header = re.match(
        r"square,([0-9]{1,9}),([0-9]{1,9})(?:,[^,]*,([^,]*)(?:,([^,]*),([^,]*))?)?", lines[0]
    )
    if not header or len(lines) < 4:
        raise InputError(
            f"the Penpa+ drawing is not a square grid: it begins {excerpt(lines[0], 20)}"
        )
    width, height = int(header[1]), int(header[2])
    check_sides(width, height)
    if header[3] not in (None, "0") or "-1" in (header[4], header[5]):
        raise InputError("the Penpa+ grid is rotated or mirrored; turn it back in Penpa+")
    if re.search("[1-9]", lines[1]):
        raise InputError("the Penpa+ grid has margins; remove them in Penpa+")
    cells = lines[5] if len(lines) > 5 else ""
    if re.fullmatch(r"\[[-0-9,]+\]", cells) and cells.count(",") + 1 != width * height:
        raise InputError(
            "the Penpa+ grid has cells removed or added, so it is not a full rectangle"
        )
    return width, height


def _walls(start: int, end: int, width: int, height: int) -> Iterator[tuple[bool, Cell]]:
    """Each stretch of a line within the frame: whether it is upright, and the cell before it."""
    stride = width + 4
    corners = stride * (height + 4)
    (top, left), (bottom, right) = (
        ((at - corners) // stride - 1, (at - corners) % stride - 1) for at in (start, end)
    )
    if not corners <= start <= end < 2 * corners or (top != bottom and left != right):
        raise InputError(
            "the Penpa+ drawing has a line that does not run along the cells' sides; remove it"
        )
    if left == right and 0 < left < width:
        yield from ((True, (row, left - 1)) for row in range(max(top, 0), min(bottom, height)))
    elif top == bottom and 0 < top < height:
        yield from ((False, (top - 1, at)) for at in range(max(left, 0), min(right, width)))


def _borders(layer: str, width: int, height: int, only: tuple[str, ...] = ()) -> Borders:
    edges = re.findall(r'"([0-9]{1,9}),([0-9]{1,9})":(\w+)', ",".join(_EDGES.findall(layer)))
    return {
        (upright, cell, style)
        for one, other, style in edges
        if not only or style in only
        for start, end in [sorted((int(one), int(other)))]
        for upright, cell in _walls(start, end, width, height)
    }


def _grid(borders: Borders, styles: tuple[str, ...], width: int, height: int) -> Grid:
    for _, cell, style in sorted(borders):
        if style not in styles:
            raise InputError(
                f"the Penpa+ drawing has a line of style {style[:9]} by {cell_name(cell)},"
                " which may or may not be a border; draw borders in the bold black style"
            )
    right = {cell for upright, cell, _ in borders if upright}
    below = {cell for upright, cell, _ in borders if not upright}
    return Grid.from_walls(width, height, right, below)


def read_penpa(url: str) -> Grid:
    lines = _inflate(url)
    width, height = _size(lines)
    if _CLUES.search(lines[3]):
        raise InputError("the Penpa+ drawing has numbers or symbols, so it is another genre")
    for tags in lines[17:18]:
        if (genres := re.findall('"([^"]+)"', tags)) and "norinori" not in tags.lower():
            raise InputError(f"the Penpa+ puzzle's genre is {excerpt(genres[0])}, not norinori")
    if not _EDGES.search(lines[3]):
        raise InputError("the Penpa+ drawing has no layer of borders")
    problem, solution = lines[3], "".join(lines[4:5])
    if not (borders := _borders(problem, width, height)):
        # Penpa+ makes it easy to draw in the Solution layer unawares, where the pen is green.
        if borders := _borders(solution, width, height):
            return _grid(borders, (*BOLD, GREEN), width, height)
        if _OTHER_TOOLS.search(problem + solution):
            raise InputError("the Penpa+ drawing has no borders; draw them with the Edge tool")
    grid = _grid(borders, BOLD, width, height)
    # Beside a problem, lines of other styles in the Solution layer are a solver's notes.
    if _grid(_borders(solution, width, height, BOLD) | borders, BOLD, width, height) != grid:
        raise InputError(
            "some of the Penpa+ drawing's borders are in the Solution layer; draw them all in the"
            " Problem layer"
        )
    return grid


ADDRESS = "https://swaroopg92.github.io/penpa-edit/"
CELL_SIZE = 38  # pixels
BOLD_STYLE = 2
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


def _wall_keys(grid: Grid) -> Iterator[str]:
    """Each wall as its two corners. A corner is numbered after the cell to its upper left."""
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
    problem: dict[str, object] = {"lineE": dict.fromkeys(_wall_keys(grid), BOLD_STYLE)}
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

"""Penpa+ links, which hold a compressed drawing."""

import base64
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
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
_EDGE = re.compile(r'"([0-9]{1,9}),([0-9]{1,9})":(\w+)')  # its two ends, and its style
_CLUES = re.compile(r'(?:zN|zY|z1|"number"|"symbol"|"numberS"):\{"')
_OTHER_TOOLS = re.compile(r'(?:z[LWCS]|"line"|"wall"|"cage"|"surface"):\{"')

Borders = set[tuple[bool, Cell]]  # for each: whether it is upright, and the cell before it


def _inflate(url: str) -> list[str]:
    payload = re.search(r"(?:^|[?#&])p=([^&]+)", url)
    if not payload:
        raise InputError("the Penpa+ link has no p= part, so it holds no grid")
    inflater, data = zlib.decompressobj(wbits=-15), b""
    with suppress(ValueError, zlib.error):
        data = inflater.decompress(base64.b64decode(unquote(payload[1]) + "=="), MAX_INFLATED + 1)
    if len(data) > MAX_INFLATED:
        raise InputError(f"the link inflates to more than the limit of {MAX_INFLATED:,} bytes")
    if not inflater.eof:
        raise InputError("the Penpa+ link is truncated or damaged")
    return data.decode("utf-8", "replace").split("\n")


def _size(lines: list[str]) -> tuple[int, int]:
    header = re.match(r"square,([0-9]{1,9}),([0-9]{1,9})", lines[0])
    if not header or len(lines) < 4:
        raise InputError(f"the Penpa+ grid is not of squares: it begins {excerpt(lines[0], 20)}")
    width, height = int(header[1]), int(header[2])
    check_sides(width, height)
    settings, cells = lines[0].split(","), "".join(lines[5:6])
    if settings[4:5] not in ([], ["0"]) or "-1" in settings[5:7]:
        raise InputError("the Penpa+ grid is rotated or mirrored; turn it back in Penpa+")
    if re.search("[1-9]", lines[1]):
        raise InputError("the Penpa+ grid has margins; remove them in Penpa+")
    if re.fullmatch(r"\[[-0-9,]+\]", cells) and cells.count(",") + 1 != width * height:
        raise InputError("the Penpa+ grid has cells removed or added, so it is no rectangle")
    return width, height


def _walls(start: int, end: int, width: int, height: int) -> Iterator[tuple[bool, Cell]]:
    """Each stretch of a line within the frame: whether it is upright, and the cell before it."""
    stride = width + 4
    corners = stride * (height + 4)
    (top, left), (bottom, right) = (
        ((at - corners) // stride - 1, (at - corners) % stride - 1) for at in (start, end)
    )
    if not corners <= start <= end < 2 * corners or (top != bottom and left != right):
        raise InputError("the Penpa+ drawing has a line that does not run along the cells' sides")
    if left == right and 0 < left < width:
        yield from ((True, (row, left - 1)) for row in range(max(top, 0), min(bottom, height)))
    elif top == bottom and 0 < top < height:
        yield from ((False, (top - 1, at)) for at in range(max(left, 0), min(right, width)))


def _borders(
    layer: str, size: Sequence[int], styles: Sequence[str], strict: bool = True
) -> Borders:
    """The lines of these styles. If `strict`, a line of any other style is refused."""
    borders: Borders = set()
    for *ends, style in _EDGE.findall(",".join(_EDGES.findall(layer))):
        if style not in styles and not strict:
            continue
        for upright, cell in _walls(min(map(int, ends)), max(map(int, ends)), *size):
            if style not in styles:
                raise InputError(
                    f"the Penpa+ drawing has a line of style {style[:9]} by {cell_name(cell)},"
                    " which may or may not be a border; draw borders in the bold black style"
                )
            borders.add((upright, cell))
    return borders


def _grid(borders: Borders, width: int, height: int) -> Grid:
    right = {cell for upright, cell in borders if upright}
    below = {cell for upright, cell in borders if not upright}
    return Grid.from_walls(width, height, right, below)


def read_penpa(url: str) -> Grid:
    lines = _inflate(url)
    size, problem, solution = _size(lines), lines[3], "".join(lines[4:5])
    if _CLUES.search(problem):
        raise InputError("the Penpa+ drawing has numbers or symbols, so it is another genre")
    tags = "".join(lines[17:18])
    if (genres := re.findall('"([^"]+)"', tags)) and "norinori" not in tags.lower():
        raise InputError(f"the Penpa+ puzzle's genre is {excerpt(genres[0])}, not norinori")
    # Penpa+ makes it easy to draw in the Solution layer unawares, where the pen is green.
    borders = _borders(problem, size, BOLD) or _borders(solution, size, (*BOLD, GREEN))
    if not _EDGES.search(problem) or (not borders and _OTHER_TOOLS.search(problem + solution)):
        raise InputError("the Penpa+ drawing has no borders; draw them with the Edge tool")
    # Beside a problem, lines of other styles in the Solution layer are a solver's notes.
    grid = _grid(borders, *size)
    if _grid(borders | _borders(solution, size, BOLD, strict=False), *size) != grid:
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

"""The formats of the puzz.link player: URLs, pzprv3 files (labels) and pzprv3.1 files (walls)."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import ceil
from urllib.parse import unquote

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Cell
from norigen.core.grid import Grid, check_sides
from norigen.core.record import DIGITS, wall_sites
from norigen.formats.entry import Entry
from norigen.storage.text import Lines

FILE_START = re.compile(r"\s*(v:\w*\s*$|(v:\w*/)?pzprv3)")
# A row of a player's marks on lines or on cells, or the heading of a trial's marks.
PROGRESS = re.compile(r"\s*(?:(?:-1|[01])(?: +(?:-1|[01]))*|[#+.](?: +[#+.])*|TrialData\(.*)\s*")
_VARIANT = "variant rules (v:) are not standard Norinori, so this puzzle is refused"


def _decode(digits: str, sites: list[Cell]) -> set[Cell]:
    bits = "".join(format(int(digit, 32), "05b") for digit in digits)
    return {site for site, bit in zip(sites, bits, strict=False) if bit == "1"}


def query_of(url: str) -> str:
    """The part of a URL that holds the puzzle, without the player's leading options."""
    # A link may have been pasted whole into another player's address.
    query = re.sub(r"^(?:https?://[^?]*\?)+", "", url.split("?", 1)[-1])
    return re.sub(r"^(?:\w+=[^&/]*&)+", "", query)


def check_genre(name: str) -> None:
    if re.sub("_(edit|play)$", "", name.lower()) != "norinori":
        raise InputError(f"this puzzle's genre is {excerpt(name)}, not norinori")


def read_url(url: str) -> Grid:
    """A URL holds the walls as two strings of bits, five to a character."""
    genre, *fields = unquote(query_of(url)).split("/")
    check_genre(genre)
    while fields and fields[0] and not fields[0].isdigit():
        if fields.pop(0).startswith("v:"):
            raise InputError(_VARIANT)
    if len(fields) < 2 or not all(re.fullmatch("[0-9]{1,9}", field) for field in fields[:2]):
        raise InputError("the URL is truncated or damaged: no width and height follow norinori/")
    width, height = int(fields[0]), int(fields[1])
    check_sides(width, height)
    right, below = wall_sites(width, height)
    split = ceil(len(right) / 5)  # where the second string of bits begins
    length = split + ceil(len(below) / 5)
    body = re.split("[&=#]", fields[2])[0][:length].lower() if len(fields) > 2 else ""
    if stray := body.strip(DIGITS):
        raise InputError(f"the URL's body holds {excerpt(stray[0])}; only 0-9 and a-v belong there")
    if len(body) < length:
        raise InputError(
            f"the URL is truncated: a {width}x{height} grid needs {length} characters"
            f" after its size, and this has {len(body)}"
        )
    return Grid.from_walls(
        width, height, _decode(body[:split], right), _decode(body[split:], below)
    )


def _number(rest: Iterator[str], name: str) -> int:
    text = next(rest, "")
    if not re.fullmatch("[0-9]{1,9}", text):
        raise InputError(f"the pzprv3 file has {excerpt(text)} where its {name} should be")
    return int(text)


def _table(rest: Iterator[str], name: str, height: int, width: int) -> list[list[str]]:
    """The next rows of a file. `name` says what they hold: labels, walls or marks."""
    allowed = {"labels": r"[^#+.]|..+", "walls": "[01]", "marks": "[#+.]"}[name]
    rows = [next(rest, "").split() for _ in range(height if width else 0)]
    for number, row in enumerate(rows, 1):
        strays = [entry for entry in row if not re.fullmatch(allowed, entry)]
        if strays or len(row) != width:
            fault = excerpt(strays[0]) if strays else f"{len(row)} entries, not {width}"
            raise InputError(
                f"row {number} of the pzprv3 file's {name} has {fault}; the file is damaged,"
                " truncated or its size is wrong"
            )
    return rows


def _walls(rest: Iterator[str], height: int, width: int) -> set[Cell]:
    rows = _table(rest, "walls", height, width)
    return {(r, c) for r, row in enumerate(rows) for c, entry in enumerate(row) if entry == "1"}


def read_pzprv3(lines: Lines) -> Entry:
    """Take one file from `lines`, up to the end of its marks. It gives the height first."""
    version = (lines.take() or "").strip()
    if "/" in version:  # the whole file is on one line
        return read_pzprv3(Lines(io.StringIO(version.replace("/", "\n"))))
    if version.startswith("v:"):
        lines.take()
        raise InputError(_VARIANT)
    if version not in ("pzprv3", "pzprv3.1"):
        raise InputError(f"{excerpt(version)} is not a known version: pzprv3 and pzprv3.1 are")
    # A truncated file must not use up the next file, or a link.
    own = lines.take_while(lambda line: not FILE_START.match(line) and "/" not in line)
    rest = filter(None, map(str.strip, own))
    check_genre(next(rest, ""))
    height, width = _number(rest, "height"), _number(rest, "width")
    check_sides(width, height)
    if version == "pzprv3":
        _number(rest, "region count")
        grid = Grid.from_patches(_table(rest, "labels", height, width))
    else:
        right = _walls(rest, height, width - 1)
        grid = Grid.from_walls(width, height, right, _walls(rest, height - 1, width))
    if re.fullmatch(r"\s*\d[\d ]*", lines.peek() or ""):
        raise InputError(f"the pzprv3 file has more rows than its height of {height}")
    list(lines.take_while(lambda line: not line.strip()))
    if not re.fullmatch(r"\s*[#+.]( +[#+.])*\s*", lines.peek() or ""):
        return Entry(grid)
    return Entry(grid, tuple(map("".join, _table(rest, "marks", height, width))))


def count_progress(lines: Sequence[str]) -> int:
    """How many of the lines below a file hold more of the player's marks, and so no new grid."""
    rows = [line.split() for line in takewhile(PROGRESS.fullmatch, lines)]
    # Trials and marks on lines have rows of two lengths, which the start of a typed grid has not.
    is_ragged = len(set(map(len, rows))) > 1
    is_cell_marks = len(rows) == len(lines) and rows[0][0] in "#+."
    return len(rows) if is_ragged or is_cell_marks else 0


def write_pzprv3(grid: Grid, marks: Sequence[str] = ()) -> str:
    """A pzprv3 file. Older players silently misread pzprv3.1, so that is never written."""
    header = ["pzprv3", "norinori", grid.height, grid.width, len(grid.masks)]
    rows = [*grid.regions, *(marks or ["." * grid.width] * grid.height)]
    return "\n".join([*map(str, header), *("".join(f"{entry} " for entry in row) for row in rows)])

"""Penpa+ links, which hold a compressed drawing."""

import base64
import binascii
import re
import zlib
from urllib.parse import unquote

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Cell
from norigen.core.grid import Grid, check_sides
from norigen.formats.limits import MAX_INFLATED

BOLD = "2"
_CLUES = re.compile(r'(?:zN|zY|z1|"number"|"symbol"|"numberS"):\{"')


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


def read_penpa(url: str) -> Grid:
    lines = _inflate(url)
    width, height = _size(lines)
    if _CLUES.search(lines[3]):
        raise InputError("the Penpa+ drawing has numbers or symbols, so it is another genre")
    for tags in lines[17:18]:
        if (genres := re.findall('"([^"]+)"', tags)) and "norinori" not in tags.lower():
            raise InputError(f"the Penpa+ puzzle's genre is {excerpt(genres[0])}, not norinori")
    drawn = re.search(r'(?:zE|"lineE"):\{([^{}]*)\}', lines[3])
    if not drawn:
        raise InputError("the Penpa+ drawing has no layer of borders")
    stride = width + 4
    corners = stride * (height + 4)
    right: set[Cell] = set()
    below: set[Cell] = set()
    for one, other, style in re.findall(r'"([0-9]{1,9}),([0-9]{1,9})":(\w+)', drawn[1]):
        start, end = sorted((int(one), int(other)))
        row, column = (at - 1 for at in divmod(start - corners, stride))
        if end - start == stride and 0 <= row < height and 0 < column < width:
            right.add((row, column - 1))
        elif end - start == 1 and 0 < row < height and 0 <= column < width:
            below.add((row - 1, column))
        else:
            continue  # the frame, or a line that is no border
        if style != BOLD:
            raise InputError(
                f"the Penpa+ drawing has a line of style {style[:9]} by r{row + 1}c{column + 1},"
                " which may or may not be a border; draw borders in the bold black style"
            )
    return Grid.from_walls(width, height, right, below)

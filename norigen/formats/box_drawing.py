"""Reading back the drawing that norigen prints, in box characters or ASCII."""

import re
from collections.abc import Iterable

from norigen.core.errors import InputError
from norigen.core.grid import Grid
from norigen.formats.entry import Entry

TOP = re.compile(r"\s*(┌───(?:[┬─]───)*┐|\+---(?:[+-]---)*\+)")
BODY = re.compile(r"\s*(?:r\d+ )?([│├└|+].*)")


def read_drawing(top: str, lines: Iterable[str]) -> Entry:
    """Of two drawings side by side, which show one grid, the left one is read."""
    span = len(TOP.findall(top)[0])
    body = [BODY.findall(line)[0][:span] for line in lines]
    if not body or len(body) % 2 or not re.fullmatch(r"[└+][─┴+-]+[┘+]", body[-1]):
        raise InputError("the drawing is cut short: it has no bottom border")
    for number, line in enumerate(body, 2):
        pattern = r".(?:(?:───|---|   ).)+" if number % 2 else r".(?:...[│| ])+"
        if len(line) != span or not re.fullmatch(pattern, line) or line[-1] == " ":
            raise InputError(f"line {number} of the drawing is out of line with its top border")
    rows, starts = body[::2], range(1, span, 4)
    right = {(r, at // 4) for r, row in enumerate(rows) for at in starts if row[at + 3] != " "}
    below = {(r, at // 4) for r, row in enumerate(body[1::2]) for at in starts if row[at] != " "}
    marks = tuple("".join(_mark(row[at : at + 3]) for at in starts) for row in rows)
    return Entry(Grid.from_walls(len(starts), len(rows), right, below), marks)


def _mark(face: str) -> str:
    if face[0] in "█#":
        return "#"
    return "+" if face[1] in "•x" else "."

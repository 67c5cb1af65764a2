"""Reading back the drawing that norigen prints, in box characters or ASCII."""

import re
from collections.abc import Sequence

from norigen.core.errors import InputError
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.formats.entry import Entry

TOP = re.compile(r"\s*(┌───(?:[┬─]───)*┐|\+---(?:[+-]---)*\+)")
_BODY = re.compile(r"\s*(?:r\d+ )?([│├└|+].*)")


def is_body(line: str) -> bool:
    return bool(_BODY.match(line))


def read_drawing(lines: Sequence[str]) -> Entry:
    """Of two drawings side by side, which show one grid, the left one is read."""
    top = TOP.match(lines[0])
    assert top is not None
    span = len(top[1])
    body = [match[1][:span] for line in lines[1:] if (match := _BODY.match(line))]
    if not body or len(body) % 2 or not re.fullmatch(r"[└+][─┴+-]+[┘+]", body[-1]):
        raise InputError("the drawing is cut short: it has no bottom border")
    right: set[Cell] = set()
    below: set[Cell] = set()
    marks = []
    for at, line in enumerate(body):
        walls = (
            [line[start : start + 3] for start in range(1, span, 4)] if at % 2 else list(line[4::4])
        )
        strays = set(walls) - ({"───", "---", "   "} if at % 2 else {"│", "|", " "})
        if len(line) != span or strays or line[-1] == " ":
            raise InputError(f"line {at + 2} of the drawing is out of line with its top border")
        (below if at % 2 else right).update(
            (at // 2, c) for c, wall in enumerate(walls) if wall.strip()
        )
        if not at % 2:
            faces = [line[start : start + 3] for start in range(1, span, 4)]
            marks.append(
                "".join("#" if f[0] in "█#" else "+" if f[1] in "•x" else "." for f in faces)
            )
    return Entry(Grid.from_walls(span // 4, len(marks), right, below), tuple(marks))

"""What rows of region labels look like, as against prose, tables and lists of other things.

Regions have two cells or more, so in a grid nearly every label stands next to itself.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import eq

from norigen.core.errors import InputError, excerpt
from norigen.formats.labels import is_mark

Table = Sequence[Sequence[str]]

SEE_FORMATS = "docs/formats.md lists the layouts that are read"
_WORD = re.compile(r"[^\W\d_]{2}")
_CODE = re.compile(r"""[<>=:"()\[\]{}|\\]""")
_DECORATIVE = set("-*+>#/\\.:!?'`()[]{}<=_~•◦▪‣·\u2013—│。、")


def refusal(cause: str) -> InputError:
    return InputError(f"{cause}; {SEE_FORMATS}")


def row_like(labels: Sequence[str], known: set[str]) -> bool:
    """Whether nearly all of `labels` are used in the grid, or repeat along the line."""
    fitting = sum(
        label in known or label in (*labels[max(0, at - 1) : at], *labels[at + 1 : at + 2])
        for at, label in enumerate(labels)
    )
    return 4 * fitting >= 3 * len(labels)


def carries_on(above: Sequence[str], below: Sequence[str]) -> bool:
    """Whether regions run from one line of labels into the next."""
    return len(above) == len(below) and 3 * sum(map(eq, above, below)) >= len(above)


def holds_row(labels: Sequence[str], beside: Sequence[str], known: set[str]) -> bool:
    """Whether a line has, among other text, what could be the row next to `beside`."""
    width = len(beside)
    bare = [label if label in known else label.strip("\"'`()[]{}.:;=") for label in labels[:300]]
    parts = (bare[at : at + width] for at in range(len(bare) - width + 1))
    return width > 2 and any(
        (width > 3 and 2 * sum(map(eq, part, beside)) > width)
        or (
            row_like(part, known)
            and (carries_on(part, beside) or row_like(part, set()))
            and (width > 3 or set(part) <= known)
        )
        for part in parts
    )


def _runs_across(table: Table) -> bool:
    return any(left == right for row in table for left, right in pairwise(row))


def _is_scattered(table: Table) -> bool:
    """Whether most cells touch no cell with their label."""
    cells = {(r, c): label for r, row in enumerate(table) for c, label in enumerate(row)}
    touching = sum(
        label in map(cells.get, ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)))
        for (r, c), label in cells.items()
    )
    return 2 * touching < len(cells)


def _counts_up(table: Table) -> bool:
    labels = list(dict.fromkeys(label for row in table for label in row))
    if all(label.isdecimal() and len(label) < 6 for label in labels):
        return all(int(b) == int(a) + 1 for a, b in pairwise(labels))
    return all(len(a) == len(b) == 1 and ord(b) == ord(a) + 1 for a, b in pairwise(labels))


def is_text(table: Table) -> bool:
    """Whether lines of equal length are words, or a table of them, and not labels."""
    cells = [label for row in table for label in row]
    if any(map(_WORD.search, cells)):
        headed = not set(table[0]) & set(cells[len(table[0]) :]) and not _runs_across(table[:1])
        named = all(map(_WORD.search, table[0])) and _is_scattered([row[:1] for row in table[1:]])
        worded = any(map(_WORD.search, cells[len(table[0]) :]))
        return _is_scattered(table) or (headed and ((named and worded) or not _runs_across(table)))
    letters = sum(map(str.isalpha, cells))
    return 2 * letters > len(cells) and _is_scattered(table) and not _counts_up(table)


def other_layout(table: Table) -> str | None:
    """What lines that are no grid seem to be, where that can be told."""
    cells = [label for row in table for label in row]
    if len(table) < 2 or not cells:
        return None
    if all(re.fullmatch(r"[\d\s()]+", label) for label in cells):
        pairs = sum(len(label.split()) == 2 for label in cells)
        if 2 * pairs > len(cells) or 4 * sum(len(row) == 2 for row in table) > 3 * len(table):
            return "these lines look like the coordinates of cells, not rows of region labels"
        if len(cells) > 8 and 4 * len(set(cells)) > 3 * len(cells):
            return "these lines look like lists of cell numbers, not rows of region labels"
    if any(len(row) > 11 and set(row) == {"0", "1"} for row in table[-2:]):
        return "these lines look like bits for walls or shading, not rows of region labels"
    return None


def _is_cell_list(table: Table) -> bool:
    """Whether rows of two numbers could be the cells of one region."""
    if not all(len(row) == 2 and re.fullmatch(r"\d{1,3} \d{1,3}", " ".join(row)) for row in table):
        return False
    cells = {(int(r), int(c)) for r, c in table}
    return len(cells) == len(table) and all(
        cells & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} for r, c in cells
    )


def _check_margins(table: Table) -> None:
    """Refuse a frame or a column of marks that the rest of the grid does not use."""
    columns = [set(column) for column in zip(*table, strict=True)]
    inner = {label for row in table for label in row[1:-1]}
    frame = {*table[0], *table[-1], *columns[0], *columns[-1]}
    inside = {label for row in table[1:-1] for label in row[1:-1]}
    if inside and len(frame) == 1 and not frame & inside and is_mark(table[0][0]):
        raise refusal(f"the {excerpt(table[0][0])} around the grid may be a frame or a region")
    if {"\\"} in columns and sum("\\" in column for column in columns) == 1:
        raise refusal("every row has a backslash, which may be an escape or a label; remove it")
    for at, side in ((0, "starts"), (-1, "ends")):
        edge = {row[at] for row in table}
        if edge & inner or len(table[0]) < 3:
            continue
        known = len(edge) == 1 and set("".join(edge)) <= _DECORATIVE
        symbols = not any(char.isalnum() for label in edge for char in label)
        if known or (symbols and all(label[:1].isalnum() for label in inner)):
            raise refusal(
                f"every row {side} with a mark such as {excerpt(table[0][at])}, which may be"
                " punctuation or a label; remove it, or use a letter"
            )


def _check_ends(table: Table) -> None:
    """Refuse a label at the end of a row that seems to have other text stuck to it."""
    inner = {label for row in table for label in row[1:-1]}
    if not inner or any(len(label) > 1 and _CODE.search(label) for label in inner):
        return
    short = {label for label in inner if not _WORD.search(label)}
    for label in (row[at] for row in table for at in (0, -1)):
        words = label.split()
        remarked = len(words) > 1 and not any(" " in each for each in inner) and short == inner
        if label not in inner and len(label) > 1 and (remarked or _CODE.search(label)):
            raise refusal(f"{excerpt(label)} may be a label with other text stuck to it")


def check_likeness(table: Table) -> None:
    """Refuse rows of equal length that are likelier to be something else than a grid."""
    if _is_cell_list(table):
        raise refusal("these lines may be the coordinates of cells, not rows of region labels")
    if _is_scattered(table) and not _counts_up(table):
        raise refusal(
            other_layout(table) or "these lines are not rows of labels: few neighbours are alike"
        )
    cells = [label for row in table for label in row]
    if len(table[0]) > 1 and not _runs_across(table) and len(set(map(len, cells))) > 1:
        longest = max(cells, key=len)
        if (
            len(longest) > 2
            and longest.isalnum()
            and (any(map(is_mark, cells)) or len(table[0]) < 4)
        ):
            raise refusal(f"{excerpt(longest)} may be one label or a row with other text beside it")
    words = [label for label in cells if not label.isdecimal()]
    if len(words) == 1 and len(words[0]) > 2 and not words[0][0].isdigit():
        raise refusal(f"{excerpt(words[0])} among numbers may be a missing value; give it a number")
    _check_margins(table)
    _check_ends(table)

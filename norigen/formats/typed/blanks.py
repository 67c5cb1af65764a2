"""A sketch saved by a spreadsheet, in which a blank cell is a free one."""

import re
from collections import Counter

from norigen.core.errors import InputError, excerpt
from norigen.formats import table
from norigen.formats.labels import split_fields
from norigen.formats.typed.decoration import Numbered

_FEWEST_COLUMNS = 4
_COMMENT = re.compile(r"\s*(#|//) *\w")

Rows = dict[int, list[str]]  # the cells of each line, by its number


def _titles(rows: Rows) -> set[int]:
    """Rows of words that stand nowhere else; a region has at least two cells."""
    counts = Counter(cell for cells in rows.values() for cell in cells)
    return {
        number
        for number, cells in rows.items()
        if any(cells) and all(len(cell) > 1 and counts[cell] == 1 for cell in cells if cell)
    }


def _is_dotted(rows: Rows, free: str) -> bool:
    """Whether dots mark the free cells, so that the blank rows and columns are only margins."""
    filled = [cells for cells in rows.values() if any(cells)]
    columns = {at for cells in filled for at, cell in enumerate(cells) if cell}
    inner = [cell for cells in filled for cell in cells[min(columns) : max(columns) + 1]]
    has_margins = len(inner) < sum(map(len, rows.values()))
    return not filled or (has_margins and inner.count(free) > inner.count(""))


def _check_extent(rows: Rows, titles: set[int], texts: dict[int, str]) -> None:
    first, last = min(rows), max(rows)
    for number, cells in rows.items():
        if len(cells) != len(rows[first]):
            raise InputError(
                f"line {number} has {len(cells)} cells, blank ones included, and line {first} has"
                f" {len(rows[first])}; type a dot in the last cell of each row"
            )
    for number in titles:
        beside = first if number < first else last
        if not any(rows[beside]) or first < number < last:
            raise InputError(
                f"line {number} ({excerpt(texts[number])}) is no row of the sketch, so the blank"
                " rows beside it may be free cells or a gap; remove it"
            )


def with_blanks_free(lines: Numbered, free: str) -> Numbered:
    """The lines with `free` in each blank cell. Wholly blank rows and columns count too."""
    texts = {number: table.unwrapped(text) for number, text in lines if not _COMMENT.match(text)}
    separator = max(",;\t", key="".join(texts.values()).count)
    rows = {at: split_fields(text, separator) for at, text in texts.items() if separator in text}
    titles = _titles(rows)
    padded = {number for number in titles if "" in rows[number]}
    rows = {number: cells for number, cells in rows.items() if number not in titles}
    if (
        max(map(len, rows.values()), default=0) < _FEWEST_COLUMNS
        or all(map(all, rows.values()))
        or _is_dotted(rows, free)
    ):
        return lines
    _check_extent(rows, padded, texts)
    filled = {number: "\t".join(cell or free for cell in cells) for number, cells in rows.items()}
    return [(number, filled.get(number, text)) for number, text in lines if number not in padded]

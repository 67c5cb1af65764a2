"""Sketches: typed grids in which `.` marks a cell that is not yet in a region."""

import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from string import ascii_letters
from typing import NamedTuple

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import first
from norigen.core.grid import Grid
from norigen.formats import structured, table
from norigen.formats import typed_rows as typed
from norigen.formats.labels import narrowed, split_fields, typed_grid
from norigen.formats.links import LINK
from norigen.formats.reading import is_typed, read_text
from norigen.formats.records import FIELDS_COMMENT, GRID_KEYS
from norigen.formats.records import FREE as FREE
from norigen.storage.text import Lines

_FEWEST_COLUMNS = 4  # a line with fewer separators is taken for a sentence, not a spreadsheet's row


class Sketch(NamedTuple):
    """A partly drawn grid. Each pocket, or connected group of `free` cells, is one region."""

    grid: Grid
    free: int
    labels: tuple[str, ...]  # of the regions of `grid`, as typed
    comments: tuple[str, ...] = ()  # the lines that hold a record's fields, as JSON

    @property
    def drawn(self) -> list[int]:
        return [mask for mask in self.grid.masks if not mask & self.free]

    @property
    def pockets(self) -> list[int]:
        return [mask for mask in self.grid.masks if mask & self.free]

    @property
    def rows(self) -> list[str]:
        """Lines that read back as this sketch, whatever its labels were."""
        drawn = [region for region, label in enumerate(self.labels) if label != FREE]
        few = len(drawn) <= len(ascii_letters)
        names = {
            region: ascii_letters.swapcase()[at] if few else str(at)
            for at, region in enumerate(drawn)
        }
        gap = "" if few else " "
        return [gap.join(names.get(region, FREE) for region in row) for row in self.grid.regions]


def sketch_of(rows: Sequence[Sequence[str]]) -> Sketch:
    """A sketch from rows of labels."""
    patches = Grid.from_patches(rows).regions
    try:
        grid = typed_grid(
            [
                [f"pocket {at}" if label == FREE else label for label, at in zip(*row, strict=True)]
                for row in zip(rows, patches, strict=True)
            ]
        )
    except InputError as error:
        raise InputError(str(error).replace("needs a label", "needs a label or a dot")) from None
    starts = (divmod(first(mask), grid.frame.stride) for mask in grid.masks)
    labels = tuple(rows[row][column] for row, column in starts)
    free = sum(mask for mask, label in zip(grid.masks, labels, strict=True) if label == FREE)
    return Sketch(grid, free, labels)


def _with_blanks_free(text: str) -> str:
    """A spreadsheet's text with a dot in each blank cell, whole rows and columns included."""
    lines = list(map(table.unwrapped, text.split("\n")))
    bare = dict(typed.undecorated(list(enumerate(lines))))
    lines = [bare.get(at, "") for at in range(len(lines))]
    separator = max(",;\t", key=text.count)
    rows = {
        at: split_fields(line, separator)
        for at, line in enumerate(lines)
        if line.count(separator) >= _FEWEST_COLUMNS - 1 and not re.match(r"\s*(#|//) *\w", line)
    }
    filled = [cells for cells in rows.values() if any(cells)]
    columns = [at for cells in filled for at, cell in enumerate(cells) if cell]
    inner = [cell for cells in filled for cell in cells[min(columns) : max(columns) + 1]]
    has_margins = len(inner) < sum(map(len, rows.values()))
    # Where dots mark the free cells, the blank rows and columns are only margins.
    is_dotted = has_margins and inner.count(FREE) > inner.count("")
    if not filled or is_dotted or all(map(all, rows.values())):
        return text
    counts = Counter(inner)
    for at, cells in rows.items():
        # A row of words that stand nowhere else is a title, since a region has two cells or more.
        is_title = any(cells) and all(len(cell) > 1 and counts[cell] == 1 for cell in cells if cell)
        beside = [rows[near] for near in (at - 1, at + 1) if near in rows]
        if is_title and (len(beside) == 2 or not all(map(any, beside))):
            raise InputError(
                f"line {at + 1} ({excerpt(lines[at])}) is no row of the sketch, so the blank"
                " rows beside it may be free cells or a gap; remove it"
            )
        lines[at] = "# title" if is_title else "\t".join(cell or FREE for cell in cells)
    return "\n".join(lines)


def _is_drawing(block: typed.Block) -> bool:
    labels = [label for row in block.labels for label in row]
    return 4 * labels.count(FREE) > len(labels) or not typed.is_prose(block)


def sketch_rows(text: str) -> list[typed.Row]:
    # Word processors turn three dots into an ellipsis.
    text = _with_blanks_free(narrowed(text).replace("…", "...").replace("\r\n", "\n"))
    paragraphs = typed.paragraphs(Lines(io.StringIO(text, newline=None)), lambda _: False)
    blocks = [block for each in paragraphs for block in typed.blocks_in(each) if _is_drawing(block)]
    if any(len(block.rows) > 1 for block in blocks):
        blocks = [block for block in blocks if not typed.is_lone_word(block)]
    if not blocks:
        raise InputError("no sketch found: type rows of labels, with a dot for each free cell")
    if len(blocks) > 1 and any(len(block.rows) > 1 for block in blocks):
        raise InputError(
            f"the rows from line {blocks[1].rows[0].line} may be a second sketch or part of the"
            " one above; keep one sketch, with no empty line or rule inside it"
        )
    rows = [row for block in blocks for row in block.rows]
    # A title or a footer that is as wide as the sketch would pass for one-cell regions.
    counts = Counter(label for row in rows for label in row.labels)
    for row in rows[0], rows[-1]:
        lone = [label for label in row.labels if counts[label] == 1 and label != FREE]
        if len(lone) > 1 and typed.WORD.search(row.text):
            raise InputError(
                f"{row.name} could be a title or {len(lone)} one-cell regions; if it is a title,"
                " start it with # or remove it"
            )
    typed.check_margins(rows, is_sketch=True)
    return rows


def read_sketch(text: str) -> Sketch:
    """The one sketch in a text, with the separators, titles and comments of any typed grid."""
    if LINK.match(text.strip()) or re.match(r'\s*(\{\s*"|pzprv3)', text):
        raise InputError(
            "a sketch is typed rows; `norigen convert --format grid` gives those of a puzzle,"
            " in which to replace labels with dots"
        )
    sketch = sketch_of([row.labels for row in sketch_rows(text)])
    return sketch._replace(comments=tuple(filter(FIELDS_COMMENT.match, text.split("\n"))))


def sketch_in_value(value: object) -> Sketch | None:
    """The sketch of a record or a list of rows, if a dot or None marks any cell as free."""
    rows = value
    if isinstance(value, Mapping):
        # A finished record may also hold the sketch that it began as.
        rows = next(filter(None, map(value.get, (*GRID_KEYS, "url", "sketch"))), None)
    if isinstance(rows, str) and FREE in rows and not LINK.match(rows):
        rows = re.split(r"[/\n]", rows)
    if not isinstance(rows, list | tuple) or not all(isinstance(x, Sequence) for x in rows):
        return None
    if all(isinstance(row, str) for row in rows):
        text = "\n".join(rows)
        return (
            read_sketch(text) if is_typed(text) and re.search(r"[.…\s,;]", "".join(rows)) else None
        )
    labels = [[FREE if label is None else str(label) for label in row] for row in rows]
    return sketch_of(labels) if any(FREE in row for row in labels) else None


def sketch_in_text(text: str) -> Sketch | None:
    """The sketch of a text that may hold finished grids instead, in any format."""
    if is_typed(text):
        with suppress(InputError):
            if (sketch := read_sketch(text)).free:
                return sketch
    elif structured.START.match(text.lstrip()):
        value = None
        with suppress(InputError):
            value = structured.parse_value(structured.take_value(Lines(io.StringIO(text.strip()))))
        if sketch_found := sketch_in_value(value):
            return sketch_found
    return read_sketch(text) if any(each.dotted for each in read_text(text)) else None

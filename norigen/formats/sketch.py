"""Sketches: typed grids in which `.` marks a cell that is not yet in a region."""

import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from string import ascii_letters
from typing import NamedTuple

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import first
from norigen.core.grid import Grid
from norigen.formats import structured
from norigen.formats.labels import is_mark, narrowed, split_labels, typed_grid
from norigen.formats.links import LINK
from norigen.formats.reading import is_typed, read_text
from norigen.formats.records import FIELDS_COMMENT, GRID_KEYS
from norigen.formats.records import FREE as FREE
from norigen.formats.typed import blocks as typed
from norigen.formats.typed.blanks import with_blanks_free
from norigen.formats.typed.decoration import Numbered
from norigen.storage.text import Lines

# To the typed reader a line of dots is a rule, so it gets a character that nobody types.
_STAND_IN = "\u2bd1"
_EMPTY = re.compile(r"""[\s,;"]*(```\w*\s*)?""")
_SEP = re.compile(r'"?sep=')  # Excel's note of the separator


class Sketch(NamedTuple):
    """In `grid`, each pocket of `free` cells stands as one region."""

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


def _is_drawing(block: typed.Block) -> bool:
    labels = [label for row in block.labels for label in row]
    if 4 * labels.count(_STAND_IN) > len(labels):
        return True
    return not typed.is_prose(block) and not typed.is_scrap(block)


def _check_dropped(lines: Numbered, rows: list[typed.Row]) -> None:
    """A stroke drawn with marks such as # may have been taken for a rule or a comment."""
    kept = {row.line for row in rows}
    for number, text in lines:
        if number not in kept and rows[0].line - 1 <= number <= rows[-1].line + 1:
            labels = split_labels(text)
            if len(labels) == len(rows[0].labels) and all(
                label == _STAND_IN or (len(label) == 1 and is_mark(label)) for label in labels
            ):
                raise InputError(
                    f"line {number} ({excerpt(text)}) may be a rule, a comment or a row; remove"
                    " it, or draw with letters"
                )


def _check_titles(rows: list[typed.Row]) -> None:
    """A title or a footer that is as wide as the sketch would pass for one-cell regions."""
    counts = Counter(label for row in rows for label in row.labels)
    for row in rows[0], rows[-1]:
        lone = [label for label in row.labels if counts[label] == 1 and label != _STAND_IN]
        if len(lone) > 1 and re.search(r"[^\W\d_]{2}", row.text):
            raise InputError(
                f"line {row.line} ({excerpt(row.text)}) could be a title or {len(lone)} one-cell"
                " regions; if it is a title, start it with # or remove it"
            )


def _rows(text: str) -> list[typed.Row]:
    # Word processors turn three dots into an ellipsis.
    text = narrowed(text).replace("…", "...").replace(FREE, _STAND_IN)
    lines = list(enumerate(Lines(io.StringIO(text, newline=None)).take_while(lambda _: True), 1))
    lines = with_blanks_free([line for line in lines if not _SEP.match(line[1])], _STAND_IN)
    blocks = [
        block
        for empty, numbered in groupby(lines, lambda line: bool(_EMPTY.fullmatch(line[1])))
        if not empty
        for block in typed.parse_blocks(list(numbered))
        if _is_drawing(block)
    ]
    if not blocks:
        raise InputError("no sketch found: type rows of labels, with a dot for each free cell")
    if len(blocks) > 1 and any(len(block.rows) > 1 for block in blocks):
        raise InputError(
            f"the rows from line {blocks[1].rows[0].line} may be a second sketch or part of the"
            " one above; keep one sketch, with no empty line or rule inside it"
        )
    rows = [row for block in blocks for row in block.rows]
    _check_dropped(lines, rows)
    _check_titles(rows)
    return rows


def read_sketch(text: str) -> Sketch:
    """The one sketch in a text, with the separators, titles and comments of any typed grid."""
    if LINK.match(text.strip()) or re.match(r'\s*(\{\s*"|pzprv3)', text):
        raise InputError(
            "a sketch is typed rows; `norigen convert --format grid` gives those of a puzzle,"
            " in which to replace labels with dots"
        )
    try:
        rows = _rows(text)
    except InputError as error:
        raise InputError(str(error).replace(_STAND_IN, FREE)) from None
    sketch = sketch_of([[label.replace(_STAND_IN, FREE) for label in row.labels] for row in rows])
    return sketch._replace(comments=tuple(filter(FIELDS_COMMENT.match, text.split("\n"))))


def sketch_in_value(value: object) -> Sketch | None:
    """The sketch of a record or a list of rows, if a dot or None marks any cell as free."""
    rows = value
    if isinstance(value, Mapping):
        # A finished record may also hold the sketch that it began as.
        rows = next(filter(None, map(value.get, (*GRID_KEYS, "url", "sketch"))), None)
    if isinstance(rows, str) and FREE in rows:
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

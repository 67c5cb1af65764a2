"""Grids typed by hand or saved from a spreadsheet, and puzzlekit text.

A grid is rows of equally many labels, inside the decorations of `decoration`, that pass the
checks of `likeness`. A line is dropped only when it could not be a row, even a mistyped one;
anything in between is an error that names the line.
"""

import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from norigen.core.errors import InputError, excerpt
from norigen.core.grid import MAX_SIDE, Grid, check_sides
from norigen.formats.labels import (
    CHARACTERS,
    COMMENT,
    flat_grid,
    narrowed,
    separator_of,
    split_fields,
    split_labels,
    trimmed,
    typed_grid,
)
from norigen.formats.typed.decoration import SIZE, Numbered, peeled
from norigen.formats.typed.likeness import (
    carries_on,
    check_likeness,
    holds_row,
    is_text,
    other_layout,
    refusal,
    row_like,
)

_REMARK = re.compile(r"\s+(?:#|//)\s*[^\s#]*[^\W\d_]{2}.*$")
_MOST_LINES = 2 * MAX_SIDE + 50


class Row(NamedTuple):
    line: int
    text: str
    labels: list[str]
    indent: int  # the empty columns before it, in CSV


class Block(NamedTuple):
    """The rows between two empty lines."""

    rows: list[Row]
    titled: bool  # whether a title, comment or size line came with them
    sized: bool = False
    ruled: bool = False  # whether a rule parts it from the block above

    @property
    def labels(self) -> list[list[str]]:
        return [row.labels for row in self.rows]


def _row(number: int, text: str, separator: str) -> Row:
    fields = split_fields(
        text if COMMENT.match(text) else _REMARK.sub("", text[:20_000]) + text[20_000:], separator
    )
    indent = (
        next((at for at, field in enumerate(fields) if field), 0) if separator in (",", ";") else 0
    )
    return Row(number, text.strip(), trimmed(fields), indent)


def _is_comment(rows: list[Row], at: int, width: int) -> bool:
    """A line that starts with # is a row only if that label is part of a region."""
    line, text, labels, _ = rows[at]
    if not COMMENT.match(text):
        return False
    neighbours = [rows[other] for other in (at - 1, at + 1) if 0 <= other < len(rows)]
    touching = labels[1:2] + [row.labels[0] for row in neighbours if len(row.labels) == width]
    if len(labels) != width or _is_words(text):
        return True
    if labels[0] in touching:
        return False
    if width > 3 and row_like(labels[1:], {each for row in neighbours for each in row.labels}):
        raise InputError(
            f"line {line} ({excerpt(text)}) may be a comment or a row; remove it, or give its"
            " first cell another label"
        )
    return True


def _is_words(text: str) -> bool:
    return bool(re.match(r"(#+|//) +[^\W\d_]{2}", text))


def _with_size_line(size: list[int], rows: list[Row]) -> list[Row]:
    """`height width`, perhaps a count of regions or puzzlekit's dashes, then the labels."""
    height, width, *regions = size
    check_sides(width, height)
    if len(rows) > height and all(set(row.labels) == {"-"} for row in rows[:height]):
        rows = rows[height:]
    if {label for row in rows for label in row.labels} <= {"-", "x"}:
        raise InputError("this puzzlekit text holds a solution or no labels, not the regions")
    found = (len(rows), len(rows[0].labels))
    if found not in ((height, width), (width, height)):
        raise InputError(
            f"the size line says {height} rows of {width}, but {found[0]} rows of {found[1]} follow"
        )
    count = len({label for row in rows for label in row.labels})
    if regions and regions != [count]:
        raise InputError(f"the size line says {regions[0]} regions, but {count} labels follow")
    return rows


def parse_blocks(numbered: Numbered) -> list[Block]:
    """The blocks of the lines between two empty ones: several, if rules divide them."""
    if len(numbered) > _MOST_LINES:
        raise InputError(f"the grid has over {MAX_SIDE} rows, which is the limit")
    parts = peeled([(number, narrowed(text)) for number, text in numbered])
    return [_parse_part(part)._replace(ruled=at > 0) for at, part in enumerate(parts)]


def _parse_part(numbered: Numbered) -> Block:
    texts = [text for _, text in numbered]
    try:
        return _parse_rows(numbered)
    except InputError as error:
        table = [split_labels(text) for text in texts if not COMMENT.match(text)]
        if layout := other_layout(table):
            raise refusal(f"{layout} ({error})") from None
        if has_row(texts[: MAX_SIDE + 1]) or not all(map(is_sentence, map(str.strip, texts))):
            raise
        return Block([], True)


def _without_captions(rows: list[Row], width: int) -> tuple[list[Row], list[int] | None]:
    """The rows between the titles and the footers, and what a size line among those says."""
    full = [row.labels for row in rows if len(row.labels) == width]
    known = {label for labels in full for label in labels}

    def is_caption(row: Row, beside: int) -> bool:
        if len(row.labels) == width or row_like(row.labels, known):
            return False
        if len(full) > 1 and (width == 1 or re.fullmatch(r"\d+([\s,;]+\d+)+", row.text)):
            return False
        return len(full) < 2 or not holds_row(row.labels, full[beside], known)

    size = None
    while rows and len(rows[0].labels) != width:
        stated = SIZE.fullmatch(rows[0].text)
        if stated and (not stated[3] or max(int(stated[1]), int(stated[2])) <= MAX_SIDE):
            size = [int(number) for number in stated.groups() if number]
        elif rows[0].text not in (str(width), str(len(full))) and not is_caption(rows[0], 0):
            break
        rows = rows[1:]
    while rows and is_caption(rows[-1], -1):
        rows = rows[:-1]
    return rows, size


def _parse_rows(numbered: Numbered) -> Block:
    body = [_REMARK.sub("", text[:2000]) for _, text in numbered if not COMMENT.match(text)]
    separator = separator_of(body or [text for _, text in numbered])
    rows = [row for line in numbered if (row := _row(*line, separator)).labels]
    if not rows:
        return Block([], True)
    plain = [row for row in rows if not COMMENT.match(row.text)] or rows
    width = Counter(len(row.labels) for row in reversed(plain)).most_common(1)[0][0]
    if len(plain) > 1 and width > MAX_SIDE * MAX_SIDE:
        check_sides(width, len(plain))
    rows = [row for at, row in enumerate(rows) if not _is_comment(rows, at, width)]
    rows, size = _without_captions(rows, width)
    if size and rows:
        rows = _with_size_line(size, rows)
    for row in rows:
        if len(row.labels) != width:
            raise refusal(
                f"line {row.line} ({excerpt(row.text)}) has {len(row.labels)} cells, but the other"
                f" rows have {width}; mend it, or start it with # if it is not a row"
            )
        if row.indent != rows[0].indent:
            raise InputError(f"line {row.line} starts in another column than line {rows[0].line}")
    if len(rows) == 1 and separator == CHARACTERS and "/" in rows[0].labels[1:-1]:
        parts = rows[0].text.strip("/").split("/")
        return _parse_rows([(rows[0].line, part) for part in parts])._replace(titled=True)
    return Block(rows, len(rows) < len(numbered), size is not None)


def is_prose(block: Block) -> bool:
    """Whether a block is only a title or comments."""
    if not block.rows or block.sized:
        return not block.rows
    if len(block.rows) == 1:
        return not row_like(block.labels[0], set()) and not _is_flat_list(block.rows[0])
    if is_text(block.labels) or all(_is_phrase(row.text) for row in block.rows):
        return True
    return all(is_sentence(row.text) for row in block.rows) and not any(
        carries_on(above, below) for above, below in pairwise(block.labels)
    )


def is_scrap(block: Block) -> bool:
    """Whether a block that joined no other is a size line, a year or a short word."""
    (row, *more) = block.rows
    if more or block.sized:
        return False
    short = len(row.labels) < 9 and row.text == "".join(row.labels)
    return bool(SIZE.fullmatch(row.text)) or (short and row.text[0] not in "Aa01")


def _is_phrase(text: str) -> bool:
    """Whether a line is words with spaces between, none next to itself."""
    words = text.split()
    spelled = all(word.isalpha() and len(word) > 1 for word in words)
    return len(words) > 1 and spelled and not any(a == b for a, b in pairwise(words))


def is_sentence(text: str) -> bool:
    """Whether a line is words that do not repeat as labels would."""
    wordy = " " in text and re.search(r"[^\W\d_]{2}", text) is not None
    return wordy and not row_like(split_labels(text), set())


def has_row(texts: list[str]) -> bool:
    """Whether any of some lines looks like a row of labels."""
    rows = (split_labels(text) for text in texts if not COMMENT.match(text))
    return any(len(row) > 1 and row_like(row, set()) for row in rows)


def _is_flat_list(row: Row) -> bool:
    labels = row.labels
    if len(labels) > 3 and all(label.isdigit() for label in labels) and row.text != "".join(labels):
        return True
    with suppress(InputError):
        return len(labels) > 8 and len(flat_grid(labels, None).masks) <= len(labels) // 2
    return False


def _check_headings(rows: list[Row]) -> None:
    """Refuse an outer row or column that would be mostly one-cell regions, in a grid with few."""
    labels = [row.labels for row in rows]
    counts = Counter(label for row in labels for label in row)
    lone = sum(count == 1 for count in counts.values())
    edges = (
        (
            labels[0],
            f"line {rows[0].line} ({excerpt(rows[0].text)})",
            "start it with # or remove it",
        ),
        (
            labels[-1],
            f"line {rows[-1].line} ({excerpt(rows[-1].text)})",
            "start it with # or remove it",
        ),
        ([row[0] for row in labels], "the first column", "remove it"),
    )
    if (
        len(labels) > 2
        and 2 * lone < counts.total()
        and all(counts[row[-1]] == 1 for row in labels)
    ):
        raise refusal("the last column could be notes or one-cell regions; if notes, remove it")
    for edge, name, advice in edges:
        here = sum(counts[label] == 1 for label in edge)
        if (
            (here >= 3 or (here == 2 and all(label[:3].isalpha() and label[2:] for label in edge)))
            and 2 * here >= len(edge)
            and 3 * (lone - here) <= counts.total() - len(edge) > 0
        ):
            raise InputError(
                f"{name} could be a heading or {here} one-cell regions;"
                f" if it is a heading, {advice}"
            )


def _check_size_line(rows: list[Row]) -> None:
    """Over a grid two or three wide, a size line is as long as a row."""
    stated = SIZE.fullmatch(rows[0].text)
    if stated and {int(stated[1]), int(stated[2])} == {len(rows) - 1, len(rows[0].labels)}:
        raise refusal(f"line {rows[0].line} ({excerpt(rows[0].text)}) may be a size or a row")


def _is_torn(blocks: list[Block]) -> bool:
    """Whether blocks are likelier the strips of one faulty grid than a grid each."""
    width = len(blocks[0].labels[0])
    if all(len(block.rows) == 1 for block in blocks):
        return width < 16 and carries_on(blocks[0].labels[0], blocks[1].labels[0])
    return sum(len(block.rows) for block in blocks) <= width + 1 and any(
        carries_on(above.labels[-1], below.labels[0])
        and below.labels[0][0] != blocks[0].labels[0][0]
        for above, below in pairwise(blocks)
    )


def block_grids(block: Block, width: int | None) -> list[Grid]:
    """The grid of a block, or one for each line where the lines are flat lists."""
    labels = block.labels
    if len(labels) == 1 and not block.sized:
        if len(set(labels[0])) == len(labels[0]) > 1 and width is None:
            raise refusal("no label of this list is used twice, so it is not a grid's regions")
        return [flat_grid(labels[0], width)]
    try:
        _check_headings(block.rows)
        if not block.sized:
            _check_size_line(block.rows)
            check_likeness(labels)
        return [typed_grid(labels)]
    except InputError as error:
        count = len(labels[0])
        if count >= 16 and (width or isqrt(count) ** 2 == count):
            with suppress(InputError):
                return [flat_grid(row, width) for row in labels]
        if (layout := other_layout(labels)) and "not rows of" not in str(error):
            raise refusal(f"{layout} ({error})") from None
        raise


def joined(blocks: list[Block]) -> Block | None:
    """Blocks of one width as one grid with stray empty lines, if their labels say so.

    Separate grids use the same labels again, so that together they are no grid.
    """
    whole = Block([row for block in blocks for row in block.rows], False)
    try:
        typed_grid(whole.labels)
    except InputError:
        if _is_torn(blocks):
            raise
        return None
    if all(block.ruled for block in blocks[1:]) and all(
        len(block.rows) >= len(block.labels[0]) for block in blocks
    ):
        return None
    check_likeness(whole.labels)
    for above, below in pairwise(blocks):
        continues = set(above.labels[-1]) & set(below.labels[0])
        restarts = below.labels[0][0] == blocks[0].labels[0][0]
        if min(len(above.rows), len(below.rows)) > 1 and (restarts or not continues):
            raise InputError(
                f"the rows from line {below.rows[0].line} may be a new grid or part of the one"
                " above; remove the empty line or rule, or put a # title before them"
            )
    return whole

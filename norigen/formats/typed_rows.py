"""Rows of labels, typed by hand or saved from a spreadsheet, and puzzlekit text.

Grids and sketches are read in the same steps. Decoration that every row has is removed, each line
is split into labels, and the titles and comments around the rows are dropped. A line is dropped
only if it could not be a row, even a mistyped one. A doubtful line is refused with its number.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from math import isqrt
from operator import eq
from typing import NamedTuple

from norigen.core.errors import InputError, excerpt
from norigen.core.grid import MAX_SIDE, Grid, check_sides
from norigen.formats.entry import Entry, Found, Unreadable
from norigen.formats.labels import (
    flat_grid,
    is_mark,
    narrowed,
    separator_of,
    split_fields,
    split_labels,
    trimmed,
    typed_grid,
)
from norigen.formats.records import FREE
from norigen.storage.text import Lines

Paragraph = list[tuple[int, str]]  # the numbered lines between two empty ones
Table = Sequence[Sequence[str]]

SEE_FORMATS = "docs/formats.md lists the layouts that are read"
COMMENT = re.compile(r"""[\s",;]*(#|//)""")
# Code fences and Excel's note of the separator count as empty lines.
EMPTY = re.compile(r"""[\s,;"]*$|\s*```\w*\s*$|"?sep=.?[\s,;"]*$""")
WORD = re.compile(r"[^\W\d_]{2}")
_SIZE = re.compile(r"([0-9]{1,4})[\s,;]+([0-9]{1,4})(?:[\s,;]+([0-9]{1,4}))?[,;]*")
REMARK = re.compile(r"(?<=\S)\s+(?:#|//)\s*[^\s#]{0,40}[^\W\d_]{2}.*$")
_RULE = re.compile(r"([-=_*~#+─━═—\u2013])(?: ?\1){2,}")
# Lines that only frame the rows: a fence, a lone bracket, or a rule of a table.
_FRAME = re.compile(
    r"""(?:\w[\w ]{0,40}= *)?(?:"{3}|'{3}|[`\[\](){}])\\?[,;]?|</?(?:pre|code)>|(?:~~~+\w|```).*"""
    r"|\|[| ]*|(?=.*[|┼┬┴┌└])(?=.*(?:[-=─]{2}|:-|-:))[-=─:|+┼┬┴┌┐└┘├┤ ]+|(?:\|-)+\||(?:\+-+)+\+"
)
_LONG_STRING = re.compile(r"""^\s*\w[\w ]{0,40}=\s*(?:"{3}|'{3})|(?<=[\w.])(?:"{3}|'{3})$""")
_PAIRS = ('""', "''", "``", "“”", "\u2018\u2019", "«»", "„“", "「」", "[]", "()", "{}", "││", "||")
# A mail's quote marks, bullets, row numbers, and quotes or brackets around a whole row.
_DECORATIONS = [
    re.compile(r"\s*(?P<mark>>(?: ?>)*)(?![,;\t|]) ?(?P<row>.*)"),
    re.compile(r"\s*(?P<mark>[-*+•◦▪‣·\u2013—])\s+(?P<row>\S.*)"),
    re.compile(r"(?i)\s*(?:(?:row|r) ?)?\(?\d{1,3}(?:[):]|\.(?![\d.]))(?![,;])\s*(?P<row>\S.*)"),
    *(
        re.compile(rf"\s*{left}(?P<row>[^{left}{right}]+){right}\s*(?:[,;]\s*)?")
        for left, right in (map(re.escape, pair) for pair in _PAIRS)
    ),
]
_PUNCTUATION = set("-*+>#/\\.:!?'`()[]{}<=_~•◦▪‣·\u2013—│。、")
# A sign that code, a remark or a row number is stuck to a label.
_STUCK = re.compile(r"""(?=..).*[\s<>=:#*"()\[\]{}|\\]|\W\.|\d+\.$""")
_MOST_DECORATIONS = 4  # on one row, as in a quoted list of strings
_MOST_LINES = 2 * MAX_SIDE + 50  # puzzlekit text has two lines for each row


class Row(NamedTuple):
    line: int
    text: str
    labels: list[str]
    indent: int  # the empty columns before it, in CSV

    @property
    def name(self) -> str:
        return f"line {self.line} ({excerpt(self.text)})"


class Block(NamedTuple):
    """Rows of one width, with no empty line or rule between them."""

    rows: list[Row]
    titled: bool = False  # a title, a comment or a size line came with the rows
    sized: bool = False  # a size line confirms the rows
    ruled: bool = False  # a rule parts it from the block above

    @property
    def labels(self) -> list[list[str]]:
        return [row.labels for row in self.rows]


def _refusal(cause: str) -> InputError:
    return InputError(f"{cause}; {SEE_FORMATS}")


def _explained(error: InputError, table: Table) -> InputError:
    """The error, with the name of another program's layout if the lines look like one."""
    cells = [label for row in table for label in row]
    if len(table) > 1 and any(len(row) > 11 and set(row) == {"0", "1"} for row in table[-2:]):
        return _refusal(f"these lines look like bits for walls or shading, not labels ({error})")
    is_numbers = len(table) > 1 and all(re.fullmatch(r"[\d ()]+", cell) for cell in cells)
    if is_numbers and len(cells) > 8 and 4 * len(set(cells)) > 3 * len(cells):
        return _refusal(f"these lines look like coordinates or cell numbers, not labels ({error})")
    return error


def is_row_like(labels: Sequence[str], known: Iterable[str] = ()) -> bool:
    """Whether three quarters of the labels are `known` from other rows, or equal a neighbour."""
    fitting = {*known, *(left for left, right in pairwise(labels) if left == right)}
    return 4 * sum(label in fitting for label in labels) >= 3 * len(labels)


def _carries_on(above: Sequence[str], below: Sequence[str]) -> bool:
    """Whether a third of the cells have the same label as the cell above."""
    return len(above) == len(below) and 3 * sum(map(eq, above, below)) >= len(above)


def _is_scattered(table: Table) -> bool:
    """Whether most cells touch no cell with their label, as in prose but in no puzzle."""
    cells = {(r, c): label for r, row in enumerate(table) for c, label in enumerate(row)}
    touching = sum(
        label in map(cells.get, ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)))
        for (r, c), label in cells.items()
    )
    return 2 * touching < len(cells)


def _has_words(text: str) -> bool:
    """Whether a line has words, which do not repeat as labels would."""
    return bool(WORD.search(text)) and not is_row_like(split_labels(text))


def _is_caption(text: str) -> bool:
    """Whether a line may stand beside decorated rows without the decoration."""
    if _SIZE.fullmatch(text) or _RULE.fullmatch(text):
        return True
    return not text or _has_words(text) or bool(COMMENT.match(text) and WORD.search(text))


def _peeled(lines: Paragraph, decoration: re.Pattern[str]) -> Paragraph | None:
    """The lines without a decoration, or None unless every row has it."""
    matches = {number: match for number, text in lines if (match := decoration.fullmatch(text))}
    others = [text.strip() for number, text in lines if number not in matches]
    if len(matches) < min(len(lines), max(2, len(others))) or not all(map(_is_caption, others)):
        return None
    if "mark" in decoration.groupindex:
        rows = [match for match in matches.values() if not _is_caption(match["row"].strip())]
        labels = {label for match in rows for label in split_labels(match["row"])}
        # Where other marks are labels, a leading mark that is spaced like a cell is one too.
        has_marks = any(is_mark(label) and FREE not in label for label in labels)
        spaced_alike = all((" " in row[0].strip()) == (" " in row["row"].strip()) for row in rows)
        if len({row["mark"] for row in rows}) > 1 or (spaced_alike and has_marks):
            return None
    return [(at, matches[at]["row"] if at in matches else text) for at, text in lines]


def undecorated(lines: Paragraph) -> Paragraph:
    """The lines without fences, table rules and the decoration that every row has."""
    for _ in range(_MOST_DECORATIONS):
        lines = [line for line in lines if not _FRAME.fullmatch(line[1].strip())]
        if not (inner := next(filter(None, (_peeled(lines, each) for each in _DECORATIONS)), None)):
            break
        lines = inner
    return [(number, _LONG_STRING.sub("", text)) for number, text in lines]


def _is_rule(lines: Paragraph, at: int) -> bool:
    """A line of one repeated mark is a rule, unless that mark's region goes on in the next row."""
    number, text = lines[at][0], lines[at][1].strip()
    if not (rule := _RULE.fullmatch(text)):
        return not text
    beside: set[str] = set()
    for side in (reversed(lines[:at]), lines[at + 1 :]):
        labels = split_labels(next((each for _, each in side if each.strip() != text), ""))
        if len(labels) == len(text.replace(" ", "")):
            beside.update(labels)
    if rule[1] not in beside and any(map(is_mark, beside)):
        raise InputError(
            f"line {number} ({excerpt(text)}) may be a rule, a comment or a row; remove it, or"
            " label its cells with a letter"
        )
    return rule[1] not in beside


def _row(number: int, text: str, separator: str) -> Row:
    fields = split_fields(text if COMMENT.match(text) else REMARK.sub("", text), separator)
    indent = next((at for at, field in enumerate(fields) if field), 0) if separator in ",;" else 0
    return Row(number, text.strip(), trimmed(fields), indent)


def _is_comment(rows: list[Row], at: int, width: int) -> bool:
    """A line that starts with # is a row only if that label is part of a region."""
    row = rows[at]
    if not COMMENT.match(row.text):
        return False
    if len(row.labels) != width or re.match(r"(#+|//) +[^\W\d_]{2}", row.text):
        return True
    beside = [each.labels for each in rows[max(at - 1, 0) : at + 2] if each is not row]
    if row.labels[0] in row.labels[1:2] + [each[0] for each in beside if len(each) == width]:
        return False
    if width > 3 and is_row_like(row.labels[1:], (label for each in beside for label in each)):
        raise InputError(
            f"{row.name} may be a comment or a row; remove it, or give its first cell another label"
        )
    return True


def _may_be_row(row: Row, full: Table, beside: Sequence[str]) -> bool:
    """Whether a line of the wrong length may be a mistyped row, or a row among other text."""
    known, width = {label for labels in full for label in labels}, len(beside)
    if len(row.labels) > 3 and set(row.labels) == {FREE} - known:
        return False  # a dotted rule
    if is_row_like(row.labels, known):
        return True
    if len(full) < 2:
        return False
    if width == 1 or re.fullmatch(r"\d+([\s,;]+\d+)+", row.text):
        return True
    bare = [each if each in known else each.strip("\"'`()[]{}.:;=") for each in row.labels[:300]]
    return width > 2 and any(
        (width > 3 and 2 * sum(map(eq, part, beside)) > width)
        or (is_row_like(part, known) and (_carries_on(part, beside) or is_row_like(part)))
        for part in (bare[at : at + width] for at in range(len(bare) - width + 1))
    )


def _check_size(size: re.Match[str], table: Table) -> None:
    """A size line gives the height and the width, and perhaps the number of regions."""
    height, width = int(size[1]), int(size[2])
    check_sides(width, height)
    labels = {label for row in table for label in row}
    if labels <= {"-", "x"}:
        raise InputError("this puzzlekit text holds a solution or no labels, not the regions")
    if sorted((len(table), len(table[0]))) != sorted((height, width)):
        raise InputError(
            f"the size line says {height} rows of {width}, but {len(table)} rows of"
            f" {len(table[0])} follow"
        )
    if size[3] and int(size[3]) != len(labels):
        raise InputError(f"the size line says {size[3]} regions, but {len(labels)} labels follow")


def _block(lines: Paragraph) -> Block:
    """The rows among some lines, without the comments, titles and footers."""
    body = [REMARK.sub("", text) for _, text in lines if not COMMENT.match(text)]
    separator = separator_of(body or [text for _, text in lines])
    rows = [row for line in lines if (row := _row(*line, separator)).labels]
    plain = [row for row in rows if not COMMENT.match(row.text)] or rows
    if not plain:
        return Block([], titled=True)
    width = Counter(len(row.labels) for row in reversed(plain)).most_common(1)[0][0]
    if len(plain) > 1 and width > MAX_SIDE * MAX_SIDE:
        check_sides(width, len(plain))
    rows = [row for at, row in enumerate(rows) if not _is_comment(rows, at, width)]
    full, size = [row.labels for row in rows if len(row.labels) == width], None
    while rows and len(rows[0].labels) != width:
        size = (stated := _SIZE.fullmatch(rows[0].text)) or size
        is_size = stated or rows[0].text in (str(width), str(len(full)))
        if not is_size and (not full or _may_be_row(rows[0], full, full[0])):
            break
        del rows[0]
    while full and len(rows[-1].labels) != width and not _may_be_row(rows[-1], full, full[-1]):
        del rows[-1]
    for row in rows:
        if len(row.labels) != width:
            raise _refusal(
                f"{row.name} has {len(row.labels)} cells, but the other rows have {width};"
                " mend it, or start it with # if it is not a row"
            )
        if row.indent != rows[0].indent:
            raise InputError(f"line {row.line} starts in another column than line {rows[0].line}")
    if size and rows:
        if all(set(row.labels) == {"-"} for row in rows[: int(size[1])]):  # puzzlekit's dashes
            rows = rows[int(size[1]) :] or rows
        _check_size(size, [row.labels for row in rows])
    if len(rows) == 1 and not separator and "/" in rows[0].labels[1:-1]:
        parts = rows[0].text.strip("/").split("/")
        return _block([(rows[0].line, part) for part in parts])._replace(titled=True)
    return Block(rows, len(rows) < len(lines), size is not None)


def paragraphs(lines: Lines, is_other_format: Callable[[str], object]) -> Iterator[Paragraph]:
    """The paragraphs up to the end of the text, or up to a line in another format."""
    while (line := lines.peek()) is not None:
        start = lines.begin()
        if EMPTY.match(line):
            lines.take()
        elif is_other_format(line):
            return
        else:
            texts = lines.take_while(lambda text: not (EMPTY.match(text) or is_other_format(text)))
            yield list(enumerate(texts, start))


def blocks_in(paragraph: Paragraph) -> list[Block]:
    """The blocks of a paragraph: several, if rules divide it."""
    if len(paragraph) > _MOST_LINES:
        raise InputError(f"the grid has over {MAX_SIDE} rows, which is the limit")
    lines = undecorated([(number, narrowed(text)) for number, text in paragraph])
    parts: list[Paragraph] = []
    for is_rule, places in groupby(range(len(lines)), lambda at: _is_rule(lines, at)):
        if not is_rule:
            part = [lines[at] for at in places]
            # A rule beside a single line underlines a title, or parts the rows of a table.
            if parts and 1 in (len(part), len(parts[-1])):
                parts[-1] += part
            else:
                parts.append(part)
    blocks = []
    for at, part in enumerate(parts):
        try:
            blocks.append(_block(part)._replace(ruled=at > 0))
        except InputError as error:
            if not all(" " in text.strip() and _has_words(text) for _, text in part):
                raise _explained(error, [split_labels(text) for _, text in part]) from None
            blocks.append(Block([], titled=True))  # sentences, which have no common width
    return blocks or [Block([], titled=True)]


def _is_flat_list(row: Row) -> bool:
    labels = row.labels
    if len(labels) > 3 and all(map(str.isdigit, labels)) and row.text != "".join(labels):
        return True
    with suppress(InputError):
        return len(labels) > 8 and len(flat_grid(labels, None).masks) <= len(labels) // 2
    return False


def is_prose(block: Block) -> bool:
    """Whether a block is only a title, sentences or a table of words."""
    table = block.labels
    if not table or block.sized:
        return not table
    if len(table) == 1:
        (row,) = block.rows
        return bool(_SIZE.fullmatch(row.text)) or not (is_row_like(table[0]) or _is_flat_list(row))
    if not all(WORD.search(row.text) for row in block.rows):
        return False
    if any(left == right for row in table for left, right in pairwise(row)):
        # A table of words may repeat its values, but not its headings or its first column.
        is_words = all(map(WORD.search, table[0])) and _is_scattered([row[:1] for row in table])
        is_headed = len(set(table[0]) - set().union(*table[1:])) == len(table[0])
        return _is_scattered(table) or (is_words and is_headed and all(map(WORD.search, table[1])))
    return _is_scattered(table) or any(map(WORD.search, table[0]))


def is_lone_word(block: Block) -> bool:
    """Whether a block is a word such as 1999, and does not start as a flat list of labels does."""
    text = "\n".join(row.text for row in block.rows)
    return not block.sized and bool(re.fullmatch(r"(?![Aa0]|11)\w{1,8}", text))


def _edges(rows: list[Row]) -> dict[str, list[str]]:
    """The labels along each side, by the name that messages give it."""
    return {
        rows[0].name: rows[0].labels,
        rows[-1].name: rows[-1].labels,
        "the first column": [row.labels[0] for row in rows],
        "the last column": [row.labels[-1] for row in rows],
    }


def _check_headings(rows: list[Row]) -> None:
    """Refuse an outer row or column that could be a heading, row numbers or notes."""
    counts = Counter(label for row in rows for label in row.labels)
    lone = {label for label, count in counts.items() if count == 1}
    for name, edge in _edges(rows).items():
        here = lone.intersection(edge)
        is_many = len(here) >= (2 if all(map(WORD.search, here)) else 3)
        if is_many and 2 * len(here) >= len(edge) and 3 * len(lone - here) <= counts.total():
            raise InputError(
                f"{name} could be a heading or {len(here)} one-cell regions; if it is a heading,"
                " remove it"
            )


def check_margins(rows: list[Row], is_sketch: bool = False) -> None:
    """Refuse punctuation along a side, and labels at a side with other text stuck to them."""
    table = [row.labels for row in rows]
    inner = {label for row in table for label in row[1:-1]}
    inside = {label for row in table[1:-1] for label in row[1:-1]}
    frame = {label for edge in _edges(rows).values() for label in edge}
    is_framed = len(frame) == 1 and inside and not frame & inside and is_mark(table[0][0])
    if is_framed and not (is_sketch and FREE in frame):
        raise _refusal(f"the {excerpt(table[0][0])} around the grid may be a frame or a region")
    for at, side in (0, "first"), (-1, "last"):
        edge = {row[at] for row in table}
        if not inner or edge & inner or (is_sketch and FREE in edge):
            continue
        is_one_mark = len(edge) == 1 and set(table[0][at]) <= _PUNCTUATION
        are_symbols = not any(map(str.isalnum, "".join(edge)))
        if is_one_mark or (are_symbols and all(map(str.isalnum, inner - {FREE}))):
            raise _refusal(
                f"the {side} column has only marks such as {excerpt(table[0][at])}, which may be"
                " punctuation or a region; remove them, or use a letter"
            )
    if inner and not any(map(_STUCK.match, inner)):
        has_phrases = any(map(WORD.search, inner))  # so that "sea green" may be a label
        for label in filter(_STUCK.match, sorted(frame - inner)):
            if not (has_phrases and label.replace(" ", "").isalnum()):
                raise _refusal(f"{excerpt(label)} may be a label with other text stuck to it")


def _check_table(rows: list[Row]) -> None:
    """Refuse rows of equal length that are likelier to be something else than a grid."""
    table = [row.labels for row in rows]
    cells = [label for row in table for label in row]
    size = _SIZE.fullmatch(rows[0].text)
    if size and {int(size[1]), int(size[2])} == {len(rows) - 1, len(table[0])}:
        raise _refusal(f"{rows[0].name} may be a size or a row")
    if size and not size[3] and len(set(map(tuple, table))) == len(table):
        raise _refusal("these lines may be the coordinates of cells, not rows of region labels")
    if _is_scattered(table):
        raise _refusal("these lines are not rows of labels: few neighbours are alike")
    if all(row[-2:-1] == ["\\"] for row in table):
        raise _refusal("every row has a backslash, which may be an escape or a label; remove it")
    runs_across = any(left == right for row in table for left, right in pairwise(row))
    longest = max(cells, key=len)
    may_be_row = len(longest) > 2 and (longest.isalnum() or any(map(is_mark, cells)))
    if len(table[0]) > 1 and not runs_across and may_be_row:
        raise _refusal(f"{excerpt(longest)} may be one label or a row with other text beside it")
    words = [label for label in cells if not label.isdecimal()]
    if len(words) == 1 and len(words[0]) > 2 and not words[0][0].isdigit():
        raise _refusal(f"{excerpt(words[0])} among numbers may be a missing value; give a number")


def _grids(block: Block, width: int | None) -> list[Grid]:
    """The grid of a block, or one grid for each line if the lines are flat lists."""
    table = block.labels
    if len(table) == 1 and not block.sized:
        if len(set(table[0])) == len(table[0]) > 1 and width is None:
            raise _refusal("no label of this list is used twice, so it is not a grid's regions")
        return [flat_grid(table[0], width)]
    try:
        if not block.sized:
            _check_table(block.rows)
        _check_headings(block.rows)
        check_margins(block.rows)
        return [typed_grid(table)]
    except InputError:
        if len(table[0]) >= 16 and (width or isqrt(len(table[0])) ** 2 == len(table[0])):
            with suppress(InputError):
                return [flat_grid(row, width) for row in table]
        raise


def _joined(blocks: list[Block]) -> list[Block]:
    """Blocks of one width as one grid with stray empty lines, or else as a grid each.

    Separate grids use the same labels again, so together they are no grid.
    """
    whole = Block([row for block in blocks for row in block.rows])
    width, first_label = len(whole.labels[0]), whole.labels[0][0]
    seams = list(pairwise(block.labels for block in blocks))
    try:
        typed_grid(whole.labels)
    except InputError:
        # Strips whose regions run on are likelier one faulty grid than several small ones.
        is_short = len(whole.rows) <= width + 1 or len(whole.rows) == len(blocks)
        is_flat = len(whole.rows) == len(blocks) and width >= 16
        runs_on = any(
            _carries_on(above[-1], below[0]) and (len(below) == 1 or below[0][0] != first_label)
            for above, below in seams
        )
        return [whole] if is_short and runs_on and not is_flat else blocks
    if all(block.ruled for block in blocks[1:]) and all(len(each.rows) >= width for each in blocks):
        return blocks
    for (above, below), block in zip(seams, blocks[1:], strict=True):
        restarts = below[0][0] == first_label
        if min(len(above), len(below)) > 1 and (restarts or not set(above[-1]) & set(below[0])):
            raise InputError(
                f"the rows from line {block.rows[0].line} may be a new grid or part of the one"
                " above; remove the empty line or rule, or put a # title before them"
            )
    return [whole]


def _may_continue(held: list[Block], block: Block) -> bool:
    """Whether a block may be more rows of the grid that the `held` blocks began."""
    if not held[0].rows or not block.rows or held[0].sized or block.titled:
        return False
    above, below = held[-1].labels[-1], block.labels[0]
    if len(above) != len(below) or sum(len(each.rows) for each in held) >= MAX_SIDE:
        return False
    if len(held) == 1 and is_prose(held[0]):  # a title, or the first row of a double-spaced grid
        return len(held[0].rows) == 1 and _carries_on(above, below)
    return len(block.rows) == 1 or not is_prose(block)


def _without_dotted_rules(block: Block) -> Block:
    """In a finished grid, a first or last line of dots is a rule if no other row has a dot."""
    kept = [at for at, row in enumerate(block.rows) if set(row.labels) != {FREE}]
    if len(kept) < 2 or any(FREE in block.rows[at].labels for at in kept):
        return block
    return block._replace(rows=block.rows[kept[0] : kept[-1] + 1])


def _entries(held: list[Block], width: int | None) -> Iterator[Found]:
    try:
        blocks = _joined(held) if len(held) > 1 else held
    except InputError as error:
        yield Unreadable(str(error), held[0].rows[0].line)
        return
    for block in blocks:
        if is_prose(block) or (is_lone_word(block) and width is None):
            continue
        dotted = any(FREE in labels for labels in block.labels)
        block = _without_dotted_rules(block)
        try:
            for grid, row in zip(_grids(block, width), block.rows, strict=False):
                yield Entry(grid, line=row.line, dotted=dotted)
        except InputError as error:
            yield Unreadable(str(_explained(error, block.labels)), block.rows[0].line, dotted)


def read_typed(paragraphs: Iterable[Paragraph], width: int | None) -> Iterator[Found]:
    """Each grid among paragraphs of typed rows and prose, or why it cannot be read."""
    held: list[Block] = []  # kept back, since the next block may belong to the same grid
    for paragraph in paragraphs:
        try:
            blocks = blocks_in(paragraph)
        except InputError as error:
            yield from _entries(held, width)
            yield Unreadable(str(error), paragraph[0][0])
            held, blocks = [], []
        for block in blocks:
            if held and not _may_continue(held, block):
                yield from _entries(held, width)
                held = []
            held.append(block)
    yield from _entries(held, width)

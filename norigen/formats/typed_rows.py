"""Rows of labels, typed by hand or saved from a spreadsheet, and puzzlekit text.

Grids and sketches are read in the same steps. Decoration that every row has is removed, each line
is split into labels, and the titles and comments around the rows are dropped. A line is dropped
only if it could not be a row, even a mistyped one. Rows that could be anything else are refused.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from operator import eq
from typing import NamedTuple

from norigen.core.errors import InputError, excerpt
from norigen.core.grid import MAX_SIDE, Grid, check_sides
from norigen.formats.entry import Entry, Found, Unreadable, entry_of
from norigen.formats.labels import (
    CHARACTERS,
    SPACES,
    Table,
    flat_rows,
    is_mark,
    narrowed,
    separator_of,
    split_fields,
    split_labels,
    trimmed,
)
from norigen.formats.sketch import FREE

Paragraph = list[tuple[int, str]]  # the numbered lines between two empty ones

COMMENT = re.compile(r"""[\s",;]*(#|//)""")
# Code fences and Excel's note of the separator count as empty lines.
EMPTY = re.compile(r"""[\s,;"]*$|\s*```\w*\s*$|"?sep=.?[\s,;"]*$""")
WORD = re.compile(r"[^\W\d_]{2}")
_SIZE = re.compile(r"([0-9]{1,4})[\s,;]+([0-9]{1,4})(?:[\s,;]+([0-9]{1,4}))?[,;]*")
REMARK = re.compile(r"(?<=\S)\s+(?:#|//)\s*[^\s#]{0,40}[^\W\d_]{2}.*$")
_DATE = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}[,;]*")
_TITLE = re.compile(r"[A-Z][a-z]{3,}(?: .*|:)")  # such as "Puzzle 1", which has seven characters
_RULE = re.compile(r"([-=_*~#+─━═—\u2013])(?: ?\1){2,}")
# Lines that only frame the rows: a fence, a lone bracket, or a rule of a table.
_FRAME = re.compile(
    r"""(?:\w[\w ]{0,40}= *)?(?:"{3}|'{3}|[`\[\](){}])\\?[,;]?|</?(?:pre|code)>|(?:~~~+\w|```).*"""
    r"|\|[| ]*|(?=.*[|┼┬┴┌└])(?=.*(?:[-=─]{2}|:-|-:))[-=─:|+┼┬┴┌┐└┘├┤ ]+|(?:\|-)+\||(?:\+-+)+\+"
)
# The ends of a long string in source code, and an escaped line end.
_LONG_STRING = re.compile(r"""^\s*\w[\w ]{0,40}=\s*(?:"{3}|'{3})|(?<=[\w.])(?:"{3}|'{3})$|\\n$""")
_PAIRS = ('""', "''", "``", "“”", "\u2018\u2019", "«»", "„“", "「」", "[]", "()", "{}", "││", "||")
# A mail's quote marks, bullets, row numbers, and quotes or brackets around a whole row.
_DECORATIONS = [
    re.compile(r"\s*(?P<mark>>(?: ?>)*)(?![,;\t|]) ?(?P<row>.*)"),
    re.compile(r"\s*(?P<mark>[-*+•◦▪‣·\u2013—])\s+(?P<row>\S.*)"),
    re.compile(r"(?i)\s*(?:(?:row|r) ?)?\(?\d{1,3}(?:[):]|\.(?![\d.]))(?![,;/])\s*(?P<row>\S.*)"),
    *(
        re.compile(rf"\s*{left}(?P<row>[^{left}{right}]+){right}\s*(?:[,;]\s*)?")
        for left, right in (map(re.escape, pair) for pair in _PAIRS)
    ),
]
_PUNCTUATION = set("-*+>#/\\.:!?'`()[]{}<=_~•◦▪‣·\u2013—│。、")
# A sign that code, a remark or a row number is stuck to a label.
_STUCK = re.compile(r"""(?=..).*[\s<>=:#*"()\[\]{}|\\]|\W\.|\d+\.$""")
_MOST_DECORATIONS = 4  # on one row, as in a quoted list of strings
_MOST_LINES = 2 * MAX_SIDE + 50  # of one grid; puzzlekit text has two lines for each row
_FEWEST_ROWS = 3  # on each side of a comment that may part two grids
_SHORTEST_LISTS = 16  # labels; shorter lines that follow one another are rows, not flat lists


class Row(NamedTuple):
    line: int
    text: str
    labels: list[str]
    indent: int  # the empty columns before it, in CSV

    @property
    def name(self) -> str:
        return f"line {self.line} ({excerpt(self.text)})"


class Block(NamedTuple):
    """Rows with no empty line or rule between them."""

    rows: list[Row]
    is_titled: bool = False  # a title, a comment or a size line came with the rows
    size: re.Match[str] | None = None

    @property
    def labels(self) -> list[list[str]]:
        return [row.labels for row in self.rows]


def is_row_like(labels: Sequence[str], known: Iterable[str] = (), share: float = 0.75) -> bool:
    """Whether this `share` of the labels are `known` from other rows, or equal a neighbour."""
    fitting = {*known, *(left for left, right in pairwise(labels) if left == right)}
    return sum(label in fitting for label in labels) >= share * len(labels)


def _carries_on(above: Sequence[str], below: Sequence[str]) -> bool:
    """Whether a third of the cells have the same label as the cell above."""
    return len(above) == len(below) and 3 * sum(map(eq, above, below)) >= len(above)


def _has_runs(table: Table) -> bool:
    return any(left == right for row in table for left, right in pairwise(row))


def _is_scattered(table: Table) -> bool:
    """Whether most cells touch no cell with their label, as in prose but in no puzzle."""
    rows = (row[:MAX_SIDE] for row in table[:MAX_SIDE])
    cells = {(r, c): label for r, row in enumerate(rows) for c, label in enumerate(row)}
    touching = sum(
        label in map(cells.get, ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)))
        for (r, c), label in cells.items()
    )
    return 2 * touching < len(cells)


def _is_caption(text: str) -> bool:
    """Whether a line may stand beside decorated rows without the decoration."""
    if WORD.search(text):
        return bool(COMMENT.match(text)) or not is_row_like(split_labels(text))
    return not text or bool(_SIZE.fullmatch(text) or _RULE.fullmatch(text))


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


def _may_be_cells(rule: str, beside: Sequence[str]) -> bool:
    """Whether a rule may be a row, perhaps mistyped, of a grid that has marks as labels."""
    marks = "".join(rule.split())
    if marks[:1] in beside and not WORD.search("".join(beside)):
        return abs(len(marks) - len(beside)) <= 2
    return len(marks) == len(beside) and any(map(is_mark, beside))


def _parts(paragraph: Paragraph) -> list[Paragraph]:
    """A paragraph's lines without their decoration, divided where rules run between them."""
    lines = undecorated([(number, narrowed(text).strip(" ")) for number, text in paragraph])
    rules = {text for _, text in lines if _RULE.fullmatch(text.strip()) or not text.strip()}
    others = [split_labels(text) for _, text in lines[:_MOST_LINES] if rules and text not in rules]
    rules = {text for text in rules if not any(_may_be_cells(text, row) for row in others)}
    parts: list[Paragraph] = []
    for is_rule, group in groupby(lines, lambda line: line[1] in rules):
        if not is_rule:
            part = list(group)
            # A rule beside a single line underlines a title, or parts the rows of a table.
            if not parts or 1 not in (len(part), len(parts[-1])):
                parts.append([])
            parts[-1] += part
    return parts


def _row(number: int, text: str, separator: str) -> Row:
    if separator == CHARACTERS and _TITLE.fullmatch(text) and not is_row_like(text):
        separator = SPACES
    fields = split_fields(text if COMMENT.match(text) else REMARK.sub("", text), separator)
    indent = next((at for at, field in enumerate(fields) if field), 0) if separator in ",;" else 0
    return Row(number, text.strip(), trimmed(fields), indent)


def _is_comment(rows: list[Row], at: int, width: int) -> bool:
    """A line that starts with # is a comment, unless it would fit among the rows beside it."""
    row = rows[at]
    if not COMMENT.match(row.text):
        return False
    if re.match(r"(#+|//) +[^\W\d_]{2}", row.text):
        return True
    beside = [each.labels for each in rows[max(at - 1, 0) : at + 2] if each is not row]
    if len(row.labels) != width:  # it is a mistyped row only where # is a label too
        known = {label for each in beside if len(each) == width for label in each}
        return not (row.labels[0] in known and is_row_like(row.labels, known, share=0.5))
    if row.labels[0] in row.labels[1:2] + [each[0] for each in beside if len(each) == width]:
        return False
    return width < 4 or not is_row_like(row.labels[1:], set().union(*beside), share=0.5)


def _may_be_row(row: Row, full: Table, beside: Sequence[str]) -> bool:
    """Whether a line of the wrong length may be a mistyped row, or a row among other text."""
    known, width = {label for labels in full for label in labels}, len(beside)
    if len(row.labels) > 3 and set(row.labels) == {FREE} - known:
        return False  # a dotted rule
    if is_row_like(row.labels, known) or re.fullmatch(r"\d+([\s,;]+\d+)+", row.text):
        return True
    slips = abs(len(row.labels) - width)  # the cells that it lacks, or has too many
    is_near = slips <= 2 and not re.search("[A-Z][a-z]{2}", row.text)  # and is no name or title
    if is_near and is_row_like(row.labels, beside, share=0.5 if slips == 1 else 0.6):
        return True
    if WORD.search(row.text) and not _is_caption(row.text):
        return True  # a row of letters with other separators than these lines have
    if len(full) < 2 or width == 1:
        return len(full) > 1
    bare = [each if each in known else each.strip("\"'`()[]{}.:;=") for each in row.labels[:300]]
    return width > 2 and any(
        (width > 3 and 2 * sum(map(eq, part, beside)) > width)
        or (is_row_like(part, known) and (_carries_on(part, beside) or is_row_like(part)))
        for part in (bare[at : at + width] for at in range(len(bare) - width + 1))
    )


def _block(lines: Paragraph) -> Block:
    """The rows among some lines, without the comments, titles and footers."""
    body = [REMARK.sub("", text) for _, text in lines if not COMMENT.match(text)]
    separator = separator_of(body or [text for _, text in lines])
    rows = [row for line in lines if (row := _row(*line, separator)).labels]
    if len(rows) > _MOST_LINES:
        return Block(rows)  # prose, or past the limit, so no time is spent on its titles
    plain = [row for row in rows if not COMMENT.match(row.text)] or rows
    widths = Counter(len(row.labels) for row in reversed(plain))
    width = max(widths, key=widths.__getitem__, default=0)
    rows = [row for at, row in enumerate(rows) if not _is_comment(rows, at, width)]
    full, size = [row.labels for row in rows if len(row.labels) == width], None
    while full and len(rows[0].labels) != width:
        size = (stated := _SIZE.fullmatch(rows[0].text)) or size
        is_size = stated or rows[0].text in (str(width), str(len(full)))
        if not is_size and _may_be_row(rows[0], full, full[0]):
            break
        del rows[0]
    while full and len(rows[-1].labels) != width and not _may_be_row(rows[-1], full, full[-1]):
        del rows[-1]
    if len(rows) == 1 and not separator and "/" in rows[0].labels[1:-1]:
        parts = rows[0].text.strip("/").split("/")
        return _block([(rows[0].line, part) for part in parts])._replace(is_titled=True)
    return Block(rows, len(rows) < len(lines), size)


def _is_prose(block: Block) -> bool:
    """Whether a block is only a title, a year, dates, sentences or a table of words."""
    table = block.labels
    if not table or block.size:
        return not table
    if all(_DATE.fullmatch(row.text) for row in block.rows):
        return True
    if len(table) == 1:
        text, labels = block.rows[0].text, table[0]
        if _SIZE.fullmatch(text) or re.fullmatch(r"(?![Aa0]|11)\w{1,8}", text):
            return True
        if len(labels) > 3 and all(map(str.isdigit, labels)) and not text.isdigit():
            return False
        with suppress(InputError):  # a flat list of labels may have few runs in one line
            return _is_scattered(flat_rows(labels, None)) or len(labels) < 4
        return not is_row_like(labels)
    if not all(WORD.search(row.text) for row in block.rows):
        return False
    if len(set(map(len, table))) > 1:  # sentences, unless a row of a grid stands among them
        has_row = any(is_row_like(split_labels(row.text)) for row in block.rows)
        return not has_row and (_is_scattered(table) or not _has_runs(table))
    # A table of words may repeat its values in a row, but not its headings or its first column.
    headings = [*table[0], *(row[0] for row in table[1:])]
    is_headed = len(set(headings)) == len(headings) and all(map(WORD.search, headings))
    is_sentences = not _has_runs(table) and any(map(WORD.search, table[0]))
    return is_headed or is_sentences or _is_scattered(table)


def _doubts(rows: list[Row], sketches: bool) -> Iterator[str]:
    """The reasons why rows of one length may be something else than a grid's labels."""
    table = [row.labels for row in rows]
    counts = Counter(label for row in table for label in row)
    size = _SIZE.fullmatch(rows[0].text)
    if size and {int(size[1]), int(size[2])} == {len(rows) - 1, len(table[0])}:
        yield f"{rows[0].name} may be a size or a row"
    if _is_scattered(table) or (size and not size[3] and len(set(map(tuple, table))) == len(rows)):
        yield "these lines are not rows of labels: few neighbours are alike"
    for row in rows:
        count = counts[row.labels[0]]  # how many cells have this row's first label
        is_rule = count == len(row.labels) and _RULE.fullmatch(row.text)
        if is_rule or (count == 1 and COMMENT.match(row.text)):
            yield f"{row.name} may be a rule, a comment or a row; remove it, or use a letter"
    gaps = [below.line - above.line for above, below in pairwise(rows)]
    for at in range(_FEWEST_ROWS, len(rows) - _FEWEST_ROWS + 1):
        if gaps[at - 1] > min(gaps) and not any(map(eq, table[at - 1], table[at])):
            yield f"{rows[at].name} may begin a new grid; leave an empty line above its title"
    free = {FREE} if sketches else set()
    inner = {label for row in rows if not _RULE.fullmatch(row.text) for label in row.labels[1:-1]}
    columns = {"the first column": [row[0] for row in table]}
    columns["the last column"] = [row[-1] for row in table]
    for name, side in ({rows[0].name: table[0], rows[-1].name: table[-1]} | columns).items():
        drawn = [label for label in side if label not in free]
        lone = [label for label in drawn if counts[label] == 1]
        # Three labels that stand nowhere else raise a doubt, and so do two in a row of words.
        fewest = 2 if lone == drawn and WORD.search("".join(side)) else 3
        if len(lone) >= max(fewest, len(drawn) / 2):
            yield f"{name} could be a title, a heading or {len(lone)} one-cell regions"
    for name, side in columns.items():
        is_marks = not any(map(str.isalnum, "".join(side))) and not set(side) & (inner | free)
        is_one_mark = len(set(side)) == 1 and set(side[0]) <= _PUNCTUATION
        if is_marks and (is_one_mark or all(map(str.isalnum, inner - free))):
            yield f"{name} has only marks like {excerpt(side[0])}; is it a frame or a region?"
    longest = max((len(label) for label in inner if counts[label] > 1), default=0)
    has_runs = _has_runs(table)
    for label in counts:
        is_stuck = label not in inner and _STUCK.match(label) and not any(map(_STUCK.match, inner))
        is_phrase = longest > 2 and label.replace(" ", "").isalnum()  # such as "sea green"
        is_whole_row = len(label) > 2 and len(table[0]) > 1 and not has_runs
        is_word = len(label) > 2 and counts[label] == 1 and not label.isdecimal() and longest < 3
        if (is_stuck and not is_phrase) or is_whole_row or is_word:
            yield f"{excerpt(label)} may be a missing value, or have other text stuck to it"


def _checked(block: Block, sketches: bool) -> list[Row]:
    """The rows of a block's grid. Raises InputError if they may be anything else."""
    rows, size = block.rows, block.size
    width = Counter(len(row.labels) for row in reversed(rows)).most_common(1)[0][0]
    check_sides(width, len(rows))
    for row in rows:
        if len(row.labels) != width:
            raise InputError(
                f"{row.name} has {len(row.labels)} cells, but the other rows have {width};"
                " mend it, or start it with # if it is not a row"
            )
        if row.indent != rows[0].indent:
            raise InputError(f"line {row.line} starts in another column than line {rows[0].line}")
    # In a finished grid, a first or last line of dots is a rule if no other row has a dot.
    kept = [at for at, row in enumerate(rows) if set(row.labels) != {FREE}]
    if len(kept) > 1 and not sketches and not any(FREE in rows[at].labels for at in kept):
        rows = rows[kept[0] : kept[-1] + 1]
    labels = {label for row in rows for label in row.labels}
    if size and labels <= {"-", "x"}:
        raise InputError("this puzzlekit text holds a solution or no labels, not the regions")
    # A size line gives the height and the width, and perhaps the number of regions.
    is_right_size = size and {int(size[1]), int(size[2])} == {len(rows), width}
    if size and not (is_right_size and size[3] in (None, str(len(labels)))):
        raise InputError(
            f"the size line says {excerpt(size[0])}, but {len(rows)} rows of {width} follow,"
            f" with {len(labels)} labels"
        )
    for doubt in _doubts(rows, sketches):
        raise InputError(doubt)
    return rows


def _entries(block: Block, width: int | None, sketches: bool) -> list[Entry]:
    """The grid of a block, or one grid for each line if the lines are flat lists."""

    def flat_list(row: Row) -> Entry:
        if _is_scattered(table := flat_rows(row.labels, width)):
            raise InputError("this is not a list of region labels: few neighbours are alike")
        return entry_of(table, sketches)._replace(lines=[row.line])

    if len(block.rows) == 1 and not block.size and not (sketches and FREE in block.labels[0]):
        return [flat_list(block.rows[0])]
    try:
        rows = _checked(block, sketches)
        entry = entry_of([row.labels for row in rows], sketches)
        return [entry._replace(lines=[row.line for row in rows])]
    except InputError:
        if min(map(len, block.labels)) >= _SHORTEST_LISTS:
            with suppress(InputError):
                return list(map(flat_list, block.rows))
        raise


def _may_continue(above: Block, below: Block) -> bool:
    """Whether a block may be more rows of the grid above it."""
    if not above.rows or not below.rows or above.size or below.is_titled:
        return False
    last, first = above.labels[-1], below.labels[0]
    is_stray_row = len(below.rows) == 1 and (len(above.rows) == 1 or is_row_like(first))
    is_grids = not (_is_prose(above) or _is_prose(below))
    return len(last) == len(first) and (is_stray_row or is_grids or _carries_on(last, first))


def _joined(blocks: list[Block]) -> list[Block]:
    """Blocks of one width as one grid with stray empty lines, or else as a grid each."""
    if len(blocks) < 2:
        return blocks
    whole = Block([row for block in blocks for row in block.rows])
    width, first_label = len(whole.labels[0]), whole.labels[0][0]
    # At each gap: whether a region crosses it, and the labels do not start again below it.
    crossed = [
        any(map(eq, above[-1], below[0])) and below[0][0] != first_label
        for above, below in pairwise(block.labels for block in blocks)
    ]
    if any(len(block.rows) == 1 for block in blocks) and width < _SHORTEST_LISTS:
        return [whole]
    try:
        Grid(whole.labels)
    except InputError:
        # Separate grids use the same labels again. Short strips are likelier one faulty grid.
        is_faulty = len(blocks) < len(whole.rows) <= width + 1 and any(crossed)
        return [whole] if is_faulty else blocks
    if all(crossed) or len(whole.rows) == len(blocks) or _is_prose(whole):
        return [whole]
    if all(len(block.rows) >= width for block in blocks):
        return blocks
    raise InputError(
        f"the rows from line {blocks[crossed.index(False) + 1].rows[0].line} may be a new grid or"
        " part of the one above; remove the empty line or rule, or put a # title before them"
    )


def _found_in(blocks: list[Block], width: int | None, sketches: bool) -> Iterator[Found]:
    try:
        blocks = _joined(blocks)
    except InputError as error:
        yield Unreadable(str(error), blocks[0].rows[0].line)
        return
    for block in filter(lambda block: not _is_prose(block), blocks):
        labels = set().union(*block.labels)
        try:
            for entry in _entries(block, width, sketches):
                yield entry._replace(line=entry.lines[0], form="rows", dotted=FREE in labels)
        except InputError as error:
            message = str(error)
            is_bits_or_pairs = labels == {"0", "1"} or len(block.labels[0]) == 2
            is_numbers = len(block.rows) > 1 and re.fullmatch(r"[\d ()]+", "".join(labels))
            if is_numbers and (is_bits_or_pairs or _is_scattered(block.labels)):
                message += "; lines of coordinates, cell numbers or bits for walls are not read"
            yield Unreadable(message, block.rows[0].line, FREE in labels)


def read_typed(
    paragraphs: Iterable[Paragraph], width: int | None, sketches: bool
) -> Iterator[Found]:
    """Each grid among paragraphs of typed rows and prose, or why it cannot be read."""
    held: list[Block] = []  # kept back, since the next block may belong to the same grid
    for paragraph in paragraphs:
        for block in map(_block, _parts(paragraph)):
            is_full = sum(len(each.rows) for each in held) >= MAX_SIDE
            if is_full or (held and not _may_continue(held[-1], block)):
                yield from _found_in(held, width, sketches)
                held = []
            held.append(block)
    yield from _found_in(held, width, sketches)

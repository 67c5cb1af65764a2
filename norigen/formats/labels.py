"""Region labels as people type them."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from math import isqrt
from string import ascii_letters

from norigen.core.errors import InputError, excerpt
from norigen.core.grid import MAX_SIDE, Grid

DELIMITERS = "\t;,|"
SPACES, CHARACTERS = " ", ""
Table = Sequence[Sequence[str]]  # rows of labels

# An East Asian keyboard types ASCII at full width, often for only part of a grid.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20}
# The Cyrillic and then the Greek letters that are drawn like Latin ones.
_LATIN = str.maketrans(
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425\u0423"
    "\u0406\u0408\u0405\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u0458\u0455"
    "\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4"
    "\u03a5\u03a7\u03bf\u03bd",
    "ABEKMHOPCTXYIJSaeopcyxijsABEZHIKMNOPTYXov",
)


def is_mark(label: str) -> bool:
    """Whether a label is punctuation alone."""
    return bool(label) and all(
        unicodedata.category(char)[0] == "P" or char in "$+<=>^`|~" for char in label
    )


def _simplified(label: str) -> str:
    """A label in Latin letters and ASCII digits, without the marks around it, for comparing."""
    label = unicodedata.normalize("NFKC", label).translate(_LATIN).replace("\ufe0f", "")
    if re.fullmatch(r"-[0-9]+|\w+'+", label):
        return label
    label = "".join(str(unicodedata.decimal(char, char)) for char in label)
    core = re.search(r"[^\W_](?:.*[^\W_])?", label)
    if not core or any(unicodedata.category(char)[0] == "M" for char in label):
        return label
    return core[0]


def _check_look_alikes(rows: Table) -> None:
    """Refuse two labels that touch and that a reader would take for one."""
    simplified = {label: _simplified(label[:200]) for label in set().union(*rows)}
    if len(set(simplified.values())) == len(simplified):
        return
    for line in (*rows, *zip(*rows, strict=False)):
        for one, other in pairwise(line):
            if one != other and simplified[one] == simplified[other]:
                raise InputError(
                    f"labels {excerpt(one)} and {excerpt(other)} differ only in their script or"
                    " in the marks around them, so they may be one region or two; write each"
                    " label one way"
                )


def narrowed(text: str) -> str:
    return text.translate(_NARROW)


def _characters(text: str) -> list[str]:
    """What a reader takes for single characters: accents and joined emoji stay whole."""
    if text.isascii():
        return list(text)
    found: list[str] = []
    for char in text:
        joins = unicodedata.category(char) in ("Mn", "Mc", "Me") or char == "\u200d"
        if found and (joins or found[-1][-1] == "\u200d" or "\U0001f3fb" <= char <= "\U0001f3ff"):
            found[-1] += char
        else:
            found.append(char)
    return found


def separator_of(lines: Sequence[str]) -> str:
    """The separator that most lines use. The last line breaks a tie, as titles come first."""
    votes = [line.strip().strip(DELIMITERS + " ") for line in lines]
    votes.append(votes[-1])
    for delimiter in DELIMITERS:
        if 2 * sum(delimiter in line for line in votes) > len(votes):
            return delimiter
    spaced = sum(len(line.split(None, 1)) > 1 for line in votes)
    return SPACES if 2 * spaced > len(votes) else CHARACTERS


def split_fields(line: str, separator: str) -> list[str]:
    """A line's labels. Between delimiters, empty ones are kept."""
    line = unicodedata.normalize("NFC", line)
    if separator == SPACES:
        return line.strip().strip(DELIMITERS + '"').split()
    if separator == CHARACTERS:
        return _characters("".join(line.strip().strip(DELIMITERS + '"').split()))
    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # a field is far too long to be a label
        return [line]
    return [field.strip() for field in fields]


def trimmed(fields: list[str]) -> list[str]:
    filled = [at for at, field in enumerate(fields) if field]
    return fields[filled[0] : filled[-1] + 1] if filled else []


def split_labels(line: str) -> list[str]:
    return trimmed(split_fields(line, separator_of([line])))


def typed_grid(rows: Table) -> Grid:
    spellings: dict[str, str] = {}
    for r, row in enumerate(rows[: MAX_SIDE + 1], 1):
        if "" in row:
            cell = f"r{r}c{row.index('') + 1}"
            raise InputError(f"{cell} is empty; every cell needs a label or, in a sketch, a dot")
        for label in dict.fromkeys(row[: MAX_SIDE + 1]):
            if re.search("[\x00-\x08]", label):
                raise InputError(f"row {r} holds control characters, so the text is damaged")
            number = re.fullmatch(r"0*([0-9]+?)(?:[.,]0+)?(?:E\+00)?", label[:20])
            if number and spellings.setdefault(number[1], label) != label:
                raise InputError(
                    f"labels {excerpt(spellings[number[1]])} and {excerpt(label)} may be one"
                    " region or two; write each label one way"
                )
    _check_look_alikes([row[: MAX_SIDE + 1] for row in rows[: MAX_SIDE + 1]])
    return Grid(rows)


def flat_rows(labels: Sequence[str], width: int | None) -> Table:
    """The rows of one flat list of labels: a square unless `width` says otherwise."""
    count = len(labels)
    if width is None:
        width = isqrt(count)
        if width * width != count:
            raise InputError(f"a list of {count} cells is not a square; give its `width`")
    if width < 1 or count % width:
        raise InputError(f"a list of {count} cells does not fill rows of width {width}")
    return [labels[at : at + width] for at in range(0, count, width)]


def write_labels(grid: Grid) -> str:
    """Rows of letters, or of numbers where the letters run out."""
    count = len(grid.masks)
    if count <= len(ascii_letters) and grid.height > 1:
        letters = ascii_letters.swapcase()
        return "\n".join("".join(letters[region] for region in row) for row in grid.regions)
    digits = len(str(count - 1))
    return "\n".join(" ".join(f"{region:{digits}}" for region in row) for row in grid.regions)

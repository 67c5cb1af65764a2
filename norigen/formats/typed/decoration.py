"""What mail, Markdown and source code put around typed rows, and how it is peeled off.

A decoration is peeled only when every row of a block has it. What is not listed here stays,
and `likeness` refuses it.
"""

import re
from collections.abc import Callable
from itertools import groupby

from norigen.core.errors import InputError, excerpt
from norigen.formats.labels import COMMENT, is_mark, split_labels
from norigen.formats.typed.likeness import row_like

Numbered = list[tuple[int, str]]

SIZE = re.compile(r"([0-9]{1,4})[\s,;]+([0-9]{1,4})(?:[\s,;]+([0-9]{1,4}))?[,;]*")
_QUOTED = re.compile(r"\s*(>(?: ?>)*)(?![,;\t|]) ?(.*)")
_BULLET = re.compile(r"\s*([-*+•◦▪‣·\u2013—])\s+(\S.*)")
_LISTED = re.compile(r"\s*(?:(?:row|r) ?)?\(?[0-9]{1,3}(?:[):]|\.(?![0-9]))\s*([^\s,;].*)", re.I)
_PAIRS = ('""', "''", "``", "“”", "\u2018\u2019", "«»", "„“", "「」", "[]", "()", "{}", "││", "||")
_WRAPPED = [
    re.compile(rf"\s*{left}([^{left}{right}]+){right}\s*[,;]?\s*")
    for left, right in (map(re.escape, pair) for pair in _PAIRS)
]
_NAME = re.compile(r"""\s*[A-Za-z_][\w ]{0,40}[=:]\s*""")
_LONG_STRING = re.compile(r"""\s*[A-Za-z_][\w ]{0,40}=\s*("{3}|'{3}|`)\\?""")
_FENCE = re.compile(r"""\s*(?:(?:"{3}|'{3}|`|[\[\](){}]|</?pre>|</?code>)[,;]?|~~~+\w+)\s*""")
_RULE = re.compile(r"([-=_*~#+.─━═—\u2013])(?: ?\1){2,}")
_TABLE_RULE = re.compile(r"(?=.*[|+┼┬┴┌└])(?=.*[-=─])[-=─:|+┼┬┴┌┐└┘├┤ ]+")
_MOST_LAYERS = 4


def _is_caption(text: str) -> bool:
    """Whether a line may stand beside decorated rows without being one of them."""
    text = text.strip()
    if not text or SIZE.fullmatch(text) or _RULE.fullmatch(text) or _FENCE.fullmatch(text):
        return True
    wordy = re.search(r"[^\W\d_]{2}", text) is not None
    return wordy and (bool(COMMENT.match(text)) or not row_like(split_labels(text), set()))


def _peel(lines: Numbered, pattern: re.Pattern[str]) -> Numbered | None:
    """The lines cut down to the pattern's last group, if it fits all but the captions."""
    matches = [pattern.fullmatch(text) for _, text in lines]
    fitting = [match for match in matches if match]
    others = [text for (_, text), match in zip(lines, matches, strict=True) if not match]
    if len(fitting) < min(len(lines), max(2, len(others))) or not all(map(_is_caption, others)):
        return None
    if pattern.groups == 2 and _may_be_labels(fitting):
        return None
    return [
        (number, match[pattern.groups] if match else text)
        for (number, text), match in zip(lines, matches, strict=True)
    ]


def _may_be_labels(marked: list[re.Match[str]]) -> bool:
    """Whether leading marks are set like the cells, in a grid that has marks for labels."""
    rows = [match for match in marked if not _is_caption(match[2])]
    rests = [match[2].strip() for match in rows]
    if not any(is_mark(label) for rest in rests for label in split_labels(rest)):
        return len({match[1] for match in rows}) > 1
    return all(
        (" " in match[0].strip()) == (" " in rest) for match, rest in zip(rows, rests, strict=True)
    )


def _unnamed(lines: Numbered) -> Numbered:
    """Without a variable's name before the first row, or the quotes of its string."""
    texts = [text for _, text in lines]
    quote = ""
    for at, text in enumerate(texts[:-1]):
        if opening := _LONG_STRING.match(text):
            texts[at], quote = text[opening.end() :], opening[1]
        elif not at and (name := _NAME.match(text)):
            rest, below = split_labels(text[name.end() :]), split_labels(texts[1])
            known = {label for more in texts[1:] for label in split_labels(more)}
            if len(rest) == len(below) > 2 and row_like(rest, known):
                texts[at] = text[name.end() :]
            elif not rest and not set(text.strip()) & known:
                texts[at] = ""
    if quote:
        texts = [text.rstrip(" ;").removesuffix(quote) for text in texts]
    return [(number, text) for (number, _), text in zip(lines, texts, strict=True)]


def _is_rule(lines: Numbered, at: int) -> bool:
    """A line of one mark is a row if that mark's region goes on in the next row."""
    number, text = lines[at][0], lines[at][1].strip()
    if not text:
        return True
    if not (rule := _RULE.fullmatch(text)):
        return False
    width = len(text.replace(" ", ""))
    beside: set[str] = set()
    for side in (reversed(lines[:at]), lines[at + 1 :]):
        labels = split_labels(next((each for _, each in side if each.strip() != text), ""))
        if len(labels) == width:
            beside.update(labels)
    if rule[1] in beside:
        return False
    if rule[1] == "." and 0 < at < len(lines) - 1 and not beside:
        raise InputError(f"line {number} ({excerpt(text)}) may stand for rows that are left out")
    puzzlekit = rule[1] == "-" and SIZE.fullmatch(lines[0][1].strip())
    if any(map(is_mark, beside)) and not puzzlekit:
        if rule[1] in "#+.":
            return False
        raise InputError(
            f"line {number} ({excerpt(text)}) may be a rule or a row; remove it, or give its cells"
            " another label"
        )
    return True


def _without(lines: Numbered, unwanted: Callable[[str], object]) -> Numbered:
    return [line for line in lines if not unwanted(line[1])]


def _is_table_rule(text: str, marks_are_labels: bool) -> bool:
    barred = "|" in text and (not marks_are_labels or re.search("[-=]{2}|:-|-:", text))
    return bool((barred or re.search(r"─|\+-+\+$", text)) and _TABLE_RULE.fullmatch(text))


def peeled(lines: Numbered) -> list[Numbered]:
    """A block's lines without their decoration, in the parts that rules divide it into."""
    if any("|" in text or "│" in text for _, text in lines):
        lines = _without(lines, lambda text: set(text) == {"|", " "})  # an empty header
        cells = {
            label
            for _, text in lines
            if not _TABLE_RULE.fullmatch(text)
            for label in split_labels(text)
        }
        lines = _without(lines, lambda text: _is_table_rule(text, any(map(is_mark, cells - {"|"}))))
    for _ in range(_MOST_LAYERS):
        if len(lines) > 2:
            lines = _without(lines, _FENCE.fullmatch)
        layers = (_peel(lines, pattern) for pattern in (_QUOTED, _BULLET, _LISTED, *_WRAPPED))
        if not (inner := next(filter(None, layers), None)):
            break
        lines = inner
    lines = _unnamed(_without(lines, lambda text: text.strip().startswith("```")))
    parts: list[Numbered] = []
    for ruled, places in groupby(range(len(lines)), lambda at: _is_rule(lines, at)):
        if not ruled:
            part = [lines[at] for at in places]
            # A rule under one line underlines a title, or stands between the rows of a table.
            if parts and (len(part) == 1 or len(parts[-1]) == 1):
                parts[-1] += part
            else:
                parts.append(part)
    return parts

"""The edits that put a drawing in the place of one puzzle of a text, format by format."""

import io
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import takewhile, zip_longest
from typing import Any, NamedTuple

from norigen.api.check import convert, grade
from norigen.core.errors import NotUniqueError
from norigen.core.grid import Grid
from norigen.core.record import Record, grid_record
from norigen.draw.terminal import ASCII, BOX, draw
from norigen.formats import box_drawing, janko, pzprv3, structured, table
from norigen.formats import typed_rows as typed
from norigen.formats.labels import separator_of
from norigen.formats.links import grid_linked, puzzle_links
from norigen.formats.records import GRID_KEYS, after_edit
from norigen.formats.sketch import Sketch
from norigen.storage.text import Lines

GRADING_TIME = 5  # seconds; a record that takes longer is saved without a grade

_JSON_TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#[^\r\n]*|[\[\](){}]""")


class Edit(NamedTuple):
    """Replaces the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


class Source:
    """A text with its line ends as they are on disk. Lines count from 0."""

    def __init__(self, text: str) -> None:
        self.text = text
        found = list(re.finditer(r"([^\r\n]*)(?:\r\n?|\n|\Z)", text))
        self.lines = [match[1] for match in found]
        self.starts = [match.start() for match in found] + [len(text)]

    def line_end(self, at: int) -> int:
        return self.starts[at] + len(self.lines[at])

    def replace(self, first: int, last: int, text: str) -> Edit:
        return Edit(self.starts[first], self.line_end(last), text)

    def remove(self, at: int) -> Edit:
        return Edit(self.starts[at], self.starts[at + 1], "")

    def edited(self, edits: list[Edit]) -> str:
        """The text after the edits. New lines end as the text's first line does."""
        text, newline = self.text, self.text[self.line_end(0) : self.starts[1]] or "\n"
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + re.sub(r"\r\n?|\n", newline, new) + text[end:]
        return text


def record_like(old: Mapping[str, Any], grid: Grid, drawn: list[str] | None) -> Record:
    """A grid's record, with the old fields that still hold and the rows of its sketch."""
    record = grid_record(grid)
    with suppress(NotUniqueError):
        record = grade(grid, time_limit=GRADING_TIME).record()
    return record | after_edit(old, grid) | ({"sketch": drawn} if drawn else {})


def link_like(old: str, grid: Grid) -> str:
    return convert(grid, "penpa" if re.search("m=(edit|solve)", old) else "url")


def links(source: Source, lines: range, old: Grid, grid: Grid) -> Iterator[Edit]:
    """An edit for each link to the old grid in these lines."""
    for at in lines:
        end = source.starts[at]
        for link in puzzle_links(source.lines[at]):
            start = source.text.index(link, end)
            end = start + len(link)
            if grid_linked(link) == old:
                yield Edit(start, end, link_like(link, grid))


class Item(NamedTuple):
    """One puzzle of a JSON or Python value."""

    start: int
    end: int
    value: Any
    is_listed: bool


def _spans(text: str, start: int) -> Iterator[tuple[int, int, int]]:
    """The depth, start and end of each string and pair of brackets in the value at `start`."""
    opened: list[int] = []
    for token in _JSON_TOKEN.finditer(text, start):
        if token[0] in "[({":
            opened.append(token.start())
        elif not token[0].startswith("#"):
            begin = opened.pop() if token[0] in "])}" else token.start()
            yield len(opened), begin, token.end()
            if not opened:
                return


def items(source: Source, line: int) -> Iterator[Item]:
    """The puzzles of the value that starts in this line."""
    name = structured.START.match(source.lines[line])
    spans = list(_spans(source.text, source.starts[line] + (name.end() if name else 0)))

    def parsed(start: int, end: int) -> Any:
        return structured.parse_value(source.text[start:end])

    value, remaining = parsed(*spans[-1][1:]), iter(spans)
    for item in structured.items_of(value):
        depth = 0 if item is value else 2 if isinstance(value, dict) else 1
        for at, start, end in remaining:
            if at == depth and parsed(start, end) == item:
                yield Item(start, end, item, depth > 0)
                break


def item_text(source: Source, like: Item, old: Any, new: Sketch, drawn: list[str] | None) -> str:
    """The JSON that takes the place of the value `old`, laid out as the item `like` is."""
    text = source.text[like.start : like.end]
    value: object = new.rows if new.free else [list(row) for row in new.grid.regions]
    if isinstance(old, dict) and new.free:
        value = old | {next(key for key in (*GRID_KEYS, "sketch") if old.get(key)): new.rows}
    elif isinstance(old, dict):
        value = record_like(old, new.grid, drawn)
    elif found := puzzle_links(text.replace(r"\/", "/")):
        link = link_like(found[0], new.grid)
        return text.replace(r"\/", "/").replace(found[0], link) if old else json.dumps(link)
    if not (last_line := re.search(r"[\r\n]([ \t]*).*\Z", text)):
        return json.dumps(value, separators=(",", ":"), ensure_ascii=text.isascii(), default=str)
    laid_out = json.dumps(value, indent=2, ensure_ascii=text.isascii(), default=str)
    return laid_out.replace("\n", f"\n{last_line[1]}")


def row_cells(text: str, start: int, separator: str) -> list[str]:
    """The cells of the table's row at `start`, with their quotes and spaces."""
    cell = re.compile(rf'(?: *"(?:[^"]|"")*")?[^{re.escape(separator)}\r\n]*')
    cells: list[str] = []
    while match := cell.match(text, start):
        cells.append(match[0])
        if not text.startswith(separator, match.end()):
            break
        start = match.end() + 1
    return cells


def row_text(
    cells: list[str], separator: str, names: list[str], old: Grid | None, grid: Grid
) -> str:
    """A table's row for this grid. The setter's own cells stay as they are."""
    if len(cells) == 1 and (inner := table.unwrapped(cells[0])) != cells[0]:
        row = row_text(row_cells(inner, 0, separator), separator, names, old, grid)
        return '"' + row.replace('"', '""') + '"'
    record = record_like({}, grid, None) | {"size": f"{grid.width}x{grid.height}"}
    record |= {"link": record["url"], "solution": "/".join(record.get("solution", ()))}
    new = []
    for name, cell in zip_longest(names, cells):
        text = (cell or "").strip(' "')
        is_own = not name or name in after_edit({name: table.value_of(name, text) or None}, grid)
        is_own |= name == "level" and bool(text) and not text.isdecimal()
        found = puzzle_links(text)
        link = next((link for link in found if grid_linked(link) == old), None)
        if link and name != "source":
            new.append(cell.replace(link, link_like(link, grid)))
        elif is_own or found or (name == "link" and "url" in names):
            new.append(cell or "")
        else:
            value = table.cell(name, record.get(name))
            new.append(table.joined([value], separator).rstrip("\r\n") if value else "")
    return separator.join(new)


def typed_rows(source: Source, first: int, stop: int, old: Grid) -> list[typed.Row]:
    """The rows of the typed grid that starts in the line `first`."""
    text = "\n" * first + "\n".join(source.lines[first:stop])
    paragraphs = typed.paragraphs(Lines(io.StringIO(text)), lambda _: False)
    rows: list[typed.Row] = []
    for paragraph in paragraphs:
        rows += (row for block in typed.blocks_in(paragraph) for row in block.rows)
        if rows and len(rows[0].labels) == old.width * old.height:  # a flat list
            return rows[:1]
        if len(rows) >= old.height:
            break
    return rows[: old.height]


def rows(source: Source, old: list[typed.Row], new: list[str]) -> Iterator[Edit]:
    """Replace typed rows one by one, so that the remarks beside and between them stay."""
    texts = {row.line - 1: typed.REMARK.sub("", row.text) for row in old}
    if len(texts) < len(old):  # the rows share one line, with slashes between them
        texts = dict.fromkeys(texts, "/".join(row.text for row in old))
    for place, (at, text) in enumerate(texts.items()):
        line = source.lines[at]
        before, _, after = line.partition(text) if text in line else ("", "", "")
        remark = match[0] if (match := typed.REMARK.search(line)) else ""
        if place >= len(new):
            yield source.replace(at, at, remark.strip()) if remark else source.remove(at)
            continue
        added = new[place + 1 :] if place == len(texts) - 1 else []
        lines = [before + new[place] + after]
        lines += (before + row + after.removesuffix(remark) for row in added)
        yield source.replace(at, at, "\n".join(lines))


def spellings(new: Sketch, like: list[str], suffix: str) -> Iterator[list[str]]:
    """Ways to type a drawing's rows. The first is most like the old rows, but may not read back."""
    separator = separator_of(like) if like else "," * (suffix == ".csv")
    if like and not separator:  # a spreadsheet's rows may be blank but for their separators
        separator = next((each for each in ",;\t" if all(each * 2 in row for row in like)), "")
    labels = [row.split() if " " in row else list(row) for row in new.rows]
    letters = [separator.join(row) for row in labels] if separator else new.rows
    numbers = [
        (separator or " ").join(new.labels[region] for region in row) for row in new.grid.regions
    ]
    is_numbered = separator and re.search(r"\d", "".join(like))
    yield from (numbers, letters) if is_numbered else (letters, numbers)
    if not new.free:
        yield convert(new.grid, "grid").rstrip("\n").split("\n")


def pzprv3_block(source: Source, first: int, stop: int, old: Grid, grid: Grid) -> Edit:
    text, lines = convert(grid, "pzprv3").rstrip("\n"), source.lines
    if "/" in lines[first]:
        return source.replace(first, first, text.replace("\n", "/"))
    last = next(at for at in range(first, stop) if pzprv3.is_whole(lines[first : at + 1]))
    marks = takewhile(lambda line: pzprv3.is_progress(line, old.width), lines[last + 1 : stop])
    return source.replace(first, last + len(list(marks)), text)


def box_text(grid: Grid, like: str) -> str:
    lines = draw(grid, ASCII if like.isascii() else BOX, ())
    return "\n".join(lines)


def box_block(source: Source, first: int, grid: Grid) -> Edit:
    body = takewhile(box_drawing.is_body, source.lines[first + 1 :])
    return source.replace(first, first + len(list(body)), box_text(grid, source.lines[first]))


def janko_block(source: Source, first: int, stop: int, grid: Grid) -> Iterator[Edit]:
    """Replace the areas and the size, and drop the old grid's solution and moves."""
    sides = {"rows": f"rows {grid.height}", "cols": f"cols {grid.width}"}
    sides["size"] = f"size {grid.width}" if grid.width == grid.height else "\n".join(sides.values())
    section = "begin"
    for at in range(first, stop):
        line = source.lines[at].strip()
        if janko.END.match(line):
            return
        if heading := janko.SECTION.fullmatch(line):
            section = (heading[1] or heading[2]).lower()
        if not line or line.startswith(("#", "<")):
            continue
        if section == "begin" and (key := line.split()[0].lower()) in sides:
            yield source.replace(at, at, sides[key])
        elif section == "areas" and heading:
            areas = (" ".join(str(region + 1) for region in row) for row in grid.regions)
            yield source.replace(at, at, "\n".join([line, *areas]))
        elif section in ("areas", "problem", "solution", "moves"):
            yield source.remove(at)

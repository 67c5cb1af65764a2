"""The edits that put a drawing in the place of one puzzle of a text, or after the last one."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse, product, zip_longest
from typing import Any

from norigen.api.check import convert, grade
from norigen.core.errors import NotUniqueError
from norigen.core.names import GRADES
from norigen.core.record import Record, grid_record
from norigen.draw.terminal import ASCII, BOX, draw
from norigen.formats import janko, structured, table
from norigen.formats.entry import Entry
from norigen.formats.links import LINK, grid_linked, puzzle_links
from norigen.formats.records import FIELDS_COMMENT, GRID_KEYS, after_edit, in_comments, to_line
from norigen.formats.sketch import Sketch
from norigen.formats.typed_rows import REMARK, undecorated

GRADING_TIME = 5  # seconds; a record that takes longer is saved without a grade
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
# The caption that norigen writes above a grid. It is part of the puzzle, since it states a grade.
_CAPTION = re.compile(
    rf"(?m)^(# (?:\d+\. )?)\d+[x×]\d+\W+({'|'.join(GRADES)})\W+(level|score) \d+"
    r"([^\w\n]+((level|score|effort) \d+|(id )?[0-9a-f]{16}|seed \S+))*[^\w\n]*\n\Z"
)
_SIZE_LINES = re.compile(r"(?m)^\d+ \d+( \d+)? *\n([- ]+\n)*\Z")  # with puzzlekit's dashes


def _spans_of(wanted: object, text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each string or pair of brackets in a text that has the wanted value."""
    opened: list[int] = []
    for token in structured.TOKEN.finditer(text):
        if token[0] in "[({":
            opened.append(token.start())
            continue
        with suppress(ValueError, IndexError):  # such as at a comment, or a stray bracket
            start = opened.pop() if token[0] in "])}" else token.start()
            if structured.parse_value(text[start : token.end()]) == wanted:
                yield start, token.end()


@dataclass
class Editing:
    """Each edit yields whole texts, the best first, since one may not read back as was meant."""

    lines: list[str]  # without their ends
    puzzles: list[Entry]  # those that can be read
    suffix: str  # of the file's name
    new: Sketch
    drawn: list[str] | None  # the rows that a record keeps as its `sketch`

    def replacing(self, old: Entry) -> Iterator[str]:
        grid = self.new.grid
        before, own, after = self._around(old)
        is_finished = old.form == "rows" and old.free and not self.new.free
        if is_finished and self.suffix in _JSON_SUFFIXES and self.puzzles == [old]:
            # A finished sketch becomes a record, and takes up the fields that its comments held.
            record = to_line(self._record(in_comments(self.lines)))
            text = before + self._typed(old, [record]) + after
            yield "\n".join(filterfalse(FIELDS_COMMENT.match, text.split("\n")))
        before = _CAPTION.sub(rf"\g<1>{grid.width}x{grid.height}\n", before)
        if old.form == "rows":
            before = _SIZE_LINES.sub(f"{grid.height} {grid.width}\n", before)
        if old.form in ("pzprv3", "drawing"):  # their own link may follow, before the next puzzle
            later = (each.line - 1 for each in self.puzzles if each.line > old.line)
            rest = "".join(f"\n{line}" for line in self.lines[next(later, len(self.lines)) :])
            after = self._relinked(after.removesuffix(rest), old) + rest
        for text in self._in_place_of(own, old):
            yield before + text + after

    def adding(self) -> Iterator[str]:
        """A new puzzle gets the format of the last one, or else the one that the suffix names."""
        grid, last = self.new.grid, self.puzzles[-1] if self.puzzles else None
        text = "\n".join([*self.lines, ""] if self.lines[-1] else self.lines)
        if last and last.form == "table":
            yield f"{text}{self._table_row('', last)}\n"
        elif last and last.form == "value":
            yield from self._adding_to_value(last, text)
        elif last and last.form == "links":
            yield f"{text}{self._link(self.lines[last.line - 1])}\n"
        elif last and last.form == "pzprv3":
            yield f"{text}\n{convert(grid, 'pzprv3')}\n"
        elif not last and not self.new.free and self.suffix in _JSON_SUFFIXES:
            yield f"{text}{to_line(self._record({}))}\n"
        gaps = ["\n", f"\n# {grid.width}x{grid.height}\n"] if text.strip() else [""]
        like = list(self._row_texts(last).values()) if last and last.form == "rows" else []
        for rows, gap in product(self._spellings(like), gaps):
            yield text + gap + "\n".join(rows) + "\n"

    def _adding_to_value(self, last: Entry, text: str) -> Iterator[str]:
        before, own, after = self._around(last)
        for start, end in _spans_of(last.item, own):
            head, item, tail = own[:start], own[start:end], own[end:]
            added = self._item({} if isinstance(last.item, dict) else last.item, item)
            if "[" in head and "]" in tail:  # the last puzzle is in a list
                indent = "".join(re.findall(r"\n[ \t]*\Z", head))
                yield f"{before}{head}{item},{indent}{added}{tail}{after}"
            elif self.suffix == ".json" and len(self.puzzles) == 1:
                yield f"{before}{head}[{item},{added}]{tail}{after}"
            yield f"{text}{added}\n"

    def _around(self, old: Entry) -> tuple[str, str, str]:
        """The text before a puzzle's lines, those lines, and the text after them."""
        before = "".join(f"{line}\n" for line in self.lines[: old.lines[0] - 1])
        own = "\n".join(self.lines[old.lines[0] - 1 : old.lines[-1]]).rstrip("\n")
        return before, own, "\n".join(self.lines)[len(before + own) :]

    def _in_place_of(self, own: str, old: Entry) -> Iterator[str]:
        """The texts that could replace a puzzle's `own` text, which its neighbours may share."""
        match old.form:
            case "links":
                for link in LINK.finditer(own):
                    if (new := self._relinked(link[0], old)) != link[0]:
                        yield own[: link.start()] + new + own[link.end() :]
            case "value":
                for start, end in _spans_of(structured.link_of(old.item) or old.item, own):
                    yield own[:start] + self._item(old.item, own[start:end]) + own[end:]
            case "table":
                yield self._table_row(own, old)
            case "janko" | "page":
                yield "\n".join(self._janko(own))
            case "pzprv3":
                yield convert(self.new.grid, "pzprv3").replace("\n", "\n" if "\n" in own else "/")
            case "drawing":
                yield "\n".join(draw(self.new.grid, ASCII if own.isascii() else BOX, ()))
            case "rows":
                like = list(self._row_texts(old).values())
                yield from (self._typed(old, rows) for rows in self._spellings(like))

    def _record(self, old: Mapping[str, Any]) -> Record:
        """The new grid's record, with the old fields that still hold."""
        record = grid_record(grid := self.new.grid)
        with suppress(NotUniqueError):
            record = grade(grid, time_limit=GRADING_TIME).record()
        return record | after_edit(old, grid) | ({"sketch": self.drawn} if self.drawn else {})

    def _link(self, like: str) -> str:
        return convert(self.new.grid, "penpa" if re.search("m=(edit|solve)", like) else "url")

    def _relinked(self, text: str, old: Entry) -> str:
        for link in puzzle_links(text):
            if grid_linked(link) == old.grid:
                text = text.replace(link, self._link(link))
        return text

    def _item(self, old: Any, like: str) -> str:
        """The JSON that takes the place of the value `old`, indented if the text `like` is."""
        value: object = self.new.rows if self.new.free else self.new.grid.regions
        if isinstance(old, dict) and self.new.free:
            value = old | {next(filter(old.get, GRID_KEYS), "sketch"): self.new.rows}
        elif isinstance(old, dict):
            value = self._record(old)
        elif link := structured.link_of(old):
            value = self._link(link)
        dump = partial(json.dumps, value, ensure_ascii=like.isascii(), default=str)
        if indent := re.search(r"\n[ \t]*(?=.*\Z)", like):  # the indent of its last line
            return dump(indent=2).replace("\n", indent[0])
        return dump(separators=(",", ":"))

    def _table_row(self, own: str, old: Entry) -> str:
        """A row in the table of the puzzle `old`. The setter's `own` cells stay as they are."""
        if (inner := table.unwrapped(own)) != own:
            return '"' + self._table_row(inner, old).replace('"', '""') + '"'
        separator, names = next(filter(None, map(table.heading_of, self.lines[old.line - 2 :: -1])))
        gap, grid = re.escape(separator), self.new.grid
        cells = re.findall(rf'((?: *"(?:[^"]|"")*")?[^{gap}]*){gap}', own + separator)
        record = self._record({}) | {"size": f"{grid.width}x{grid.height}"}
        record["link"], record["solution"] = record["url"], "/".join(record.get("solution", ()))
        row = []
        for name, cell in zip_longest(names, cells, fillvalue=""):
            text = cell.strip(' "')
            field = {name: table.value_of(name, text) or None}
            is_own = not name or name in after_edit(field, grid)
            is_own |= name == "level" and bool(text) and not text.isdecimal()
            if is_own or puzzle_links(text) or (name == "link" and "url" in names):
                row.append(cell if name == "source" else self._relinked(cell, old))
            else:
                value = table.cell(name, record.get(name))
                row.append(value and table.joined([value], separator).rstrip("\r\n"))
        return separator.join(row)

    def _janko(self, own: str) -> Iterator[str]:
        """The lines with new areas and sides, and without the old grid's solution and moves."""
        grid, section = self.new.grid, "begin"
        sides = {"rows": f"rows {grid.height}", "cols": f"cols {grid.width}"}
        is_square = grid.width == grid.height
        sides["size"] = f"size {grid.width}" if is_square else "\n".join(sides.values())
        for line in own.split("\n"):
            section = janko.section_of(line) or section
            if not line.strip() or line.lstrip().startswith(("#", "<")):
                yield line
            elif janko.section_of(line) == "areas":
                yield line
                yield from (" ".join(str(region + 1) for region in row) for row in grid.regions)
            elif section not in ("areas", "problem", "solution", "moves"):
                yield sides.get(line.split()[0].lower(), line) if section == "begin" else line

    def _spellings(self, like: list[str]) -> list[list[str]]:
        """Ways to type the drawing's rows. The first is most like the old rows."""
        used = (each for each in "\t;,| " if like and all(each in row for row in like))
        separator = next(used, "," if self.suffix == ".csv" else "")
        labels = [row.split() if " " in row else list(row) for row in self.new.rows]
        letters = list(map(separator.join, labels)) if separator else self.new.rows
        regions = ([self.new.labels[region] for region in row] for row in self.new.grid.regions)
        numbers = list(map((separator or " ").join, regions))
        in_brackets = json.dumps(labels).replace("], ", "],\n ").split("\n")
        if separator and re.search(r"\d", "".join(like)):
            return [numbers, letters, in_brackets]
        return [letters, numbers, in_brackets]

    def _row_texts(self, old: Entry) -> dict[int, str]:
        """Each typed row by the number of its line, without its decoration and its remark."""
        bare = undecorated([(at, self.lines[at - 1]) for at in old.lines])
        return {at: REMARK.sub("", text).strip(" ") for at, text in bare}

    def _typed(self, old: Entry, rows: list[str]) -> str:
        """Replace typed rows one by one, so that the text beside and between them stays."""
        texts, lines = self._row_texts(old), []
        for at, line in enumerate(self.lines[old.line - 1 : old.lines[-1]], old.line):
            remark = "".join(REMARK.findall(line))
            if at not in texts:
                lines.append(line)
            elif rows:
                before, _, after = line.partition(texts[at])
                lines.append(before + rows[0] + after)
                rows = rows[1:]
            elif remark:
                lines.append(remark.strip())
        return "\n".join([*lines, *(before + row + after.removesuffix(remark) for row in rows)])

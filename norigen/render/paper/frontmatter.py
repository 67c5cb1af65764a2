"""The pages before the puzzles: the title, the rules and the contents."""

from collections.abc import Sequence

from norigen.render.board.geometry import FAINT, RULE, Scene
from norigen.render.paper.options import Area
from norigen.render.paper.pdf import Document
from norigen.render.rules import EXAMPLE, EXAMPLE_SOLUTION
from norigen.words.pages import NOTES, RULES
from norigen.words.voice import ENGLISH

Contents = Sequence[tuple[str, str, int]]  # a section's name, its puzzles and its first page


def title_block(document: Document, top: float, title: str, subtitle: str, size: float) -> float:
    """Long text is set smaller. Returns where the block ends."""
    area = document.area
    for text, largest, bold in ((title, size, True), (subtitle, size / 2, False)):
        fitted = largest
        while fitted > 11 and len(document.typeface.wrapped(text, fitted, area.width, bold)) > 2:
            fitted -= 1
        top = document.paragraph(area._replace(top=top), text, fitted, True, bold) + 6
    return top


def title_page(document: Document, title: str, subtitle: str, count: int) -> None:
    area = document.area
    end = title_block(document, area.top + area.height / 6, title, subtitle, 32)
    cell = area.width / 14
    top = max(end + 24, area.top + 0.48 * area.height)
    document.board(Scene(EXAMPLE, EXAMPLE_SOLUTION), area.middle - 2.5 * cell, top, cell)
    line = f"{count:,} Norinori puzzle{'s' * (count != 1)}"
    document.text(area.middle, top + 5 * cell + 36, line, 12, "centre", colour=FAINT)


def _heading(document: Document, area: Area, top: float, text: str) -> float:
    document.text(area.left, top + 14, text, 14, bold=True)
    document.rule(area, top + 21, RULE)
    return top + 30


def rules_panel(document: Document, area: Area, top: float) -> float:
    top = _heading(document, area, top, "How to play")
    for number, rule in enumerate((ENGLISH(rule()) for rule in RULES), 1):
        document.text(area.left, top + 10.5, f"{number}.", 10.5, bold=True)
        top = document.paragraph(Area(area.left + 18, top, area.width - 18, 0), rule, 10.5) + 4
    top = document.paragraph(area._replace(top=top + 2), ENGLISH(NOTES()), 9.5) + 14
    cell = min(22, area.width / 16)
    for start, marks, caption in (
        (-6, (), "An example"),
        (1, EXAMPLE_SOLUTION, "Its solution"),
    ):
        left = area.middle + start * cell
        document.board(Scene(EXAMPLE, marks), left, top, cell)
        document.text(left + 2.5 * cell, top + 5 * cell + 15, caption, 9, "centre", colour=FAINT)
    return top + 5 * cell + 30


def contents_table(document: Document, area: Area, top: float, contents: Contents) -> None:
    """A set that changes size or grade too often for one page has no contents."""
    leading = min(18, (area.bottom - top - 30) / len(contents))
    if leading < 11:
        return
    top = _heading(document, area, top, "Contents")
    size = min(10.5, leading - 2.5)
    for name, puzzles, page in contents:
        document.text(area.left, top + size, name, size)
        document.text(area.left + 0.4 * area.width, top + size, puzzles, size, colour=FAINT)
        document.text(area.right, top + size, f"page {page}", size, "right")
        top += leading

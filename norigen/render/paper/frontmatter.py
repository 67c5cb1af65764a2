"""The pages before the puzzles: the title, the imprint, the contents and the rules."""

from collections.abc import Sequence

from norigen.render.board.geometry import FAINT, INK, RULE, Scene
from norigen.render.paper.leaves import LEADING, Column, Leaves
from norigen.render.paper.pdf import Document
from norigen.render.paper.sheet import Area, PackOptions
from norigen.render.rules import EXAMPLE, EXAMPLE_SOLUTION
from norigen.words import books
from norigen.words.pages import HOW_TO_PLAY, NOTES, RULES
from norigen.words.voice import Voice

Contents = Sequence[tuple[str, str, int]]  # a chapter's title, its puzzles and its first page
WIDEST_PANEL = 440.0


def _unnumbered(document: Document) -> Column:
    def new_page() -> Area:
        document.turn()
        return document.area

    return Column(document, document.area, new_page)


def _title_block(column: Column, options: PackOptions, size: float) -> None:
    """Long text is set smaller."""
    typeface, least = column.document.typeface, column.document.sheet.type_size(11)
    for text, largest, bold, before in (
        (options.settings.title, size, True, 0),
        (options.settings.subtitle, size / 2, False, 6),
        (options.settings.author, size / 2 + 2, False, size / 2),
    ):
        if text := typeface.settable(text):
            column.skip(before)
            fitted = typeface.fitted(text, (largest, least), column.area.width, bold)
            column.write(text, fitted, centred=True, bold=bold)


def _title_page(document: Document, options: PackOptions, count: int) -> None:
    column, area, size = _unnumbered(document), document.area, document.sheet.type_size(12)
    column.skip(area.height / 7)
    _title_block(column, options, 32)
    column.skip(max(24, area.top + 0.48 * area.height - column.area.top))
    cell = min(area.width / 14, (column.area.height - 24 - 2 * LEADING * size) / 5)
    if cell >= 8:
        left = column.area.middle - 2.5 * cell
        document.board(Scene(EXAMPLE, EXAMPLE_SOLUTION), left, column.area.top, cell)
        column.skip(5 * cell + 24)
    column.write(options.voice(books.COUNT(count=count)), size, centred=True)
    document.turn()


def imprint_lines(options: PackOptions) -> list[str]:
    return [" ".join(line.split()) for line in options.imprint.splitlines()]


def _imprint(column: Column, options: PackOptions) -> None:
    """At the foot of the page."""
    typeface, size = column.document.typeface, column.document.sheet.type_size(9)
    lines = [
        line
        for text in imprint_lines(options)
        for line in typeface.wrapped(typeface.settable(text), size, column.area.width) or [""]
    ]
    column.skip(max(0, column.area.height - len(lines) * LEADING * size))
    for line in lines:
        column.write(line, size)
        column.skip(0 if line else LEADING * size)


def _heading(column: Column, text: str) -> None:
    size = 20 if column.document.sheet.large_print else 14
    column.keep(6 * size)
    column.write(text, size, bold=True)
    column.document.rule(column.area, column.area.top + 2, RULE)
    column.skip(11)


def _rules(column: Column, voice: Voice, size: float, largest_cell: float) -> None:
    document, small = column.document, column.document.sheet.type_size(size - 1)
    for number, rule in enumerate(RULES, 1):
        column.keep(LEADING * size)
        document.text(column.area.left, column.area.top + size, f"{number}.", size, bold=True)
        column.write(voice(rule()), size, indent=1.75 * size)
        column.skip(0.5 * size)
    column.write(voice(NOTES()), small)
    column.skip(1.4 * size)
    cell = min(largest_cell, column.area.width / 13)
    width = min(6.5 * cell, column.area.width / 2 - 6)
    captions = [voice(phrase()) for phrase in (books.EXAMPLE, books.ITS_SOLUTION)]
    lines = max(len(document.typeface.wrapped(text, small, width)) for text in captions)
    column.keep(height := 5 * cell + 6 + lines * LEADING * small)
    for side, marks, caption in zip((-1, 1), ((), EXAMPLE_SOLUTION), captions, strict=True):
        middle, top = column.area.middle + side * (width / 2 + 6), column.area.top
        document.board(Scene(EXAMPLE, marks), middle - 2.5 * cell, top, cell)
        document.paragraph(
            Area(middle - width / 2, top + 5 * cell + 6, width, 0), caption, small, True
        )
    column.skip(height + 12)


def _contents(column: Column, voice: Voice, contents: Contents) -> None:
    """A chapter's puzzles stand beside its title if every row has the room, or else under it."""
    document, typeface = column.document, column.document.typeface
    size = document.sheet.type_size(10.5)
    room = column.area.width - typeface.width(voice.part(books.PAGE(page=8888)), size) - 6
    titles = max(typeface.width(title, size) for title, _, _ in contents)
    details = max(typeface.width(puzzles, size) for _, puzzles, _ in contents)
    tab = max(titles + 12, min(0.4 * column.area.width, room - details))
    beside = tab + details <= room + 0.01
    for title, puzzles, page in contents:
        lines = [(line, False) for line in typeface.wrapped(title, size, room)]
        if not beside:
            lines += [(line, True) for line in typeface.wrapped(puzzles, size, room - size)]
        column.keep(len(lines) * LEADING * size)
        area, baseline = column.area, column.area.top + size
        for line, detail in lines:
            x, y = area.left + size * detail, column.area.top + size
            document.text(x, y, line, size, colour=FAINT if detail else INK)
            column.skip(LEADING * size)
        if beside:
            document.text(area.left + tab, baseline, puzzles, size, colour=FAINT)
        document.text(area.right, baseline, voice.part(books.PAGE(page=page)), size, "right")
        column.skip(0.4 * size)


def _book_front(leaves: Leaves, options: PackOptions, count: int, contents: Contents) -> None:
    document, voice = leaves.document, options.voice
    _title_page(document, options, count)
    _imprint(_unnumbered(document), options)
    document.turn()
    new_page = leaves.chapter(voice(books.CONTENTS()))
    _contents(Column(document, new_page(), new_page), voice, contents)
    heading = voice(HOW_TO_PLAY())
    column = Column(document, leaves.titled(heading), lambda: leaves.headed(heading))
    _rules(column, voice, document.sheet.type_size(11), 36)


def _pack_front(leaves: Leaves, options: PackOptions, contents: Contents) -> None:
    def panel() -> Area:
        area = leaves.bare()
        width = area.width if options.settings.large_print else min(area.width, WIDEST_PANEL)
        return area._replace(left=area.middle - width / 2, width=width)

    column, voice = Column(leaves.document, panel(), panel), options.voice
    column.skip(column.area.height / 32)
    _title_block(column, options, 28)
    column.skip(22)
    _heading(column, voice(HOW_TO_PLAY()))
    _rules(
        column,
        voice,
        leaves.document.sheet.type_size(10.5),
        28 if options.settings.large_print else 22,
    )
    _heading(column, voice(books.CONTENTS()))
    _contents(column, voice, contents)
    _imprint(column, options)


def front_pages(leaves: Leaves, options: PackOptions, count: int, contents: Contents) -> None:
    """Their number does not depend on the page numbers in `contents`."""
    if options.settings.book:
        _book_front(leaves, options, count, contents)
    else:
        _pack_front(leaves, options, contents)

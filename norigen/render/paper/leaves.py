"""The pages of a document in turn, with their heads and numbers."""

from collections.abc import Callable

from norigen.render.board.geometry import FAINT, RULE
from norigen.render.paper.pdf import Document
from norigen.render.paper.sheet import Area, Sheet

LEADING = 1.35


def body_of(sheet: Sheet, page: int) -> Area:
    """What lies between the running head and the page's number."""
    area, head, foot = sheet.area(page), sheet.type_size(12) + 18, sheet.type_size(9) + 13
    return area._replace(top=area.top + head, height=area.height - head - foot)


class Leaves:
    def __init__(self, document: Document, title: str, book: bool) -> None:
        self.document, self.title, self.book = document, title, book
        self._begun = False

    def end(self) -> None:
        """Number the page in hand, if there is one, and turn it."""
        if not self._begun:
            return
        document, self._begun = self.document, False
        area, number, size = document.area, str(document.page), document.sheet.type_size(9)
        baseline = area.bottom - size / 3
        if not self.book:
            document.text(area.middle, baseline, number, size, "centre")
        elif document.page % 2:
            document.text(area.right, baseline, number, size, "right")
        else:
            document.text(area.left, baseline, number, size)
        document.turn()

    def end_leaf(self) -> None:
        """In a book, go on to a right-hand page."""
        self.end()
        if self.book and not self.document.page % 2:
            self.document.turn()

    def bare(self) -> Area:
        """Begin a page that has no head."""
        self.end()
        self._begun = True
        area = self.document.area
        bottom = body_of(self.document.sheet, self.document.page).bottom
        return area._replace(height=bottom - area.top)

    def headed(self, heading: str) -> Area:
        """Begin a page under a running head."""
        area, document = self.bare(), self.document
        typeface, size = document.typeface, document.sheet.type_size(12)
        baseline, small = area.top + size + 1, document.sheet.type_size(9)
        heading = typeface.shortened(heading, size, area.width, True)
        document.text(area.left, baseline, heading, size, bold=True)
        room = area.width - typeface.width(heading, size, True) - 24
        if room > min(8 * small, typeface.width(self.title, small)):
            title = typeface.shortened(self.title, small, room)
            document.text(area.right, baseline, title, small, "right", colour=FAINT)
        document.rule(area, baseline + 6, RULE)
        return body_of(document.sheet, document.page)

    def titled(self, title: str) -> Area:
        """Begin a page under a chapter's title."""
        area, document = self.bare(), self.document
        sizes = 24 if document.sheet.large_print else 20, document.sheet.type_size(12)
        size = document.typeface.fitted(title, sizes, area.width, True)
        top = document.paragraph(area, title, size, bold=True) + 2
        document.rule(area, top, RULE)
        return area._replace(top=top + 11, height=area.bottom - top - 11)

    def chapter(self, title: str) -> Callable[[], Area]:
        """Begins each page of a chapter of text."""
        self.end_leaf()
        return lambda: self.headed(title) if self._begun else self.titled(title)


class Column:
    """Text that runs on to further pages. `area` is what is left of this one."""

    def __init__(self, document: Document, area: Area, new_page: Callable[[], Area]) -> None:
        self.document, self.area, self._new_page = document, area, new_page

    def keep(self, height: float) -> None:
        """Go to the next page unless this one has the room."""
        if height > self.area.height + 0.01:
            self.area = self._new_page()

    def skip(self, height: float) -> None:
        self.area = self.area._replace(top=self.area.top + height, height=self.area.height - height)

    def write(
        self, text: str, size: float, indent: float = 0, centred: bool = False, bold: bool = False
    ) -> None:
        for line in self.document.typeface.wrapped(text, size, self.area.width - indent, bold):
            self.keep(LEADING * size)
            x = self.area.middle if centred else self.area.left + indent
            self.document.text(
                x, self.area.top + size, line, size, "centre" if centred else "left", bold
            )
            self.skip(LEADING * size)

"""Typst holds all that it has set in memory, so a long document is set in parts and joined."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from norigen.book.boards import Data

BOARDS_IN_A_PART = 250


def in_parts(sections: Sequence[Data]) -> Iterator[list[Data]]:
    """A part ends between two `pages` of a section, which the next part has as `resumed`."""
    part: list[Data] = []
    boards = 0
    for section in sections:
        part.append(section | {"resumed": False, "pages": []})
        for page in section.get("pages", ()):
            if boards >= BOARDS_IN_A_PART and part[-1]["pages"]:
                yield part
                part, boards = [section | {"resumed": True, "pages": []}], 0
            part[-1]["pages"].append(page)
            boards += len(page["places"])
    yield part


def joined(pdfs: Sequence[bytes]) -> bytes:
    """The first gives the whole its title and language."""
    if len(pdfs) == 1:
        return pdfs[0]
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter(clone_from=(first := PdfReader(BytesIO(pdfs[0]))))
    writer.pdf_header = first.pdf_header
    for pdf in pdfs[1:]:
        for page in PdfReader(BytesIO(pdf)).pages:
            writer.add_page(page)
    writer.write(whole := BytesIO())
    return whole.getvalue()

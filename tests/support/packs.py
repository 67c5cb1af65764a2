"""Reading PDFs back."""

import io
from itertools import takewhile

import pdfplumber
import pypdfium2
from pdfminer.pdftypes import resolve1

import norigen

STARS = "[★☆]{5}"
MARKUP = '#panic("x") *a* $a$ <b> @c // [_d_] \\ `e`'


def opened(data):
    return pdfplumber.open(io.BytesIO(data))


def pages(grids, **options):
    return opened(norigen.pack(grids, **options).pdf).pages


def text(page):
    """The words of a page, in the order they were set. PDFium reads far faster than pdfplumber."""
    with pypdfium2.PdfDocument(page.pdf.stream.getvalue()) as pdf:
        return " ".join(pdf[page.page_number - 1].get_textpage().get_text_bounded().split())


def assert_fonts_are_embedded(page):
    for font in resolve1(page.page_obj.resources.get("Font", {})).values():
        (inner,) = resolve1(resolve1(font)["DescendantFonts"])
        assert {"FontFile2", "FontFile3"} & set(resolve1(resolve1(inner)["FontDescriptor"]))


def ink(page):
    letters = (char for char in page.chars if not char["text"].isspace())
    return [*letters, *page.lines, *page.rects, *page.curves]


def overlap(a, b):
    across = min(a["x1"], b["x1"]) - max(a["x0"], b["x0"])
    return across > 0.1 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > -0.01


def any_overlap(things):
    """Each thing is compared only with those that begin above its bottom edge."""
    things = sorted(things, key=lambda thing: thing["top"])
    for at, one in enumerate(things, 1):
        level = takewhile(lambda other, one=one: other["top"] < one["bottom"] + 1, things[at:])
        if any(overlap(one, other) for other in level):
            return True
    return False

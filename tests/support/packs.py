"""Reading PDFs back."""

import io

import pdfplumber
from pdfminer.pdftypes import resolve1

import norigen

STARS = "[★☆]{5}"
MARKUP = '#panic("x") *a* $a$ <b> @c // [_d_] \\ `e`'


def opened(data):
    return pdfplumber.open(io.BytesIO(data))


def pages(grids, **options):
    return opened(norigen.pack(grids, **options).pdf).pages


def text(page):
    return " ".join(page.extract_text().split())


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

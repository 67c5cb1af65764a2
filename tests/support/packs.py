"""Reading PDFs back."""

import io

import pdfplumber

import norigen


def opened(data):
    return pdfplumber.open(io.BytesIO(data))


def pages(grids, **options):
    return opened(norigen.pack(grids, **options).pdf).pages


def text(page):
    return " ".join(page.extract_text().split())


def ink(page):
    return [*page.chars, *page.lines, *page.rects, *page.curves]


def overlap(a, b):
    across = min(a["x1"], b["x1"]) - max(a["x0"], b["x0"])
    return across > 0.1 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > -0.01

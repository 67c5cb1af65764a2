"""Covers, lessons and nudges, read back from their PDFs."""

import io

import pdfplumber
import pytest
from pdfminer.pdftypes import resolve1

import norigen
from norigen import InputError
from norigen.render.paper.cover import to_cover
from norigen.render.paper.sheet import PackOptions
from norigen.render.paper.typeface import Typeface
from norigen.settings.pack import Pack
from norigen.words.voice import ENGLISH
from tests.support.grids import EASY, HARD, made

INCH = 72


def cover(pages, title="Kreuzworträtselersatzbeschäftigung", large=False, **fields):
    blurb, words = fields.pop("blurb", ""), {"subtitle": "Für Züge", "author": "Ägypten Press"}
    book = {"book": "6x9", "cover": True, "title": title, "large_print": large}
    options = PackOptions(Pack.parse(book | words | fields), ENGLISH, None, "", blurb)
    puzzles = [made("6", "easy"), made("8", "medium")]
    data = to_cover(options, pages, puzzles, Typeface(), lambda _: None)
    (page,) = pdfplumber.open(io.BytesIO(data)).pages
    return page


@pytest.mark.parametrize(
    ("pages", "fields", "spine"),
    [
        (24, {}, 0.054048),
        (120, {}, 0.27024),
        (500, {"stock": "cream"}, 1.25),
        (500, {"spine_mm": 25.4, "accent": "#fd0"}, 1),
    ],
)
def test_what_a_printer_asks_of_a_cover(pages, fields, spine):
    page, fold = cover(pages, **fields), 6.125 * INCH
    assert (page.width, page.height) == pytest.approx(
        ((12.25 + spine) * INCH, 9.25 * INCH), abs=0.01
    )
    for font in resolve1(page.page_obj.resources["Font"]).values():
        assert "FontFile2" in resolve1(resolve1(font)["FontDescriptor"])
    assert any(not char["upright"] for char in page.chars) == (pages >= 80)
    for char in page.chars:
        assert 0.375 * INCH <= char["top"] < char["bottom"] <= page.height - 0.375 * INCH
        if char["upright"]:
            left = 0.125 * INCH if char["x0"] < fold else fold + spine * INCH
            assert left + 0.25 * INCH <= char["x0"] < char["x1"] <= left + 5.75 * INCH
        else:
            assert fold + 4.5 <= char["x0"] < char["x1"] <= fold + spine * INCH - 4.5
    barcode = fold - 2.25 * INCH, 7.675 * INCH, fold - 0.25 * INCH, 8.875 * INCH
    assert len(page.to_image().original.crop(tuple(map(round, barcode))).getcolors()) == 1


def test_a_large_print_cover():
    chars = [char for char in cover(300, large=True).chars if char["upright"]]
    assert min(char["size"] for char in chars) >= 16 - 1e-6
    assert {char["non_stroking_color"] for char in chars} == {(0, 0, 0)}


def test_a_blurb_stays_text():
    assert "<b>(Zoë)</b>" in cover(24, blurb="One\n\n<b>(Zoë)</b>").extract_text()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"blurb": "word " * 3000}, "does not fit"),
        ({"accent": "red"}, "a colour like"),
        ({"stock": "grey"}, "unknown stock"),
        ({"spine_mm": 0}, "more than 0"),
    ],
)
def test_refusals(fields, message):
    with pytest.raises(InputError, match=message):
        cover(100, **fields)


def test_lessons_are_those_that_the_book_needs_and_nudges_give_no_mark():
    def text(grids):
        pdf = norigen.pack(grids, book="6x9", lessons=True, nudges=True).pdf
        return " ".join(
            " ".join(p.extract_text() for p in pdfplumber.open(io.BytesIO(pdf)).pages).split()
        )

    easy, both = text([EASY]), text([EASY, HARD])
    assert "Two-cell region · Level 1" in easy and "Elbow" not in easy
    assert "Elbow · Level 3" in both and "Trial · Level 5" not in both
    assert "1 Look at the region at r1c4. Technique: Two-cell region. 2 " in both

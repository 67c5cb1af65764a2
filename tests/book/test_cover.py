"""Covers, lessons and nudges, read back from their PDFs."""

import io
from itertools import product

import pdfplumber
import pytest
from pdfminer.pdftypes import resolve1
from PIL import Image

import norigen
from norigen import InputError
from norigen.book.cover import cover_data, paragraphs_in, read_cover_art, to_inks
from norigen.book.typeset import BUNDLED, Design
from norigen.core.puzzle import answer_key
from norigen.publish.book import cover_sample
from norigen.settings.pack import Pack
from norigen.words.voice import ENGLISH
from tests.support import packs
from tests.support.grids import EASY, HARD, made

INCH = 72
MARKUP = '#panic("x") *a* $a$ <b> @c // \\ [ ]'


def turned(char):
    return abs(char["matrix"][1]) > 0.5


@pytest.fixture(params=BUNDLED)
def cover(request):
    def make(pages, blurb="", warn=print, **fields):
        words = {"title": "Kreuzworträtselersatzbeschäftigung", "author": "Ägypten Press"}
        book = Pack.parse({"book": "6x9", "cover": True, "subtitle": "Für Züge"} | words | fields)
        puzzles, shared = [made("8", "medium"), made("6", "easy")], {"art": None}
        shared |= book.model_dump(include={"title", "subtitle", "author", "large_print"})
        own = cover_data(book, ENGLISH, paragraphs_in(blurb), puzzles, puzzles, pages, warn)
        data, _ = Design(request.param).typeset("cover.typ", shared | own)
        assert b"ICCBased" not in data
        (page,) = pdfplumber.open(io.BytesIO(data)).pages
        return page

    return make


@pytest.mark.parametrize(
    ("pages", "fields", "spine"),
    [
        (24, {"blurb": "Many words. " * 220}, 0.054048),
        (120, {}, 0.27024),
        (500, {"stock": "cream", "accent": "#000"}, 1.25),
        (500, {"spine_mm": 25.4, "accent": "#fd0", "title": "Ärger " * 12}, 1),
    ],
)
def test_what_a_printer_asks_of_a_cover(cover, pages, fields, spine):
    page, fold = cover(pages, **fields), 6.125 * INCH
    width, height = (12.25 + spine) * INCH, 9.25 * INCH
    assert (page.width, page.height) == pytest.approx((width, height), abs=0.01)
    trim = page.page_obj.attrs["TrimBox"]
    assert trim == pytest.approx([9, 9, width - 9, height - 9], abs=0.01)
    for font in resolve1(page.page_obj.resources["Font"]).values():
        (face,) = resolve1(resolve1(font)["DescendantFonts"])
        assert {"FontFile2", "FontFile3"} & set(resolve1(resolve1(face)["FontDescriptor"]))
    assert any(turned(char) for char in page.chars) == (pages >= 80)
    for char in page.chars:
        assert 0.6 * INCH <= char["top"] < char["bottom"] <= page.height - 0.6 * INCH
        if not turned(char):
            left = 0.125 * INCH if char["x0"] < fold else fold + spine * INCH
            assert char["text"] == " " or left + 35 <= char["x0"] <= char["x1"] <= left + 399
        else:
            assert fold + 4.5 <= char["x0"] < char["x1"] <= fold + spine * INCH - 4.5
    for shape in (*page.chars, *page.rects, *page.curves, *page.lines):
        inks = shape["stroking_color" if shape.get("stroke") else "non_stroking_color"]
        assert len(inks) == 4 and sum(inks) < 2.6
    barcode = fold - 2.25 * INCH, 7.675 * INCH, fold - 0.25 * INCH, 8.875 * INCH
    assert len(page.to_image().original.crop(tuple(map(round, barcode))).getcolors()) == 1


def test_the_spine_has_the_whole_title_or_a_warning(cover):
    title, warnings = "The Very Long Book of Norinori for Rainy Sunday Afternoons", []
    spine = "".join(c["text"] for c in cover(300, title=title).chars if turned(c))
    assert spine == f"{title}Ägypten Press"
    assert all(not turned(char) for char in cover(90, warn=warnings.append).chars)
    assert warnings == ["a spine of 5.1 mm is too thin for its title, and is left plain"]


def test_a_large_print_cover(cover):
    chars = [char for char in cover(300, large_print=True).chars if not turned(char)]
    assert min(char["size"] for char in chars) >= 16 - 1e-3
    assert {char["non_stroking_color"] for char in chars} == {(0, 0, 0, 1)}


def test_every_field_stays_text_and_difficulty_is_in_stars(cover):
    page = cover(24, f"{MARKUP}\n- {MARKUP}", title=MARKUP, subtitle=MARKUP, author=MARKUP)
    text = "".join(char["text"] for char in page.chars).replace(" ", "")
    assert text.count(MARKUP.replace(" ", "")) == 5
    assert "★" in text and "Level" not in text and "•#panic" in text


def test_lists_in_a_blurb():
    def paragraphs(blurb):
        return [(each["marker"], each["text"]) for each in paragraphs_in(blurb)]

    blurb = (
        "Up to level\n5. Inside:\n- one\n  more\n* two\n•three\n\nEnjoy\n\n1. a\n2) b\n\n*so* -1"
    )
    assert paragraphs(blurb) == [
        ("", "Up to level 5. Inside:"),
        *(("•", text) for text in ("one more", "two", "three")),
        ("", "Enjoy"),
        ("1.", "a"),
        ("2)", "b"),
        ("", "*so* -1"),
    ]
    assert paragraphs("1984. A year\n\n\tSet in <b>\n\n# 1") == [
        ("", text) for text in ("1984. A year", "Set in <b>", "# 1")
    ]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"blurb": "word " * 1500}, "does not fit"),
        ({"blurb": "w" * 100_000}, "does not fit"),
        ({"accent": "red"}, "a colour like"),
        ({"stock": "grey"}, "unknown stock"),
        ({"spine_mm": 0}, "more than 0"),
    ],
)
def test_refusals(cover, fields, message):
    with pytest.raises(InputError, match=message):
        cover(100, **fields)


def test_blue_is_not_purple_and_ink_is_limited():
    for blue in ((0, 0, 1), (0.12, 0.31, 0.61), (0, 0, 0.5)):
        cyan, magenta, _, _ = to_inks(blue)
        assert cyan - magenta > 0.15
    assert to_inks((1, 1, 1)) == (0, 0, 0, 0)
    assert max(sum(to_inks(colour)) for colour in product((0, 0.2, 0.5, 1), repeat=3)) < 2.6


def test_art_is_turned_upright_flattened_and_inked(tmp_path):
    picture, exif, warnings = Image.new("RGBA", (400, 200)), Image.Exif(), []
    picture.paste("red", (0, 0, 200, 200))
    exif[0x0112] = 6  # the left side is the top
    picture.save(tmp_path / "art.png", exif=exif)
    art = Image.open(io.BytesIO(read_cover_art(tmp_path / "art.png", (63, 126), warnings.append)))
    assert (art.mode, art.size, warnings) == ("CMYK", (200, 400), [])
    assert art.getpixel((100, 50)) == pytest.approx((0, 255, 255, 0), abs=15)
    assert art.getpixel((100, 350)) == (0, 0, 0, 0)


@pytest.mark.parametrize("design", BUNDLED)
def test_art_fills_the_front(design, tmp_path):
    Image.new("RGB", (613, 925), "red").save(art := tmp_path / "art.jpg")
    warnings, book = [], {"book": "6x9", "cover": True, "design": design}
    pdf = norigen.pack([EASY], cover_art=art, warn=warnings.append, **book).cover
    (page,) = pdfplumber.open(io.BytesIO(pdf)).pages
    (image,) = page.images
    assert (image["x1"], image["width"], image["height"]) == pytest.approx((page.width, 441, 666))
    assert b"/DeviceCMYK" in pdf and b"ICCBased" not in pdf
    assert any("has 100 dpi" in each for each in warnings)
    red, green, _ = page.to_image().original.convert("RGB").getpixel((660, 330))
    assert red > 200 and green < 70
    (svg := tmp_path / "art.svg").write_bytes(norigen.picture(EASY))
    with pytest.raises(InputError, match=r"cover art .*art.svg: .* no PNG, JPEG"):
        norigen.pack([EASY], cover_art=svg, **book)


def test_lessons_are_those_that_the_book_needs_and_nudges_name_the_hard_spots():
    def words(grids):
        return " ".join(map(packs.text, packs.pages(grids, book="6x9", lessons=True, nudges=True)))

    easy, both = words([EASY]), words([EASY, HARD])
    assert "Two-cell region ★☆☆☆☆" in easy and "Elbow" not in easy
    assert "Elbow ★★★☆☆" in both and "Trial ★★★★★" not in both
    assert "2 Full square 2 In every choice" in both


def test_the_cover_gives_no_answer_away():
    usual = cover_sample(8, "Tides", [])
    mirrored = norigen.grade([row[::-1] for row in usual.grid.regions])
    other = cover_sample(8, "Tides", [mirrored])
    assert answer_key(other.solution) != answer_key(usual.solution)
    covers = [
        norigen.pack([each], title="Tides", book="6x9", cover=True) for each in (EASY, mirrored)
    ]
    drawn = [
        [shape["pts"] for shape in packs.opened(each.cover).pages[0].curves] for each in covers
    ]
    assert drawn[0] != drawn[1]


def test_no_word_of_a_subtitle_is_stranded():
    subtitle = "Sixty shading puzzles for long winter evenings at home"
    pdf = norigen.pack([EASY], book="6x9", cover=True, subtitle=subtitle).cover
    page = packs.opened(pdf).pages[0]
    lines = page.crop((page.width / 2, 0, page.width, page.height)).extract_text().splitlines()
    counts = [len(line.split()) for line in lines if line in subtitle]
    assert sum(counts) == 9 and min(counts) >= 3

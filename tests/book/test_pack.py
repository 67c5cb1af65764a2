"""Packs and books, read back from their PDFs."""

import re
from dataclasses import replace

import pytest

import norigen
from norigen import InputError
from norigen.book.pagination import page_size_for
from norigen.draw.typeface import FONTS
from norigen.settings.pack import Pack
from tests.support.grids import EASY, EASY_SOLUTION, HARD, MULTIPLE, made
from tests.support.packs import (
    MARKUP,
    STARS,
    any_overlap,
    assert_fonts_are_embedded,
    ink,
    opened,
    overlap,
    pages,
    text,
)

INCH = 72
MIXED = [("5", "easy")] * 5 + [("8", "hard")] * 3 + [("30x12", "easy"), ("4x20", "medium")]


@pytest.mark.parametrize(
    ("size", "per_page", "expected"),
    [
        *(("5", None, 4), ("7", None, 4), ("8", None, 2), ("10", None, 2), ("20", None, 1)),
        *(("6", n, n) for n in (1, 2, 4, 6)),
    ],
)
def test_grids_on_a_sheet(size, per_page, expected):
    found = pages([made(size, "easy")] * 12, per_page=per_page, answers="none")
    assert len(found) == 1 + 12 // expected
    assert len(re.findall(STARS, text(found[1]))) == expected


def test_a_tall_grid_is_not_squeezed_in_beside_a_wide_one():
    found = pages([made("30x12", "easy"), made("4x20", "medium")], book="6x9")
    assert [text(page).count("answer: page") for page in found[5:7]] == [1, 1]


def test_rules_sections_and_references_both_ways():
    found = list(map(text, pages([EASY] * 5 + [HARD] * 4)))
    assert len(found) == 5
    assert "Shade exactly two cells" in found[0]
    easy, hard = "5×5 easy puzzles 1–5 ★☆☆☆☆", "5×5 hard puzzles 6–9 ★★★★☆"
    assert f"Contents How to play 1 {easy} 2 {hard} 4 Answers 5" in found[0]
    assert "5 ★☆☆☆☆ answer: page 5" in found[2]
    references = dict(re.findall(r"(\d+) from page (\d+)", found[4]))
    assert references == dict(zip("123456789", "222234444", strict=True))


def test_an_answer_fills_the_shaded_cells_under_the_borders():
    _, puzzle, answer = pages([EASY])
    assert puzzle.rects == [] and answer.curves == []
    side = answer.rects[0]["width"]
    left, top = (min(rect[key] for rect in answer.rects) for key in ("x0", "top"))
    cells = {(round((r["top"] - top) / side), round((r["x0"] - left) / side)) for r in answer.rects}
    assert cells == {(r, c) for r in range(5) for c in range(5) if EASY_SOLUTION[r][c] == "#"}
    picture = answer.to_image(resolution=288).original.convert("L")
    # The middle of r3c3, and the border above it.
    shade, border = (
        picture.getpixel((4 * (left + 2.5 * side), 4 * (top + y * side))) for y in (2.5, 2)
    )
    assert border < 30 and 115 < shade < 145


def test_answers_in_a_file_of_their_own(cli, tmp_path):
    cli("print", norigen.convert(EASY), "-o", "pack.pdf", "--answers-file", "key.pdf")
    pack, key = (opened((tmp_path / name).read_bytes()).pages for name in ("pack.pdf", "key.pdf"))
    assert (len(pack), len(key)) == (2, 1)
    assert "answer: sheet 1" in text(pack[1]) and "from page 2" in text(key[0])


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({}, (595.3, 841.9)),
        ({"paper": "letter", "per_page": 6}, (612, 792)),
        ({"book": "6x9"}, (432, 648)),
        ({"book": "6x9", "per_page": 6}, (432, 648)),
        ({"book": "7x10", "per_page": 4}, (504, 720)),
        ({"book": "8x10", "per_page": 1}, (576, 720)),
        ({"book": "8.5x11", "design": "modern"}, (612, 792)),
        ({"paper": "A5", "lang": "fr", "design": "modern"}, (419.5, 595.3)),
        ({"book": "a5", "lang": "es", "large_print": True}, (419.5, 595.3)),
        ({"book": "170 × 240 mm", "lang": "de", "per_page": 6}, (481.9, 680.3)),
        ({"book": "5,5x8.5in"}, (396, 612)),
    ],
)
def test_what_a_printer_asks_for(options, size):
    title = "Wide Words " * 18
    data = norigen.pack([made(*kind) for kind in MIXED], title=title, **options).pdf
    assert not re.search(rb"/Annots|/SMask|/ca |/CA |Helvetica|/ICCBased", data)
    for page in opened(data).pages:
        assert (page.width, page.height) == pytest.approx(size, abs=0.1)
        assert_fonts_are_embedded(page)
        assert all(len(char["non_stroking_color"]) == 1 for char in page.chars)
        assert all(isinstance(rect["non_stroking_color"], float | int) for rect in page.rects)
        assert all(char["size"] >= 6.99 for char in page.chars)
        assert all(line["linewidth"] >= 0.75 for line in page.lines)
        for thing in ink(page):
            assert 0.5 * INCH <= thing["x0"] <= thing["x1"] <= page.width - 0.5 * INCH
            assert 0.5 * INCH <= thing["top"] <= thing["bottom"] <= page.height - 0.5 * INCH
        words = page.extract_words(use_text_flow=True)
        assert not any_overlap(words)
        assert not any(overlap(word, line) for word in words for line in page.lines)


def test_a_book_has_a_title_page_page_numbers_and_whole_leaves():
    found = pages([EASY] * 8, book="6x9", title="Volume One", subtitle="For the train")
    assert text(found[0]) == "Volume One For the train 8 Norinori puzzles"
    assert len(found) == 10 and ink(found[1]) == ink(found[7]) == ink(found[9]) == []
    for page in (found[at] for at in (2, 3, 5, 6, 8)):
        number = max(page.extract_words(), key=lambda word: word["top"])
        assert number["text"] == str(page.page_number)
        assert (number["x0"] > page.width / 2) == page.page_number % 2


@pytest.mark.parametrize(
    ("length", "least"), [(150, 0.375), (151, 0.5), (301, 0.625), (501, 0.75), (701, 0.875)]
)
def test_the_least_inner_margin(length, least):
    assert page_size_for(Pack.parse({"book": "6x9"}), length).inner == (least + 0.25) * INCH


@pytest.mark.parametrize(("length", "least"), [(150, 0.375), (151, 0.5)])
def test_the_inner_margin_grows_with_the_book(length, least):
    puzzles = [norigen.grade(EASY)] * (length - 5)
    even, odd = opened(norigen.pack(puzzles, book="6x9", per_page=1, answers="none").pdf).pages[5:7]
    inner = min(thing["x0"] for thing in ink(odd))
    assert inner == pytest.approx((least + 0.25) * INCH, abs=1.5)
    assert even.width - max(thing["x1"] for thing in ink(even)) == pytest.approx(inner, abs=1)


@pytest.mark.parametrize("design", ["classic", "modern"])
def test_every_text_stays_text(tmp_path, design):
    (tmp_path / "imprint.txt").write_text(f"= 4 {MARKUP}")
    words = {
        "title": f"Zoë Ωμέγα Пазл {MARKUP}",
        "subtitle": f"2 {MARKUP}",
        "author": f"3 {MARKUP}",
    }
    named = replace(
        norigen.grade(EASY),
        extra={"set": f"5 {MARKUP}", "date": "2027-01-01", "name": f"6 {MARKUP}"},
    )
    options = {"book": "a4", "design": design, "imprint": tmp_path / "imprint.txt"}
    document = opened(norigen.pack([named], **options, **words).pdf)
    whole = " ".join(map(text, document.pages))
    assert all(f"{start} {MARKUP}" in whole for start in ("Пазл", 2, 3, "= 4", 5, 6))
    assert document.metadata["Title"] == words["title"]


def test_an_emoji_in_a_title_can_be_copied():
    assert "Fun \U0001f600" in text(pages([EASY], title="Fun \U0001f600")[0])


@pytest.mark.parametrize("title", ["のりのり", "Fun \U0001f9e9"])
def test_a_character_that_the_font_lacks(title):
    with pytest.raises(InputError, match=r"the font has no .* `font`"):
        norigen.pack([EASY], title=title)


def test_a_font_of_the_users(tmp_path):
    font = FONTS / "DejaVuSans.ttf"
    names = {char["fontname"].partition("+")[2] for char in pages([EASY], font=font)[0].chars}
    assert names == {"DejaVuSans", "DejaVuSans-Bold"}
    (tmp_path / "cut.ttf").write_bytes(font.read_bytes()[:500])
    with pytest.raises(InputError, match="cannot be embedded"):
        norigen.pack([EASY], font=tmp_path / "cut.ttf")


def test_a_rejected_grid_is_refused_by_its_place(cli, tmp_path):
    (tmp_path / "mine.txt").write_text("\n".join(map(norigen.convert, (EASY, MULTIPLE))))
    assert "mine.txt:2" in cli("print", "mine.txt", "-o", "pack.pdf", code=1).stderr
    assert not (tmp_path / "pack.pdf").exists()

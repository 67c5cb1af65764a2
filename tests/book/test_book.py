"""The parts of a book, in every language, read back from its PDF."""

import json
import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

import norigen
from norigen import InputError
from norigen.core.job import Job
from norigen.draw.lesson_figures import taught as taught_lesson
from norigen.logic.lesson_examples import lessons
from norigen.publish.batch.extras import Extras
from norigen.publish.book import page_warnings
from norigen.settings.pack import Pack
from norigen.settings.recipe import read_recipe
from tests.support.grids import EASY, HARD, made
from tests.support.packs import STARS, any_overlap, ink, opened, pages, text
from tests.support.processes import ROOT

JAPANESE = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
needs_japanese = pytest.mark.skipif(not JAPANESE.exists(), reason="needs fonts-noto-cjk")
LONG = "Donaudampfschifffahrtsgesellschaftskapitänsrätsel"
WHOLE = {"lessons": True, "nudges": True}


def noted(grid, **extra):
    return replace(norigen.grade(grid), extra=extra)


def assert_nothing_clips_or_overlaps(found):
    for page in found:
        for thing in ink(page):
            # The right half of a Japanese comma or full stop is blank, and may hang in the margin.
            blank = thing["width"] / 2 if thing.get("text") in ("、", "。") else 0
            assert 36 <= thing["x0"] <= thing["x1"] - blank <= page.width - 36
            assert 36 <= thing["top"] <= thing["bottom"] <= page.height - 36
        words = page.extract_words(use_text_flow=True)
        assert not any_overlap(words), page.page_number


def test_the_order_of_a_book_and_its_contents(tmp_path):
    (imprint := tmp_path / "imprint.txt").write_text(
        "© 2027 <b>Verlag</b>\r\n\r\nISBN\t0", "utf-16"
    )
    puzzles = [noted(EASY, set="Dawn")] * 3 + [noted(HARD, set="Dusk")] + [noted(EASY, set="3")]
    found = list(map(text, pages(puzzles, book="6x9", author="A. Name", imprint=imprint, **WHOLE)))
    assert found[:2] == ["Norinori A. Name 5 Norinori puzzles", "© 2027 <b>Verlag</b> ISBN 0"]
    assert found[2].startswith("Contents") and found[3].startswith("How to play")
    listed = found[2].removeprefix("Contents")
    rows = re.findall(rf" (.+?)(?: puzzles? [\d–]+ {STARS})? (\d+)", listed)
    assert "Elbow" in rows[3][0].split(" · ")
    rows[3] = ("More techniques", rows[3][1])  # the heading of the page that it points to
    assert [title for title, _ in rows] == [
        *("How to play", "How to solve", "Dawn", "More techniques", "Dusk"),
        *("5×5 easy", "Nudges", "Answers"),
    ]
    at = {title: int(page) for title, page in rows}
    for title, page in at.items():
        assert title in found[page - 1][:20]
        assert page % 2 or title.startswith(("How", "More"))
    assert f"4 ★★★★☆ answer: page {at['Answers']}" in found[at["Dusk"]]
    assert f"nudge: page {at['Nudges']}" in found[at["Dusk"]] and "nudge" not in found[at["Dawn"]]
    assert f"4 from page {at['Dusk'] + 1}" in found[at["Answers"] - 1]
    early, late = " ".join(found[3 : at["Dawn"]]), " ".join(found[at["Dawn"] : at["Dusk"]])
    assert "Two-cell region" in early and "Elbow" in late and "Elbow" not in early
    assert "Trial" not in late and "Two-cell region" not in late


@pytest.mark.parametrize("design", ["classic", "modern"])
def test_lessons_fill_their_pages_and_keep_their_first_pictures(design):
    puzzles = [made("8", "hard", n) for n in range(6)]
    pdf = norigen.pack(puzzles, book="6x9", lessons=True, design=design, answers="none").pdf
    found = list(map(text, opened(pdf).pages))
    shown = " ".join(found)
    taught = [each for each in map(taught_lesson, lessons()) if each.text[:30] in shown]
    assert len(taught) > 10
    for lesson in taught:
        heading = lesson.title
        (page,) = (page for page in found if re.search(f"{heading} ?{STARS}", page))
        first, onward = lesson.examples[0], " ".join(found[found.index(page) :])
        assert "Before" in page[re.search(f"{heading} ?{STARS}", page).end() :]
        if first.cases or first.ways:  # the result follows the reasoning
            claim, _, conclusion = first.words[0].rpartition(". ")
            told = [claim, *(case.words[0] for case in first.cases), f"After {conclusion}"]
            assert re.search(".*".join(map(re.escape, told)), onward)
            assert first.after.scene.letters == first.before.scene.letters
            last_step = first.ways_heading or first.cases[-1].words[-1]
            together = f"{re.escape(last_step)}.*{re.escape(told[-1])}"
            assert any(re.search(together, each) for each in found)
        else:
            assert " ".join(first.words) in page
    taught_on = [page for page in opened(pdf).pages if "Before" in text(page)]
    for page in taught_on[:-1]:
        assert max(line["bottom"] for line in page.lines) > 0.55 * page.height
        # Shading has the grey of the answers, and cells are at least 6 mm wide.
        shaded = [each for each in page.rects if 0.45 < each["non_stroking_color"] < 0.55]
        assert all(each["width"] > 17 for each in shaded)


def test_large_print_leaves_no_white_box_in_a_shaded_cell():
    fills = {
        rect["non_stroking_color"]
        for page in pages([EASY], lessons=True, large_print=True)
        for rect in page.rects
    }
    assert fills and max(fills) < 1


@pytest.mark.parametrize(("size", "count"), [("6", 6), ("8", 4)])
def test_large_print_answers_have_the_same_gap_across_and_down(size, count):
    *_, page = pages([made(size, "easy")] * count, paper="letter", large_print=True)
    cell = min(rect["width"] for rect in page.rects)
    frames = [line for line in page.lines if line["width"] > (int(size) - 0.5) * cell]
    lefts, tops = (sorted({round(line[key]) for line in frames}) for key in ("x0", "top"))
    across = lefts[1] - lefts[0] - int(size) * cell
    caption = next(c for c in page.chars if c["top"] > tops[0] + int(size) * cell)
    down = caption["top"] - tops[0] - int(size) * cell
    assert 25 < across < 36 and down == pytest.approx(across, abs=6)


def test_a_long_german_word_breaks_at_a_hyphen():
    word = "Donaudampfschifffahrtsgesellschaftskapitänswitwenrentenversicherung"
    found = pages([noted(EASY, set=word)], book="5x8", lang="de", large_print=True)
    lines = found[2].extract_text().splitlines()
    assert re.match(r"Donau\w+[-\xad]", next(line for line in lines if "Donau" in line))


@pytest.mark.parametrize(
    "options",
    [
        {"book": "5x8", "per_page": 1, "nudges": True, "large_print": True},
        {"paper": "a5", "per_page": 1, "answers": "separate"},
        {"sheets": True, "per_page": 4},
    ],
)
def test_a_document_set_in_parts_is_the_same_as_in_one_piece(monkeypatch, options):
    puzzles = [noted(HARD, set="Dawn")] * 2 + [noted(EASY, set="Dusk")] * 5

    def placed(pdf):
        reader, found = PdfReader(BytesIO(pdf)), []
        for page in reader.pages:
            page.extract_text(visitor_text=lambda words, at, *_: found.append((words, at)))
        return reader.metadata.title, len(reader.pages), found

    whole = norigen.pack(puzzles, **options).pdf
    monkeypatch.setattr("norigen.book.interior.BOARDS_IN_A_PART", 1)
    joined = norigen.pack(puzzles, **options).pdf
    assert joined != whole and placed(joined) == placed(whole)
    assert b"ICCBased" not in joined
    if "sheets" in options:
        assert joined == norigen.pack(puzzles, **options).pdf


def test_dailies_show_dates_and_fall_into_months(cli, tmp_path):
    days = ["2026-12-30", "2026-12-31", "2027-01-01"]
    grids = (EASY, HARD, EASY)
    lines = [norigen.grade(grid).record() for grid in grids]
    dated = (json.dumps(line | {"date": day}) for line, day in zip(lines, days, strict=True))
    (tmp_path / "days.jsonl").write_text("\n".join(dated))
    assert (
        cli("print", "days.jsonl", "-o", "p.pdf", "--lang", "de").stderr.count("same puzzle") == 1
    )
    found = list(map(text, opened((tmp_path / "p.pdf").read_bytes()).pages))
    assert re.findall(r"(\w+ \d{4}) Rätsel", found[0]) == ["Dezember 2026", "Januar 2027"]
    assert "31. Dezember 2026" in found[1] and "1. Januar 2027" in found[2]


def test_a_small_book_keeps_two_large_grids_and_twelve_answers_to_a_page():
    found = pages([made("10", "easy")] * 12, book="6x9")
    assert text(found[5]).count("answer: page") == 2 and text(found[12]).count("from page") == 12


def test_a_shuffled_set_is_one_chapter():
    found = pages([EASY, HARD] * 6, book="6x9", answers="none")
    assert text(found[2]) == "Contents How to play 4 Puzzles puzzles 1–12 ★☆☆☆☆ – ★★★★☆ 5 3"


@pytest.mark.parametrize(
    "size", [{"book": "a4"}, {"book": "5x8", "design": "modern"}, {"paper": "a5"}]
)
def test_a_german_book_in_large_print(size):
    puzzles = [noted(EASY, set=LONG), noted(HARD, date="2026-09-30"), made("8", "hard")]
    found = pages(puzzles, title=LONG, author=LONG, lang="de", large_print=True, **size, **WHOLE)
    assert_nothing_clips_or_overlaps(found)
    for page in (page for page in found if "Vorher" in text(page)):
        assert page.extract_text().split()[-1] == str(page.page_number)
    for char in (char for page in found for char in page.chars):
        assert "\u200b" not in char["text"]
        assert char["size"] >= 15.99
        assert char["non_stroking_color"] == (0,)
    words = set(re.findall(r"\w+", " ".join(map(text, found)).lower()))
    english = "the of and to is page puzzle puzzles answer answers level easy hard contents cell"
    assert {"lösung", "inhalt"} <= words and not words.intersection(english.split())


def test_a_title_shrinks_to_keep_a_long_word_whole():
    assert text(pages([EASY], book="6x9", title=LONG[:32])[0]).startswith(LONG[:32])


def test_japanese_asks_for_a_font_before_any_work(cli, tmp_path):
    with pytest.raises(InputError, match=r"'ja'.*`font`"):
        norigen.pack(["no grid"], lang="ja")
    for pack, name in (('lang = "ja"', "a"), ("", "初級")):
        recipe = f'[pack]\n{pack}\n[[set]]\nname = "{name}"\nsize = 5\nlevel = 1\ncount = 1'
        (tmp_path / "r.toml").write_text(recipe, "utf-8")
        assert "`font`" in cli("batch", "r.toml", "-o", "out", code=2).stderr
        assert not (tmp_path / "out").exists()


@needs_japanese
def test_a_japanese_book():
    found = pages([EASY, HARD], book="a5", lang="ja", font=JAPANESE, title="のりのり", **WHOLE)
    assert_nothing_clips_or_overlaps(found)
    names = {char["fontname"].partition("+")[2] for page in found for char in page.chars}
    assert {"NotoSansCJKjp-Regular", "NotoSansCJKjp-Bold"} <= {
        n.removesuffix("-Identity-H") for n in names
    }
    assert text(found[2]).startswith("目次")
    assert not re.search("[a-z]{3}", " ".join(map(text, found)))


def test_german_is_hyphenated_by_its_syllables(tmp_path):
    (tmp_path / "i.txt").write_text("Rätselfreundinnen " * 80, "utf-8")
    page = pages([EASY], book="5x8", lang="de", imprint=tmp_path / "i.txt")[1]
    broken = set(re.findall(r"(\w+)[-\xad]\n", page.extract_text()))
    assert set() < broken <= {"Rät", "Rätsel", "Rätselfreun", "Rätselfreundin"}


@pytest.mark.parametrize(("trim", "warned"), [("9x12", True), ("a4", False), ("4x5", True)])
def test_a_trim_that_kdp_does_not_print(trim, warned):
    assert ("KDP prints" in "".join(page_warnings(Pack.parse({"book": trim}), 100))) == warned


def test_large_print_has_darker_lines():
    usual, large = (pages([EASY], large_print=each)[-1] for each in (False, True))
    lightest = [max(line["stroking_color"] for line in page.lines) for page in (usual, large)]
    assert lightest[1] < lightest[0]


@pytest.mark.parametrize(
    ("book", "stock", "count", "printers"),
    [
        *(("6x9", "white", n, who) for n, who in ((16, 2), (22, 1), (24, 0), (828, 0), (830, 1))),
        *(("6x9", "cream", 778, 1), ("6x9", "cream", 1052, 2), ("8.5x11", "white", 592, 1)),
        *(("8.5x8.5", "cream", 552, 1), ("8.25x8.25", "white", 802, 1)),
    ],
)
def test_page_counts_that_printers_refuse(book, stock, count, printers):
    options = Pack.parse({"book": book, "stock": stock})
    assert "".join(page_warnings(options, count)).count("takes") == printers


def test_small_cells_get_a_warning():
    heard = []
    norigen.pack([made("20", "easy")], warn=heard.append)
    assert heard == []
    norigen.pack([EASY, made("20", "easy")], per_page=6, warn=heard.append)
    assert len(heard) == 1 and re.search(r"under 5 mm in 1 of .* in puzzle 2", heard[0])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"book": "148x210"}, "unless it ends in mm"),
        ({"book": "b5"}, "unknown book trim"),
        ({"cover": True}, "needs a book trim"),
        ({"book": "6x9", "spine_mm": 9}, "ask for a cover"),
        ({"imprint": "absent.txt"}, "absent.txt"),
    ],
)
def test_bad_settings(options, cause):
    with pytest.raises(InputError, match=cause):
        norigen.pack([EASY], **options)


def test_print_writes_a_cover_for_the_pages_it_made(cli, tmp_path):
    command = ("print", norigen.convert(EASY), "-o", "b.pdf", "--book", "6x9", "--cover")
    assert "same file" in cli(*command, "b.pdf", code=2).stderr
    assert "Warning: the book has 8 pages" in cli(*command, "c.pdf", "--stock", "cream").stderr
    (cover,) = opened((tmp_path / "c.pdf").read_bytes()).pages
    assert cover.width == pytest.approx(72 * (12.25 + 8 * 0.0025), abs=0.01)
    pack = norigen.pack([EASY], book="6x9", cover=True)
    assert pack.pdf == (tmp_path / "b.pdf").read_bytes() and pack.answers is None


def test_a_batch_keeps_its_cover_in_step(cli, tmp_path):
    (home := tmp_path / "recipes").mkdir()
    (home / "i.txt").write_text("Erste Auflage")
    recipe = '[[set]]\nsize = 5\nlevel = 1\ncount = 2\n[pack]\nbook = "a5"\nimprint = "i.txt"\n'
    (home / "r.toml").write_text(recipe + "cover = true\nspine_mm = 4.5")
    assert "the book has 8 pages" in cli("batch", "recipes/r.toml", "-o", "out").stderr
    (cover := tmp_path / "out/cover.pdf").unlink()
    norigen.replace(tmp_path / "out", [1])
    assert "cover.pdf" in json.loads((tmp_path / "out/manifest.json").read_text())["files"]
    assert cover.exists()
    assert text(opened((tmp_path / "out/pack.pdf").read_bytes()).pages[1]) == "Erste Auflage"
    (home / "r.toml").write_text(recipe)
    cli("batch", "recipes/r.toml", "-o", "out")
    assert not cover.exists()


def test_the_large_print_recipe_can_be_read():
    extras = Extras(read_recipe(ROOT / "configs/grossdruck.toml"), ROOT / "configs", Job())
    assert extras.names == ["pack.pdf", "cover.pdf"]


def test_a_nudge_marks_its_place_once_and_inside_the_frame():
    page = pages([HARD], nudges=True, answers="none")[-1]
    band = [each for each in page.rects if each["non_stroking_color"] < 0.45]
    assert len({each["non_stroking_color"] for each in band}) == 1
    for each in band:
        assert any(
            line["x0"] - 0.1 <= each["x0"] and each["x1"] <= line["x1"] + 0.1 for line in page.lines
        )
    assert all(line["width"] < 0.01 or line["height"] < 0.01 for line in page.lines)

"""The user's own pages, chapter titles and worksheets, read back from the PDF."""

import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import FreeText, Link

import norigen
from norigen import InputError
from tests.support.grids import EASY, made
from tests.support.packs import MARKUP, ink, opened, pages, text

DESIGNS = pytest.mark.parametrize("design", ["classic", "modern"])
PROSE = """# A *word* first

Some **bold** `code`, a [shop](https://example.org/a) and <b>HTML</b>.\\
Café.

- one
  1. inner

3. three

> quoted

---

![](my%20dot.png)

| Day | Time |
| --- | ---: |
| Mon | 12 |
"""
RECIPE = """[[set]]
name = "Dawn"
size = 5
grade = "easy"
count = 1
[[set]]
size = 6
grade = "easy"
count = 1
[pack]
"""


def in_set(name):
    return replace(norigen.grade(EASY), extra={"set": name})


def never_read():
    raise AssertionError("the puzzles were read")
    yield


def blank_pdf(count, size=(432, 648)):
    writer = PdfWriter()
    for _ in range(count):
        writer.add_blank_page(*size)
    return writer


def as_bytes(writer):
    writer.write(stream := io.BytesIO())
    return stream.getvalue()


@pytest.fixture
def prose(tmp_path):
    Image.new("RGBA", (3000, 900), (255, 0, 0, 128)).save(tmp_path / "my dot.png")
    (path := tmp_path / "fore.md").write_text(PROSE, "utf-8")
    return path


@DESIGNS
def test_markdown_is_set_as_text_and_listed(prose, design):
    options = {"book": "6x9", "front": prose, "back": [prose], "design": design}
    printed = norigen.pack([in_set("Dawn")], **options)
    found = opened(printed.pdf).pages
    assert text(found[2]) == (
        "A word first Some bold code, a shop (https://example.org/a) and <b>HTML</b>. Café."
        " • one 1. inner 3. three quoted Day Time Mon 12 3"
    )
    assert re.fullmatch(
        r"Contents A word first 3 How to play 6 Dawn .* 7 Answers 9 A word first 11 5",
        text(found[4]),
    )
    assert text(found[10]).startswith("A word first") and printed.pages == len(found) == 12
    (picture,) = found[2].images
    assert 45 <= round(picture["x0"]) < picture["x1"] <= 432 - 39
    assert not re.search(rb"/Annots|/SMask|/DeviceRGB|\[/ICCBased", printed.pdf)
    assert printed.pdf == norigen.pack([in_set("Dawn")], **options).pdf


def test_markup_stays_text_and_large_print_stays_large(tmp_path):
    typed = re.sub(r"([^\w ])|_", r"\\\g<0>", MARKUP)
    source = f"# {typed}\n\n{typed}\n\n### {typed}\n\n```\n{MARKUP}\n```"
    (path := tmp_path / "a.md").write_text(source.replace("\n", "\r\n"), "utf-16")
    page = pages([EASY], back=path, large_print=True)[-1]
    assert text(page).replace(" ", "").count(MARKUP.replace(" ", "")) == 4
    assert min(char["size"] for char in page.chars) >= 15.99


def test_every_page_of_a_pdf_is_placed_and_counts_toward_the_gutter(tmp_path):
    own = PdfWriter(io.BytesIO(norigen.pack([EASY], title="Mine", sheets=True).pdf))
    own.add_annotation(0, Link(url="https://example.org", rect=(0, 0, 50, 50)))
    own.write(tmp_path / "own.pdf")
    blank_pdf(145).write(tmp_path / "long.pdf")
    warnings, files = [], {"front": tmp_path / "own.pdf", "back": tmp_path / "long.pdf"}
    printed = norigen.pack([EASY], book="6x9", warn=warnings.append, **files)
    found = opened(printed.pdf).pages
    assert text(found[2]).startswith("Mine Sheet 1") and text(found[4]).startswith("Mine Answer")
    assert printed.pages == len(found) == 158 and not found[2].annots
    assert min(char["x0"] for char in found[6].chars) == pytest.approx(0.75 * 72, abs=0.5)
    assert len(warnings) == 1
    assert warnings[0].endswith("own.pdf: a page of 210x297 mm is scaled to fit 152x229 mm")


@pytest.mark.parametrize("nest", [">" * 16, "- " * 8, "1. " * 8])
def test_the_deepest_nesting_is_printed(tmp_path, nest):
    (path := tmp_path / "a.md").write_text(f"{nest} *deep*")
    assert "deep" in text(pages([EASY], back=path)[-1])


FIXTURES = Path(__file__).parents[1] / "fixtures" / "pages"


def own_page(path, **options):
    warnings = []
    page = pages([EASY], book="6x9", front=FIXTURES / path, warn=warnings.append, **options)[2]
    assert not [each for each in warnings if "scaled" in each]
    return page


def commented():
    (writer := blank_pdf(2)).add_annotation(1, FreeText(text="note", rect=(0, 0, 50, 50)))
    return as_bytes(writer)


def filled_in():
    field = {"/Subtype": "/Widget", "/FT": "/Tx", "/V": "Ada", "/Rect": [0, 0, 50, 50]}
    (writer := blank_pdf(1)).add_annotation(0, field)
    return as_bytes(writer)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("hidden-layer.pdf", "hidden layers"),
        ("covered-text.pdf", "page 1 .*Square.* annotation"),
        ("spaced-picture.md", "line 3: this picture"),
    ],
)
def test_what_would_print_wrongly_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        norigen.pack(never_read(), front=FIXTURES / name)


@pytest.mark.parametrize("name", ["trim-box.pdf", "large-crop-box.pdf"])
def test_a_page_of_the_books_size_is_not_scaled(name):
    original = opened((FIXTURES / name).read_bytes()).pages[0]
    assert own_page(name).chars[0]["size"] == pytest.approx(original.chars[0]["size"], abs=0.01)


@pytest.mark.parametrize(
    ("name", "lang", "words"),
    [
        ("front-matter.md", "en", "Before you start Sharpen a pencil and find a quiet chair. 3"),
        ("comment.md", "en", "Thanks To all who tested these pages. Enjoy the book. 3"),
        ("quotes.md", "en", "A setter’s word She said, “It’s never guessing.” Try the ‘easy’"),
        ("quotes.md", "de", "A setter’s word She said, „It’s never guessing.“ Try the ‚easy‘"),
    ],
)
def test_markdown_prints_as_a_viewer_shows_it(name, lang, words):
    assert text(own_page(name, lang=lang)).startswith(words)


def test_only_comments_and_front_matter_are_left_out(tmp_path):
    source = "---\n\nOne\n\n---\n\n<!-- a\n\n# b\n--> two <!-- c --> `<!--d-->`"
    (path := tmp_path / "a.md").write_text(source)
    assert text(own_page(path)) == "One two <!--d--> 3"


def test_footnotes_stand_at_the_foot_even_in_large_print():
    page = own_page("footnotes.md", large_print=True)
    foot = text(page.crop((0, page.height * 0.7, page.width, page.height)))
    assert "Nikoli" in foot and "Glue or seaweed" in foot and "[^" not in text(page)
    assert min(char["size"] for char in page.chars) >= 15.99


def test_a_wide_table_keeps_its_words_apart_or_is_refused():
    words = text(pages([EASY], book="7x10", front=FIXTURES / "wide-table.md")[2])
    assert "intermediate 12 neighbourhood Anonymous yesterday straightforward" in words
    with pytest.raises(InputError, match=r"the table .Chapter . Size.* too wide"):
        own_page("wide-table.md", large_print=True)


def test_a_photograph_that_states_no_resolution_has_150_dpi():
    (picture,) = own_page("exif-no-dpi.md").images
    assert picture["width"] == pytest.approx(picture["srcsize"][0] * 72 / 150, abs=0.1)


def encrypted():
    (writer := blank_pdf(1)).encrypt("secret")
    return as_bytes(writer)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", as_bytes(blank_pdf(1))[:200], "damaged"),
        ("a.pdf", encrypted(), "encrypted"),
        ("a.pdf", as_bytes(blank_pdf(0)), "no pages"),
        ("a.pdf", commented(), "page 2 has a comment"),
        ("a.pdf", filled_in(), "page 1 has a form field"),
        ("a.md", b"Text\n\n[^lost]: A note", "nothing refers to the footnote"),
        ("a.md", b"Text[^1]\n\n[^1]: A\n\n[^1]: B", "two footnotes"),
        ("a.docx", b"PK", "PDF .* or Markdown"),
        ("a.md", b" \n", "empty"),
        ("a.md", b"![](gone.png)", "gone.png.*this file does not exist"),
        ("a.md", b"![](a.md)", "no PNG"),
        ("a.md", b"![](https://example.org/a.png)", "beside this file"),
        ("a.md", b">" * 200 + b" deep", "too deeply"),
        ("a.md", "のり".encode(), "the font has no"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_before_any_work(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        norigen.pack(never_read(), front=tmp_path / name)


def test_chapters_take_other_titles_by_name_or_number():
    puzzles = [in_set(name) for name in ("のり", "Dusk", "3", "Noon")]
    found = pages(puzzles, chapter={"のり": MARKUP, 2: "100", "3": "Drei"})
    titles = [MARKUP, "100", "Drei", "Noon"]
    assert all(text(page).startswith(each) for page, each in zip(found[1:5], titles, strict=True))


@pytest.mark.parametrize(
    ("chapter", "message"),
    [
        ({"dawn": "A"}, "unknown set 'dawn'; did you mean 'Dawn'"),
        ({"Dawn": " "}, "no title"),
        ({"Dawn": "A", 1: "B"}, "two titles"),
    ],
)
def test_a_bad_chapter_is_refused(chapter, message):
    with pytest.raises(InputError, match=message):
        norigen.pack([in_set("Dawn")], chapter=chapter)


def test_a_recipe_keeps_its_pages_and_titles_for_replace(cli, tmp_path, prose):
    (recipe := tmp_path / "r.toml").write_text(RECIPE + 'chapter = { Dwan = "A" }')
    with pytest.raises(InputError, match="did you mean 'Dawn'"):
        norigen.batch(recipe, out := tmp_path / "out")
    assert not out.exists()
    recipe.write_text(RECIPE + 'front = "fore.md"\nchapter = { Dawn = "Morgen", 2 = "Abend" }')
    norigen.batch(recipe, out)
    assert json.loads((out / "manifest.json").read_text())["recipe"]["pack"]["front"] == ["fore.md"]
    norigen.replace(out, 1)
    found = [page.extract_text().split("\n")[0] for page in PdfReader(out / "pack.pdf").pages]
    assert found[1:4] == ["A word first", "Morgen", "Abend"]
    flags = ["--chapter", "1=a=b", "--chapter", "2=Soir", "--back", prose, "--back", prose]
    cli("print", out / "puzzles.jsonl", "-o", "p.pdf", *flags)
    found = [text(page).split()[0] for page in opened((tmp_path / "p.pdf").read_bytes()).pages]
    assert found[1:3] == ["a=b", "Soir"] and found[-2:] == ["A", "A"]


@DESIGNS
@pytest.mark.parametrize(
    ("size", "options", "counts"),
    [
        ("6", {}, [6, 5]),
        ("6", {"per_page": 4}, [4, 3]),
        ("6", {"large_print": True}, [4, 3]),
        ("8", {}, [4, 3]),
    ],
)
def test_each_worksheet_stands_alone(design, size, options, counts):
    words = dict.fromkeys(("title", "subtitle", "author"), MARKUP)
    found = pages(
        [made(size, "easy")] * sum(counts), sheets=True, design=design, **words, **options
    )
    for page, count in zip(found, counts, strict=False):
        assert text(page).count(MARKUP) == 3 and len(re.findall("[★☆]{5}", text(page))) == count
        assert "Name Date 1. Thick lines" in text(page) and "Like this" in text(page)
    assert "Answers Sheet 1 1" in text(found[2]) and "Name" not in text(found[2])
    for page in found:
        assert "page" not in text(page)
        assert all(each["x0"] >= 36 and each["bottom"] <= page.height - 36 for each in ink(page))


def test_the_answers_to_worksheets_may_go_elsewhere():
    apart = norigen.pack([EASY], sheets=True, answers="separate")
    assert [len(opened(pdf).pages) for pdf in (apart.pdf, apart.answers)] == [1, 1]
    assert text(opened(apart.answers).pages[0]) == "Norinori Answers Sheet 1 1"
    assert apart.pdf == norigen.pack([EASY], sheets=True, answers="none").pdf


@pytest.mark.parametrize(
    "option", [{"book": "a4"}, {"lessons": True}, {"nudges": True}, {"back": "a"}, {"per_page": 2}]
)
def test_worksheets_refuse_what_contradicts_them(option):
    with pytest.raises(InputError, match="`sheets`"):
        norigen.pack(never_read(), sheets=True, **option)


def test_a_batch_prints_from_its_pack_and_flags_change_that(cli, tmp_path, prose, monkeypatch):
    table = 'title = "Ebbe"\nlang = "de"\nfront = "fore.md"\nbook = "a5"\nlarge_print = true\n'
    (recipe := tmp_path / "r.toml").write_text(RECIPE + table + 'cover = true\naccent = "#900"')
    norigen.batch(recipe, out := tmp_path / "out")
    monkeypatch.chdir(out)
    again = norigen.pack(out)
    assert (again.pdf, again.cover) == tuple(
        (out / n).read_bytes() for n in ("pack.pdf", "cover.pdf")
    )
    cli("print", out, "-o", path := tmp_path / "p.pdf", "--paper", "a4", "--no-large-print")
    settings = {"title": "Ebbe", "lang": "de", "front": prose}
    assert path.read_bytes() == norigen.pack(out / "puzzles.jsonl", **settings).pdf

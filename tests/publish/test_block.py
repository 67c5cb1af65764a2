"""The newspaper's block."""

import re
import shutil
from itertools import pairwise
from pathlib import Path

import pdfplumber
import pytest

import norigen
from tests.support.processes import ROOT

SATURDAY, MONDAY = "2099-09-26", "2099-09-28"
CONFIG = """sunday = false
[[puzzle]]
name = "tough"
label = "Трудная #1"
size = 5
monday = { size = "5x7" }
"""


@pytest.fixture
def days(cli):
    Path("c.toml").write_text(CONFIG, "utf-8")
    norigen.daily_many(3, SATURDAY, archive="days", config="c.toml")


def block(date=MONDAY, folder="out"):
    with pdfplumber.open(f"{folder}/{date}-tough-block.pdf") as pdf:
        (page,) = pdf.pages
        for char in (char for char in page.chars if char["text"].strip()):
            assert char["size"] >= 5.999 and -0.01 <= char["x0"] <= char["x1"] <= page.width + 0.01
        return " ".join(page.extract_text().split()), page.height, page.rects


@pytest.mark.parametrize("beside", [False, True])
@pytest.mark.parametrize("width", [45, 62, 120])
def test_one_width_has_one_height_and_no_word_is_cut(days, width, beside):
    heights = set()
    looks = {"en": "classic", "de": "modern", "fr": "modern", "es": "modern"}
    for lang, design in looks.items():
        settings = {"width_mm": width, "beside": beside, "lang": lang, "design": design}
        norigen.export(Path("days"), "out", kind="pdf", block=True, **settings)
        for text, height, _ in map(block, (SATURDAY, MONDAY)):
            assert text.startswith("Norinori Трудная #1") and "★" in text and "…" not in text
            heights.add(round(height, 2))
    assert len(heights) == 1


def test_monday_has_saturdays_answer_alone_and_after_a_resend(cli, days):
    flags = ["--as", "pdf", "--block"]
    cli("export", f"days/{MONDAY}.json", "-o", "alone", *flags)
    cli("export", "days", "-o", "out", *flags)
    before = block()
    assert before == block(folder="alone") and "26" in before[0].partition("Answer")[2]
    cli("replace", "days", SATURDAY)
    shutil.copy(f"days/{SATURDAY}.json", "day.json")
    cli("export", "day.json", "-o", "out", "--add", "--force")
    cli("export", "days", "-o", "anew", *flags)
    assert block() == block(folder="anew") != before


def test_the_folder_remembers_a_design_from_before_blocks(cli, days):
    shutil.copytree(ROOT / "tests/fixtures/28be7bc/house", "house")
    flags = ["--as", "pdf", "--block", "--design", "house", "--title", "Dominoes", "--beside"]
    cli("export", "days", "-o", "out", *flags)
    height = block()[1]
    Path("c.toml").write_text(CONFIG.replace("Трудная #1", "Tough"))
    cli("export", "days", "-o", "out")
    assert block()[0].startswith("Dominoes Tough") and block()[1] == height


@pytest.mark.parametrize("lang", ["en", "de", "fr", "es"])
def test_a_title_takes_the_place_of_norinori_in_every_language(days, lang):
    norigen.export(Path("days"), "out", kind="pdf", block=True, title="Dominoes", lang=lang)
    text = block()[0]
    assert text.startswith("Dominoes") and "26" in text and "Norinori" not in text


def test_an_svg_leaves_letters_that_no_font_has_to_its_viewer(cli, days):
    cli("export", "days", "-o", "out", "--block", "--lang", "ja", "--title", "難 <b>")
    svg = Path(f"out/{MONDAY}-tough-block.svg").read_text("utf-8")
    assert ">難</text>" in svg and "<b>" not in svg and 'width="80mm"' in svg
    letters = [
        (float(y), float(size))
        for y, size in re.findall(r' y="(\S+)" font-size="(\S+)"', svg.partition("<text")[2])
    ]
    lines = sorted(dict(letters).items())
    assert len(lines) > 3 and all(y >= size for y, size in lines)
    assert all(below - above >= size for (above, _), (below, size) in pairwise(lines))

"""A user's own design."""

import re
import shutil
import sys
from pathlib import Path

import pytest

import norigen
from norigen.draw.typeface import FONTS
from tests.support.grids import EASY, WIDE_URL
from tests.support.packs import pages, text
from tests.support.processes import finish, start_held


@pytest.fixture
def house(cli):
    """Gives a function that edits the design, and says on which line."""
    cli("design", "-o", "house")

    def edit(old, new, name="design.typ"):
        source = (path := Path("house", name)).read_text("utf-8")
        path.write_text(source.replace(old, new, 1), "utf-8")
        return source[: source.index(old)].count("\n") + 1

    return edit


@pytest.mark.parametrize("name", ["classic", "modern"])
def test_a_copy_prints_the_same_bytes(cli, name):
    cli("design", name, "-o", "house")
    assert norigen.pack([EASY], design="house").pdf == norigen.pack([EASY], design=name).pdf
    assert "may hold your changes" in cli("design", "-o", "house", code=1).stderr


def test_the_common_choices(house):
    house("answers: auto", 'answers: "Key"')
    house('text: "Libertinus Serif"', 'text: "DejaVu Sans"')
    house("answer: luma(50%)", "answer: luma(80%)")
    house("line: 0.75pt", "line: 1.25pt")
    Path("house/book.typ").unlink()
    first, puzzle, answer = pages([EASY], design=Path("house"))
    assert "Key 3" in text(first) and any("DejaVu" in c["fontname"] for c in puzzle.chars)
    assert {rect["non_stroking_color"] for rect in answer.rects} == {0.8}
    assert min(line["linewidth"] for line in puzzle.lines) == 1.25


def test_a_recipe_finds_its_design_and_its_fonts(cli, house):
    Path("house/fonts").mkdir()
    shutil.copy(FONTS / "Inter-Regular.otf", "house/fonts")
    Path("conf").mkdir()
    Path("conf/r.toml").write_text('[pack]\ndesign = "../house"\n[[set]]\nsize=5\nlevel=1\ncount=1')
    cli("batch", "conf/r.toml", "-o", "B")
    house("answers: auto", 'answers: "Key"')
    cli("replace", "B", 1)
    assert Path("B/pack.pdf").read_bytes() == norigen.pack("B", design="house", title="r").pdf


@pytest.mark.parametrize(
    ("old", "new", "name", "cause"),
    [
        ("11.5pt", "11.5pt +", "design.typ", "expected expression"),
        ("v(12pt)", "v(twelve)", "design.typ", "unknown variable: twelve"),
        ("20pt", "twenty", "grids.typ", "unknown variable: twenty"),
        ("format = 1", "format = 2", "design.typ", "upgrade"),
        ('"★"', '"星"', "design.typ", "the font has no '星'"),
        ('heading: "Libertinus Serif"', 'heading: "Absent"', "design.typ", "unknown font family"),
        ("luma(50%)", "dark", "design.typ", "unknown variable: dark"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(cli, house, old, new, name, cause):
    line = house(old, new, name)
    said = cli("print", WIDE_URL, "-o", "a.pdf", "--book", "a5", "--design", "house", code=2).stderr
    assert re.search(rf"house.{name}:{line}: .*{cause}", said) and not Path("a.pdf").exists()


def test_an_unknown_design(cli):
    said = cli("print", WIDE_URL, "-o", "a.pdf", "--design", "modren", code=2).stderr
    assert "did you mean 'modern'" in said


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_a_terminated_batch_leaves_no_copy_of_the_design_or_the_font(tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    pack = f"[pack]\nfont = '{FONTS / 'Inter-Regular.otf'}'"
    (tmp_path / "r.toml").write_text(f"{pack}\n[[set]]\nsize = 5\nlevel = 1\ncount = 3")
    options = {"cwd": tmp_path, "env": {"TMPDIR": str(temporary)}}
    process = start_held(1, "batch", "r.toml", "-o", "out", **options)
    assert len(list(temporary.glob("norigen-*"))) == 2
    process.terminate()
    assert finish(process).returncode and not list(temporary.glob("norigen-*"))

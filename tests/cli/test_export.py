import csv
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pdfplumber
import pytest
from PIL import Image, ImageDraw

import norigen
from norigen.formats import table
from tests.support.grids import EASY, EASY_SOLUTION, WIDE, WIDE_SOLUTION, WIDE_URL
from tests.support.processes import ROOT

ARCHIVE = ROOT / "tests/fixtures/format-1/archive"


def rows(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


def svg_fills(path, scale=20):
    """An SVG's filled rectangles as a picture, without its lines."""
    root = ElementTree.parse(path).getroot()
    left, top, width, height = map(float, root.get("viewBox").split())
    image = Image.new("RGB", (round(width * scale), round(height * scale)), "white")
    for shape in root.findall("{*}path[@fill]"):
        for box in re.findall(r"M(\S+) (\S+?)h(\S+?)v(\S+?)h", shape.get("d")):
            x, y, across, down = map(float, box)
            corners = (x - left, y - top, x - left + across, y - top + down)
            ImageDraw.Draw(image).rectangle([scale * n for n in corners], shape.get("fill"))
    return image


def pdf_picture(path):
    with pdfplumber.open(path) as pdf:
        return pdf.pages[0].to_image().original


def shading(path, grid):
    """The rows of a picture, with `#` where the middle of a cell is not paper."""
    image = {".svg": svg_fills, ".pdf": pdf_picture, ".png": Image.open}[path.suffix](path)
    cells = image.convert("L").resize((grid.width, grid.height), Image.Resampling.NEAREST)
    return tuple(
        "".join("#" if cells.getpixel((x, y)) < 230 else "." for x in range(grid.width))
        for y in range(grid.height)
    )


@pytest.mark.parametrize("kind", ["svg", "png", "pdf"])
def test_each_answer_shows_its_solution_and_each_puzzle_none_of_it(cli, kind):
    cli("export", WIDE_URL, norigen.convert(EASY), "-o", "out", "--as", kind)
    expected = ((WIDE, WIDE_SOLUTION), (EASY, EASY_SOLUTION))
    for row, (grid, solution) in zip(rows("out/index.csv"), expected, strict=True):
        assert shading(Path("out", row["answer"]), grid) == solution
        assert shading(Path("out", row["puzzle"]), grid) == (".....",) * grid.height


def test_an_export_replaces_only_its_own_files(cli):
    cli("export", ARCHIVE, "-o", "out", "--steps", "--width-mm", 62)
    first = rows("out/index.csv")[0]
    assert first["puzzle"] == "2026-01-01-puzzle.svg"
    assert 'width="62mm"' in Path("out", first["puzzle"]).read_text()
    assert json.loads(Path("out", first["steps"]).read_text())["steps"][0]["message"]["id"]
    Path("out/000002-puzzle.svg").write_text("mine")
    cli("export", WIDE_URL, WIDE_URL, "-o", "out", code=2)
    assert norigen.export([WIDE], "out", kind="pdf") == 1
    left = "000001-answer.pdf 000001-puzzle.pdf 000002-puzzle.svg index.csv"
    assert sorted(path.name for path in Path("out").iterdir()) == left.split()


def test_csv_keeps_text_and_reads_back(cli):
    record = json.loads(norigen.convert(WIDE, "jsonl")) | {"name": "=é,1"}
    cli("grade", "-", "-o", "a.csv", stdin=json.dumps(record))
    assert rows("a.csv")[0]["name"] == "'=é,1"
    assert cli("convert", "a.csv", "--format", "jsonl").records == [record]


@pytest.mark.parametrize(
    ("id_", "cell"),
    [
        ("72ab211098c8f78a", "72ab211098c8f78a"),
        ("1e2e000000000000", "1e2e000000000000"),
        ("1234567890123456", "'1234567890123456"),
        ("1234567890123e12", "'1234567890123e12"),
        ("=1+1", "'=1+1"),
    ],
)
def test_an_id_is_marked_only_if_a_spreadsheet_would_change_it(id_, cell):
    assert table.line(["id"], {"id": id_}) == f"{cell}\r\n"


@pytest.mark.parametrize("command", ["check", "play -o a.html", "export -o a", "print -o a.pdf"])
def test_a_mirrored_repeat_is_named(cli, command):
    mirrored = norigen.convert([row[::-1] for row in WIDE.regions])
    assert "the same puzzle" in cli(*command.split(), WIDE_URL, mirrored).stderr


@pytest.mark.parametrize("command", ["explain -o", "check --keep", "solve --format url -o"])
def test_only_a_table_is_named_csv(cli, command):
    assert "no .csv table" in cli(*command.split(), "a.CSV", WIDE_URL, code=2).stderr


def test_an_archive_for_a_german_desk(cli):
    cli("daily", "--date", "2027-03-01", "--days", 2, "--archive", "a")
    cli(
        "export",
        "a",
        "-o",
        "x",
        "--as",
        "pdf",
        "--width-mm",
        62,
        "--caption",
        "--steps",
        "--lang",
        "de",
    )
    (page,) = pdfplumber.open("x/2027-03-02-answer.pdf").pages
    assert page.width == pytest.approx(62 * 72 / 25.4, abs=0.01)
    assert page.extract_text() == "Lösung zu 2. März 2027"
    assert {line["stroking_color"] in (0, (0,)) for line in page.lines} == {True}
    step = json.loads(Path("x/2027-03-01-steps.json").read_text())["steps"][0]
    assert step["message"]["id"] == "two-cells" and "Färbe also" in step["text"]


@pytest.mark.parametrize("kind", ["pdf", "png"])
def test_a_japanese_caption_needs_a_font(cli, kind):
    args = ("export", WIDE_URL, "-o", "x", "--as", kind, "--caption", "--lang", "ja")
    assert "--font" in cli(*args, code=2).stderr


def test_a_batchs_folder_is_an_input(cli):
    folder = ROOT / "tests/fixtures/format-1/set"
    assert (
        cli("convert", folder, "--format", "url").stdout
        == cli("convert", folder / "puzzles.jsonl", "--format", "url").stdout
    )


def test_render_writes_a_pdf(cli):
    cli("render", WIDE_URL, "-o", "a.pdf", "--solution")
    (page,) = pdfplumber.open("a.pdf").pages
    assert (
        page.width > page.height
        and len([r for r in page.rects if r["width"] < page.width / 2]) == 8
    )

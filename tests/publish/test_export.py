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
from tests.support.fonts import renamed_font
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
    cli("export", WIDE_URL, WIDE_URL, "-o", "out", code=1)
    assert norigen.export([WIDE], "out", kind="pdf", steps=False, force=True) == 1
    left = "000001-answer.pdf 000001-puzzle.pdf 000002-puzzle.svg index.csv"
    assert sorted(path.name for path in Path("out").glob("[!.]*")) == left.split()


def test_csv_keeps_text_and_reads_back(cli):
    record = json.loads(norigen.convert(WIDE, "jsonl")) | {"name": "=é,1"}
    cli("grade", "-", "-o", "a.csv", stdin=json.dumps(record))
    assert rows("a.csv")[0]["name"] == "'=é,1"
    assert cli("convert", "a.csv", "--format", "jsonl").records[0].items() > record.items()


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
    assert "no .csv file" in cli(*command.split(), "a.CSV", WIDE_URL, code=2).stderr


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
    assert page.extract_text() == "Lösung: 2. März 2027"
    assert {line["stroking_color"] in (0, (0,)) for line in page.lines} == {True}
    step = json.loads(Path("x/2027-03-01-steps.json").read_text())["steps"][0]
    assert step["message"]["id"] == "two-cells" and "Schwärze also" in step["text"]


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


def words_of(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(pdf.pages[0].extract_text().split())


def shaded_in(path):
    """The rows and columns of a PDF's filled cells, counted from the first of each."""
    with pdfplumber.open(path) as pdf:
        boxes = pdf.pages[0].rects
    top, left = (min((box[key] for box in boxes), default=0) for key in ("top", "x0"))
    return {
        (round((box["top"] - top) / box["height"]), round((box["x0"] - left) / box["width"]))
        for box in boxes
    }


@pytest.mark.parametrize(
    "inputs",
    [
        [ARCHIVE],
        [ARCHIVE, "--from", "2026-01-03"],
        [ARCHIVE / "2026-01-03.json"],
        sorted(ARCHIVE.glob("*.json"), reverse=True),
    ],
)
def test_a_block_has_the_answer_of_the_day_before(cli, inputs):
    norigen.export(ARCHIVE, "plain", kind="pdf")
    cli("export", *inputs, "-o", "x", "--as", "pdf", "--block")
    assert "2026-01-03-block.pdf" in [row["block"] for row in rows("x/index.csv")]
    text = words_of("x/2026-01-03-block.pdf")
    assert re.fullmatch(r"Norinori \D*3\D+2026.*Shade two cells.*Answer to \D*2\D+2026", text)
    assert shaded_in("x/2026-01-03-block.pdf") == shaded_in("plain/2026-01-02-answer.pdf") != set()


def test_a_block_takes_no_other_names_answer_nor_todays(tmp_path):
    days = [(WIDE, 1, "a"), (EASY, 2, "b"), (WIDE, 2, "a"), (EASY, 3, "a"), (WIDE, 5, "a")]
    records = [
        json.loads(norigen.convert(grid, "jsonl")) | {"date": f"2027-03-0{day}", "name": name}
        for grid, day, name in days
    ]
    warnings = []
    norigen.export(records, tmp_path, kind="pdf", block=True, warn=warnings.append)
    blocks = [tmp_path / row["block"] for row in rows(tmp_path / "index.csv")]
    assert [len(shaded_in(block)) for block in blocks] == [0, 0, 0, 8, 0]
    assert sum("no answer in 4 blocks" in each for each in warnings) == 1


def test_an_undated_block_has_the_answer_of_the_one_before(tmp_path):
    norigen.export([WIDE, EASY], tmp_path, block=True)
    first, second = ((tmp_path / f"00000{n}-block.svg").read_text() for n in (1, 2))
    assert "Answer" not in first and "Answer to 1" in second


def test_a_narrow_caption_wraps_and_stays_readable(cli):
    cli("export", ARCHIVE, "-o", "x", "--as", "pdf", "--width-mm", 25, "--caption", "--block")
    for name in ("puzzle", "answer", "block"):
        with pdfplumber.open(f"x/2026-01-02-{name}.pdf") as pdf:
            (page,) = pdf.pages
            assert "2026" in page.extract_text()
            for char in page.chars:
                assert char["size"] >= 5.999 and 0 <= char["x0"] < char["x1"] <= page.width


@pytest.mark.parametrize(
    ("options", "weights"),
    [
        ({}, [0.5, 2]),
        ({"width_mm": 15}, [0.24, 0.98]),
        ({"width_mm": 15, "line_pt": 0.5, "border_pt": 2}, [0.5, 2]),
        ({"width_mm": 15, "line_pt": 1.5}, [1.5, 2]),
    ],
)
def test_only_default_weights_follow_the_cell(tmp_path, options, weights):
    norigen.export([WIDE], tmp_path, kind="pdf", **options)
    with pdfplumber.open(tmp_path / "000001-puzzle.pdf") as pdf:
        lines = pdf.pages[0].lines
    assert sorted({round(line["linewidth"], 2) for line in lines}) == weights


def test_an_opentype_font_is_embedded_and_greys_have_no_profile(tmp_path):
    font = renamed_font(tmp_path / "mine.otf", "Mine")
    norigen.export([WIDE], tmp_path / "x", kind="pdf", caption=True, font=font)
    with pdfplumber.open(path := tmp_path / "x/000001-answer.pdf") as pdf:
        assert all("Mine" in char["fontname"] for char in pdf.pages[0].chars)
    assert words_of(path) == "Answer to 1" and b"ICCBased" not in path.read_bytes()

"""The cells that were drawn in a record's sketch are tinted in every output."""

import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import norigen
from norigen.formats.records import tints
from tests.support.grids import made
from tests.support.packs import opened, pages, text

FACE = ["......", ".AAAA.", ".ABBA.", ".AAAA.", "......", "CC...."]
TINTED, DEEP = [7, 8, 9, 10, 13, 14, 15, 16, 19, 20, 21, 22, 30, 31], [14, 15]


def drawn(sketch=FACE):
    return replace(made("6", "easy"), extra={"sketch": sketch})


def greys(page):
    fills = (shape["non_stroking_color"] for shape in page.rects + page.curves if shape["fill"])
    return {round(fill if isinstance(fill, int | float) else fill[0], 2) for fill in fills}


def tint_in(text):
    found = re.search(r'"tint":(\[[\d,]*\])', text)
    return found and json.loads(found[1])


@pytest.mark.parametrize("sketch", [FACE, [" ".join(row).replace("A", "53") for row in FACE]])
def test_a_shape_within_another_has_the_deep_tint(sketch):
    found = tints(drawn().grid, {"sketch": sketch})
    assert {6 * r + c: deep for (r, c), deep in found.items()} == {n: n in DEEP for n in TINTED}


@pytest.mark.parametrize(
    "sketch",
    [
        *(None, 7, "AA..", {"A": 1}, [], [1] * 6, [list(row) for row in FACE]),
        *(FACE[1:], [*FACE[1:], "..."], ["AAABBB"] * 6, ["??...."] * 6, ["......"] * 6),
    ],
)
def test_an_unfit_sketch_tints_nothing(sketch):
    assert norigen.picture(drawn(sketch).record()) == norigen.picture(made("6", "easy"))


def test_a_picture_tints_only_the_outline_of_a_shape():
    puzzle = drawn()
    image = Image.open(io.BytesIO(norigen.picture(puzzle, "png", solution=True, cell=20)))
    for cell, mark in enumerate("".join(puzzle.solution)):
        pixel = image.getpixel((14 + 20 * (cell % 6), 14 + 20 * (cell // 6)))
        assert bytes(pixel).hex() == ("b0b0b0" if mark == "#" else "ffffff")
    blank = Image.open(io.BytesIO(norigen.picture(puzzle, "png", cell=20)))
    # Just under the top edges of r1c3, r2c3 and r3c3.
    tops = [bytes(blank.getpixel((54, y))).hex() for y in (6, 26, 46)]
    assert tops == ["ffffff", "b5d0ff", "7fa9f5"]


@pytest.mark.parametrize(
    "command",
    [
        *(f"render in.jsonl -o out/a.{kind}" for kind in ("svg", "png", "pdf")),
        *(f"export in.jsonl -o out --block --as {kind}" for kind in ("svg", "png", "pdf")),
        "export in.jsonl -o out --as web",
        "print in.jsonl -o out/a.pdf",
        "play in.jsonl -o out/a.html",
    ],
)
def test_the_switch_gives_what_a_record_without_a_sketch_gives(cli, command):
    def written(sketch, name, *flags):
        Path("in.jsonl").write_text(json.dumps(drawn(sketch).record()))
        cli(*command.split(), *flags)
        return {path.name: path.read_bytes() for path in Path("out").rename(name).glob("[!.]*")}

    plain, off, on = written(None, "a"), written(FACE, "b", "--no-tint"), written(FACE, "c")
    assert off == plain
    same = {name for name in plain if on[name] == plain[name]}
    assert same <= {"index.csv", "norinori.js", "norinori-hints.mjs"}


def test_print_has_the_tint_in_greys(tmp_path):
    norigen.export([drawn()], tmp_path, kind="pdf")
    (exported,) = opened((tmp_path / "000001-puzzle.pdf").read_bytes()).pages
    assert greys(exported) == {0.8, 0.64}
    for design in ("classic", "modern"):
        assert {0.8, 0.64} <= greys(pages([drawn()], design=design)[-1])


def test_a_site_follows_the_switch_and_leaves_other_days_alone(cli):
    norigen.daily_many(2, "2030-01-01", archive="days")
    day = Path("days/2030-01-02.json")
    record = json.loads(day.read_text())
    width, height = record["width"], record["height"]
    record["sketch"] = ["AA".ljust(width, "."), *["." * width] * (height - 1)]
    day.write_text(json.dumps(record))
    Path("off.toml").write_text("[site]\ntint = false")
    stamps, previews = set(), set()
    for flags, wanted in (
        ("", [0, 1]),
        ("--no-tint", None),
        ("--config off.toml", None),
        ("--config off.toml --tint", [0, 1]),
    ):
        cli("site", "days", "-o", "site", "--date", "2030-01-02", *flags.split())
        assert tint_in(Path("site/days/2030-01-02.js").read_text()) == wanted
        stamps.add(re.search(r'"stamp":"\w+"', Path("site/days.js").read_text())[0])
        previews.add(Path("site/site-preview.png").read_bytes())
    assert (len(stamps), len(previews)) == (1, 2)


@pytest.mark.parametrize(("tint", "sketched"), [(True, True), (False, True), (True, False)])
def test_a_pack_explains_its_tint_only_if_it_shows_one(tint, sketched):
    first = pages([drawn() if sketched else made("6", "easy")], tint=tint)[0]
    assert ("only decoration" in text(first)) == (tint and sketched)

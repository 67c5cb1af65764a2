import io
import sys
from itertools import product
from xml.etree import ElementTree

from PIL import Image, ImageColor

import norigen
from norigen.draw.geometry import FLAG, PAPER, SHADE
from tests.support.grids import EASY, MULTIPLE, WIDE, WIDE_SOLUTION, WIDE_URL
from tests.support.processes import run

CELL = 40


def reader(grid, **options):
    """The colour at a place in the PNG, measured in cells."""
    image = Image.open(io.BytesIO(norigen.picture(grid, "png", cell=CELL, **options)))
    margin = (image.width - CELL * grid.width) / 2
    assert image.height == CELL * grid.height + 2 * margin
    return lambda y, x: image.convert("RGB").getpixel((margin + CELL * x, margin + CELL * y))


def filled(grid, colour, **options):
    at, cells = reader(grid, **options), product(range(grid.height), range(grid.width))
    return {(r, c) for r, c in cells if at(r + 0.85, c + 0.12) == ImageColor.getrgb(colour)}


def test_borders_are_where_regions_meet():
    at, rows = reader(WIDE, solution=True), WIDE.regions
    for r, c in product(range(4), range(4)):
        assert (at(r + 0.5, c + 1) == (0, 0, 0)) == (rows[r][c] != rows[r][c + 1])
    for r, c in product(range(3), range(5)):
        assert (at(r + 1, c + 0.5) == (0, 0, 0)) == (rows[r][c] != rows[r + 1][c])
    assert at(-0.025, -0.025) == (0, 0, 0)


def test_a_puzzle_and_its_solution():
    assert len(filled(WIDE, PAPER)) == 20
    shaded = {(r, c) for r, c in product(range(4), range(5)) if WIDE_SOLUTION[r][c] == "#"}
    assert filled(WIDE, SHADE, solution=True) == shaded


def test_a_position():
    marks = "#+.../...../...../....."
    assert filled(WIDE, SHADE, marks=marks) == {(0, 0)}
    assert reader(WIDE, marks=marks)(0.5, 1.5) == (0, 0, 0)


def test_a_rejected_grid_has_its_undecided_cells_marked():
    undecided = set(norigen.check(MULTIPLE).undecided)
    assert filled(MULTIPLE, FLAG) == undecided
    svg = ElementTree.fromstring(norigen.picture(MULTIPLE))
    assert "".join(svg.itertext()) == "?" * len(undecided)


def test_a_files_name_stays_text_in_a_walkthrough(cli, tmp_path):
    (tmp_path / "<img src=x>.txt").write_text(norigen.convert(EASY))
    cli("explain", "<img src=x>.txt", "-o", "walk.html")
    assert "<img" not in (tmp_path / "walk.html").read_text("utf-8")


WRITE_EACH_KIND = f"""
from norigen.cli.app import app
for words in "render a.svg", "render a.png", "print a.pdf", "explain b.html", "play c.html":
    command, name = words.split()
    app([command, "{WIDE_URL}", "-o", name], standalone_mode=False)
"""


def test_the_same_input_gives_the_same_bytes(tmp_path):
    found = []
    for seed, zone in (("1", "UTC0"), ("2", "EAST-9")):
        (folder := tmp_path / seed).mkdir()
        env = {"PYTHONHASHSEED": seed, "TZ": zone}
        done = run(command=[sys.executable, "-c", WRITE_EACH_KIND], cwd=folder, env=env)
        assert done.returncode == 0
        found.append({path.name: path.read_bytes() for path in folder.iterdir()})
    assert len(found[0]) == 5 and found[0] == found[1]

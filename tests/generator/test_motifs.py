"""Motifs, the style mixed and split sketches, judged on the plain fields of their records."""

import json

import pytest

import norigen
from norigen.core.errors import UnmetError
from norigen.generator.themes import choose as themes
from norigen.settings.request import Request
from tests.support.reference import Reference

PLUS = ".X./XXX/.X."
SLAB = ["AAAAAA..", "AAAAAA..", "AAAAAA..", "AAAAAA..", "........", "......BB", "........"]


def parts(rows):
    found = {}
    for r, row in enumerate(rows):
        for c, label in enumerate(row):
            found.setdefault(label, set()).add((r, c))
    return [cells for label, cells in found.items() if label != "."]


def at_corner(cells):
    top, left = map(min, zip(*cells, strict=True))
    return {(r - top, c - left) for r, c in cells}


def check_puzzle(record, level):
    """The reference's sound steps finish a grid below level 5, which shows that it is unique."""
    grid = norigen.Grid(record["regions"])
    assert Reference(grid).level() == record["level"] == level
    assert norigen.check(grid).verdict == "unique"


def check_motif(record, motif):
    (shape,), copies = parts(motif.split("/")), parts(record["sketch"])
    views = [
        at_corner({(r * down, c * across)[::swap] for r, c in shape})
        for down in (1, -1)
        for across in (1, -1)
        for swap in (1, -1)
    ]
    width, height = record["width"], record["height"]
    assert all(copy in parts(record["regions"]) and at_corner(copy) in views for copy in copies)
    assert len(copies) > 1 and 5 * sum(map(len, copies)) >= width * height
    mirrored = all({(r, width - 1 - c) for r, c in copy} in copies for copy in copies)
    turned = all({(height - 1 - r, width - 1 - c) for r, c in copy} in copies for copy in copies)
    assert mirrored or turned


@pytest.mark.parametrize(
    ("size", "motif", "level"),
    [*(("8x6", PLUS, level) for level in (1, 2, 3, 4, 5)), (10, "XXX/X..", 1), (10, "XXX/X..", 4)],
)
def test_a_motif_is_repeated_symmetrically(size, motif, level):
    record = norigen.generate(size, level=level, motif=motif, seed=level).record()
    check_puzzle(record, level)
    check_motif(record, motif)


@pytest.mark.parametrize("typed", [" .x./xxx/.x. ", "..#./.###/..#./..../", ".O.\r\nOOO\r\n.O."])
def test_a_motif_may_be_typed_loosely(typed):
    assert Request.parse({"motif": typed}).motif == PLUS


@pytest.mark.parametrize(
    ("controls", "message"),
    [
        ({"motif": "plus"}, "is not like"),
        ({"motif": ""}, "is not like"),
        ({"motif": 5}, "must be rows"),
        ({"motif": "XX/X"}, "different lengths"),
        ({"motif": ".X"}, "has one cell"),
        ({"motif": "X./.X"}, "in 2 pieces"),
        ({"motif": "XXX/X.X/XXX"}, "walls in one cell"),
        ({"motif": "XXXXXXX"}, "do not fit symmetrically in 6x6"),
        ({"motif": PLUS, "size": 4}, "do not fit"),
        ({"motif": PLUS, "style": "rooms"}, "cannot have the style rooms"),
        ({"motif": PLUS, "max_region": 4}, "5 cells, but max_region is 4"),
        ({"motif": "XXX", "level": 4, "min_region": 4}, "3 cells, but min_region is 4"),
    ],
)
def test_a_motif_that_cannot_work_is_refused(controls, message):
    with pytest.raises(norigen.InputError, match=message):
        norigen.generate(**controls)


def test_the_copies_reach_a_batch_through_workers(tmp_path):
    (recipe := tmp_path / "r.toml").write_text(
        f'name = "r"\nseed = "s"\n[[set]]\nsize = "7"\nlevel = 1\ncount = 2\nmotif = "{PLUS}"\n'
    )
    norigen.batch(recipe, tmp_path / "out", jobs=2)
    one, other = map(json.loads, (tmp_path / "out/puzzles.jsonl").read_text().splitlines())
    check_motif(one, PLUS)
    check_motif(other, PLUS)


def test_mixed_varies_and_says_how():
    made = list(
        map(norigen.Puzzle.record, norigen.generate_many(16, 6, level=1, style="mixed", seed=4))
    )
    drawn = [record["theme"] for record in made]
    assert max(drawn, key=drawn.count) == "natural" and len(set(drawn)) > 2
    for record in made:
        check_puzzle(record, 1)
        assert record["controls"] == {"level": 1, "style": "mixed"}
        assert ("sketch" in record) == (record["theme"] == "motif")
        if record["theme"] != "motif":
            alone = norigen.generate(
                6, level=1, style=record["theme"], seed=4, index=record["index"]
            )
            assert alone.id == record["id"]


def test_mixed_draws_only_what_fits():
    made = norigen.generate_many(6, 4, style="mixed", seed=1)
    assert {puzzle.extra["theme"] for puzzle in made} == {"natural"}


def test_mixed_falls_to_natural(monkeypatch):
    def give_up(*_):
        raise UnmetError

    monkeypatch.setattr(themes, "NATURAL_SHARE", 0)
    monkeypatch.setattr(themes, "THEMES", ("motif",))
    monkeypatch.setattr(themes.Motif, "make", give_up)
    assert norigen.generate(style="mixed", seed=1).extra == {"theme": "natural"}


@pytest.mark.parametrize("level", [1, 2, 4])
def test_a_split_shape_keeps_its_outline(level):
    record = norigen.complete(SLAB, level=level, seed=level, split=True).record()
    check_puzzle(record, level)
    assert record["sketch"] == SLAB and record["split"] is True
    for shape in parts(SLAB):
        assert all(part <= shape for part in parts(record["regions"]) if part & shape)


def test_a_sketch_with_no_free_cell_can_be_split():
    halves = ["AAABBB"] * 6
    regions = norigen.complete(halves, seed=1, split=True).grid.regions
    assert not {n for row in regions for n in row[:3]} & {n for row in regions for n in row[3:]}


def test_complete_takes_the_controls_of_an_opening(cli):
    sketch = "\n".join(["AAA....", "A......", *["......."] * 5])
    flags = "--level", 3, "--seed", 1, "--format", "jsonl"
    (record,) = cli("complete", "-", "--opens-with", "elbow", *flags, stdin=sketch).records
    steps = cli("explain", record["url"], "--order", "simplest", "--format", "jsonl").records
    assert next(step["technique"] for step in steps if step["level"] > 1) == "elbow"
    (record,) = cli("complete", "-", "--min-region", 3, *flags, stdin=sketch).records
    assert min(map(len, parts(record["regions"]))) >= 3
    refused = cli("complete", "-", "--min-region", 3, *flags, stdin="\n".join(SLAB), code=2)
    assert "fewer cells in region 'B' at r6c7" in refused.stderr

"""Symmetric styles together with openings and sketches."""

import json

import pytest

import norigen
from tests.generator.test_openings import check
from tests.generator.test_symmetric import shares_with_an_image

EVEN_MIRROR = ["........", ".AA..BB.", ".A....B.", *["........"] * 5]
ODD_MIRROR = [*["........."] * 3, "...CCC...", "....C....", *["........."] * 3]
EVEN_TURN = ["........", ".AAA....", *["........"] * 4, "....BBB.", "........"]
ODD_TURN = [*["........."] * 4, "...CCC...", *["........."] * 4]


def regions(rows):
    cells = {}
    for y, row in enumerate(rows):
        for x, label in enumerate(row):
            cells.setdefault(label, set()).add((y, x))
    return {frozenset(each) for label, each in cells.items() if label != "."}


def check_all(puzzle, style=None, **controls):
    check(puzzle, **controls)
    if style:
        borders, shaded = shares_with_an_image(puzzle, style)
        assert borders >= 0.9 and shaded <= 0.75


@pytest.mark.parametrize(
    "controls",
    [
        {"style": "mirror", "level": 3, "min_region": 3},
        {"style": "turn", "level": 4, "min_region": 3},
        {"style": "mirror", "level": 2, "opens_with": "one-way"},
        {"style": "turn", "level": 3, "opens_with": "elbow"},
    ],
    ids=str,
)
def test_a_symmetric_style_takes_a_chosen_start(controls):
    check_all(norigen.generate(8, seed="both", **controls), **controls)


@pytest.mark.parametrize(
    ("rows", "controls"),
    [
        (EVEN_MIRROR, {"style": "mirror", "level": 3}),
        (ODD_MIRROR, {"style": "mirror", "level": 1}),
        (EVEN_TURN, {"style": "turn", "level": 3, "min_region": 3}),
        (ODD_TURN, {"style": "turn", "level": 3}),
        (EVEN_TURN, {"level": 4, "needs": "inside"}),
    ],
)
def test_a_sketch_takes_a_style_and_needs(rows, controls):
    puzzle = norigen.complete(rows, seed="both", **controls)
    check_all(puzzle, **controls)
    assert regions(rows) <= regions(puzzle.grid.regions)


@pytest.mark.parametrize(
    ("rows", "flags", "cause"),
    [
        (EVEN_TURN, ["--style", "mirror"], "drawn cells at r2c2, r2c3, r2c4, r7c5, r7c6, r7c7"),
        (["AAA..BB.", *["........"] * 5], ["--style", "mirror"], "drawn cells at r1c1\n"),
        (ODD_MIRROR, ["--style", "turn"], "after a half turn"),
        (EVEN_MIRROR, ["--style", "rooms"], "use natural, mirror or turn"),
        (EVEN_MIRROR, ["--style", "mirror", "--split"], "cannot go with"),
        (["AAABBB"] * 6, ["--style", "mirror"], "needs free cells"),
        (EVEN_MIRROR, ["--needs", "square"], "of level 4, but the grade is easy"),
    ],
)
def test_a_sketch_that_cannot_have_the_style_is_refused(cli, rows, flags, cause):
    assert cause in cli("complete", "-", *flags, stdin="\n".join(rows), code=2).stderr


def test_a_recipe_with_a_hopeless_set_still_makes_its_other_sets(cli, tmp_path):
    (tmp_path / "r.toml").write_text(
        'seed = "s"\n[[set]]\nname = "none"\nsize = 6\nlevel = 4\nmin_region = 4\ncount = 1\n'
        '[[set]]\nname = "some"\nsize = 6\nlevel = 1\ncount = 2\n'
    )
    for _ in range(2):  # the second run opens the manifest that the first one stored
        assert "use min_region 3" in cli("batch", "r.toml", "-o", "out", code=1).stderr
    assert json.loads((tmp_path / "out/manifest.json").read_text())["sets"][1]["made"] == 2

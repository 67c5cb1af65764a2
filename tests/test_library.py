import pytest

import norigen
from tests.support.grids import MULTIPLE, WIDE, WIDE_SOLUTION, WIDE_URL

PROMISED = """Grid Hint InputError NorigenError NotUniqueError Puzzle Repair Step UnmetError Verdict
batch check convert daily explain generate generate_many grade hint pack page picture read repair
site solve"""


def test_every_promised_name_is_there():
    assert sorted(norigen.__all__) == PROMISED.split()
    for name in norigen.__all__:
        assert getattr(norigen, name).__name__ == name


def test_a_grid_may_be_given_in_any_form(tmp_path):
    (path := tmp_path / "grid.txt").write_text(WIDE_URL)
    for grid in (WIDE, WIDE_URL, path, WIDE.regions, norigen.grade(WIDE)):
        assert norigen.solve(grid) == WIDE_SOLUTION


def test_nothing_is_printed(capfd, tmp_path):
    puzzles = norigen.generate_many(2, 5, jobs=2)
    assert norigen.pack(puzzles).pdf.startswith(b"%PDF") and "<!doctype" in norigen.page(puzzles)
    norigen.daily("2027-01-01", archive=tmp_path / "a")
    assert len(norigen.site(tmp_path / "a", tmp_path / "s", date="2027-01-02")) == 1
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: norigen.check(7), "not a grid"),
        (lambda: norigen.check(f"{WIDE_URL}\n{WIDE_URL}"), "holds 2 grids"),
        (lambda: norigen.generate(need=["one-way"]), "did you mean 'needs'"),
        (lambda: norigen.convert(WIDE, "xml"), "unknown format"),
        (lambda: norigen.picture(WIDE, "gif"), "unknown kind"),
        (lambda: norigen.pack([]), "no puzzles"),
        (lambda: norigen.page([WIDE, MULTIPLE]), "puzzle 2: the grid has more than one"),
    ],
)
def test_errors_are_norigens_own(call, message):
    with pytest.raises(norigen.NorigenError, match=message):
        call()

import pytest
from hypothesis import given

from norigen import Grid, InputError
from tests.support.grids import EASY, WIDE, any_grids


def test_regions_are_numbered_in_reading_order():
    assert Grid(["zzy", "xxy"]).regions == ((0, 0, 1), (2, 2, 1))


@given(any_grids(most=8))
def test_the_id_is_the_same_in_all_orientations(grid):
    turned = Grid(list(zip(*grid.regions[::-1], strict=True)))
    assert turned in grid.orientations()
    assert {each.id for each in grid.orientations()} == {grid.id}


def test_ids_never_change():
    assert (EASY.id, WIDE.id) == ("82243adead00254a", "a108cc43ff4581e8")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["ABA", "BBB"], "'A' is on two separate patches, at r1c1 and r1c3"),
        (["AAB", "AB"], "row 2 has 2 cells, but row 1 has 3"),
        ([], "no cells"),
        (["A" * 101], "limit is 100"),
    ],
)
def test_bad_rows(rows, message):
    with pytest.raises(InputError, match=message):
        Grid(rows)

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import norigen
from norigen import InputError
from norigen.draw.terminal import ASCII, BOX, draw
from norigen.formats.entry import Entry
from norigen.formats.reading import read_text
from norigen.formats.writers import WRITERS
from tests.formats.test_reading import SAME
from tests.formats.test_typed import DECORATIONS, HAZARDS, rows_of
from tests.support.grids import any_grids, random_grid, seeds


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=80)
@given(grids=st.lists(any_grids(most=6) | any_grids(most=16), min_size=1, max_size=3))
def test_each_writer_round_trips(name, grids):
    assert norigen.read("\n\n".join(norigen.convert(grid, name) for grid in grids)) == grids


@given(any_grids(most=12), st.sampled_from([ASCII, BOX]), st.booleans(), seeds)
def test_a_drawing_round_trips(grid, glyphs, rulers, seed):
    chance = random.Random(seed)
    marks = ["".join(chance.choices(".#+", k=grid.width)) for _ in grid.regions]
    assert norigen.read("\n".join(draw(grid, glyphs, marks, [(0, 0)], "?", rulers))) == [grid]


def test_the_largest_grid_round_trips():
    grid = random_grid(100, 100, 3000, 1)
    for name in WRITERS:
        assert norigen.read(norigen.convert(grid, name)) == [grid], name


JUNK = [
    *"\0\n\r\t ,;/#[]{}\"'\\-.09az=&%:",
    "é",
    "²",
    "٣",
    "\ufeff",
    "1e999",
    "null",
    "9" * 5000,
    "\\ud800",
]


@pytest.mark.parametrize("name", SAME)
def test_mutated_input_gives_a_grid_or_a_clear_error(name, tmp_path):
    chance = random.Random(name)
    for number in range(150):
        data = SAME[name].encode()
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data) + 1)
            junk = chance.choice(
                [b"", b"\xff", chance.choice(JUNK).encode(), chance.choice(JUNK).encode()]
            )
            data = data[:at] + junk + data[at + chance.choice([0, 1, 1, 5, 999]) :]
        (path := tmp_path / str(number)).write_bytes(data)  # overwriting would wait for the disk
        try:
            assert norigen.read(path)
        except InputError as error:
            assert 10 < len(str(error)) < 500 and "\n" not in str(error)


@pytest.mark.parametrize("name", DECORATIONS | HAZARDS)
def test_a_decorated_grid_is_the_same_grid_or_is_refused(name):
    chance = random.Random(name)
    for seed in range(60):
        width, height = 4 + seed // 2 % 6, 4 + seed // 10  # every case shares these grids
        grid = random_grid(width, height, width * height // 6, seed)
        alphabet = chance.choice(["ABCDEFGHIJKLMN", "abcdefghijklmn", "0123456789ABCD"])
        rows = rows_of(grid, alphabet, chance.choice(["", " ", ",", "\t"]))
        rows = (DECORATIONS | HAZARDS)[name](rows)
        if seed % 2:
            rows = DECORATIONS[chance.choice(["quoted", "fenced", "titled", "rule below"])](rows)
        found = list(read_text(text := "\n".join(rows)))
        grids = [each.grid for each in found if isinstance(each, Entry)]
        assert found and grids in ([], [grid]), text

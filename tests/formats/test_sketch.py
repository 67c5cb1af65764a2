import json
from pathlib import Path

import pytest

from norigen import InputError
from norigen.formats.reading import read_sketch

ROWS = [".....", "AAAAA", ".....", "..BB.", ".....", "....."]
TEXT = "\n".join(ROWS)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        *("\n".join(map(gap.join, ROWS)) for gap in (" ", ",", ";", "\t", " | ")),
        f"# My heart...\n{TEXT}\n",
        f"For the spring issue.\n\n{TEXT}\n\n",
        f"```\n{TEXT}\n```",
        json.dumps({"regions": ROWS}),
        f"2000\n\n{TEXT}",
        f"6 5\n{TEXT}",
        f"After https://example.com/heart\n\n{TEXT}\n\nhttps://puzz.link/p?norinori/4/4/000000",
        TEXT.replace("\n", "\r\n\r\n"),
        TEXT.replace("...", "…"),
        TEXT.replace(".", "\uff0e"),
        TEXT.replace("A", "7").replace("B", "#"),
    ],
)
def test_a_sketch_is_read_as_people_save_it(text):
    assert read_sketch(text).rows == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("A", "#"), "line 2 .* may be a rule, a comment or a row"),
        (TEXT.replace("\n", "!\n") + "!", "last column has only marks"),
        ("grid: .,.,.\nA,A,.\n.,.,.", "text stuck to it"),
        ("", "no grid found"),
        (f"{TEXT}\n\n{TEXT}", "line 8 may be a second sketch"),
        (TEXT.replace("..BB.", "..BB"), r"line 4 \('..BB'\) has 4 cells"),
        (TEXT[1:], r"line 1 \('....'\) has 4 cells"),
        (TEXT + ".", r"line 6 \('......'\) has 6 cells"),
        ("A,A,.\n.,,.\n.,.,.", "r2c2 is empty; every cell needs a label or, in a sketch, a dot"),
        ("https://puzz.link/p?norinori/4/4/000000", "convert --format grid"),
    ],
)
def test_a_faulty_sketch_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_sketch(text)


@pytest.mark.parametrize("text", ["WWW.\n....\n..XX", "111./..../..22"])
def test_a_row_is_neither_a_link_nor_a_row_number(text):
    assert read_sketch(text).rows == ["AAA.", "....", "..BB"]


def test_a_title_as_wide_as_the_sketch_is_named(cli):
    path = Path(__file__).parents[1] / "fixtures/files/sketch-wide-title.txt"
    assert "line 1 ('Sketch1.') could be a title" in cli("analyse", path, code=2).stderr
    rows = path.read_text().removeprefix("Sketch1.\n")
    assert "line 9 ('Cat.....')" in cli("complete", "-", stdin=rows + "Cat.....", code=2).stderr
    assert "the 8x8 sketch" in cli("analyse", "-", stdin="# Sketch1.\n" + rows).stdout

import base64
import html
import json
import zlib

import pytest

import norigen

EXAMPLE = "norinori/5/4/b5q0ec2"


def unpacked(link):
    parts = dict(part.split("=", 1) for part in link.split("#")[1].split("&")[1:])
    texts = {key: zlib.decompress(base64.b64decode(x), -15).decode() for key, x in parts.items()}
    assert "z" not in texts["p"].replace("zZ", "")
    return texts["p"].replace("zZ", "z").split("\n"), texts.get("a")


@pytest.mark.parametrize(
    ("width", "height", "centre"), [(5, 7, 49), (6, 8, 174), (7, 6, 269), (6, 5, 314)]
)
def test_a_link_reads_back_and_holds_the_solution(width, height, centre):
    puzzle = norigen.generate((width, height), seed="penpa")
    link = norigen.convert(puzzle, "penpa")
    assert norigen.read(link) == [puzzle.grid]
    lines, answer = unpacked(link)
    assert len(lines) == 19 and lines[0].split(",")[9:11] == [str(centre)] * 2
    shaded = [
        str((r + 2) * (width + 4) + c + 2)
        for r, row in enumerate(puzzle.solution)
        for c, mark in enumerate(row)
        if mark == "#"
    ]
    assert answer == json.dumps([sorted(shaded), [], [], [], [], []]).replace(" ", "")


@pytest.mark.parametrize("rows", [["AAA", "AAA"], ["AB", "BB"]])
def test_only_a_unique_grid_has_an_answer(rows):
    link = norigen.convert(rows, "penpa")
    assert unpacked(link)[1] is None and norigen.read(link) == [norigen.Grid(rows)]


@pytest.mark.parametrize(
    "text", ["a, b", "one\r\ntwo", "<b>zE</b> &lt; & z", "100%2C", "のりのり שלום 🙂"]
)
def test_text_stays_text(text):
    link = norigen.convert(EXAMPLE, "penpa", title=text, author=text)
    lines, _ = unpacked(link)
    fields = lines[0].split(",")
    assert len(lines) == 19 and len(fields) == 21 and "<" not in lines[0]
    shown = [html.unescape(field.replace("%2C", ",")) for field in fields[15:17]]
    assert shown == [f"{name}: {' '.join(text.split())}" for name in ("Title", "Author")]
    assert "two cells" in fields[18] and norigen.read(link) == norigen.read(EXAMPLE)


@pytest.mark.parametrize("command", ["convert", "solve", "grade"])
def test_commands_take_title_and_author_from_the_record(cli, command):
    record = norigen.convert(EXAMPLE, "jsonl", title="Dawn", author="Setter")
    lines, answer = unpacked(cli(command, "-", "--format", "penpa", stdin=record).stdout.strip())
    assert ",Title: Dawn,Author: Setter," in lines[0] and answer


def test_a_record_typed_by_hand_gives_its_title():
    lines, _ = unpacked(norigen.convert({"url": EXAMPLE, "title": 1984}, "penpa"))
    assert ",Title: 1984,Author: ," in lines[0]

"""One puzzle, 5 wide and 4 high, in every form that people bring."""

import base64
import json
import zlib

import pytest

import norigen
from norigen import Grid, InputError
from norigen.formats.reading import read_stream, read_text
from norigen.storage.files import read_small
from tests.support.grids import EASY, WIDE, WIDE_URL

ROWS = ["00112", "03332", "00232", "00222"]
LISTS = [list(map(int, row)) for row in ROWS]
CELLS = [[(r, c) for r in range(4) for c in range(5) if LISTS[r][c] == n] for n in range(4)]
MARKS = ". . # # . \n# # + . . \n. . . . . \n. . . . . \n"


def typed(between="", rows=ROWS):
    return "".join(between.join(row) + "\n" for row in rows)


def penpa(text):
    packer = zlib.compressobj(wbits=-15)
    payload = base64.b64encode(packer.compress(text.encode()) + packer.flush()).decode()
    return f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={payload}"


WALLS = (
    'zE:{"84,93":2,"86,95":2,"92,101":2,"95,104":2,"102,111":2,"103,112":2,"104,113":2,'
    '"111,120":2,"92,93":2,"93,94":2,"94,95":2,"101,102":2,"102,103":2,"112,113":2}'
)
PZPRV3 = f"pzprv3\nnorinori\n4\n5\n4\n{typed(' ')}"
PZPRV31 = "pzprv3.1\nnorinori\n4\n5\n" + typed(
    " ", ["0101", "1001", "0111", "0100", "01110", "01100", "00010"]
)
JANKO = (
    f"[begin]\npuzzle norinori\nrows 4\ncols 5\n[areas]\n{typed(' ')}[solution]\n- - x x -\n[end]\n"
)

SAME = {
    "url": WIDE_URL,
    "pzv": "http://pzv.jp/p.html?norinori/5/4/b5q0ec2",
    "pzplus": "https://pzplus.tck.mn/p?norinori_edit/5/4/B5Q0EC2/",
    "options": "https://pzprxs.vercel.app/p?type=editor&norinori/c/5/4/b5q0ec2&utm=1",
    "bare": "norinori/5/4/b5q0ec2",
    "encoded": "https://puzz.link/p?norinori%2F5%2F4%2Fb5q0ec2",
    "in a sentence": f"Try [this one]({WIDE_URL}).",
    "file in a url": "https://puzz.link/p?" + PZPRV31.replace("\n", "/").replace(" ", "%20"),
    "pzprv3": PZPRV3,
    "pzprv3 on one line": (PZPRV3 + MARKS).replace("\n", "/"),
    "pzprv3 with history": f'{PZPRV3}{MARKS}history:{{\n "type": "pzpr"\n}}\n{WIDE_URL}\n',
    "pzprv3.1": PZPRV31 + MARKS,
    "penpa": penpa(f"square,5,4,38,0,1,1\n[0,0,0,0]\n\n{{zS:{{}},{WALLS}}}\n"),
    "penpa with long, free and thick edges": penpa(
        'square,5,4\n[0,0,0,0]\n\n{z2:{"92,95":2,"86,113":21},zE:{"84,93":2,"92,101":2,'
        '"102,120":2,"103,112":2,"101,103":2,"112,113":2,"82,87":2}}\n'
    ),
    "link in a link": "https://puzz.link/p?http://pzv.jp/p.html?norinori/5/4/b5q0ec2",
    "named link": json.dumps(["First", WIDE_URL]),
    "named links": json.dumps([[WIDE_URL, "First", 1]]),
    "pairs": json.dumps(CELLS),
    "pairs as decimals and text": str([[(1.0 * r, str(c)) for r, c in each] for each in CELLS]),
    "pairs from 1": json.dumps({"regions": [[(r + 1, c + 1) for r, c in each] for each in CELLS]}),
    "sets of pairs": f"rooms: list[set] = {list(map(set, CELLS))}",
    "pairs by name": str(dict(enumerate(CELLS))),
    "x and y": json.dumps([{"cells": [{"x": c, "y": r} for r, c in each]} for each in CELLS]),
    "cell numbers": json.dumps({"width": 5, "areas": [[5 * r + c for r, c in e] for e in CELLS]}),
    "tuples": str(tuple(map(tuple, LISTS))),
    "janko": JANKO,
    "old janko": JANKO.replace("[", "").replace("]", ""),
    "janko page": f'<html>\n<p>x</p>\n<script type="application/x-janko">\n{JANKO}</script>\n',
    "puzzlekit": f"4 5\n{typed(' ', ['-----'] * 4)}{typed(' ')}",
    "short puzzlekit": f"4 5\n{typed(' ')}",
    "json": json.dumps(LISTS),
    "indented json": json.dumps(LISTS, indent=2),
    "json text rows": json.dumps(ROWS),
    "python": f"grid = {[list(row) for row in ROWS]}\n",
    "areas": json.dumps({"areas": LISTS, "puzzleWidth": 5, "puzzleHeight": 4}),
    "record with a url": json.dumps({"url": WIDE_URL}),
    "record with a link in its text": json.dumps({"note": f"[Play]({WIDE_URL}) today"}),
    "characters": typed(),
    "slashes": "/".join(ROWS),
    "spaces": typed("  "),
    "tabs": typed("\t"),
    "commas": typed(", "),
    "semicolons": typed(";"),
    "quoted csv": "".join('"' + '","'.join(row) + '"\n' for row in ROWS),
    "spreadsheet": ",,,,,,\n,My puzzle,,,,,\n"
    + "".join(f",{','.join(row)},\n" for row in ROWS)
    + ",,,,,,\n",
    "title": f"My first puzzle\n\n{typed()}",
    "title without a gap": f"Puzzle for Anna\n{typed(' ')}",
    "full width": typed(",").replace("0,0,1", "\uff10\uff0c0,\uff11"),
    "comments": f"# draft\n{typed(' ', ROWS[:2])}// half way\n{typed(' ', ROWS[2:])}",
    "stray spaces": "\n\n" + "".join(f"  {row} \n" for row in ROWS) + "\n",
    "double spaced": typed(" ").replace("\n", "\n\n"),
    "kana": typed().translate(str.maketrans("0123", "あいうえ")),
    "emoji": typed().translate(str.maketrans("0123", "🟥🟦🟩🟨")),
    "words": typed(",").translate(
        str.maketrans({"0": "rød", "1": "blå", "2": "sea green", "3": "gul"})
    ),
}


@pytest.mark.parametrize("name", SAME)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_every_form_gives_the_same_grid(name, encoding, newline, tmp_path):
    (path := tmp_path / "grid").write_text(SAME[name], encoding, newline=newline)
    assert norigen.read(path) == [WIDE]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "utf-16-le"])
def test_a_title_keeps_its_letters(encoding, tmp_path):
    title = 'title = "Rätsel für Zoë"\n' * 400
    (path := tmp_path / "recipe").write_text(title, encoding)
    assert read_small(path) == title.strip()
    path.write_text("# Rätsel\n" + typed(), encoding)
    assert norigen.read(path) == [WIDE]


@pytest.mark.parametrize("shift", range(4))
def test_a_character_may_lie_across_the_end_of_the_sample(shift, tmp_path):
    (path := tmp_path / "grid").write_text(
        " " * shift + f"# のりのりの問題です 🟥🟦 その一\n{WIDE_URL}\n\n" * 999, "utf-8"
    )
    assert norigen.read(path) == [WIDE] * 999


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('title = "Пазл на неделю"\n'.encode("cp1251"), "save it as UTF-8"),
        (typed().encode() + typed().encode("utf-16-le"), "save it as UTF-8"),
        (norigen.picture(WIDE, "png"), "a PNG picture"),
        (b"%PDF-1.4\n%\x93\x8c\n", "a PDF"),
    ],
    ids=["cp1251", "mixed", "png", "pdf"],
)
def test_what_is_not_text_is_named(data, message, cli, tmp_path):
    (tmp_path / "mine").write_bytes(data)
    for command in ("convert", "batch"):
        assert (error := cli(command, "mine", code=2).stderr).startswith("Error: mine:")
        assert message in error
    assert message in cli("convert", "-", stdin=data, code=2).stderr


def test_a_flat_list_is_square_unless_a_width_is_given():
    flat = ",".join(str(int(label) + 1) for label in "".join(ROWS))
    assert norigen.read(flat, width=5) == [WIDE]
    assert norigen.read(",".join(str(n) for row in EASY.regions for n in row)) == [EASY]
    with pytest.raises(InputError, match="give its `width`"):
        norigen.read(flat)


@pytest.mark.parametrize("text", [PZPRV3, PZPRV31])
def test_pzprv3_keeps_its_marks(text):
    assert [entry.marks for entry in read_text(text + MARKS)] == [
        ("..##.", "##+..", ".....", ".....")
    ]


def test_in_pzprv3_one_label_may_make_two_regions():
    assert norigen.read("pzprv3\nnorinori\n2\n3\n2\n0 1 0\n0 1 0\n") == [Grid(["ABC", "ABC"])]


REFUSED = {
    "truncated: a 5x4 grid needs 7": WIDE_URL[:-2],
    "holds 'z'": WIDE_URL[:-1] + "z",
    "genre is 'lits'": WIDE_URL.replace("norinori", "lits"),
    "genre is 'norinuri'": PZPRV3.replace("norinori", "norinuri"),
    "variant rules": WIDE_URL.replace("/5", "/v:/5"),
    r"variant rules \(v:\)": "v:odd\n" + PZPRV3,
    "only a puzzle's number": "https://www.puzzle-norinori.com/?e=MDo1MDIsOTgz",
    "SynLogic": json.dumps({"metadata": {"region_grid": [["A", "X"]]}}),
    "two separate patches, at r1c1 and r1c3": "ABAA\nBBAA\nCCCC",
    "line 3 .* has 4 cells": "00112\n03332\n0023\n00222",
    "r2c3 is empty": "0,0,1,1\n0,2,,1\n0,2,2,1",
    "could be a title, a heading": "A,B,C,D,E\n" + typed(","),
    "may be a rule, a comment or a row": "#N/A" + typed(",")[1:],
    "may be one region or two": "1,01,2\n1,1,2",
    "'1E.00' and '1' may be one": "1E+00,1,2\n1E+00,1,1",
    "limit of 50,000 lines": "AB\n" * 50_001,
    "different grids": json.dumps({"regions": EASY.regions, "url": WIDE_URL}),
    "upgrade norigen": json.dumps({"format": 2, "url": WIDE_URL}),
    "truncated or its size is wrong": PZPRV3[:-5],
    "Penpa. link is truncated": SAME["penpa"][:-30],
    r"cell \(0, 0\) is in none": json.dumps([CELLS[0][1:], *CELLS[1:]]),
    "is no row and column": json.dumps([[(None, 0), *CELLS[0][1:]], *CELLS[1:]]),
    "is in regions 1 and 2": json.dumps([CELLS[0] + CELLS[1][:1], *CELLS[1:]]),
    "list of 20 cells is not a square": str([[5 * r + c for r, c in each] for each in CELLS]),
    "does not run along": penpa('square,5,4\n[0,0,0,0]\n\n{zE:{"84,94":2}}\n'),
    "input is empty": " \n",
    "no grid found": "Dear Sir or Madam",
    "limit is 100": "https://puzz.link/p?norinori/101/4/0",
    "limit is 100 cells": ("A" * 101 + "\n") * 3,
    "nested deeper": "[" * 50_000,
    "longer than the limit": "0," * 600_000,
    "inflates to more": penpa("square,5,4" + " " * 3_000_000),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_the_cause(message):
    with pytest.raises(InputError, match=message):
        norigen.read(REFUSED[message])


def test_a_bad_grid_among_many_has_its_line():
    text = f'{WIDE_URL}\n{WIDE_URL[:-1]}\n{{"url":\n{SAME["record with a url"]}\n\n{typed()}'
    found = [(each.line, getattr(each, "grid", None)) for each in read_text(text)]
    assert found == [(1, WIDE), (2, None), (3, None), (4, WIDE), (6, WIDE)]


def test_records_stream():
    class Endless:
        def readline(self, limit):
            return SAME["record with a url"] + "\n"

    assert next(read_stream(Endless())).grid == WIDE

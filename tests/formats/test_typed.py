"""Typed rows among what mail, Markdown and source code put around them."""

import json
from pathlib import Path

import pytest

import norigen
from norigen import Grid, InputError
from norigen.formats.entry import Entry
from norigen.formats.reading import read_text
from tests.formats.test_reading import MARKS, PZPRV3
from tests.support.grids import WIDE, WIDE_URL

FIXTURE = Path(__file__).parents[1] / "fixtures" / "awkward.jsonl"
AWKWARD = [json.loads(line) for line in FIXTURE.read_text("utf-8").splitlines()]
GRID = Grid(["AAAAA", "BCCCA", "BDDCE", "BCCCE", "BBBCC"])


def rows_of(grid, alphabet="ABCDE", between=""):
    return [between.join(alphabet[region] for region in row) for row in grid.regions]


def each(pattern):
    return lambda rows: [pattern.format(row, n) for n, row in enumerate(rows, 1)]


def around(before, after=""):
    return lambda rows: (before + "\n".join(rows) + after).split("\n")


DECORATIONS = {
    "quoted": each("> {}"),
    "quoted twice": each(">> {}"),
    "dashes": each("- {}"),
    "bullets": each("  • {}"),
    "numbered": each("{1}. {0}"),
    "named rows": each("Row {1}: {0}"),
    "strings": each("'{}',"),
    "curly quotes": each("“{}”"),
    "code": each("* `{}`"),
    "brackets": each("[{}]"),
    "braces": each("{{{}}},"),
    "escapes": each("{}\\n"),
    "bars": each("| {} |"),
    "table": lambda rows: ["| | |", "|-|-|", *each("|{}|")(rows)],
    "fenced": around("```text\n", "\n```"),
    "tildes": around("~~~\n", "\n~~~"),
    "titled": around("A first try\n=====\n"),
    "title as wide as the rows": around("Grid:\n"),
    "numbered title as wide as the rows": around("Page 1\n"),
    "rule below": around("", "\n-----"),
    "dotted rule": around("", "\n....."),
    "stars": around("* * * * *\n", "\n* * * * *"),
    "long string": around('grid = """\n', '\n"""'),
    "tight string": around('grid = """', '"""'),
    "in a letter": around("Dear all\nHere it is\n\n", "\n\nBest\nAnna"),
}
HAZARDS = {
    "full stops": each("{}."),
    "spaced stops": each("{} !"),
    "backslashes": each("{} \\"),
    "emoji bullets": each("🔹 {}"),
    "arrows": each("-> {}"),
    "bold": each("**{}**"),
    "bare numbers": each("{1} {0}"),
    "tags": each("{}<br>"),
    "commented out": each("// {}"),
    "one string": around('"', '"'),
    "name on the first row": around("my grid: "),
    "remark on the last row": around("", " (the last row)"),
    "rule inside": lambda rows: [*rows[:2], "-----", *rows[2:]],
    "rules between rows": lambda rows: "\n---\n".join(rows).split("\n"),
}


@pytest.mark.parametrize("row", AWKWARD, ids=lambda row: row["name"])
def test_awkward_files_give_their_grids_or_only_a_refusal(row):
    found = list(read_text(row["text"]))
    grids = [one.grid for one in found if isinstance(one, Entry)]
    if grids or row["must"] == "read":
        assert [norigen.convert(grid, "url") for grid in grids] == row["urls"]
        assert len(found) == len(grids)
    else:
        assert found


@pytest.mark.parametrize("between", ["", " ", ","])
@pytest.mark.parametrize("name", DECORATIONS)
def test_decoration_is_peeled_off(name, between):
    assert norigen.read("\n".join(DECORATIONS[name](rows_of(GRID, between=between)))) == [GRID]


@pytest.mark.parametrize("between", ["", " ", ","])
@pytest.mark.parametrize("alphabet", ["-*+.#", "*>-=~", ".#@%&", "=-ABC", "🟥🟦🟩🟨⬛", "АБВГД"])
def test_marks_and_emoji_may_be_labels(alphabet, between):
    assert norigen.read("\n".join(rows_of(GRID, alphabet, between))) == [GRID]


@pytest.mark.parametrize(
    "prose",
    [
        "Easy\nGrid",
        "| Name | Level |\n|--|--|\n| one | easy |\n| two | easy |",
        "- first point\n- second point",
        "Step 1 of 3\nStep 2 of 3",
        "=========",
        "2024",
        "1999",
        "2027-03-01\n2027-03-02",
        "| Day | Done | Hard |\n|-|-|-|\n| Mon | yes | yes |\n| Tue | yes | yes |",
    ],
)
def test_prose_beside_a_link_is_no_grid(prose):
    assert norigen.read(f"{prose}\n\n{WIDE_URL}\n{prose}") == [WIDE]


def test_a_grid_among_many_sentences_is_not_passed_over_with_them():
    lines = [*(f"This is line {'no. ' * n}{n} of a letter" for n in range(8)), *rows_of(GRID)]
    lines.insert(9, "and a line that interrupts it")
    first, link = read_text("\n".join([*lines, "", WIDE_URL]))
    assert not isinstance(first, Entry) and link.grid == WIDE


@pytest.mark.parametrize("marks", ["", MARKS])
def test_what_follows_a_pzprv3_file_belongs_to_it(marks):
    text = f'{PZPRV3}{marks}\ninfo:{{\n "a": "}}",\n\n "b": 1\n}}\n\n{WIDE_URL}\n\n'
    assert norigen.read(text + "\n".join(rows_of(GRID))) == [WIDE, GRID]


LINE_MARKS = "0 -1 0 1\n" * 4 + "0 0 1 0 0\n" * 3


@pytest.mark.parametrize("progress", ["", LINE_MARKS, f"TrialData(1)\n{MARKS}{LINE_MARKS}"])
@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("rows", [["0011", "0011", "0111", "0001"], ["0011", "2211", "2233"]])
def test_a_grid_below_a_pzprv3_file_is_not_taken_for_its_marks(progress, gap, rows):
    above = PZPRV3 + MARKS + (progress and progress + "\n") + gap
    first, second = read_text(above + "\n".join(map(" ".join, rows)))
    assert (first.grid, second.grid) == (WIDE, Grid(rows))
    assert (second.form, second.line) == ("rows", above.count("\n") + 1)


def test_a_link_in_a_record_may_hold_spaces():
    link = "https://puzz.link/p?" + PZPRV3.replace("\n", "/")
    assert norigen.read({"url": link}) == [WIDE]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 1\n1 1\n2 1", "lines of coordinates.* are not read"),
        ("1 2 3 4 5\n6 7 8\n9 10", "cell numbers.* are not read"),
        ("000000011000001\n111011111011110", "bits for walls are not read"),
        ("#####\n#AAB#\n#CCB#\n#####", "a frame or a region"),
        ("AABB\nAABB\n...\nCCDD\nCCDD", "line 3 .* has 3 cells"),
        ("> -;-;*;*\n> -;+;+;*:\n> -;+;+;*:", "text stuck to it"),
        ("NaN,1,1\n2,2,1", "may be a missing value"),
        ("AAB.\nCCB.", "the last column has only marks"),
        ("A\u0391BB\nACCB", "differ only in their script"),
        ("1 [1] 1 1\n[3] 3 3 3", "other text stuck to it"),
        ("1 [1] [1] 1\n1 3 3 1", "marks around them"),
        ("1 1 2 2\n1 3 2 2\n1 3 #N/A 2\n1 3 2 2", "'#N/A' may be a missing value"),
        ("A;B;B;B\nA;B;B;B\n#N/A;C;B;B\nD;D;D;B", "line 3 .* may be a rule, a comment or a row"),
        ("++++\n+++++\n*++=^\n*===^\n**^^^", "line 1 .* has 4 cells"),
        ("%%&\n*@@@\n*===\n====", "line 1 .* has 3 cells"),
        ("1111\n2233\n2244\n2255\n226", "line 5 .* has 3 cells"),
        ("!!%%==\n#!!%==\n#%%^=\n###%^^", "line 3 .* has 5 cells"),
        (f"aabc\naabc\naabc\nddc\n\n{WIDE_URL}", "line 4 .* has 3 cells"),
        (f"{WIDE_URL}\n<html>\n</html>", "holds no janko.at puzzle"),
        ("2 4 5\n1 1 2 2\n3 3 3 2", "says '2 4 5', but .* 3 labels"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        norigen.read(text)


def test_two_grids_with_only_a_comment_between_them_are_not_read_as_one():
    first, second = "AABB\nAABB\nCCCB\n", "DDEE\nDDEE\nFFFF\n"
    with pytest.raises(InputError, match=r"line 5 .* may begin a new grid"):
        norigen.read(f"{first}# second\n{second}")
    assert len(norigen.read(f"{first}\n# second\n{second}")) == 2
    assert norigen.read(f"{first}# lower half\nCCEE\nDDEE\nDDDD")[0].height == 6

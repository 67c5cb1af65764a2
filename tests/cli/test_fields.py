"""Between a user's own files, every field stays for as long as it is true."""

import csv
import json
from pathlib import Path

import pytest

import norigen
from norigen.formats.records import stored_puzzle

FILES = Path(__file__).parents[1] / "fixtures/files"
URL = "https://puzz.link/p?norinori/5/4/b5q0ec2"
OTHER_URL = "https://puzz.link/p?norinori/6/6/rhb7i26f1jms"
AMBIGUOUS = ["AAAB", "AABB", "CCDD", "CCDD"]
GRADED = json.loads(norigen.convert(norigen.grade(URL), "jsonl"))
MINE = {
    "title": "1984",
    "author": "'Tis Zoë",
    "Notes, private": 'one\n"two"',
    "code": "007",
    "picture": "my-puzzle.png",
    "count": 12,
    "price": 2.5,
    "sold": True,
    "tags": ["a", {"b": 1}],
    "looks like a list": "[1, 2]",
    "=heading": "=1+1",
}
COMMANDS = ["solve", "grade", "convert", "repair"]


@pytest.fixture
def through(cli):
    """The records that a command makes of some others."""

    def run(command, *records, code=0):
        text = "\n".join(map(json.dumps, records))
        return cli(command, "-", "--format", "jsonl", stdin=text, code=code).records

    return run


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("known", [{"url": URL}, GRADED | {"seed": "s", "index": 0}])
def test_every_field_stays_in_a_record_and_through_a_table(command, known, through, cli):
    record = known | MINE
    assert through(command, record)[0].items() >= record.items()
    cli(command, "-", "-o", "a.csv", stdin=json.dumps(record))
    cli(command, "a.csv", "-o", "b.csv")
    assert cli("convert", "b.csv", "--format", "jsonl").records[0].items() >= record.items()


def test_keep_has_the_columns_of_a_table(cli):
    Path("a.csv").write_text(f"Title;URL;Notes;;Notes;task\nSpring;{URL};a;b;c;test it\n")
    cli("check", "a.csv", "--keep", "good.jsonl")
    own = {"title": "Spring", "Notes": "a", "column 4": "b", "Notes 5": "c", "own_task": "test it"}
    assert cli("convert", "good.jsonl", "--format", "jsonl").records == [GRADED | own]


def test_a_late_field_gets_a_column_and_stays_text(cli):
    records = {"url": URL}, {"url": OTHER_URL, "answer": "=1+1", "@me": "+1"}
    cli("convert", "-", "-o", "a.csv", stdin="\n".join(map(json.dumps, records)))
    assert [(row["answer"], row["'@me"]) for row in rows("a.csv")] == [("", ""), ("'=1+1", "'+1")]


@pytest.mark.parametrize("command", ["solve", "convert"])
def test_a_grade_stays_however_it_is_spelt(command, through):
    record = GRADED | {"grade": "Easy"}
    assert through(command, record) == [record]


def test_a_name_that_norigen_needs_is_set_aside(through):
    own = {"id": "p17", "grade": "Year 5", "level": "expert", "solution": "page 4"}
    own["url"] = "https://example.org/17"
    found = through("grade", own | {"regions": GRADED["regions"]})
    assert found == [GRADED | {f"own_{key}": value for key, value in own.items()}]


@pytest.mark.parametrize("command", ["solve", "grade"])
def test_a_rejected_grid_keeps_its_fields(command, through):
    record = {"regions": AMBIGUOUS, "title": "Draft", "source": "my notebook", "grade": "easy"}
    (found,) = through(command, record, code=1)
    assert (found["verdict"], found["source"]) == ("multiple", "stdin:1")
    assert (found["title"], found["own_source"]) == ("Draft", "my notebook")
    assert "grade" not in found


def test_a_repair_drops_what_described_the_old_grid(through):
    old = {"puzzle_url": norigen.convert(AMBIGUOUS), "seed": "s", "Effort": 3, "grade": "Year 5"}
    (found,) = through("repair", old | {"title": "Draft"})
    assert found.pop("moves")
    assert found == norigen.grade(found["url"]).record() | {"title": "Draft"}


@pytest.mark.parametrize("sign", ["id", "solution"])
def test_an_edit_by_hand_drops_them_too(sign, through):
    record = {sign: GRADED[sign], "url": OTHER_URL, "grade": "hard", "seed": "s", "title": "Mine"}
    assert through("convert", {"format": 1} | record) == through(
        "convert", {"url": OTHER_URL, "title": "Mine"}
    )


def test_a_link_changed_in_a_table_loses_the_old_grade(cli):
    Path("a.csv").write_text(f"url,id,grade,title\n{OTHER_URL},{GRADED['id']},hard,Mine\n")
    (found,) = cli("convert", "a.csv", "--format", "jsonl").records
    assert found == json.loads(norigen.convert(OTHER_URL, "jsonl", title="Mine"))


def test_fields_that_only_look_like_norigens_go_through_a_table(cli):
    own = {"id": "0123456789abcdef", "date": "in March", "number": "A1"}
    cli("convert", "-", "-o", "a.csv", stdin=json.dumps(own | {"url": URL}))
    (found,) = cli("convert", "a.csv", "--format", "jsonl").records
    assert {key: found[f"own_{key}"] for key in own} == own


def test_a_missing_value_from_pandas_is_no_repeated_field():
    assert norigen.read(f'{{"url": "{URL}", "notes": NaN}}') == norigen.read(URL)


def test_complete_keeps_the_fields_in_a_comment(cli):
    sketch = '# {"title":"Spring"}\n.....\n.AA..\n.....\n.....\n.....'
    assert norigen.complete(sketch, seed=1).extra["title"] == "Spring"
    cli("complete", "-", "--seed", 1, "-o", "a.csv", stdin=sketch)
    assert rows("a.csv")[0]["title"] == "Spring"


def test_a_stored_puzzle_may_have_a_seed_of_the_users_own():
    record = GRADED | {"seed": 42}
    assert stored_puzzle(norigen.read(URL)[0], record).record() == record


def test_a_link_may_be_in_any_field(cli, through):
    found = cli("check", FILES / "link-in-other-field.jsonl", "--format", "jsonl").records
    assert [(each["verdict"], each["url"][-6:]) for each in found] == [
        ("unique", "vf9leg"),
        ("unique", "f4crc0"),
    ]
    assert through("convert", {"url": "https://example.org/?p=1", "play": URL})[0]["url"] == URL
    with pytest.raises(norigen.InputError, match="'a' and 'b' link to different grids"):
        norigen.read({"a": URL, "b": OTHER_URL})

"""Levels, the two walks, and wrong marks."""

import json
from pathlib import Path

import pytest

import norigen
from norigen.core.board import Board
from norigen.words.phrase import Message
from norigen.words.reasons import TRY_SHADE
from norigen.words.voice import ENGLISH
from tests.support.grids import BEYOND_URL, EASY, HARD, MULTIPLE, WIDE_URL, made


def medium_url():
    return norigen.convert(made("8", "medium"))


def message_of(value):
    if isinstance(value, list):
        return list(map(message_of, value))
    if isinstance(value, dict) and "id" in value:
        return Message(value["id"], {key: message_of(v) for key, v in value["args"].items()})
    return value


def test_the_level_is_wherever_the_grade_is(cli):
    (record,) = cli("generate", "-g", "hard", "--seed", "a", "--format", "jsonl").records
    assert record["level"] == norigen.grade(record["url"]).level >= 3
    assert f"level {record['level']}" in cli("grade", record["url"]).stdout
    assert cli("grade", BEYOND_URL, "--format", "jsonl").records[0]["level"] is None
    assert "level" not in cli("grade", BEYOND_URL).stdout
    assert cli("solve", "-", "--format", "jsonl", stdin=json.dumps(record)).records == [record]


def test_a_record_stored_without_a_level_gets_one_only_when_graded():
    record = json.loads(norigen.convert(made("6", "hard"), "jsonl"))
    level = record.pop("level")
    for stored in record, record | {"level": "fiendish"}:
        assert json.loads(norigen.convert(stored, "jsonl")) == stored
        assert json.loads(norigen.convert(norigen.grade(stored), "jsonl"))["level"] == level


def test_the_batch_table_has_the_levels_of_each_set(cli):
    sets = (f'[[set]]\nsize = 6\ngrade = "{grade}"\ncount = 3\n' for grade in ("hard", "easy"))
    Path("r.toml").write_text('seed = "a"\n' + "".join(sets))
    rows = cli("batch", "r.toml", "-o", "out", "-j", 1).stdout.splitlines()
    levels = [
        str(json.loads(x)["level"]) for x in Path("out/puzzles.jsonl").read_text().splitlines()
    ]
    expected = [",".join(sorted(set(each))) for each in (levels[:3], levels[3:])]
    assert [row.split()[2] for row in rows[:3]] == ["levels", *expected]


def test_the_walk_is_the_simplest_in_every_format_unless_asked(cli):
    url = medium_url()
    walks = {o: [s.text for s in norigen.explain(url, order=o)] for o in ("ladder", "simplest")}
    assert walks["ladder"] != walks["simplest"] == [step.text for step in norigen.explain(url)]
    for flags, order in ((), "simplest"), *((("--order", each), each) for each in walks):
        lines = cli("explain", url, *flags).stdout.splitlines()
        assert [line.split(": ", 1)[1] for line in lines if ": " in line] == walks[order]
        records = cli("explain", url, *flags, "--format", "jsonl").records
        assert [record["text"] for record in records] == walks[order]
    cli("explain", url, "--order", "ladder", "-o", "w.html")
    assert walks["ladder"][0] in Path("w.html").read_text("utf-8")
    with pytest.raises(norigen.InputError, match="order"):
        norigen.hint(MULTIPLE, order="best")


def test_a_hint_follows_the_simplest_walk_in_every_format_unless_asked(cli):
    url = medium_url()
    board = Board(norigen.read(url)[0])
    for step in norigen.explain(url):
        if norigen.hint(url, board.marks, order="ladder").step != step:
            break
        board = board.after(step.shade, step.dot)
    else:
        pytest.fail("the two walks never part")
    command = "hint", url, "--marks", "/".join(board.marks)
    assert norigen.hint(url, board.marks).step == step
    assert step.text in cli(*command).stdout
    assert cli(*command, "--format", "jsonl").records[0]["text"] == step.text


def test_a_record_holds_its_reasons(cli):
    records = cli(
        "explain", medium_url(), norigen.convert(HARD), "--order", "ladder", "--format", "jsonl"
    ).records
    for record in records:
        assert ENGLISH.step(message_of(record["message"])) == record["text"]
        assert {"level", "region", "others", "ways", "cases"} <= set(record)
    cases = [case for record in records for case in record["cases"]]
    assert cases and all(case["shade"] and case["fails_at"] for case in cases)
    opened = cli("explain", medium_url(), "--order", "ladder", "--chains").stdout
    for case in cases[0], *cases[0].get("more", ()):
        assert f"then {ENGLISH.part(message_of(case['ending']))}.\n" in opened
        assert f"  {ENGLISH(TRY_SHADE(cells=case['shade']))}\n" in opened


def test_explain_goes_on_past_a_bad_puzzle(cli):
    Path("a.txt").write_text("\n".join(map(norigen.convert, (EASY, MULTIPLE, HARD))))
    result = cli("explain", "a.txt", WIDE_URL, "--format", "jsonl", code=1)
    named = dict.fromkeys((r["source"], r["puzzle"], r["url"]) for r in result.records)
    assert list(named) == [
        ("a.txt:1", EASY.id, norigen.convert(EASY)),
        ("a.txt:3", HARD.id, norigen.convert(HARD)),
        (WIDE_URL, norigen.read(WIDE_URL)[0].id, WIDE_URL),
    ]
    assert "a.txt:2" in result.stderr
    assert cli("explain", "missing.txt", WIDE_URL, "--format", "jsonl", code=2).records
    assert cli("explain", "a.txt", "-n", 3, "--format", "jsonl").records[-1]["puzzle"] == HARD.id
    assert "--format jsonl" in cli("explain", WIDE_URL, "a.txt", code=2).stderr


@pytest.mark.parametrize(
    ("marks", "code", "wrong", "words"),
    [
        ("...../#..../...../...../.....", 0, [[1, 0]], "r2c1 should not be shaded"),
        ("...+./...../...../...../.....", 1, [[0, 3]], "r1c4 should be shaded"),
        ("...#./...../...../...../.....", 0, [], "So shade"),
    ],
)
def test_a_hint_names_wrong_marks(cli, marks, code, wrong, words):
    command = "hint", norigen.convert(EASY), "--marks", marks
    assert cli(*command, "--format", "jsonl", code=code).records[0]["wrong"] == wrong
    text = cli(*command, code=code).stdout
    assert words in text and ("Wrong" in text) == bool(wrong)


def test_no_mark_is_wrong_without_a_single_solution(cli):
    marks = "###./..../..../...."
    command = "hint", norigen.convert(MULTIPLE), "--marks", marks, "--format", "jsonl"
    (record,) = cli(*command, code=1).records
    assert record["status"] == "broken" and "wrong" not in record

"""Control characters from users' files never reach the terminal."""

import json
import sys

import pytest

from norigen import read
from norigen.cli.outputs import Output

URL = "https://puzz.link/p?norinori/5/4/b5q0ec2"
ESCAPES = "\x1b]0;title\x07\x9b2J"
SPELLED = r"\x1b]0;title\x07\x9b2J"


@pytest.mark.parametrize("command", ["explain", "hint", "analyse"])
def test_from_a_catalog(command, cli, tmp_path):
    catalog = cli("catalog", "de").stdout
    assert "Gebiet" in catalog
    (tmp_path / "mine.po").write_text(catalog.replace("Gebiet", ESCAPES), "utf-8")
    shown = cli(command, URL, "--lang", "mine.po").output
    assert SPELLED in shown and "\x1b" not in shown


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such names")
@pytest.mark.parametrize("command", ["check", "solve", "grade", "convert", "analyse"])
def test_from_a_file_name(command, cli, tmp_path):
    (tmp_path / ESCAPES).write_text(URL)
    assert SPELLED in cli(command, ESCAPES).stdout


def test_in_a_usage_error(cli):
    assert SPELLED in cli("hint", URL, ESCAPES, code=2).stderr


def test_a_table_is_changed_only_for_a_terminal(capsys, monkeypatch):
    for is_terminal, name in (False, ESCAPES), (True, SPELLED):
        monkeypatch.setattr(sys.stdout, "isatty", lambda answer=is_terminal: answer)
        with Output(None, "csv", (), ["name"]) as out:
            out.row(read(URL)[0], {"name": ESCAPES})
        assert capsys.readouterr().out == f"\ufeffname\r\n{name}\r\n"


def test_a_record_keeps_them_as_json_escapes(cli):
    record = json.dumps({"url": URL, "title": ESCAPES})
    result = cli("convert", "-", "--format", "jsonl", stdin=record)
    assert result.records[0]["title"] == ESCAPES
    assert result.stdout.strip().isprintable()

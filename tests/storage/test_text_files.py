"""Text files as people save them, and messages that fit the file."""

import os
from pathlib import Path

import pytest

import norigen
from norigen import InputError
from norigen.storage.text import Decoded, plain_text

URL = "https://puzz.link/p?norinori/5/4/b5q0ec2"
FILES = Path(__file__).parents[1] / "fixtures/files"
RECIPE = '[[set]]\nname = "a"\nsize = "6x6"\ncount = 1\ngrade = "easy"\n'
WESTERN = [
    "© B. Press",
    "Noël à Paris",
    "café",
    "£5",
    "0\xa00\xa01\n0\xa01\xa01",
    "“Hi” – it’s",
    "Année 2027 €",
    "Señor Niño",
    "Smørrebrød på ø",
    "Copyright © 2027 Jörg Müller. All rights reserved.",
    "# Größe\n" + "0011\n" * 300 + "end",
    "plain words\n" * 20_000 + "Zoë",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", WESTERN, ids=lambda text: text[:12])
def test_western_text_keeps_its_letters(text, encoding):
    data = text.encode(encoding)
    assert plain_text(data) == text


@pytest.mark.parametrize("start", ["", "\x1b[1m", "RIFF", "# coding: cp1252\n", "+AGE- ~{ab~}"])
def test_valid_utf8_is_never_misread(start):
    for code in (*range(0xA0, 0x500, 7), 0x306E, 0x1F7E5):
        text = f"{start}{chr(code)} B. Press"
        assert plain_text(text.encode()) == text


@pytest.mark.parametrize("before", [0, 3, 4095, 8191, 20_000])
@pytest.mark.parametrize("letter", "©の🟥")
def test_the_first_accent_may_come_late_or_in_pieces(before, letter, tmp_path):
    data = (text := "a" * before + letter + " B. Press").encode()
    (path := tmp_path / "text").write_bytes(data)
    with path.open("rb") as stream:
        assert Decoded(stream).read() == text
    reading, writing = os.pipe()
    cut = min(before + 1, 100)
    with os.fdopen(reading, "rb") as stream:
        os.write(writing, data[:cut])
        lines = Decoded(stream)
        os.write(writing, data[cut:200])
        os.close(writing)
        assert lines.read() == text[:200]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Łamigłówki", "cp1250"),
        ("Günlük bulmacası", "cp1254"),
        ("Noël à Paris", "mac_roman"),
        ("© B. Press", "cp1252"),
        ("Пазл на неделю", "cp1251"),
        ("All rights reserved. Printed by the publisher in Москва", "cp1251"),
        ("Сборник головоломок для всей семьи. " * 200, "cp1251"),
        ("のりのりの問題です", "shift_jis"),
        ('title = "今日のパズルをどうぞ"\n' + RECIPE, "shift_jis"),
        ("Γρίφοι της εβδομάδας", "cp1253"),
        ("每天一道新的谜题，欢迎大家来挑战。", "gbk"),
    ],
    ids=lambda text: text[:9],
)
def test_code_pages_are_refused(text, encoding):
    with pytest.raises(InputError, match=r"^line 3001 .* save it as UTF-8 text$"):
        plain_text(("plain\r\n" * 3000 + text).encode(encoding))


def test_damaged_utf16_is_refused_with_its_line():
    with pytest.raises(InputError, match=r"^line 2 "):
        plain_text("one\ntwo".encode("utf-16")[:-1])


def test_an_index_in_a_code_page_is_refused(cli, tmp_path):
    cli("export", URL, "-o", "out")
    index = tmp_path / "out/index.csv"
    index.write_text(index.read_text("utf-8-sig").replace("easy", "très facile"), "cp1252")
    error = cli("export", URL, "-o", "out", "--add", code=2).stderr
    assert "index.csv: line 2 " in error and "CSV UTF-8" in error


def test_a_recipe_in_a_code_page_is_refused(cli, tmp_path):
    error = cli("batch", FILES / "title-cp1250.toml", code=2).stderr
    assert "line 2 " in error and "save it as UTF-8" in error
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_the_rows_above_a_bad_line_are_not_taken_for_a_grid(gap, cli):
    text = f"{URL}\n\n" + gap.join(["AABB", "AABB", "CCDD", "ééDD"])
    result = cli("convert", "-", "--format", "url", stdin=text.encode("cp1252"), code=2)
    assert result.stdout.split() == [URL]
    assert f"line {text.count(chr(10)) + 1} " in result.stderr


@pytest.mark.parametrize(
    "command",
    [
        ("print", URL, "-o", "out.pdf", "--imprint"),
        ("print", URL, "-o", "out.pdf", "--book", "6x9", "--cover", "c.pdf", "--blurb"),
        ("hint", URL, "--lang"),
        ("batch",),
        ("daily", "--config"),
    ],
    ids=["imprint", "blurb", "catalog", "recipe", "config"],
)
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x89PNG\r\n" + bytes(1_000), "a PNG picture, not text; give a plain text file"),
        (b"# words\n" * 130_000, "this file is longer than the limit of 1,000,000 bytes"),
        (b"#\n" * 50_001, "this file is longer than the limit of 50,000 lines"),
    ],
    ids=["picture", "bytes", "lines"],
)
def test_a_message_fits_its_file(command, data, message, cli, tmp_path):
    (tmp_path / "mine.po").write_bytes(data)
    assert message in cli(*command, "mine.po", code=2).stderr


@pytest.mark.parametrize("command", ["check", "complete"])
def test_grids_keep_their_own_advice(command, cli):
    assert "regions as rows" in cli(command, "-", stdin=b"\x89PNG\r\n", code=2).stderr


NUL_CALLS = {
    "read": lambda name: norigen.read(Path(name)),
    "recipe": lambda name: norigen.batch(name),
    "batch folder": lambda name: norigen.batch("recipe.toml", name),
    "exclude": lambda name: norigen.batch("recipe.toml", "out", exclude=[name]),
    "archive": lambda name: norigen.daily(archive=name),
    "config": lambda name: norigen.daily(config=name),
    "site": lambda name: norigen.site("days", name),
    "export folder": lambda name: norigen.export([URL], name),
    "export grids": lambda name: norigen.export(name, "out"),
    "font": lambda name: norigen.export([URL], "out", font=name),
    "catalog": lambda name: norigen.export([URL], "out", lang=name),
    "sketch": lambda name: norigen.complete(Path(name)),
}


@pytest.mark.parametrize("call", NUL_CALLS)
def test_a_nul_in_an_argument_is_bad_input(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("recipe.toml").write_text(RECIPE)
    with pytest.raises(InputError, match="NUL"):
        NUL_CALLS[call]("a\0.po")


@pytest.mark.parametrize(
    ("command", "text"),
    [
        (("batch",), 'exclude = ["a\\u0000"]\n' + RECIPE),
        (("batch",), RECIPE + '[pack]\nlang = "a\\u0000.po"'),
        (("batch",), RECIPE + '[pack]\nfont = "a\\u0000"'),
        (("daily", "--config"), 'salt_env = "a\\u0000"'),
        (("daily", "--config"), 'tz = "a\\u0000"'),
        (("daily", "--config"), '[site]\nlogo = "a\\u0000"'),
    ],
)
def test_a_nul_in_a_setting_is_bad_input(command, text, cli, tmp_path):
    (tmp_path / "mine.toml").write_text(text)
    assert "a\\x00" in cli(*command, "mine.toml", code=2).stderr

import datetime
import io
import re

import pytest
from babel.messages.pofile import read_po, write_po

import norigen
from norigen import InputError
from norigen.settings.language import voice_for
from norigen.words.catalogs import all_phrases
from norigen.words.phrase import PHRASES
from norigen.words.voice import LANGUAGES, placeholders
from tests.support.grids import EASY, HARD

URL = norigen.convert(HARD)


def own(path, code="it", **entries):
    catalog = read_po(io.StringIO(norigen.catalog(code)))
    for entry in catalog:
        entry.string = entries.get(
            str(entry.context).replace("-", "_").replace(".", "_"), entry.string
        )
    with path.open("wb") as stream:
        write_po(stream, catalog)
    return path


def test_the_template_holds_every_phrase():
    found = {entry.context for entry in read_po(io.StringIO(norigen.catalog())) if entry.id}
    assert found == {name for name in PHRASES if not name.startswith("test.")}


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_every_catalog_is_complete_with_the_right_placeholders(code):
    voice = voice_for(code)
    assert [phrase.id for phrase in all_phrases() if phrase.id not in voice.translated] == []
    for phrase in all_phrases():
        for count in (1, 2):
            wanted = placeholders(phrase.plural or phrase.text)
            assert placeholders(voice.template(phrase, count)) | ({"count"} & wanted) == wanted


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_no_english_is_left_in_steps(cli, code, tmp_path):
    cli("explain", URL, "--lang", code, "--order", "ladder", "-o", "walk.html")
    page = (tmp_path / "walk.html").read_text("utf-8")
    assert f'<html lang="{code}">' in page
    text = re.sub("<[^>]*>", " ", page.partition("<body>")[2])
    text += cli("explain", URL, "--lang", code, "--chains", "--order", "ladder").stdout
    text += cli("hint", URL, "--lang", code, "--marks", "+..#./" + "...../" * 4).stdout
    assert not re.findall(r"\b(the|shaded?|dot|would|Try|Wrong|Step|cells?)\b", text)


def test_a_step_in_german():
    hint = norigen.hint(EASY, lang="de")
    assert (
        hint.text
        == "Das Gebiet bei Z1S4 besteht nur aus zwei Feldern. Schwärze also Z1S4 und Z1S5."
    )
    assert hint.step.message == norigen.hint(EASY).step.message


def test_dates():
    day = datetime.date(2027, 3, 1)
    found = [voice_for(code).date(day) for code in ("en", "de", "ja")]
    assert found == ["1 March 2027", "1. März 2027", "2027年3月1日"]


def test_a_catalog_with_gaps_falls_back_with_one_warning(cli, tmp_path):
    own(tmp_path / "it.po", two_cells="<b>{region}</b> ha due celle")
    result = cli("explain", norigen.convert(EASY), URL, "--lang", "it.po", "--format", "jsonl")
    assert result.records[0]["text"].startswith("<b>the region at r1c4</b> ha due celle. So shade")
    assert result.stderr.count("Warning") == 1 and "in English" in result.stderr
    page = norigen.walkthrough(EASY, lang=tmp_path / "it.po")
    assert '<html lang="it">' in page and "&lt;b&gt;the region" in page and "<b>the" not in page


def test_a_shipped_catalog_can_be_reworded(cli, tmp_path):
    cli("catalog", "de", "-o", "mine.po")
    text = (tmp_path / "mine.po").read_text("utf-8").replace("Schwärze also", "Färbe")
    (tmp_path / "mine.po").write_text(text, "utf-8-sig", newline="\r\n")
    result = cli("hint", norigen.convert(EASY), "--lang", "mine.po")
    assert "Färbe Z1S4 und Z1S5" in result.stdout and not result.stderr
    assert "may hold a translation" in cli("catalog", "de", "-o", "mine.po", code=1).stderr


@pytest.mark.parametrize(
    "text", ["{regione}", "niente", "{region.x}", "{region!r}", "{region:9}", "{region} {", "{}"]
)
def test_a_wrong_placeholder_names_its_entry(tmp_path, text):
    with pytest.raises(InputError, match=r"it\.po: the entry 'two-cells'"):
        norigen.hint(EASY, lang=own(tmp_path / "it.po", two_cells=text))


@pytest.mark.parametrize(
    ("name", "message"),
    [("xx", "unknown language"), ("no.po", "this file does not exist"), ("a.po", "not a valid")],
)
def test_bad_languages(cli, tmp_path, name, message):
    (tmp_path / "a.po").write_text("Dear translator\n")
    assert message in cli("hint", URL, "--lang", name, code=2).stderr

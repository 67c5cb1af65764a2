import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from norigen.draw.lesson_figures import terms
from norigen.settings.language import voice_for
from norigen.words.catalogs import all_phrases, own
from norigen.words.phrase import PHRASES

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("release", ["9cb0438", "28be7bc"])
def test_a_stored_catalog_keeps_every_translation_when_the_english_changes(release):
    path = FIXTURES / release / "mine.po"
    voice, _ = own(path.read_text("utf-8"), "mine")
    with path.open("rb") as stream:
        entries = [each for each in read_po(stream) if each.context in PHRASES]
    stored = {
        each.context: each.string[0] if each.pluralizable else each.string for each in entries
    }
    stored = {name: text for name, text in stored.items() if text}
    assert stored
    assert {name: voice.template(PHRASES[name]) for name in stored} == stored


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("en", "pencil|empty cells"),
        ("de", r"Bleistift|\b(man|wir)\b"),
        ("fr", "crayon|échou"),
        ("es", "lápiz|enunciado"),
        ("ja", "鉛筆|そこで、"),
    ],
)
def test_no_phrase_has_a_straight_apostrophe_or_a_word_to_avoid(code, unwanted):
    texts = map(voice_for(code).template, all_phrases())
    assert [text for text in texts if re.search(f"'|{unwanted}", text)] == []


def test_the_first_page_defines_no_term_of_the_later_lessons():
    assert not re.search("choice|suppose", " ".join(terms()))

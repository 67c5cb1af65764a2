import datetime
import pickle
import shutil
import subprocess
from pathlib import Path

import pytest

import norigen
from norigen import InputError
from norigen.book.chapters import numbered
from norigen.settings.language import voice_for
from norigen.words import po, printing
from norigen.words.locales import date_in
from norigen.words.phrase import PHRASES

FILES = Path(__file__).parents[1] / "fixtures" / "files"
DAY = datetime.date(2027, 1, 5)
FIRSTS = {
    ("fr", "2027-03-01"): "1er mars 2027",
    ("fr-CA", "2027-03-01"): "1er mars 2027",
    ("fr", "2027-03-21"): "21 mars 2027",
    ("en", "2027-03-01"): "1 March 2027",
}
ENTRY = 'msgctxt "name.two-cells"\nmsgid "Two-cell region"\nmsgstr "{}"\n'
PLURAL = 'msgid "a"\nmsgid_plural "b"\n'
needs_gettext = pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")

# What follows a header of three lines, and the line at which it is refused.
SYNTAX = {
    'msgid "a" msgstr "b" "c" # note\n': None,
    'msgid "a"\nmsgstr "b\\\nc"\n': None,
    'domain "x"\nmsgid "a"\nmsgstr "\\303\\xa4"': None,
    '#, fuzzy\n#| msgctxt "c"\n#| msgid ""\n#| "z"\nmsgid "a"\nmsgstr "b\\n"\n': None,
    '#~| msgid "z"\n#~ msgid "a"\n#~ msgstr ""\n#~ "b"\n#~\n': None,
    '#: a b:c:\n#.\nmsgid "a"\nmsgstr "{"\nmsgctxt ""\nmsgid "a"\nmsgstr ""\n': None,
    '#note\n#,fuzzy\n#~ msgid "a"\n#~ msgstr "b"\n': None,
    PLURAL + 'msgstr [ 0 ] ""\nmsgstr[1] ""\nmsgstr[2] "c"\n': None,
    'msgid "a"\nmsgstr "b\n': 5,
    'msgid "a"\nmsgstr ""\n"b"\n"c\n': 7,
    'msgid "a"\nmsgstr ""\n"\\q"\n': 6,
    'msgid "a"\nmsgstr b"\n': 5,
    'msgid "a"\nmsgstr "b"c"\n': 5,
    'msgid "a"\nmsgstr “b”\n': 5,
    'msgid "a"\nmsgstr "\\q"\n': 5,
    'msgid "a"\nmsgstr "b\\n"\n': 5,
    'msgid "a"\nmsgstr\n': 5,
    'msgid "a"\n': 4,
    'msgstr "a"\n': 4,
    'msgid "a"\n# note\nmsgstr "b"\n': 5,
    'msgid "a"\nmsgstr[0] "b"\n': 5,
    PLURAL + 'msgstr "c"\n': 6,
    PLURAL + 'msgstr[0] "c"\nmsgstr[999999999] "d"\n': 7,
    'msgid "a"\nmsgstr "b"\nmsgid "a"\nmsgstr "c"\n': 6,
    '#~ msgid "a"\nmsgstr "b"\n': 5,
    "<<<<<<< HEAD\n": 4,
}


@pytest.fixture
def saved(tmp_path):
    def save(body="", header="", charset="UTF-8", encoding=None):
        head = f'msgid ""\nmsgstr "Content-Type: text/plain; charset={charset}\\n"\n"{header}\\n"\n'
        (path := tmp_path / "mine.po").write_text(head + body, encoding or charset)
        return path

    return save


def name_in(lang):
    return voice_for(lang).template(PHRASES["name.two-cells"])


@pytest.mark.parametrize(("body", "line"), SYNTAX.items())
def test_syntax(saved, body, line):
    path = saved(body + "\n" + ENTRY.format("Due") if line is None else body)
    if line is None:
        assert name_in(path) == "Due"
    else:
        with pytest.raises(InputError, match=rf"mine\.po: line {line}: "):
            voice_for(path)


@needs_gettext
@pytest.mark.parametrize(("body", "line"), SYNTAX.items())
def test_msgfmt_gives_the_same_verdict(saved, body, line):
    run = subprocess.run(["msgfmt", "-o", "-", saved(body)], capture_output=True)
    assert (run.returncode == 0) == (line is None)


@needs_gettext
@pytest.mark.parametrize("code", ["de-AT", "es-MX", "ja", "ru", "sr@latin"])
def test_msgfmt_reads_our_templates(code):
    text = norigen.catalog(code).encode()
    assert not subprocess.run(["msgfmt", "-o-", "-"], input=text, capture_output=True).returncode


def test_a_lost_quote():
    with pytest.raises(InputError, match=r"line 9: .*a quote is not closed"):
        voice_for(FILES / "lost-quote.po")


@pytest.mark.parametrize("name", ["obsolete-previous", "header-date", "plural-placeholder"])
def test_catalogs_as_tools_leave_them(name):
    assert name_in(FILES / f"{name}.po") == "Gebied van twee"


def test_a_form_that_no_count_takes_may_be_empty():
    voice = pickle.loads(pickle.dumps(voice_for(FILES / "unused-plural-empty.po")))
    said = [voice(PHRASES["book.count"](count=count)) for count in (1, 5, 1002)]
    assert said == ["1 zagadka", "5 zagadek", "1002 zagadki"]


def test_a_half_filled_plural_stays_english_and_is_named(saved):
    body = (FILES / "range-of-21.po").read_text("utf-8").partition("\n\n")[2]
    warnings = []
    voice = voice_for(saved(body.partition("msgstr[1]")[0]), warnings.append)
    assert voice.template(printing.HOLDS) == "puzzle {numbers}" and "'book.holds'" in warnings[0]


def test_an_unfilled_rule_is_the_languages_own(saved):
    body = (FILES / "range-of-21.po").read_text("utf-8").partition("\n\n")[2]
    path = saved(body, "Language: ru\\nPlural-Forms: nplurals=INTEGER; plural=EXPRESSION;")
    assert voice_for(path).template(printing.HOLDS, 21) == "задача {numbers}"


@pytest.mark.parametrize(
    "rule", ["1000000000; plural=n", "0; plural=0", "x", "2", "2; plural=n", "2; plural=1/n"]
)
def test_a_bad_rule_is_named(saved, rule):
    with pytest.raises(InputError, match="Plural-Forms"):
        voice_for(saved(header=f"Plural-Forms: nplurals={rule};"))


@pytest.mark.parametrize(
    ("text", "charset", "encoding"),
    [
        ("Dwóch pól łąka", "ISO-8859-2", None),
        ("Две клетки", "KOI8-R", None),
        ("二マスの表", "Shift_JIS", None),
        ("Größe für zwei", "ISO-8859-1", "utf-8"),
        ("Größe für zwei", "CHARSET", "utf-8"),
    ],
)
def test_charsets(saved, text, charset, encoding):
    assert name_in(saved(ENTRY.format(text), "", charset, encoding)) == text


def test_escapes(saved):
    assert name_in(saved(ENTRY.format(r"\303\xa4 \"\\n\""))) == 'ä "\\n"'


@pytest.mark.parametrize(
    ("code", "tag", "date"),
    [
        ("sr@latin", "sr-Latn", "5. januar 2027."),
        ("sr_RS.UTF-8@latin", "sr-Latn-RS", "5. januar 2027."),
        ("sr", "sr", "5. јануар 2027."),
        ("be@latin", "be-Latn", "2027-01-05"),
        ("zh_TW", "zh-TW", "2027年1月5日"),
        ("de_US@euro", "de-US", "5. Januar 2027"),
        ("fa", "fa", "5 ژانویه 2027"),
        ("no idea", "en", "5 January 2027"),
    ],
)
def test_a_header_gives_dates(saved, code, tag, date):
    voice = voice_for(saved(header=f"Language: {code}"))
    assert (voice.code, voice.date(DAY).replace("\u202f", " ")) == (tag, date)


def test_a_region_gives_dates():
    found = [voice_for(code).date(DAY) for code in ("en", "en-US", "en_us.UTF-8", "de-AT")]
    assert found == ["5 January 2027", "January 5, 2027", "January 5, 2027", "5. Jänner 2027"]
    assert name_in("de-AT") == name_in("de") != name_in("en-US")


def test_a_regions_catalog_starts_from_its_language():
    austrian, german = (po.parse(norigen.catalog(code)) for code in ("de-AT", "de"))
    assert po.header_field(austrian, "language") == "de_AT"
    assert austrian | {po.HEADER: None} == german | {po.HEADER: None}


def test_a_range_takes_a_plural():
    voice = voice_for(FILES / "range-of-21.po")
    said = [voice.part(numbered(printing.HOLDS, each)) for each in (range(21), range(20, 21))]
    assert said == ["задачи 1–21", "задача 21"]


def test_a_nul_in_a_path():
    with pytest.raises(InputError, match="NUL"):
        voice_for("a\0.po")


@pytest.mark.parametrize(("lang", "day"), FIRSTS)
def test_the_first_of_the_month(lang, day):
    assert date_in(lang, datetime.date.fromisoformat(day), "long") == FIRSTS[lang, day]


def test_the_french_first_in_other_forms():
    found = [date_in("fr", datetime.date(2027, 3, 1), form) for form in ("full", "short", "LLLL")]
    assert found == ["lundi 1er mars 2027", "01/03/2027", "mars"]


def test_dates_in_pages(browser):
    script = (Path(norigen.__file__).parent / "web/static/site/dates.js").read_text("utf-8")
    wanted = {
        "en": "5 January 2027",
        "en-US": "January 5, 2027",
        "de-AT": "5. Jänner 2027",
        "sr-Latn": "5. januar 2027.",
        "be-Latn": "5 January 2027",
        "fa": "5 ژانویه 2027",
        "th": "5 มกราคม 2027",
    }
    with browser.new_page() as page:
        page.add_script_tag(content=script.replace("export ", ""))
        show = "([lang, day]) => { document.documentElement.lang = lang; return longDate(day) }"
        found = {lang: page.evaluate(show, [lang, str(DAY)]) for lang in wanted}
        assert {key: page.evaluate(show, list(key)) for key in FIRSTS} == FIRSTS
    # Browsers differ in a Persian vowel sign and in naming the era in Thai.
    plain = {k: v.replace("\u0654", "").replace("ค.ศ. ", "") for k, v in found.items()}
    assert plain == wanted


@needs_gettext
def test_every_shipped_catalog_passes_the_checks_of_msgfmt():
    catalogs = list((Path(norigen.__file__).parent / "words" / "locale").glob("*.po"))
    assert catalogs
    for path in catalogs:
        run = subprocess.run(["msgfmt", "-c", "-o-", path], capture_output=True)
        assert not run.returncode, run.stderr.decode()

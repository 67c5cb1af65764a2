"""Language codes as people write them, and the dates of each language."""

import datetime
import re
from functools import cache

from babel import Locale, localedata
from babel.core import get_global
from babel.dates import format_date

_CODE = re.compile(
    r"(?P<language>[a-z]{2,3})(-(?P<script>[a-z]{4}))?(-(?P<region>[a-z]{2}|[0-9]{3}))?"
    r"(-[\w-]*)?(\.[\w-]+)?(@(?P<variant>\w+))?"
)
# gettext names a script after an @, as in sr@latin.
_SCRIPTS = {
    "Latn": ("latin", "latn", "ijekavianlatin", "iqtelif", "roman"),
    "Cyrl": ("cyrillic", "cyrl"),
    "Arab": ("arabic", "arab"),
    "Deva": ("devanagari", "deva"),
    "Hans": ("hans",),
    "Hant": ("hant",),
}


def tag_of(code: str) -> str | None:
    """A code as an HTML language tag, such as sr-Latn-RS for sr_RS@latin. None if invalid."""
    if not (found := _CODE.fullmatch(code.strip().lower().replace("_", "-"))):
        return None
    named = (script for script, names in _SCRIPTS.items() if found["variant"] in names)
    script = next(named, (found["script"] or "").title())
    return "-".join(filter(None, (found["language"], script, (found["region"] or "").upper())))


@cache
def locale_of(tag: str) -> Locale | None:
    """The nearest locale that has dates in the tag's language and script."""
    language, *rest = tag.split("-")
    language = get_global("language_aliases").get(language, language).partition("_")[0]
    region = next((part for part in rest if len(part) < 4), "")
    likely = get_global("likely_subtags")
    usual = likely.get(language, "_").split("_")[1]
    regional = likely.get(f"{language}_{region}", f"_{usual}").split("_")[1]
    script = next((part for part in rest if len(part) == 4), regional)
    names = [f"{language}_{script}_{region}", f"{language}_{script}"]
    if script == usual:
        names = [names[0], f"{language}_{region}", names[1], language]
    return next((Locale.parse(name) for name in names if localedata.exists(name)), None)


def date_in(tag: str, day: datetime.date, form: str) -> str:
    """Always Gregorian. Plain English is British, and an unknown language gets numbers."""
    if locale := locale_of("en-GB" if tag == "en" else tag):
        text = format_date(day, form, locale)
        # French writes the first of the month as an ordinal, which Babel's patterns cannot.
        return re.sub(r"\b1(?=\s)", "1er", text) if locale.language == "fr" else text
    return f"{day.month:02}" if form == "LLLL" else day.isoformat()

"""gettext catalogs: those that ship, a user's own, and the template for a new one."""

import io
import re
from contextlib import suppress
from functools import cache
from gettext import c2py
from importlib.resources import files
from string import Formatter

from babel.messages import Catalog
from babel.messages.plurals import get_plural
from babel.messages.pofile import write_po

from norigen.core.errors import InputError, excerpt
from norigen.core.version import VERSION
from norigen.words import lessons, pages, player, po, printing, reasons
from norigen.words.locales import locale_of, tag_of
from norigen.words.phrase import Phrase, phrases_in
from norigen.words.voice import LANGUAGES, PLURAL_CYCLE, Voice, placeholders

MOST_FORMS = 10  # the limit on a catalog's plural forms; Arabic and Welsh have six


def all_phrases() -> list[Phrase]:
    """Every phrase of the package, by module."""
    modules = reasons, lessons, pages, player, printing
    return list(dict.fromkeys(phrase for module in modules for phrase in phrases_in(module)))


def _check_placeholders(phrase: Phrase, text: str, line: int) -> None:
    wanted = placeholders(phrase.plural or phrase.text)
    entry = f"the entry {phrase.id!r} at line {line}"
    try:
        fields = [each for each in Formatter().parse(text) if each[1] is not None]
    except ValueError:
        raise InputError(f"{entry} has a brace without its match; write {{{{ for a brace") from None
    names = ", ".join(f"{{{name}}}" for name in sorted(wanted)) or "none"
    for _, name, form, conversion in fields:
        if name not in {*wanted, *placeholders(phrase.text)} or form or conversion:
            shown = f"{{{name}{f'!{conversion}' * bool(conversion)}{f':{form}' * bool(form)}}}"
            raise InputError(f"{entry} has the placeholder {excerpt(shown)}; its own are {names}")
    # A plural form may spell its number out.
    if lost := wanted - placeholders(text) - ({"count"} if phrase.plural else set()):
        raise InputError(f"{entry} lacks the placeholder {{{min(lost)}}}")


def _plural_forms(catalog: po.Entries, tag: str) -> str:
    """The header's plural rule, or the language's usual one if the header leaves it blank."""
    given = po.header_field(catalog, "plural-forms")
    if given and not ("INTEGER" in given and "EXPRESSION" in given):
        return given
    return str(get_plural(locale_of(tag) or locale_of(tag.partition("-")[0]) or "en"))


def _form_for(plural_forms: str) -> list[int]:
    """The index of the plural form for each count from 0 to 199."""
    number = re.search(r"nplurals\s*=\s*([0-9]{1,2})\b", plural_forms)
    if not number or not 1 <= int(number[1]) <= MOST_FORMS:
        raise InputError(
            f"Plural-Forms needs an nplurals from 1 to {MOST_FORMS}, but is {excerpt(plural_forms)}"
        )
    rule = found[1].strip() if (found := re.search(r"plural\s*=([^;]*)", plural_forms)) else ""
    with suppress(ValueError, ArithmeticError, SyntaxError):
        forms = list(map(c2py(rule), range(2 * PLURAL_CYCLE)))
        if all(0 <= form < int(number[1]) for form in forms):
            return forms
    raise InputError(f"the Plural-Forms rule {excerpt(rule)} does not work")


def _voice(catalog: po.Entries, tag: str) -> Voice:
    """A phrase stays English if its entry is fuzzy, or lacks a plural form that is in use."""
    form_for, translated = _form_for(_plural_forms(catalog, tag)), {}
    # An id keeps its meaning, so an entry holds even if its English has been reworded since.
    by_id = {context: entry for (context, _), entry in catalog.items() if not entry.fuzzy}
    for phrase in all_phrases():
        exact, plain = catalog.get((phrase.id, phrase.text)), catalog.get((None, phrase.text))
        if not (entry := exact or by_id.get(phrase.id) or plain) or entry.fuzzy:
            continue
        used = sorted(set(form_for)) if phrase.plural else [0]
        if used[-1] < len(entry.forms) and all(entry.forms[at] for at in used):
            for at in used:
                _check_placeholders(phrase, entry.forms[at], entry.line)
            translated[phrase.id] = entry.forms
    return Voice(tag, translated, form_for)


@cache
def _shipped_catalog(language: str) -> po.Entries:
    if language == "en" or language not in LANGUAGES:
        return {}
    return po.parse((files("norigen.words") / "locale" / f"{language}.po").read_text("utf-8"))


@cache
def shipped(language: str, tag: str) -> Voice:
    """A language that ships, with the dates of `tag`, such as de-AT."""
    return _voice(_shipped_catalog(language), tag)


def own(text: str, name: str) -> tuple[Voice, list[str]]:
    """Read a user's catalog. Return its voice, and the ids of the phrases left in English.

    Partly translated ids come first. The language is taken from the header, or else from the
    file's `name`, or else is English.
    """
    if not (catalog := po.parse(text)):
        raise InputError("this catalog has no entries; `norigen catalog` writes one to fill in")
    named = tag_of(name) or "en"
    tag = tag_of(po.header_field(catalog, "language")) or (named if locale_of(named) else "en")
    voice = _voice(catalog, tag)
    begun = {context for (context, _), entry in catalog.items() if any(entry.forms)}
    missing = [phrase.id for phrase in all_phrases() if phrase.id not in voice.translated]
    return voice, sorted(missing, key=lambda each: each not in begun)


def template(code: str | None = None) -> str:
    """A catalog to fill in for `code`. For a shipped language it is already filled in."""
    tag = "en" if code is None else tag_of(code) or ""
    language = tag.partition("-")[0]
    if not language or not locale_of(language):
        raise InputError(f"{excerpt(code)} is not a language code, such as it or pt-BR")
    entries = shipped(language, tag).translated
    plural_forms = _plural_forms(_shipped_catalog(language), tag)
    catalog = Catalog(project="norigen", version=VERSION, fuzzy=False)
    catalog.mime_headers = [("Plural-Forms", plural_forms)]
    for phrase in all_phrases():
        blank = ("",) * (catalog.num_plurals if phrase.plural else 1)
        forms = entries.get(phrase.id, blank)
        source = (phrase.text, phrase.plural) if phrase.plural else phrase.text
        catalog.add(source, tuple(forms) if phrase.plural else forms[0], context=phrase.id)
    stream = io.BytesIO()
    write_po(stream, catalog, width=100, omit_header=True)
    header = {
        "Project-Id-Version": f"norigen {VERSION}",
        "Language": tag.replace("-", "_") if code else "",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": plural_forms,
    }
    lines = "".join(f'"{key}: {value}\\n"\n' for key, value in header.items())
    note = "# Model-made, and not reviewed by a native speaker.\n" if entries else ""
    return f'{note}msgid ""\nmsgstr ""\n{lines}\n{stream.getvalue().decode()}'

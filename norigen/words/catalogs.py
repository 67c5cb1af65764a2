"""gettext catalogs: those that ship, a user's own, and the template for a new one."""

import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import cache
from gettext import NullTranslations, c2py
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from norigen import words
from norigen.core.errors import InputError, excerpt
from norigen.core.version import VERSION
from norigen.words.phrase import Phrase, phrases_in
from norigen.words.voice import Voice, placeholders

Forms = tuple[str, ...]  # one translation, or one for each plural form
_compiled: Callable[[str], Callable[[int], int]] = cache(c2py)


def all_phrases() -> list[Phrase]:
    """Every phrase of the package, by module."""
    modules = (import_module(f"{words.__name__}.{m.name}") for m in iter_modules(words.__path__))
    return list(dict.fromkeys(phrase for module in modules for phrase in phrases_in(module)))


class Translations(NullTranslations):
    """Entries by their context, which is a phrase's id."""

    def __init__(self, entries: dict[str, Forms], plural_rule: str) -> None:
        super().__init__()
        self.entries, self._plural_rule = entries, plural_rule

    def pgettext(self, context: str, message: str) -> str:
        return self.entries.get(context, (message,))[0]

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        if forms := self.entries.get(context):
            return forms[_compiled(self._plural_rule)(n)]
        return super().npgettext(context, msgid1, msgid2, n)


def _check(phrase: Phrase, text: str) -> None:
    wanted, entry = placeholders(phrase.plural or phrase.text), f"the entry {phrase.id!r}"
    try:
        fields = [each for each in Formatter().parse(text) if each[1] is not None]
    except ValueError:
        raise InputError(f"{entry} has a brace without its match; write {{{{ for a brace") from None
    names = ", ".join(f"{{{name}}}" for name in sorted(wanted)) or "none"
    for _, name, form, conversion in fields:
        if name not in wanted or form or conversion:
            shown = f"{{{name}{f'!{conversion}' * bool(conversion)}{f':{form}' * bool(form)}}}"
            raise InputError(f"{entry} has the placeholder {excerpt(shown)}; its own are {names}")
    # A plural form may spell its number out.
    if lost := wanted - placeholders(text) - ({"count"} if phrase.plural else set()):
        raise InputError(f"{entry} lacks the placeholder {{{min(lost)}}}")


def _parsed(text: str) -> Catalog:
    try:
        with redirect_stdout(io.StringIO()):  # Babel prints what it is about to raise
            return read_po(io.StringIO(text), ignore_obsolete=True, abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        raise InputError(f"this is not a valid .po catalog: {excerpt(str(error), 120)}") from None


def _entries(catalog: Catalog) -> Iterator[tuple[str, Forms]]:
    """Fuzzy and empty entries are left out, as gettext leaves them."""
    for phrase in all_phrases():
        entry = catalog.get(phrase.text, phrase.id) or catalog.get(phrase.text)
        if entry is None or entry.fuzzy:
            continue
        forms = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ())
        if not any(forms):
            continue
        if phrase.plural and (len(forms) != catalog.num_plurals or not all(forms)):
            raise InputError(f"the entry {phrase.id!r} needs {catalog.num_plurals} plural forms")
        for text in forms:
            _check(phrase, text)
        yield phrase.id, forms


def _plural_rule(catalog: Catalog) -> str:
    try:
        rule = _compiled(catalog.plural_expr)
        if all(0 <= rule(n) < catalog.num_plurals for n in range(200)):
            return catalog.plural_expr
    except (ValueError, ZeroDivisionError):
        pass
    raise InputError(f"the Plural-Forms rule {excerpt(catalog.plural_expr)} does not work")


def _voice(catalogs: list[Catalog], code: str) -> Voice:
    entries = dict(entry for catalog in catalogs for entry in _entries(catalog))
    return Voice(Translations(entries, _plural_rule(catalogs[0])), code)


def _shipped_catalogs(code: str) -> list[Catalog]:
    folder = files(words) / "locale" / code
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    return [_parsed(path.read_text("utf-8")) for path in paths if path.name.endswith(".po")]


@cache
def shipped(code: str) -> Voice:
    return _voice(_shipped_catalogs(code), code)


def own(text: str, name: str) -> tuple[Voice, list[str]]:
    """A user's catalog, and the ids of the phrases that it leaves in English.

    Its language is the header's, or else its file's `name`, or else English.
    """
    catalog = _parsed(text)
    code = catalog.locale_identifier
    if not code:
        try:
            code = str(Locale.parse(name.replace("-", "_")))
        except (ValueError, UnknownLocaleError):
            code = "en"
    if not len(catalog):
        raise InputError("this catalog has no entries; `norigen catalog` writes one to fill in")
    voice = _voice([catalog], code.partition("@")[0].replace("_", "-"))
    return voice, [phrase.id for phrase in all_phrases() if not voice.has(phrase)]


def template(code: str | None = None) -> str:
    """A catalog to fill in, for the language `code`. One that ships comes filled."""
    try:
        locale = None if code is None else Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise InputError(f"{excerpt(code)} is not a language code, such as it or pt-BR") from None
    known = (files(words) / "locale" / str(locale)).is_dir()
    entries = {
        key: forms
        for each in (_shipped_catalogs(str(locale)) if known else ())
        for key, forms in _entries(each)
    }
    catalog = Catalog(locale, project="norigen", version=VERSION, fuzzy=False)
    for phrase in all_phrases():
        blank = ("",) * (catalog.num_plurals if phrase.plural else 1)
        forms = entries.get(phrase.id, blank)
        catalog.add(
            (phrase.text, phrase.plural) if phrase.plural else phrase.text,
            forms if phrase.plural else forms[0],
            context=phrase.id,
        )
    stream = io.BytesIO()
    write_po(stream, catalog, width=100, omit_header=True)
    header = {
        "Project-Id-Version": f"norigen {VERSION}",
        "Language": str(locale or ""),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": catalog.plural_forms,
    }
    lines = "".join(f'"{key}: {value}\\n"\n' for key, value in header.items())
    note = "# Model-made and unreviewed.\n" * known
    return f'{note}msgid ""\nmsgstr ""\n{lines}\n{stream.getvalue().decode()}'

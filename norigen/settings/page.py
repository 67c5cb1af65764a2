"""The `[page]` table of a recipe, and what packs and sites have in common with it."""

from typing import Annotated, Self

from norigen.core.colour import parse_colour
from norigen.core.errors import InputError, excerpt
from norigen.core.names import LONGEST_TITLE
from norigen.settings.language import HELP, Language
from norigen.settings.model import Settings, is_file_name, must_be, read_by, setting
from norigen.words.pages import DEFAULT_TITLE
from norigen.words.voice import Voice

TINT_HELP = "Tint the cells that were drawn in a puzzle's sketch. Default: on."


def title_text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{key} must be some text, not {excerpt(value)}")
    if len(value) > LONGEST_TITLE:
        raise InputError(f"the {key} has {len(value)} characters, and the limit is {LONGEST_TITLE}")
    return " ".join(value.split())


def _colour(_key: str, value: object) -> str:
    """Accept a colour as text or as a number, since TOML reads a bare 336699 as a number."""
    parse_colour(value)
    return str(value)


def _is_language(lang: object) -> bool:
    return isinstance(lang, Voice) or is_file_name(lang)


Title = Annotated[str, read_by(title_text)]
ColourText = Annotated[str, read_by(_colour)]
Lang = Annotated[Language, must_be("a code or a .po file", _is_language)]


class Page(Settings):
    title: Title = setting("Norinori", "Default: Norinori.")
    lang: Lang = setting(None, HELP, "CODE|FILE.po")
    tint: bool = setting(True, TINT_HELP)

    def titled(self, voice: Voice) -> Self:
        """A copy with the default title in the language of `voice`, unless a title was given."""
        if "title" in self.model_fields_set:
            return self
        return self.model_copy(update={"title": voice(DEFAULT_TITLE())})

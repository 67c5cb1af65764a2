"""The fonts of a PDF. Each is embedded, and none is asked for a character that it lacks."""

import hashlib
import io
import unicodedata
from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from norigen.core.errors import InputError
from norigen.render.assets import BOLD, REGULAR, font_bytes


def _registered(data: bytes) -> TTFont:
    font = TTFont(hashlib.sha256(data).hexdigest()[:16], io.BytesIO(data))
    pdfmetrics.registerFont(font)
    return font


@cache
def _bundled(name: str) -> TTFont:
    return _registered(font_bytes(name))


def _lacking(font: TTFont, text: str) -> list[str]:
    return [char for char in text if not font.face.charToGlyph.get(ord(char))]


class Typeface:
    """A user's font sets whatever it can, and the bundled one the rest."""

    def __init__(self, custom: bytes | None = None) -> None:
        try:
            self._custom = [] if custom is None else [_registered(custom)]
        except Exception as error:  # a damaged font fails in whichever way its parser trips
            raise InputError(
                f"the font cannot be embedded; it must be TrueType (.ttf): {error}"
            ) from None

    def font_for(self, text: str, bold: bool = False) -> str:
        fonts = [*self._custom, *([_bundled(BOLD)] if bold else []), _bundled(REGULAR)]
        for font in fonts:
            if not _lacking(font, text):
                return str(font.fontName)
        char = _lacking(fonts[0], text)[0]
        raise InputError(
            f"the font has no {char!r} (U+{ord(char):04X}); choose a TrueType font that has it"
            " with --font, or with `font` in a recipe"
        )

    def settable(self, text: str) -> str:
        """A user's text as it will be set, if it can be."""
        text = unicodedata.normalize("NFC", text)
        if any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
            raise InputError(
                "right-to-left text would print backwards, whatever the --font; use another title"
            )
        self.font_for(text)
        return text

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return pdfmetrics.stringWidth(text, self.font_for(text, bold), size)

    def wrapped(self, text: str, size: float, width: float, bold: bool = False) -> list[str]:
        """Lines break at spaces, or within a word that is too long for one."""
        lines = []
        while text:
            end = 1
            while end < len(text) and self.width(text[: end + 1], size, bold) <= width:
                end += 1
            if end < len(text) and " " in text[1 : end + 1]:
                end = text.rindex(" ", 1, end + 1)
            lines.append(text[:end])
            text = text[end:].lstrip()
        return lines

    def shortened(self, text: str, size: float, width: float) -> str:
        if self.width(text, size) <= width:
            return text
        return self.wrapped(text, size, width - 2 * size)[0] + "..."

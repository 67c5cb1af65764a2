"""The fonts of a PDF. Each is embedded, and none is asked for a character that it lacks."""

import hashlib
import io
import re
import unicodedata
from bisect import bisect_right
from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from norigen.core.errors import InputError
from norigen.render.assets import BOLD, REGULAR, font_bytes

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"  # scripts that are written without spaces
_NEVER_FIRST = (
    ",.:;!?)\\]»、。，．・：；？！）」』】〕〉》ー〜々ゝゞヽヾ"
    "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ"
)
_NEVER_LAST = "(\\[«（「『【〔〈《"
_BREAK = re.compile(
    rf"(?:(?<= )|(?<=[^\W\d]-)|(?<=[{_WIDE}])|(?=[{_WIDE}]))"
    rf"(?![ {_NEVER_FIRST}])(?<![{_NEVER_LAST}])(?<!« )"
)
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\ufeff"))


def unbroken(text: str) -> list[str]:
    """The pieces between which a line may break, each with the spaces after it."""
    return [piece for piece in _BREAK.split(text) if piece]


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
            " with `font`"
        )

    def settable(self, text: str) -> str:
        """A user's text as it will be set, if it can be."""
        text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
        if any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
            raise InputError(
                "right-to-left text would print backwards, whatever the `font`; use other words"
            )
        self.font_for(text)
        return text

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return pdfmetrics.stringWidth(text, self.font_for(text, bold), size)

    def wrapped(self, text: str, size: float, width: float, bold: bool = False) -> list[str]:
        """A word that is too long for a line of its own is split, with a hyphen."""
        lines, line = [], ""
        for piece in unbroken(text):
            if line and self.width((line + piece).rstrip(), size, bold) <= width:
                line += piece
                continue
            lines += [line.rstrip()] if line else []
            line = piece
            most = int(20 * width / size) + 2  # more letters than any line holds
            while len(word := line[:most].rstrip()) > 1 and self.width(word, size, bold) > width:
                end = max(1, self._fitting(word, "-", size, width, bold))
                lines.append(word[:end] + "-" * word[end - 1 : end + 1].isalpha())
                line = line[end:]
        return [*lines, line.rstrip()] if line.strip() else lines

    def _fitting(self, text: str, ending: str, size: float, width: float, bold: bool) -> int:
        """How many characters leave room for `ending`."""
        ends = range(1, len(text) + 1)
        return bisect_right(
            ends, width, key=lambda end: self.width(text[:end] + ending, size, bold)
        )

    def shortened(self, text: str, size: float, width: float, bold: bool = False) -> str:
        if self.width(text, size, bold) <= width:
            return text
        kept = text[: self._fitting(text, "...", size, width, bold)].rstrip()
        return kept and kept + "..."

    def fitted(self, text: str, sizes: tuple[float, float], width: float, bold: bool) -> float:
        """The size, from the first down to the second, for two lines at most and no split word."""
        size, least = sizes
        while size > least and (
            any(self.width(piece.rstrip(), size, bold) > width for piece in unbroken(text))
            or len(self.wrapped(text, size, width, bold)) > 2
        ):
            size -= 1
        return max(size, least)

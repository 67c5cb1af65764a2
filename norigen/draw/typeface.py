"""The fonts of a PDF. Text is checked first, as Typst prints a box for a missing character."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from glob import escape
from pathlib import Path

from norigen.core.errors import InputError

FONTS = Path(__file__).with_name("fonts")
REGULAR, BOLD = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf"
FONT_KINDS = (".ttf", ".otf", ".ttc", ".otc")
# A collection has a face for each region, whose name ends in one of these.
REGION_OF_LANGUAGE = {"ja": "JP", "ko": "KR", "zh": "SC"}
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff]")


def font_files(folder: Path, start: str = "") -> list[Path]:
    return sorted(p for p in folder.glob(f"{escape(start)}*") if p.suffix.lower() in FONT_KINDS)


def _families(path: Path) -> list[str]:
    """The family name of each font in a file. A damaged file has none."""
    from fontTools.ttLib import TTCollection, TTFont

    try:
        with path.open("rb") as stream:
            several = stream.read(4) == b"ttcf"
            stream.seek(0)
            fonts = (
                TTCollection(stream, True, lazy=True).fonts
                if several
                else [TTFont(stream, lazy=True)]
            )
            return [str(font["name"].getBestFamilyName()) for font in fonts]
    except Exception:  # fontTools raises many kinds of error
        return []


@cache
def _characters(path: Path, index: int, _modified: int) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            return frozenset(font.getBestCmap() or ())
    except Exception as error:
        raise InputError(f"the font {path} cannot be embedded, as it is damaged: {error}") from None


class Typeface:
    """The fonts to try for each character: the user's, then the design's, then the bundled ones."""

    def __init__(
        self, own: Path | None = None, code: str = "en", more: Iterable[Path] = ()
    ) -> None:
        self.own: list[Path] = []  # the file that was named, and then those of its other styles
        self.index = 0  # the font's index, if the named file is a collection
        self._faces = [(path, 0) for path in (*more, FONTS / REGULAR, FONTS / "Inter-Regular.otf")]
        if own is None:
            return
        if not (families := _families(own)):
            raise InputError(
                f"the font {own} cannot be embedded; it must be TrueType or OpenType, or a"
                " collection of them"
            )
        region = REGION_OF_LANGUAGE.get(code.partition("-")[0], "JP")
        self.index = next((at for at, name in enumerate(families) if name.endswith(region)), 0)
        self._faces.insert(0, (own, self.index))
        # Its bold and italic are in files beside it, with names that begin alike.
        beside = font_files(own.parent, re.split("[-_ ]|Regular", own.stem)[0])
        family = families[self.index]
        self.own = [own, *(path for path in beside if path != own and family in _families(path))]

    def face_for(self, char: str) -> tuple[Path, int]:
        """The file and index of the first font that has a character."""
        having = (f for f in self._faces if ord(char) in _characters(*f, f[0].stat().st_mtime_ns))
        return next(having, self._faces[0])

    def lacking(self, text: str) -> list[str]:
        """The characters of a text that no font has, in order."""
        codes = {ord(char) for char in set(text) if not char.isspace() and not " " <= char <= "~"}
        for path, index in self._faces:
            if codes:
                codes -= _characters(path, index, path.stat().st_mtime_ns)
        return sorted(map(chr, codes), key=text.index)

    def settable(self, text: str) -> str:
        """Normalise a text for typesetting, and refuse it if no font has one of its characters."""
        text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
        for char in self.lacking(text):
            raise InputError(
                f"the font has no {char!r} (U+{ord(char):04X}); choose one that has it with `font`"
            )
        return text

"""The fonts of a PDF or PNG. Text is checked first, as a missing character prints as a box."""

import re
import shutil
import tempfile
import unicodedata
import weakref
from functools import cache
from glob import escape
from pathlib import Path
from typing import Any

from norigen.core.errors import InputError, naming
from norigen.storage.files import read_bytes

FONTS = Path(__file__).with_name("fonts")
FONT_KINDS = (".ttf", ".otf", ".ttc", ".otc")
# A collection has a face for each region, whose name ends in one of these.
REGION_OF_LANGUAGE = {"ja": "JP", "ko": "KR", "zh": "SC"}
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff]")
_UNFIT = "the font {} cannot be embedded; it is damaged, or is neither TrueType nor OpenType"

Face = tuple[Path, int]  # a font's file, and its index if the file is a collection


def _font_files(folder: Path, start: str = "") -> list[Path]:
    return sorted(p for p in folder.glob(f"{escape(start)}*") if p.suffix.lower() in FONT_KINDS)


def temporary_folder(owner: object) -> Path:
    """A new folder, which is removed once `owner` is no longer in use or the program ends."""
    folder = Path(tempfile.mkdtemp(prefix="norigen-")).resolve()
    weakref.finalize(owner, shutil.rmtree, folder, ignore_errors=True)
    return folder


def typst_fonts(*folders: Path) -> Any:
    """The fonts in some folders and those that come with Typst, but none of the system's."""
    import typst

    return typst.Fonts(False, True, list(folders))


def _family(path: Path) -> str | None:
    """The family name of the first font in a file, or None if the file is damaged."""
    from PIL.ImageFont import FreeTypeFont

    try:
        return FreeTypeFont(path).getname()[0]
    except OSError:
        return None


@cache
def _characters(path: Path, index: int, _modified: int) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            return frozenset(font.getBestCmap() or ())
    except Exception:  # fontTools raises many kinds of error
        raise InputError(_UNFIT.format(path)) from None


class Typeface:
    """The fonts to try for each character: the user's `own`, those in `folders`, then ours."""

    def __init__(self, own: Path | None = None, code: str = "en", *folders: Path) -> None:
        paths = [path for folder in folders for path in _font_files(folder)]
        paths += [FONTS / "DejaVuSans.ttf", FONTS / "Inter-Regular.otf"]
        self.faces = [(path, 0) for path in paths]
        self.folders = [FONTS, *folders]  # where Typst finds the fonts
        self.family: str | None = None  # Typst's name for the user's font
        if own:
            self._put_first(own, REGION_OF_LANGUAGE.get(code.partition("-")[0], "JP"))

    def _put_first(self, own: Path, region: str) -> None:
        """Typst loads fonts by folder, so the font and its other styles are copied to one."""
        with naming(f"cannot read the font file {own}"):
            content = read_bytes(own)
        folder = temporary_folder(self)
        (folder / "own.ttf").write_bytes(content)
        families = {font.index: font.family for font in typst_fonts(folder).fonts() if font.path}
        if not families:
            raise InputError(_UNFIT.format(own))
        index = next((at for at in families if families[at].endswith(region)), min(families))
        self.family = families[index]
        self.faces.insert(0, (own, index))
        self.folders.insert(0, folder)
        # Its bold and italic are in files beside it, with names that begin alike.
        for path in _font_files(own.parent, re.split("[-_ ]|Regular", own.stem)[0]):
            if path != own and _family(path) == _family(own):
                shutil.copyfile(path, folder / f"style-{path.name}")

    def face_for(self, char: str) -> Face | None:
        """The first font that has a character."""
        for path, index in self.faces:
            if ord(char) in _characters(path, index, path.stat().st_mtime_ns):
                return path, index
        return None

    def lacking(self, text: str) -> list[str]:
        """The characters of a text that no font has, in order."""
        unusual = (c for c in dict.fromkeys(text) if not c.isspace() and not " " <= c <= "~")
        return [char for char in unusual if not self.face_for(char)]

    def settable(self, text: str) -> str:
        """Normalise a text for typesetting, and refuse it if no font has one of its characters."""
        text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
        for char in self.lacking(text):
            raise InputError(
                f"the font has no {char!r} (U+{ord(char):04X}); choose one that has it with `font`"
            )
        return text

"""A newspaper's block as SVG, PDF or PNG. The design's block.typ lays it out."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path
from unicodedata import east_asian_width

from norigen.book.boards import Data, board_data
from norigen.book.typeset import Design, Typesetter, typesetter
from norigen.core.paper import MM
from norigen.draw.geometry import Scene
from norigen.draw.print_size import DPI, Artwork
from norigen.draw.typeface import Typeface
from norigen.settings.export import Export
from norigen.storage.files import will_read
from norigen.words import printing
from norigen.words.pages import DEFAULT_TITLE
from norigen.words.voice import Voice

ENTRY = "block.typ"


class _Lenient(Typeface):
    """Accepts any text. `Blocks` checks it, since an SVG may leave characters to its viewer."""

    def settable(self, text: str) -> str:
        return text


@dataclass(frozen=True)
class Blocks:
    settings: Export
    artwork: Artwork
    voice: Voice
    typeface: Typeface
    setter: Typesetter

    def draw(
        self, kind: str, puzzle: Scene, heading: Data, answer: tuple[Scene, str] | None
    ) -> bytes:
        """`heading` has the puzzle's `label`, `date` and `level`. An answer has its caption."""
        words = {
            "title": self.settings.title or self.voice(DEFAULT_TITLE()),
            "label": heading["label"],
            "date": heading["date"],
            "rules": self.voice(printing.BLOCK_RULES()),
            "caption": answer[1] if answer else "",
        }
        if kind != "svg":
            words = {key: self.typeface.settable(text) for key, text in words.items()}
        line, border = self.artwork.weights(max(puzzle.grid.width, puzzle.grid.height))
        data = words | {
            "width": self.settings.width_mm * MM,
            "beside": self.settings.beside,
            "level": heading["level"],
            "puzzle": board_data(puzzle),
            "line": line,
            "border": border,
            "answer": answer and board_data(answer[0]) | {"caption": words["caption"]},
            "lang": self.voice.code.partition("-")[0],
            "large_print": False,
            "opaque": kind != "pdf",
            "unset": None,
        }
        if kind == "pdf":
            return self.setter.pdf(ENTRY, data)
        return self._svg(data, list(words.values())) if kind == "svg" else self._png(data)

    def _png(self, data: Data) -> bytes:
        from PIL import Image  # slow to import

        with self.setter.compiler(ENTRY, data) as compiler:
            image = Image.open(io.BytesIO(compiler.compile(format="png", ppi=DPI)))
        dpi = image.width * 25.4 / self.settings.width_mm
        image.convert("L").save(stream := io.BytesIO(), "PNG", dpi=(dpi, dpi))
        return stream.getvalue()

    def _svg(self, data: Data, words: list[str]) -> bytes:
        """Typst draws letters as outlines. Those that no font has become text for the viewer."""
        lacking = self.typeface.lacking("".join(words))
        narrow = "".join(char for char in lacking if east_asian_width(char) not in "WF")
        wide = "".join(char for char in lacking if char not in narrow)
        # A line may break after a wide character, unless a stop follows. Other letters join.
        patterns = [f"[{narrow}]+"] * bool(narrow) + [f"[{wide}][、。ー]?"] * bool(wide)
        with self.setter.compiler(ENTRY, data | {"unset": "|".join(patterns) or None}) as compiler:
            svg = compiler.compile(format="svg").decode()
            unset = json.loads(compiler.query("<unset>", field="value")) if lacking else []
        texts = "".join(
            f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size:.2f}" font-family="sans-serif">'
            f"{escape(text)}</text>"
            for x, y, size, text in unset
        )
        head, _, body = svg.partition(">")
        head = re.sub(
            r'="([\d.]+)pt"', lambda size: f'="{round(float(size[1]) / MM, 3):g}mm"', head
        )
        about = f"<title>{escape(words[0])}</title><desc>{escape(' '.join(words[1:]))}</desc>"
        return f"{head}>{about}{body.rpartition('</svg>')[0]}{texts}</svg>\n".encode()


@contextmanager
def blocks_for(settings: Export, artwork: Artwork, voice: Voice) -> Iterator[Blocks]:
    design = Design(settings.design)
    will_read(*design.files().values())
    fonts = Path(settings.font) if settings.font else None, voice.code, design.fonts
    design.check(typeface := Typeface(*fonts))
    with typesetter(design, _Lenient(*fonts)) as setter:
        yield Blocks(settings, artwork, voice, typeface, setter)

"""A newspaper's block as SVG, PDF or PNG. The design's block.typ lays it out."""

import io
import re
from html import escape
from unicodedata import east_asian_width

from norigen.book.typeset import Data, Design, board_data
from norigen.core.paper import INCH, MM
from norigen.draw.geometry import Scene
from norigen.draw.picture import Artwork
from norigen.settings.export import Export
from norigen.words import printing
from norigen.words.pages import DEFAULT_TITLE
from norigen.words.voice import Voice

ENTRY = "block.typ"


class Blocks:
    def __init__(self, settings: Export, artwork: Artwork, voice: Voice) -> None:
        self._settings, self._artwork, self._voice = settings, artwork, voice
        self._design = Design(settings.design, font=settings.font, code=voice.code)

    def draw(
        self, kind: str, puzzle: Scene, heading: Data, answer: tuple[Scene, str] | None
    ) -> bytes:
        """`heading` has the puzzle's `label`, `date` and `level`. An answer has its caption."""
        line, border = self._artwork.weights(max(puzzle.grid.width, puzzle.grid.height))
        data: Data = heading | {
            "title": self._settings.title or self._voice(DEFAULT_TITLE()),
            "rules": self._voice(printing.BLOCK_RULES()),
            "width": self._settings.width_mm * MM,
            "beside": self._settings.beside,
            "puzzle": puzzle,
            "line": line,
            "border": border,
            "answer": answer and board_data(answer[0]) | {"caption": answer[1]},
            "large_print": False,
            "opaque": kind != "pdf",
            "unset": None,
        }
        if kind == "svg":
            words = data["label"], data["date"], data["rules"], answer[1] if answer else ""
            return self._svg(data, " ".join(words))
        made, _ = self._design.typeset(ENTRY, data, kind=kind)
        return self._in_greys(made) if kind == "png" else made

    def _in_greys(self, png: bytes) -> bytes:
        from PIL import Image  # slow to import

        image = Image.open(io.BytesIO(png)).convert("L")
        dpi = image.width * INCH / (self._settings.width_mm * MM)
        image.save(stream := io.BytesIO(), "PNG", dpi=(dpi, dpi))
        return stream.getvalue()

    def _svg(self, data: Data, description: str) -> bytes:
        """Typst draws letters as outlines. Those that no font has become text for the viewer."""
        lacking = self._design.typeface.lacking(data["title"] + description)
        narrow = "".join(char for char in lacking if east_asian_width(char) not in "WF")
        wide = "".join(char for char in lacking if char not in narrow)
        # A line may break after a wide character, unless a stop follows. Other letters join.
        patterns = [f"[{narrow}]+"] * bool(narrow) + [f"[{wide}][、。ー]?"] * bool(wide)
        data["unset"] = "|".join(patterns) or None
        svg, unset = self._design.typeset(ENTRY, data, "<unset>" if lacking else "", "svg")
        texts = "".join(
            f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size:.2f}" font-family="sans-serif">'
            f"{escape(text)}</text>"
            for x, y, size, text in unset
        )
        head, _, body = svg.decode().partition(">")
        head = re.sub(r'([\d.]+)pt"', lambda size: f'{round(float(size[1]) / MM, 3):g}mm"', head)
        about = f"<title>{escape(data['title'])}</title><desc>{escape(description)}</desc>"
        return f"{head}>{about}{body.rpartition('</svg>')[0]}{texts}</svg>\n".encode()

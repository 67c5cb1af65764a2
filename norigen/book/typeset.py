"""Running Typst. Python passes what is on the pages as data, and a design says how it looks."""

import json
import re
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from norigen.core.errors import InputError, naming, unknown
from norigen.core.limits import MAX_FILE, MAX_TEXT
from norigen.core.names import BUNDLED
from norigen.draw import geometry
from norigen.draw.figures import Figure
from norigen.draw.geometry import Label, Line, Pen, Scene, in_batches, shapes
from norigen.draw.picture import DPI, in_device_grey
from norigen.draw.typeface import Typeface, temporary_folder, typst_fonts
from norigen.settings.model import File
from norigen.storage.files import read_bytes

Data = dict[str, Any]

DESIGNS = Path(__file__).with_name("designs")
FORMAT = 1  # the version of data.json; designs/common/book.typ describes it
CHOICES = "design.typ"
MUCH_DATA = 100_000  # characters of data.json above which Typst's cache is cleared after a run

# A design chooses a grey, and for cell lines and borders a weight, for each role.
ROLES = {
    geometry.PAPER: "paper",
    geometry.SHADE: "answer",
    geometry.GREY: "region",
    geometry.TINT: "tint",
    geometry.DEEP_TINT: "deep-tint",
    geometry.GHOST: "supposed",
    geometry.RING: "ring",
}


def board_data(scene: Scene, draft: bool = False) -> Data:
    """A scene's size and its layers of shapes, in cells from its corner. A draft has no layers."""
    (rows, columns), pen, layers = scene.view, Pen(), []
    scene = replace(scene, teaching=False)  # in a book, shading always fills its cell
    for batch in () if draft else in_batches(shapes(scene, pen)):
        head = batch[0]
        width = head.width if isinstance(head, Line) else 0
        role = {pen.thin: "line", pen.thick: "border"}.get(width, ROLES.get(head.colour, "ink"))
        origin = (columns.start, rows.start) * (2 if isinstance(head, Line) else 1)
        end = 4 if isinstance(head, Line | Label) else -1  # leaves out the width and the colour
        items = [_moved(shape[:end], origin) for shape in batch]
        style = {"role": role, "colour": head.colour, "width": width}
        layers.append({"kind": type(head).__name__.lower(), **style, "items": items})
    return {"width": len(columns), "height": len(rows), "layers": layers}


@lru_cache(maxsize=1 << 16)  # boards share most of their shapes
def _moved(fields: tuple[Any, ...], origin: tuple[int, ...]) -> tuple[Any, ...]:
    moved = (round(place - start, 3) for place, start in zip(fields, origin, strict=False))
    return (*moved, *fields[len(origin) :])


def _as_json(draft: bool, value: object) -> Data:
    if isinstance(value, Figure):
        return {"board": value.scene, "words": value.words}
    return board_data(value, draft) if isinstance(value, Scene) else vars(value)


class Design:
    """A folder of Typst files, with its fonts. Where it lacks a file, the bundled one stands in."""

    def __init__(
        self, name: object, base: Path = Path(), font: File | None = None, code: str = "en"
    ) -> None:
        """Paths start from `base`. `code` is the language."""
        own = str(name).lower() not in BUNDLED or isinstance(name, Path)
        self._folder = folder = base / str(name) if own else DESIGNS / str(name).lower()
        if not folder.is_dir():
            raise InputError(f"{unknown('design', str(name), BUNDLED)} (it is no folder either)")
        if not (folder / CHOICES).is_file():
            raise InputError(f"{folder} has no {CHOICES}; `norigen design` writes a design")
        self.typeface = Typeface(base / font if font else None, code, folder / "fonts")
        self._fonts = typst_fonts(*self.typeface.folders)
        lang = code.partition("-")[0]
        self.data: Data = {"format": FORMAT, "font": self.typeface.family, "lang": lang}
        self._root = temporary_folder(self)
        self.files = {path.name: path for path in sorted(DESIGNS.glob("common/*.typ"))}
        for path in sorted(folder.rglob("*")):
            relative = path.relative_to(folder).as_posix()
            if path.is_file() and not re.search(r"(^|/)\.", relative):
                self.files[relative] = path
        for relative, path in self.files.items():
            self.add(relative, self._read(path))

    def add(self, name: str, content: bytes) -> str:
        """Put a file, such as a picture, where the design can reach it. Gives its name."""
        (self._root / name).parent.mkdir(parents=True, exist_ok=True)
        (self._root / name).write_bytes(content)
        return name

    def _read(self, path: Path) -> bytes:
        """Refuse a file that is too large, is for later data, or has text that no font sets."""
        with naming(path):
            content = read_bytes(path, MAX_TEXT if path.suffix == ".typ" else MAX_FILE)
        try:
            lines = content.decode("utf-8-sig").splitlines() if path.suffix == ".typ" else []
        except UnicodeError:
            raise InputError(f"{path}: save it as UTF-8") from None
        for number, line in enumerate(lines, 1):
            with naming(f"{path}:{number}"):
                if (found := re.match(r"#let format = (\d+)", line)) and int(found[1]) > FORMAT:
                    raise InputError(f"this norigen has data of format {FORMAT}; upgrade it")
                self.typeface.settable(line.partition("//")[0])
        return content

    def typeset(
        self, entry: str, data: Data, label: str = "", kind: str = "pdf", draft: bool = False
    ) -> tuple[bytes, list[Any]]:
        """Compile the file `entry`, and collect the metadata that it tags with `label`.

        `data` may hold scenes, figures and lessons. With `self.data`, it becomes data.json.
        """
        import typst

        whole, as_json = self.data | data | {"draft": draft}, partial(_as_json, draft)
        text = json.dumps(whole, ensure_ascii=False, separators=(",", ":"), default=as_json)
        if kind != "svg":  # the viewer of an SVG sets the characters that no font here has
            text = self.typeface.settable(text)
        self.add("data.json", text.encode())
        compiler: Any = typst.Compiler(self._root / entry, self._root, self._fonts)
        try:
            made, warnings = compiler.compile_with_warnings(
                format=kind, ppi=DPI, timestamp=0, pdf_tags=False
            )
        except typst.TypstError as error:
            raise self._mistake(error.message, error.diagnostic) from None
        for each in warnings:
            if family := re.match("unknown font family: (.*)", each.message):
                choices = self.files[CHOICES]
                before = choices.read_text("utf-8").lower().partition(f'"{family[1]}"')[0]
                line = before.count("\n") + 1
                raise InputError(f"{choices}:{line}: {each.message}; put its file in fonts/")
        tagged = json.loads(compiler.query(label, field="value")) if label else []
        if len(text) > MUCH_DATA:  # Typst keeps a layout for ten runs, doubling a book's memory
            for _ in range(11):
                typst.compile(b"", font_paths=self._fonts)
        return in_device_grey(made), tagged

    def _mistake(self, message: str, diagnostic: str) -> InputError:
        """Turn a Typst error into an InputError that points into the user's own files if it can."""
        if refusal := re.search(r'panicked with: "?refused: (.*?)"?$', message, re.MULTILINE):
            return InputError(refusal[1])
        place = rf"┌─ (?:.*{self._root.name}/)?(.+):(\d+):\d+"
        trace = re.findall(place, diagnostic.replace("\\", "/"))
        places = [f"{self.files[name]}:{line}" for name, line in trace if name in self.files]
        places.sort(key=lambda place: place.startswith(str(DESIGNS)))
        return InputError(f"{places[0] if places else self._folder}: {message}")

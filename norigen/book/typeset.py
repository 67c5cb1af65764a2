"""Running Typst. Python passes what is on the pages as data, and a design says how it looks."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

from norigen.book.boards import Data
from norigen.core.errors import InputError, naming, unknown
from norigen.core.limits import MAX_FILE, MAX_TEXT
from norigen.draw.pdf import in_device_grey
from norigen.draw.typeface import FONTS, Typeface, font_files
from norigen.storage.files import read_bytes

DESIGNS = Path(__file__).with_name("designs")
BUNDLED = ("classic", "modern")
FORMAT = 1  # the version of data.json; designs/common/book.typ describes it
CHOICES = "design.typ"
MUCH_DATA = 100_000  # bytes of data.json above which Typst's cache is cleared after a run

_PLACE = re.compile(r"┌─ (?P<file>.+):(?P<line>\d+):\d+")


class Design:
    """A folder of Typst files. Where a user's lacks one, the bundled file stands in."""

    def __init__(self, name: object = BUNDLED[0], base: Path = Path()) -> None:
        self.own = str(name).lower() not in BUNDLED or isinstance(name, Path)
        self.folder = base / str(name) if self.own else DESIGNS / str(name).lower()
        if not self.folder.is_dir():
            raise InputError(f"{unknown('design', str(name), BUNDLED)} (it is no folder either)")
        if not (self.folder / CHOICES).is_file():
            raise InputError(f"{self.folder} has no {CHOICES}; `norigen design` writes a design")
        self.fonts = font_files(self.folder / "fonts")

    def files(self) -> dict[str, Path]:
        """The design's files, keyed by their names within the design."""
        found = {path.name: path for path in sorted((DESIGNS / "common").glob("*.typ"))}
        for path in sorted(self.folder.rglob("*")):
            name = path.relative_to(self.folder).as_posix()
            if path.is_file() and not re.search(r"(^|/)\.", name):
                found[name] = path
        return found

    def check(self, typeface: Typeface) -> None:
        """Refuse a design that is too large, is for later data, or has text that no font sets."""
        for path in self.files().values() if self.own else ():
            with naming(path):
                content = read_bytes(path, MAX_TEXT if path.suffix == ".typ" else MAX_FILE)
            if path.suffix != ".typ":
                continue
            try:
                lines = content.decode("utf-8-sig").splitlines()
            except UnicodeError:
                raise InputError(f"{path}: save it as UTF-8") from None
            for number, line in enumerate(lines, 1):
                found = re.match(r"#let format = (\d+)", line)
                try:
                    if found and int(found[1]) > FORMAT:
                        raise InputError(f"this norigen has data of format {FORMAT}; upgrade it")
                    typeface.settable(line.partition("//")[0])
                except InputError as error:
                    raise InputError(f"{path}:{number}: {error}") from None


class Typesetter:
    """Get one from `typesetter`. `entry` names a file of the design, which reads `data.json`."""

    def __init__(self, root: Path, design: Design, typeface: Typeface) -> None:
        import typst

        self._root, self._design, self._typeface = root, design, typeface
        self._sources = design.files()
        for name, path in self._sources.items():
            self.add(name, path)
        own = [
            self.add(f"fonts/own-{at}{path.suffix}", path) for at, path in enumerate(typeface.own)
        ]
        self._fonts = typst.Fonts(False, True, [FONTS, root / "fonts"])
        named = (f for f in self._fonts.fonts() if own and Path(f.path or "") == root / own[0])
        self._family = next((f.family for f in named if f.index == typeface.index), None)
        if own and not self._family:
            raise InputError(f"the font {typeface.own[0]} cannot be embedded, as it is damaged")

    def add(self, name: str, content: Path | bytes) -> str:
        """Put a file, such as a picture, where the design can reach it. Gives its name."""
        (target := self._root / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            shutil.copyfile(content, target)
        else:
            target.write_bytes(content)
        return name

    @contextmanager
    def compiler(self, entry: str, data: Mapping[str, Any]) -> Iterator[Any]:
        import typst

        whole = {"format": FORMAT, "font": self._family, "draft": False, **data}
        # Every text is checked and cleaned at once, so none can slip through.
        text = self._typeface.settable(json.dumps(whole, ensure_ascii=False, separators=(",", ":")))
        self.add("data.json", text.encode())
        compiler = typst.Compiler(self._root / entry, self._root, self._fonts)
        try:
            yield compiler
        except typst.TypstError as error:
            raise self._mistake(error.message, error.diagnostic) from None

    def _mistake(self, message: str, diagnostic: str) -> InputError:
        """Turn a Typst error into an InputError that points into the user's own files if it can."""
        if refusal := re.search(r'panicked with: "?refused: (.*?)"?$', message, re.MULTILINE):
            return InputError(refusal[1])
        places = [
            (source, found["line"])
            for found in _PLACE.finditer(diagnostic)
            for name, source in self._sources.items()
            if found["file"].replace("\\", "/").endswith(f"{self._root.name}/{name}")
            or found["file"] == name
        ]
        places.sort(key=lambda place: not place[0].is_relative_to(self._design.folder))
        where = "{}:{}".format(*places[0]) if places else str(self._design.folder)
        return InputError(f"{where}: {message}")

    def _clear_cache(self) -> None:
        """Clear Typst's cache. It keeps each layout for ten runs, doubling a book's memory."""
        import typst

        if (self._root / "data.json").stat().st_size < MUCH_DATA:
            return
        empty = typst.Compiler(self._root / self.add("empty.typ", b""), self._root, self._fonts)
        for _ in range(11):
            empty.compile()

    def pdf(
        self, entry: str, data: Mapping[str, Any], cells: dict[str, float] | None = None
    ) -> bytes:
        """Compile `entry` to a PDF. The cell size of each grid is added to `cells`."""
        with self.compiler(entry, data) as compiler:
            pdf, warnings = compiler.compile_with_warnings(timestamp=0, pdf_tags=False)
            if cells is not None:
                cells.update(json.loads(compiler.query("<cell>", field="value")))
        self._clear_cache()
        for each in warnings:
            if family := re.match("unknown font family: (.*)", each.message):
                choices = self._sources[CHOICES]
                before = choices.read_text("utf-8").lower().partition(f'"{family[1]}"')[0]
                line = before.count("\n") + 1
                raise InputError(f"{choices}:{line}: {each.message}; put its file in fonts/")
        return in_device_grey(pdf)

    def marks(self, entry: str, data: Mapping[str, Any]) -> dict[str, int]:
        """The page on which each section and grid falls in a draft."""
        with self.compiler(entry, {**data, "draft": True}) as compiler:
            try:
                found = json.loads(compiler.query("<mark>", field="value"))
            except RuntimeError:
                compiler.compile()  # unlike a query, compiling reports where the mistake is
                raise
        self._clear_cache()
        return {name: page for marks in found for name, page in marks}


@contextmanager
def typesetter(design: Design, typeface: Typeface) -> Iterator[Typesetter]:
    with tempfile.TemporaryDirectory(prefix="norigen-") as root:
        yield Typesetter(Path(root).resolve(), design, typeface)


BOARDS_IN_A_PART = 250


def in_parts(sections: Sequence[Data]) -> Iterator[list[Data]]:
    """Split a long document into parts, as Typst holds all that it has set in memory.

    A part ends between two pages of a section, and the next part marks that section `resumed`.
    """
    part: list[Data] = []
    boards = 0
    for section in sections:
        part.append(section | {"resumed": False, "pages": []})
        for page in section.get("pages", ()):
            if boards >= BOARDS_IN_A_PART and part[-1]["pages"]:
                yield part
                part, boards = [section | {"resumed": True, "pages": []}], 0
            part[-1]["pages"].append(page)
            boards += len(page["places"])
    yield part


def joined(pdfs: Sequence[bytes]) -> bytes:
    """Join PDFs into one, which takes the title and language of the first."""
    if len(pdfs) == 1:
        return pdfs[0]
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter(clone_from=(first := PdfReader(BytesIO(pdfs[0]))))
    writer.pdf_header = first.pdf_header
    for pdf in pdfs[1:]:
        for page in PdfReader(BytesIO(pdf)).pages:
            writer.add_page(page)
    writer.write(whole := BytesIO())
    return whole.getvalue()

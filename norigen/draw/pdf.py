"""Shapes as a PDF of one page, through Typst."""

import json
import re
import shutil
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from norigen.core.errors import InputError
from norigen.draw.geometry import Box, Shape, in_batches
from norigen.draw.typeface import FONTS, Typeface

SOURCE = Path(__file__).with_name("picture.typ")
_COMPILING = threading.Lock()  # the cached compiler serves one thread at a time
_GREY_PROFILE = re.compile(rb"\n(\d+) 0 obj\n<</Length \d+/N 1/")


class OwnFont(NamedTuple):
    folder: Path  # it holds the font's file and nothing else
    face: int  # the font's index, if the file is a collection


@contextmanager
def own_font(typeface: Typeface) -> Iterator[OwnFont | None]:
    """Copy the user's font to a temporary folder, as Typst loads fonts by folder.

    One copy serves every picture and every process.
    """
    if not typeface.own:
        yield None
        return
    with tempfile.TemporaryDirectory(prefix="norigen-") as folder:
        shutil.copyfile(typeface.own[0], Path(folder, "own.ttf"))
        font = OwnFont(Path(folder), typeface.index)
        if _compiler(font)[1][0] is None:
            raise InputError(f"the font {typeface.own[0]} cannot be embedded, as it is damaged")
        yield font


@lru_cache(maxsize=1)
def _compiler(font: OwnFont | None) -> tuple[Any, list[str | None]]:
    """A Typst compiler, and the font families to try, in order."""
    import typst

    fonts = typst.Fonts(False, False, [font.folder, FONTS] if font else [FONTS])
    families: list[str | None] = ["DejaVu Sans", "Inter"]
    if font:
        own = (each for each in fonts.fonts() if Path(each.path or "").parent == font.folder)
        families.insert(0, next((each.family for each in own if each.index == font.face), None))
    return typst.Compiler(SOURCE, SOURCE.parent, fonts), families


def in_device_grey(pdf: bytes) -> bytes:
    """Replace Typst's grey ICC profile, which printers refuse, keeping every byte offset."""
    for number in _GREY_PROFILE.findall(pdf):
        space = b"\n[/ICCBased %s 0 R]\n" % number
        pdf = pdf.replace(space, b"\n/DeviceGray".ljust(len(space) - 1) + b"\n")
    return pdf


def to_pdf(
    shapes: Iterable[Shape],
    bounds: Box,
    cell: float,
    font: OwnFont | None = None,
    bold: bool = False,
) -> bytes:
    """`cell` is in points, and `bounds` fill the page."""
    compiler, families = _compiler(font)
    layers = [(type(batch[0]).__name__, batch[0].colour, batch) for batch in in_batches(shapes)]
    data = dict(zip(("left", "top", "width", "height"), bounds, strict=False))
    data |= {"cell": cell, "families": families, "bold": bold, "layers": layers}
    inputs = {"data": json.dumps(data)}
    with _COMPILING:
        return in_device_grey(compiler.compile(sys_inputs=inputs, timestamp=0, pdf_tags=False))

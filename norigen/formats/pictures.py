"""A user's own picture, such as a logo. It must be one, and must run no code where it is shown."""

import io
import re
import warnings
from pathlib import Path
from xml.etree import ElementTree

from norigen.core.errors import InputError
from norigen.storage.files import read_bytes

PICTURE_KINDS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_ACTIVE_ELEMENTS = {"script", "handler", "iframe", "frame", "embed", "object"}


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()


def _check_svg(data: bytes) -> None:
    try:
        events = list(ElementTree.iterparse(io.BytesIO(data), ("start", "pi")))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(f"it is no SVG picture ({error})") from None
    root, *drawn = elements = [element for event, element in events if event == "start"]
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise InputError('it does not open with <svg xmlns="http://www.w3.org/2000/svg">')
    attributes = [pair for element in elements for pair in element.attrib.items()]
    if (
        any(_local(element.tag) in _ACTIVE_ELEMENTS for element in elements)
        or any(_local(name).startswith("on") for name, _ in attributes)
        or any("javascript:" in re.sub(r"\s", "", value).lower() for _, value in attributes)
        or any(event == "pi" and "xml-stylesheet" in each.text for event, each in events)
    ):
        raise InputError("it holds a script; save it as a plain SVG, or as a PNG")
    if not drawn:
        raise InputError("it is an SVG with nothing in it")


def _check_pixels(data: bytes) -> None:
    from PIL import Image  # slow to import

    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")).load()
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise InputError("it is too large; keep it under 9,000 pixels a side") from None
    except (OSError, ValueError, SyntaxError):
        raise InputError("it is damaged, or no PNG, JPEG, GIF or WebP") from None


def read_picture(path: Path, what: str) -> bytes:
    """`what` is its name in messages."""
    if path.suffix.lower() not in PICTURE_KINDS:
        raise InputError(f"{what} must be a file on disk that ends in {', '.join(PICTURE_KINDS)}")
    try:
        if not (data := read_bytes(path)):
            raise InputError("the file is empty")
        (_check_svg if path.suffix.lower() == ".svg" else _check_pixels)(data)
    except InputError as error:
        raise InputError(f"cannot read {what} {path} as a picture: {error}") from None
    return data

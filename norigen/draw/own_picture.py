"""Reading a user's picture, for a site or for print. It must be whole, and hold no script."""

import io
import re
import warnings
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from norigen.core.errors import InputError, naming
from norigen.core.limits import MAX_FILE, MAX_PIXELS, MAX_SVG
from norigen.storage.files import read_bytes

if TYPE_CHECKING:
    from PIL import Image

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


def decode_picture(data: bytes) -> "Image.Image":
    """A picture that is too large is refused by its header, before any pixel is unpacked."""
    from PIL import Image  # slow to import

    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            picture.load()
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise InputError(f"it is too large; the limit is {MAX_PIXELS:,} pixels") from None
    except (OSError, ValueError, SyntaxError):
        raise InputError("it is damaged, or no PNG, JPEG, GIF or WebP") from None
    return picture


def on_white(picture: "Image.Image", mode: str) -> "Image.Image":
    """A picture for print: upright, opaque, and in greys (mode "L") or sRGB (mode "RGB")."""
    from PIL import Image, ImageCms, ImageOps

    profile = picture.info.get("icc_profile")
    try:
        ImageOps.exif_transpose(picture, in_place=True)
        if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
            picture = picture.convert("I").point(lambda grey: grey / 257)
        if profile and mode == "RGB" and picture.mode in ("RGB", "RGBA", "CMYK"):
            profiles = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            target = picture.mode.replace("CMYK", "RGB")
            picture = ImageCms.profileToProfile(picture, *profiles, outputMode=target) or picture
        if picture.has_transparency_data:
            flat = Image.new(mode, picture.size, "white")
            flat.paste(seen := picture.convert("RGBA"), mask=seen)
        else:  # this takes half the memory, which counts for a large photograph
            flat = picture.convert(mode)
    except Exception:  # Pillow raises many kinds of error
        raise InputError("its colour profile or other data is damaged; save it again") from None
    flat.info.clear()  # the colour profile no longer fits
    return flat


def read_picture(path: Path, what: str) -> bytes:
    """Read and check a picture file. Messages call it `what`."""
    if path.suffix.lower() not in PICTURE_KINDS:
        raise InputError(f"{what} must be a file on disk that ends in {', '.join(PICTURE_KINDS)}")
    is_svg = path.suffix.lower() == ".svg"
    with naming(f"cannot read {what} {path} as a picture"):
        if not (data := read_bytes(path, MAX_SVG if is_svg else MAX_FILE)):
            raise InputError("the file is empty")
        (_check_svg if is_svg else decode_picture)(data)
    return data

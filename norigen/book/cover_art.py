"""A user's picture for a cover, made ready for a press."""

import io
from pathlib import Path

from PIL import Image, ImageCms, ImageFilter, ImageOps

from norigen.book.inks import to_inks
from norigen.core.errors import InputError
from norigen.core.job import Warn
from norigen.core.paper import INCH
from norigen.draw.own_picture import read_picture

LEAST_DPI, MOST_DPI = 200, 400


def _on_white(picture: Image.Image) -> Image.Image:
    """In sRGB, with nothing transparent."""
    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        picture = picture.convert("I").point(lambda grey: grey / 256)
    if profile and picture.mode in ("RGB", "RGBA", "CMYK"):
        mode, screen = picture.mode.replace("CMYK", "RGB"), ImageCms.createProfile("sRGB")
        picture = ImageCms.profileToProfile(picture, io.BytesIO(profile), screen, outputMode=mode)  # type: ignore[assignment]
    white = Image.new("RGBA", picture.size, "white")
    return Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")


def read_artwork(path: Path, size: tuple[float, float], warn: Warn) -> bytes:
    """A CMYK JPEG with no profile, cropped about its middle to fill `size`, in points."""
    if path.suffix.lower() not in (".png", ".jpg", ".jpeg", ".gif", ".webp"):
        raise InputError(f"the cover art must be a PNG, JPEG, GIF or WebP file, not {path}")
    picture: Image.Image = Image.open(io.BytesIO(read_picture(path, "the cover art")))
    try:
        ImageOps.exif_transpose(picture, in_place=True)
        picture = _on_white(picture)
    except ImageCms.PyCMSError:
        raise InputError(f"the cover art {path} has a damaged colour profile") from None
    width, height = (side / INCH for side in size)
    dpi = min(picture.width / width, picture.height / height, MOST_DPI)
    if dpi < LEAST_DPI:
        warn(
            f"the cover art has {int(dpi)} dpi, and will print blurred; {round(300 * width)} by"
            f" {round(300 * height)} pixels would be sharp"
        )
    picture = ImageOps.fit(picture, (max(1, round(width * dpi)), max(1, round(height * dpi))))
    table = ImageFilter.Color3DLUT.generate(13, lambda *rgb: to_inks(rgb), 4, "CMYK")
    inked, stream = picture.filter(table), io.BytesIO()
    inked.info.clear()
    inked.save(stream, "JPEG", quality=97, subsampling=0)
    return stream.getvalue()

"""A cover's colours and picture, converted to CMYK for a press."""

import io
from functools import cache
from pathlib import Path

from PIL import Image, ImageCms, ImageFilter, ImageOps

from norigen.core.colour import Colour, parse_colour
from norigen.core.errors import InputError
from norigen.core.job import Warn
from norigen.core.paper import INCH
from norigen.draw.own_picture import read_picture

Inks = tuple[float, float, float, float]

MOST_INK = 2.4  # the limit on the four inks together (240%); more does not dry
BLACK_ABSORBS = 0.87  # the share of light that solid black ink absorbs
# How the solid inks look alone and together. The index adds 1 for cyan, 2 magenta and 4 yellow.
OVERPRINTS = tuple(
    map(parse_colour, ("fff", "00aeef", "ec008c", "2e3192", "fff200", "00a651", "ed1c24", "363639"))
)


def _look(shares: list[float], black: float) -> list[float]:
    """The RGB colour that a mix of inks gives, if their dots overlap at random."""
    areas = [1 - BLACK_ABSORBS * black]
    for share in shares:
        areas = [area * part for part in (1 - share, share) for area in areas]
    return [sum(map(float.__mul__, areas, light)) for light in zip(*OVERPRINTS, strict=True)]


def to_inks(colour: Colour) -> Inks:
    """Find the CMYK mix that looks nearest on coated paper; the usual formula turns blue purple."""
    red, _, blue = colour
    value = max(colour)
    saturation = 1 - min(colour) / value if value else 0
    black = max(0.0, 1 - value / (1 - 0.4 * saturation))
    # No press reaches a vivid blue, and the nearest mix is purple unless magenta is held back.
    blueness = max(0, blue - 2 * red) / value if value else 0
    shares, limits = [0.0, 0.0, 0.0], (1.0, 1 - 0.3 * blueness, 1.0)
    for ink in (0, 1, 2) * 8:  # the look is linear in each ink, so each step is exact
        none, full = (_look([*shares[:ink], end, *shares[ink + 1 :]], black) for end in (0.0, 1.0))
        change = [after - before for before, after in zip(none, full, strict=True)]
        along = sum(c * (aim - now) for c, aim, now in zip(change, colour, none, strict=True))
        shares[ink] = min(limits[ink], max(0.0, along / sum(c * c for c in change)))
    scale = min(1, (MOST_INK - black) / (sum(shares) or 1))
    cyan, magenta, yellow = (scale * share for share in shares)
    return cyan, magenta, yellow, black


LEAST_DPI, MOST_DPI = 200, 400


def _on_white(picture: Image.Image) -> Image.Image:
    """The picture in sRGB, with any transparency filled with white."""
    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        picture = picture.convert("I").point(lambda grey: grey / 256)
    if profile and picture.mode in ("RGB", "RGBA", "CMYK"):
        mode, screen = picture.mode.replace("CMYK", "RGB"), ImageCms.createProfile("sRGB")
        picture = ImageCms.profileToProfile(picture, io.BytesIO(profile), screen, outputMode=mode)  # type: ignore[assignment]
    white = Image.new("RGBA", picture.size, "white")
    return Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")


@cache
def _ink_table() -> ImageFilter.Color3DLUT:
    return ImageFilter.Color3DLUT.generate(13, lambda *rgb: to_inks(rgb), 4, "CMYK")


def read_cover_art(path: Path, size: tuple[float, float], warn: Warn) -> bytes:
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
    inked, stream = picture.filter(_ink_table()), io.BytesIO()
    inked.info.clear()
    inked.save(stream, "JPEG", quality=97, subsampling=0)
    return stream.getvalue()

"""The look that the `[site]` table of a daily config asks for."""

import io
from pathlib import Path

from PIL import Image

from norigen.core.colour import parse_colour
from norigen.core.errors import InputError
from norigen.render.web.look import Look
from norigen.settings.daily import Site
from norigen.storage.files import open_input
from norigen.words.site import TITLE
from norigen.words.voice import Voice

LOGO_KINDS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
LOGO = "site-logo"  # its name in the site, before the suffix


def _logo(path: Path) -> tuple[str, bytes]:
    if path.suffix.lower() not in LOGO_KINDS:
        raise InputError(f"the logo must be a file on disk that ends in {', '.join(LOGO_KINDS)}")
    try:
        with open_input(path) as stream:
            data = stream.read()
        if path.suffix.lower() != ".svg":
            Image.open(io.BytesIO(data))
    except OSError:
        raise InputError(f"cannot read the logo {path} as a picture") from None
    return f"{LOGO}{path.suffix.lower()}", data


def look_of(site: Site, voice: Voice, base: Path) -> Look:
    """The logo's path starts from `base`."""
    return Look(
        site.title or voice(TITLE()),
        voice,
        site.url,
        parse_colour(site.accent) if site.accent else None,
        _logo(base / site.logo) if site.logo is not None else None,
        site.footer,
    )

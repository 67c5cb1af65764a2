"""The `[site]` table of a daily config."""

import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from PIL import Image

from norigen.core.errors import InputError, excerpt
from norigen.formats.files import open_input
from norigen.render.colour import parse_colour
from norigen.render.paper.options import parse_title
from norigen.render.web.look import Look

LOGO_KINDS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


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
    return f"site-logo{path.suffix.lower()}", data


def look_of(table: Mapping[str, Any], title: str, base: Path) -> Look:
    """`title` is the one to use; the logo's path starts from `base`."""
    for key in ("url", "logo", "footer"):
        if not isinstance(table.get(key, ""), str):
            raise InputError(f"{key} must be some text, not {excerpt(table[key])}")
    if (url := table.get("url", "")) and not re.fullmatch(r"https?://[^\s?#]+", url):
        raise InputError(f"url must be the site's address, from https://, not {excerpt(url)}")
    return Look(
        parse_title("title", title),
        url and url.removesuffix("index.html").rstrip("/") + "/",
        parse_colour(table["accent"]) if "accent" in table else None,
        _logo(base / table["logo"]) if "logo" in table else None,
        table.get("footer", ""),
    )

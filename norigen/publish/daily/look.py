"""The look that the `[site]` table of a daily config asks for."""

import re
from html import escape
from pathlib import Path

from norigen.core.colour import parse_colour
from norigen.formats.pictures import read_picture
from norigen.render.web.look import Look
from norigen.settings.daily import Site
from norigen.words.site import TITLE
from norigen.words.voice import Voice

LOGO = "site-logo"  # its name in the site, before the suffix

# How each key of `[site]` shows in a front page, of this release or an earlier one: a pattern.
_SIGNS = {
    "url": 'property="og:url"',
    "accent": "<style>:root[{]--violet:",
    "logo": f'src="{LOGO}',
    "footer": "<footer>[^<]",
    "links": '<nav id="links">',
}


def _logo(path: Path) -> tuple[str, bytes]:
    return LOGO + path.suffix.lower(), read_picture(path, "the logo")


def dropped(before: str, after: str, look: Look) -> list[str]:
    """The keys of `[site]` that one front page had, and the next has not."""
    keys = [
        key
        for key, sign in _SIGNS.items()
        if re.search(sign, before) and not re.search(sign, after)
    ]
    if look.title == look.voice(TITLE()) and f"<title>{escape(look.title)}</title>" not in before:
        keys += ["title"] * (f'<html lang="{look.voice.code}">' in before or bool(keys))
    if look.voice.code == "en" and '<html lang="en">' not in before:
        keys.append("lang")
    return keys


def look_of(site: Site, voice: Voice, base: Path) -> Look:
    """The logo's path starts from `base`."""
    return Look(
        site.title or voice(TITLE()),
        voice,
        site.url,
        parse_colour(site.accent) if site.accent else None,
        _logo(base / site.logo) if site.logo is not None else None,
        site.footer,
        tuple(site.links.items()),
        site.tint,
    )

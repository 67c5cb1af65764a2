"""The front page of the daily site."""

from collections.abc import Mapping, Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from html import escape
from typing import Any

from norigen.core.colour import Colour, contrast, parse_colour, to_hex
from norigen.settings.page import Site
from norigen.web.html import filled, script_json
from norigen.web.player import player_document
from norigen.words import player
from norigen.words.voice import Voice

# The background in each colour scheme on which the accent has the least contrast; see base.css.
LIGHT_GROUND, DARK_GROUND = "#f7f6fb", "#211e30"
LEAST_CONTRAST = 4.5  # the WCAG's minimum for text


def standing_out(accent: Colour, dark: bool) -> str:
    """The accent, made lighter or darker only as far as its scheme needs."""
    hue, lightness, saturation = rgb_to_hls(*accent)
    ground = parse_colour(DARK_GROUND if dark else LIGHT_GROUND)
    while contrast(parse_colour(to_hex(accent)), ground) < LEAST_CONTRAST:
        lightness += 0.01 if dark else -0.01
        accent = hls_to_rgb(hue, lightness, saturation)
    return to_hex(accent)


# The files of every release's sites contain these texts, which is how they are recognised.
FRONT_PAGE_MARK = b'<script type="application/json" id="data">{"days":{'
DAY_SCRIPT_MARK = "document.currentScript.puzzle = "

# One puzzle of a day, as the front page knows it. Its fields are listed in static/types.d.ts.
Listing = dict[str, Any]
Days = Mapping[str, Sequence[Listing]]  # the puzzles of each published date, oldest first


def day_script(data: Mapping[str, Any]) -> str:
    """A day's puzzle as a script, since a page that is opened from a folder cannot fetch."""
    return f"{DAY_SCRIPT_MARK}{script_json(data)};\n"


def days_script(days: Days) -> str:
    """The list of days again, for a page that is cached or has been left open."""
    return f"document.currentScript.days = {script_json(days)};\n"


def _head(site: Site, title: str, voice: Voice, preview: str) -> str:
    description = voice(player.SITE_DESCRIPTION())
    tags = [
        ("name", "description", description),
        ("property", "og:type", "website"),
        ("property", "og:title", title),
        ("property", "og:description", description),
        ("property", "og:image", site.url + preview),
        ("name", "twitter:card", "summary"),
        *([("property", "og:url", site.url)] if site.url else []),
    ]
    head = "".join(
        f'<meta {kind}="{name}" content="{escape(text)}">\n' for kind, name, text in tags
    )
    if site.accent:
        light, dark = (standing_out(parse_colour(site.accent), each) for each in (False, True))
        head += f"<style>:root{{--violet:{light}}}@media screen and (prefers-color-scheme:dark)"
        head += f"{{:root{{--violet:{dark}}}}}</style>\n"
    return head


def _footer(site: Site) -> str:
    links = "".join(f'<a href="{escape(to)}">{escape(text)}</a>' for text, to in site.links.items())
    content = escape(site.footer) + (links and f'<nav id="links">{links}</nav>')
    return content and f"<footer>{content}</footer>"


def to_daily_page(
    days: Days, days_off: Sequence[int], site: Site, voice: Voice, logo: str, preview: str
) -> str:
    """`days_off` are the weekdays without a puzzle, where Monday is 0.

    `logo`, if there is one, and `preview`, the picture for links, are paths within the site.
    """
    title = site.title or voice(player.SITE_TITLE())
    return player_document(
        title,
        filled("site/calendar.html", voice),
        "site/daily.js",
        {"days": days, "url": site.url, "daysOff": days_off},
        _footer(site),
        voice,
        above=filled("site/day.html", voice),
        notices=filled("site/notices.html", voice),
        logo=f'<img src="{logo}" alt="">' if logo else "",
        head=_head(site, title, voice, preview),
        styles=["site/site.css"],
    )

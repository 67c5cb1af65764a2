"""The front page of the daily site."""

import json
from collections.abc import Mapping, Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import dataclass
from html import escape
from typing import Any, NotRequired, TypedDict

from norigen.core.colour import Colour, contrast, parse_colour, to_hex
from norigen.web.html import filled, script_json
from norigen.web.player import player_document
from norigen.words import player
from norigen.words.voice import Voice

# The background in each colour scheme on which the accent has the least contrast; see base.css.
LIGHT_GROUND, DARK_GROUND = "#f7f6fb", "#211e30"
LEAST_CONTRAST = 4.5  # the WCAG's minimum for text


@dataclass(frozen=True)
class Look:
    title: str
    voice: Voice
    url: str = ""  # ends in a slash
    accent: Colour | None = None
    logo: tuple[str, bytes] | None = None  # its name in the site, and its bytes
    footer: str = ""
    links: tuple[tuple[str, str], ...] = ()  # each label, and its address
    tint: bool = True


def standing_out(accent: Colour, dark: bool) -> str:
    """The accent, made lighter or darker only as far as its scheme needs."""
    hue, lightness, saturation = rgb_to_hls(*accent)
    ground = parse_colour(DARK_GROUND if dark else LIGHT_GROUND)
    while contrast(parse_colour(to_hex(accent)), ground) < LEAST_CONTRAST:
        lightness += 0.01 if dark else -0.01
        accent = hls_to_rgb(hue, lightness, saturation)
    return to_hex(accent)


# The files of every release's sites contain these texts, which is how they are recognised.
FRONT_PAGE_MARK = '<script type="application/json" id="data">{"days":{'
DAY_SCRIPT_MARK = "document.currentScript.puzzle = "
DAYS_SCRIPT_MARK = "document.currentScript.days = "


class Listing(TypedDict):
    """One puzzle of a day, as the front page knows it."""

    key: str  # the key of its saved progress
    file: str  # its name in `days/`, without a suffix
    stamp: str  # changes when its files do
    name: NotRequired[str]
    label: NotRequired[str]  # what readers see of a named puzzle
    place: NotRequired[int]


Days = Mapping[str, Sequence[Listing]]  # the puzzles of each published date, oldest first


def listings_in(page: bytes) -> dict[str, Listing]:
    """A front page's listings by file. A damaged page, or one from before listings, has none."""
    rest = page.decode(errors="replace").partition(FRONT_PAGE_MARK)[2]
    try:
        days, _ = json.JSONDecoder().raw_decode("{" + rest)
        return {each["file"]: each for day in days.values() for each in day}
    except (ValueError, TypeError, KeyError):
        return {}


def day_script(data: Mapping[str, Any]) -> str:
    """A day's puzzle as a script, since a page that is opened from a folder cannot fetch."""
    return f"{DAY_SCRIPT_MARK}{script_json(data)};\n"


def days_script(days: Days) -> str:
    """The list of days again, for a page that is cached or has been left open."""
    return f"{DAYS_SCRIPT_MARK}{script_json(days)};\n"


def _head(look: Look, preview: str) -> str:
    description = look.voice(player.SITE_DESCRIPTION())
    tags = [
        ("name", "description", description),
        ("property", "og:type", "website"),
        ("property", "og:title", look.title),
        ("property", "og:description", description),
        ("property", "og:image", look.url + preview),
        ("name", "twitter:card", "summary"),
        *([("property", "og:url", look.url)] if look.url else []),
    ]
    head = "".join(
        f'<meta {kind}="{name}" content="{escape(text)}">\n' for kind, name, text in tags
    )
    if look.accent:
        light, dark = (
            f":root{{--violet:{standing_out(look.accent, each)}}}" for each in (False, True)
        )
        head += f"<style>{light}@media screen and (prefers-color-scheme:dark){{{dark}}}</style>\n"
    return head


def _footer(look: Look) -> str:
    links = "".join(f'<a href="{escape(to)}">{escape(label)}</a>' for label, to in look.links)
    content = escape(look.footer) + (links and f'<nav id="links">{links}</nav>')
    return content and f"<footer>{content}</footer>"


def to_daily_page(days: Days, look: Look, preview: str, days_off: Sequence[int] = ()) -> str:
    """`preview` is the picture for links to the site, as a path within it.

    `days_off` are the weekdays without a puzzle, where Monday is 0.
    """
    voice = look.voice
    return player_document(
        look.title,
        filled("site/calendar.html", voice),
        "site/daily.js",
        {"days": days, "url": look.url, "daysOff": days_off},
        _footer(look),
        voice,
        above=filled("site/day.html", voice),
        notices=filled("site/notices.html", voice),
        logo=f'<img src="{look.logo[0]}" alt="">' if look.logo else "",
        head=_head(look, preview),
        styles=["site/site.css"],
    )

"""An operator's own look for the daily site."""

from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import dataclass

from norigen.core.colour import Colour, contrast, parse_colour, to_hex
from norigen.words.voice import Voice

# The ground in each scheme on which the accent stands out least; see base.css.
LIGHT_GROUND, DARK_GROUND = "#f7f6fb", "#211e30"
LEAST_CONTRAST = 4.5  # the WCAG's, for text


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

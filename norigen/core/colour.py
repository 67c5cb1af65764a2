"""Colours that users choose."""

import re

from norigen.core.errors import InputError, excerpt

Colour = tuple[float, float, float]


def parse_colour(value: object) -> Colour:
    if not (digits := re.fullmatch(r"#?((?:[0-9a-fA-F]{3}){1,2})", str(value).strip())):
        raise InputError(f"the accent must be a colour like #1f4e9c, not {excerpt(value)}")
    full = digits[1] if len(digits[1]) == 6 else "".join(digit * 2 for digit in digits[1])
    red, green, blue = (byte / 255 for byte in bytes.fromhex(full))
    return red, green, blue


def to_hex(colour: Colour) -> str:
    return "#" + bytes(round(255 * part) for part in colour).hex()


def contrast(one: Colour, other: Colour) -> float:
    def luminance(colour: Colour) -> float:
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    darker, lighter = sorted(map(luminance, (one, other)))
    return lighter / darker

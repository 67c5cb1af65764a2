"""The text for a back cover: plain paragraphs, and lists."""

import re
from typing import NamedTuple

from norigen.core.errors import InputError

MOST_CHARACTERS = 30_000  # more than the largest cover holds
WRAPPED_LINE = 60  # a line this long was probably broken by an editor
_ITEM = re.compile(r"\s*(?:[-*+]\s|[•◦▪●‣・]|(?P<number>\d{1,2}[.)])\s)\s*(?=\S)")


class Paragraph(NamedTuple):
    marker: str  # a bullet or a number, if it is an item of a list
    text: str


def paragraphs_in(blurb: str) -> list[Paragraph]:
    if len(" ".join(blurb.split())) > MOST_CHARACTERS:
        raise InputError("the blurb does not fit on the back cover; shorten it")
    found: list[Paragraph] = []
    lines = blurb.splitlines()
    for before, line in zip(["", *lines], lines, strict=False):
        if not (text := " ".join(line.split())):
            continue
        last = found[-1] if before.strip() else None
        item = _ITEM.match(line)
        # In running text, a line may happen to begin with the number that ends a sentence.
        if item and last and not last.marker and item["number"] not in (None, "1.", "1)"):
            item = None
        runs_on = line[0].isspace() or line[0].islower() or len(before) >= WRAPPED_LINE
        if item:
            found.append(Paragraph(item["number"] or "•", " ".join(line[item.end() :].split())))
        elif last and (runs_on or not last.marker):
            found[-1] = last._replace(text=f"{last.text} {text}")
        else:
            found.append(Paragraph("", text))
    return found

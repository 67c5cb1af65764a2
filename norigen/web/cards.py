"""The figures of a step, and their key, as markup."""

from collections.abc import Sequence
from html import escape

from norigen.draw.step_figures import Figure, key
from norigen.draw.svg import to_svg
from norigen.words import reasons
from norigen.words.voice import Voice

CELL_PIXELS = {"step": 30, "case": 28, "way": 22}
LONG_CHAIN = 4  # a figure with more sentences than this takes two columns
UNFOLDED = 4  # cases; the reader opens the rest


def figure_markup(figure: Figure) -> str:
    words = "".join(f"<p>{escape(line)}</p>" for line in figure.words)
    kinds = [
        figure.role,
        *["long"] * (len(figure.words) > LONG_CHAIN),
        *["inner"] * (figure.depth > 0),
    ]
    picture = to_svg(figure.scene, CELL_PIXELS[figure.role], figure.description)
    # Letters mean nothing without the picture, whose description says the same by coordinates.
    caption = f'<figcaption aria-hidden="true">{words}</figcaption>'
    return f'<figure class="{" ".join(kinds)}">{picture}{caption}</figure>'


def _row(figures: Sequence[Figure]) -> str:
    return f"<div>{''.join(map(figure_markup, figures))}</div>"


def card(heading: str, figures: Sequence[Figure], voice: Voice, end: str = "") -> str:
    """An item for a list of the class `steps`. `heading` and `end` are markup."""
    ways = [each for each in figures if each.role == "way"]
    told = [each for each in figures if each.role != "way"]
    shown, folded = told[: UNFOLDED + 1], told[UNFOLDED + 1 :]
    body = _row(shown)
    if folded:
        summary = escape(voice(reasons.MORE_CASES(count=len(folded))))
        body += f"<details><summary>{summary}</summary>{_row(folded)}</details>"
    if ways:
        body += f"<p>{escape(ways[0].heading)}</p>{_row(ways)}"
    columns = sum(2 if len(each.words) > LONG_CHAIN else 1 for each in shown) + bool(ways)
    kind = "" if columns == 1 else ' class="double"' if columns == 2 else ' class="wide"'
    return f"<li{kind}>{heading}{body}{end}</li>\n"


def key_markup(voice: Voice) -> str:
    keys = "".join(
        f'<li><span aria-hidden="true">{to_svg(sample, 30, text)}</span>{escape(text)}</li>'
        for sample, text in key(voice)
    )
    return f'<ul class="legend">{keys}</ul>'

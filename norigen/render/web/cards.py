"""The figures of a step, and their legend, as markup."""

from collections.abc import Iterable, Sequence
from html import escape

from norigen.render.board.figures import Figure
from norigen.render.board.geometry import Scene
from norigen.render.board.legend import legend
from norigen.render.board.svg import to_svg
from norigen.words import pages
from norigen.words.voice import Voice

CELL_PIXELS = 30
LONG_CHAIN = 3  # a figure with more lines than this takes two columns


def _figure(figure: Figure) -> str:
    words = f"<p>{escape(figure.caption)}</p>"
    if figure.lines:
        lines = "".join(f"<li>{escape(line)}</li>" for line in figure.lines)
        words = f"<p>{escape(figure.opening)}</p><ol>{lines}</ol>{words}"
    kind = ' class="long"' if len(figure.lines) > LONG_CHAIN else ""
    picture = to_svg(figure.scene, CELL_PIXELS, figure.description)
    return f"<figure{kind}>{picture}<figcaption>{words}</figcaption></figure>"


def card(heading: str, figures: Sequence[Figure]) -> str:
    """An item for a list of the class `steps`. `heading` is markup."""
    columns = sum(2 if len(figure.lines) > LONG_CHAIN else 1 for figure in figures)
    kind = "" if columns == 1 else ' class="double"' if columns == 2 else ' class="wide"'
    return f"<li{kind}>{heading}<div>{''.join(map(_figure, figures))}</div></li>\n"


def legend_markup(scenes: Iterable[Scene], voice: Voice) -> str:
    keys = "".join(
        f'<li><span aria-hidden="true">{to_svg(sample, CELL_PIXELS, text)}</span>'
        f"{escape(text)}</li>"
        for sample, text in legend(scenes, voice)
    )
    return f'<ul class="legend">{keys}</ul><p>{escape(voice(pages.NAMING()))}</p>'

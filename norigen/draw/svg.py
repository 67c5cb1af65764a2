"""A scene as SVG."""

from html import escape

from norigen.draw.geometry import Box, Disc, Label, Line, Pen, Scene, Shape, in_batches, shapes
from norigen.words.pages import GRID
from norigen.words.voice import ENGLISH


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value, 3):g}" for value in values)


def _outline(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height, _):
            return f"M{_numbers(x, y)}h{_numbers(width)}v{_numbers(height)}h{_numbers(-width)}z"
        case Disc(x, y, radius, _):
            arc = f"a{_numbers(radius, radius)} 0 1 0 "
            there, back = _numbers(2 * radius, 0), _numbers(-2 * radius, 0)
            return f"M{_numbers(x - radius, y)}{arc}{there}{arc}{back}"
        case Line(x1, y1, x2, y2, _, _):
            return f"M{_numbers(x1, y1)}" + (f"H{_numbers(x2)}" if y1 == y2 else f"V{_numbers(y2)}")
        case Label(x, y, size, text, _):
            # Browsers space very small type badly, so text is set large and scaled down.
            place = f'x="{100 * x:.0f}" y="{100 * y + 36 * size:.0f}" font-size="{100 * size:.0f}"'
            return f"<text {place}>{escape(text)}</text>"


def _element(batch: list[Shape]) -> str:
    head, body = batch[0], "".join(map(_outline, batch))
    if isinstance(head, Label):
        font = 'font-family="DejaVu Sans,Verdana,sans-serif" text-anchor="middle"'
        return f'<g transform="scale(.01)" fill="{head.colour}" {font}>{body}</g>'
    if isinstance(head, Line):
        stroke = f'stroke="{head.colour}" stroke-width="{head.width:g}" stroke-linecap="square"'
        return f'<path {stroke} d="{body}"/>'
    return f'<path fill="{head.colour}" d="{body}"/>'


def elements(drawn: list[Shape]) -> str:
    return "".join(map(_element, in_batches(drawn)))


def to_svg(scene: Scene, cell: int, description: str = "") -> str:
    """`cell` is in pixels."""
    bounds, grid = scene.bounds(), scene.grid
    description = description or ENGLISH(GRID(width=grid.width, height=grid.height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{_numbers(*bounds[:4])}"'
        f' width="{bounds.width * cell:.0f}" height="{bounds.height * cell:.0f}"'
        f' role="img" aria-label="{escape(description)}">'
        f"{elements([bounds, *shapes(scene, Pen())])}</svg>"
    )

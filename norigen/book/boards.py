"""A scene as data for a design: its shapes, in layers from the bottom up."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from norigen.draw import geometry
from norigen.draw.geometry import Label, Line, Pen, Scene, in_batches, shapes
from norigen.draw.step_figures import Figure

Data = dict[str, Any]

# A design chooses a grey, and for cell lines and borders a weight, for each role.
ROLES = {
    geometry.PAPER: "paper",
    geometry.SHADE: "answer",
    geometry.GREY: "region",
    geometry.TINT: "tint",
    geometry.DEEP_TINT: "deep-tint",
    geometry.GHOST: "supposed",
    geometry.RING: "ring",
}


@lru_cache(maxsize=1 << 16)
def _item(fields: tuple[Any, ...], origin: tuple[int, ...]) -> tuple[Any, ...]:
    """A shape's fields, moved by `origin`. The cache saves memory, as boards share most shapes."""
    moved = (round(place - start, 3) for place, start in zip(fields, origin, strict=False))
    return (*moved, *fields[len(origin) :])


def board_data(scene: Scene, drawn: bool = True) -> Data:
    """Lengths are in cells, from the view's corner. With `drawn=False`, only the size is given."""
    (rows, columns), pen, layers = scene.view, Pen(), []
    scene = replace(scene, teaching=False)  # in a book, shading always fills its cell
    for batch in in_batches(shapes(scene, pen)) if drawn else ():
        head = batch[0]
        role, width = ROLES.get(head.colour, "ink"), head.width if isinstance(head, Line) else 0
        if role == "ink" and width:
            role = {pen.thin: "line", pen.thick: "border"}.get(width, role)
        origin = (columns.start, rows.start) * (2 if isinstance(head, Line) else 1)
        fields = 4 if isinstance(head, Line | Label) else len(head) - 1
        items = [_item(shape[:fields], origin) for shape in batch]
        kind = type(head).__name__.lower()
        layers.append(
            {"kind": kind, "role": role, "colour": head.colour, "width": width, "items": items}
        )
    return {"width": len(columns), "height": len(rows), "layers": layers}


def figure_data(figure: Figure, drawn: bool = True) -> Data:
    return {"board": board_data(figure.scene, drawn), "words": figure.words}

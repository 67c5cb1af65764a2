"""A scene as data for a design: the shapes of the one geometry, in layers from the bottom up."""

from typing import Any

from norigen.render.board import geometry
from norigen.render.board.figures import Figure
from norigen.render.board.geometry import Label, Line, Pen, Scene, batches

Data = dict[str, Any]

# A design chooses a grey, and for cell lines and borders a weight, for each role.
ROLES = {
    geometry.PAPER: "paper",
    geometry.SHADE: "answer",
    geometry.DARK: "shaded",
    geometry.GREY: "region",
    geometry.GHOST: "supposed",
    geometry.RING: "ring",
}


def board_data(scene: Scene, drawn: bool = True, pen: Pen | None = None) -> Data:
    """Lengths are in cells, from the corner of the view. If not `drawn`, it only takes its room."""
    (rows, columns), pen, layers = scene.view, pen or Pen(), []
    for batch in batches(scene, pen) if drawn else ():
        head = batch[0]
        role, width = ROLES.get(head.colour, "ink"), head.width if isinstance(head, Line) else 0
        if role == "ink" and width:
            role = {pen.thin: "line", pen.thick: "border"}.get(width, role)
        origin = (columns.start, rows.start) * (2 if isinstance(head, Line) else 1)
        fields = {Line: 4, Label: 4}.get(type(head), len(head) - 1)
        items = [list(shape[:fields]) for shape in batch]
        if scene.window or scene.teaching:
            for item in items:
                item[: len(origin)] = (round(a - b, 3) for a, b in zip(item, origin, strict=False))
        kind = type(head).__name__.lower()
        layers.append(
            {"kind": kind, "role": role, "colour": head.colour, "width": width, "items": items}
        )
    return {"width": len(columns), "height": len(rows), "layers": layers}


def figure_data(figure: Figure, drawn: bool = True) -> Data:
    return {"board": board_data(figure.scene, drawn), "words": figure.words}

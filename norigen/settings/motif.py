"""A motif: the shape that a puzzle repeats, typed as rows such as `.X./XXX/.X.`."""

import re
from functools import lru_cache

from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Frame, frame_of, indices
from norigen.core.grid import Grid

COVERED_PERCENT = 20  # the least share of the grid that the copies cover


def parse_motif(key: str, value: object) -> str:
    """Rows of `X` and `.`, joined by `/`, with no empty margin. Any one mark may stand for `X`."""
    if isinstance(value, list | tuple) and all(isinstance(row, str) for row in value):
        value = "/".join(value)
    if not isinstance(value, str):
        raise InputError(f"{key} must be rows such as .X./XXX/.X., not {excerpt(value)}")
    text = value.upper().replace("…", "...")
    rows = re.split(r"\s*[/\n]\s*", text.strip().strip("/"))
    name, marks = f"{key} {excerpt(value)}", set("".join(rows)) - {"."}
    if len(marks) != 1:
        raise InputError(f"{name} is not like .X./XXX/.X.: rows of X and dots, with / between")
    if len(set(map(len, rows))) > 1:
        raise InputError(f"{name} has rows of different lengths; fill them out with dots")
    (mark,) = marks
    if text.count(mark) < 2:
        raise InputError(f"{name} has one cell, and a region needs two to shade")
    patches = Grid.from_patches(rows)
    if len(shapes := [each for each in patches.masks if each & patches.frame.read(rows, mark)]) > 1:
        raise InputError(f"{name} is in {len(shapes)} pieces; join its cells through their sides")
    frame, (shape,) = patches.frame, shapes
    if any(each.bit_count() == 1 and not each & (frame.rim | shape) for each in patches.masks):
        raise InputError(f"{name} walls in one cell, and a region needs two to shade")
    downs, acrosses = zip(*frame.cells(shape), strict=True)
    kept = frame.rows(shape)[min(downs) : max(downs) + 1]
    return "/".join(row[min(acrosses) : max(acrosses) + 1] for row in kept).replace("#", "X")


def _copies(motif: str, frame: Frame) -> dict[int, tuple[int, int]]:
    """Every copy that fits, in any orientation, with its mirror image and its half-turn image."""
    typed, copies = motif.split("/"), {}
    for rows in (typed, ["".join(column) for column in zip(*typed, strict=True)]):
        spare_across, spare_down = frame.width - len(rows[0]), frame.height - len(rows)
        if min(spare_across, spare_down) < 0:
            continue
        masks = {
            (down, across): frame.read(
                (row[::across].ljust(frame.width) for row in rows[::down]), "X"
            )
            for down in (1, -1)
            for across in (1, -1)
        }
        corners = frame.read(
            ["#" * (spare_across + 1) + "." * (len(rows[0]) - 1)] * (spare_down + 1)
        )
        for corner in indices(corners):
            top, left = divmod(corner, frame.stride)
            right, bottom = spare_across - left, spare_down - top
            for (down, across), mask in masks.items():
                copies[mask << corner] = (
                    masks[down, -across] << top * frame.stride + right,
                    masks[-down, -across] << bottom * frame.stride + right,
                )
    return copies


@lru_cache(maxsize=16)
def motif_groups(motif: str, width: int, height: int) -> list[list[tuple[int, ...]]]:
    """The placements of a motif: one list for the mirror and one for the half turn, if it fits.

    Each entry is a copy and its image, or a single copy that is its own image.
    """
    copies = _copies(motif, frame_of(width, height))
    found = []
    for kind in range(2):
        pairs = [(copy, images[kind]) for copy, images in sorted(copies.items())]
        apart: list[tuple[int, ...]] = [(a, b) for a, b in pairs if a < b and not a & b]
        if apart:
            found.append(apart + [(a,) for a, b in pairs if a == b])
    return found

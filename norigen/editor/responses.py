"""Answers the page's questions about a drawing, in the shapes of `static/types.d.ts`."""

from base64 import b64encode
from contextlib import suppress
from itertools import islice

from norigen.analysis.forcing import analysis_of
from norigen.analysis.repair import single_moves
from norigen.api import check as grids
from norigen.api.generate import completions
from norigen.api.publish import picture
from norigen.core.clock import TIME_LIMIT, limited
from norigen.core.errors import InputError, TimeLimitError, UnmetError
from norigen.core.frame import cell_name
from norigen.editor.bodies import Answer, Drawing, Export, Question
from norigen.formats.sketch import FREE
from norigen.publish.playable import playable
from norigen.words.voice import ENGLISH

VERDICT_TIME = 5  # seconds; short, since a verdict runs in the server and cannot be stopped
MOST_MOVES = 12


def analyse(body: Question) -> Answer:
    drawing, sketch = body.drawing, body.drawing.sketch()
    found = analysis_of(sketch.grid, sketch.free, None, ENGLISH, VERDICT_TIME)
    return {
        "verdict": found.verdict,
        "shade": drawing.places(found.shade),
        "dot": drawing.places(found.dot),
        "conflict": drawing.places(found.conflict_cells),
        "undecided": drawing.places(found.undecided),
        "solutions": ["".join(rows) for rows in found.solutions],
    }


def reason(body: Question) -> Answer:
    sketch, places = body.drawing.sketch(), body.drawing.places
    grid, found = (
        sketch.grid,
        analysis_of(sketch.grid, sketch.free, body.level, ENGLISH, TIME_LIMIT),
    )
    owners = sum(grid.regions, ())
    steps = [
        {
            "technique": step.technique,
            "level": step.level,
            "text": step.text,
            "shade": places(step.shade),
            "dot": places(step.dot),
            "because": places(step.because),
            "region": [at for at, owner in enumerate(owners) if owner == step.region],
        }
        for step in found.steps
    ]
    answer: Answer = {
        "shade": sorted(places(cell for step in found.steps for cell in step.shade)),
        "dot": sorted(places(cell for step in found.steps for cell in step.dot)),
        "steps": steps,
    }
    if found.verdict == "unique" and not sketch.free:
        with limited(TIME_LIMIT):
            puzzle = grids.grade(grid)
            answer |= {"level": puzzle.level, "grade": puzzle.grade}
            answer |= {"effort": grids.effort(puzzle), "puzzle": playable(puzzle)}
    return answer


def _locked_regions(body: Question) -> set[int]:
    owners = sum(body.drawing.sketch().grid.regions, ())
    if any(not 0 <= place < len(owners) for place in body.locked):
        raise InputError("a locked cell is outside the grid")
    return {owners[place] for place in body.locked}


def suggest(body: Question) -> Answer:
    grid, moves = body.drawing.finished(), list[Answer]()
    repairs = single_moves(grid, _locked_regions(body))
    wanted = (each for each in repairs if body.level in (None, each.puzzle.level))
    with suppress(TimeLimitError), limited(TIME_LIMIT):
        for repair in islice(wanted, MOST_MOVES):
            cells = [move.cell for move in repair.moves]
            names, taker = ", ".join(map(cell_name, cells)), grid.region_name(repair.moves[0].taker)
            moves.append(
                {
                    "text": f"Give {names} to the region at {taker}",
                    "cells": body.drawing.places(cells),
                    "drawing": Drawing.of(repair.puzzle.grid).model_dump(),
                    "level": repair.puzzle.level,
                }
            )
        return {"moves": moves}
    if not moves:
        raise UnmetError("the time ran out before any move was found")
    return {"moves": moves}


def complete(body: Question) -> Answer:
    """A grid with no free cell is drawn anew, except for its locked regions."""
    sketch, locked = body.drawing.sketch(), _locked_regions(body)
    if not sketch.free:
        kept = sum(sketch.grid.masks[region] for region in locked)
        sketch = Drawing.of(sketch.grid, sketch.grid.frame.full ^ kept).sketch()
    # The page shows no labels, so a refusal must name a region by its place alone.
    sketch = sketch._replace(labels=tuple(FREE * (label == FREE) for label in sketch.labels))
    (puzzle,) = completions(sketch, {"level": body.level}, 1, body.seed, 0)
    return {"drawing": Drawing.of(puzzle.grid).model_dump()}


def export(body: Export) -> Answer:
    if body.kind == "sketch":
        return {"text": "\n".join(body.drawing.sketch().rows) + "\n"}
    grid = body.drawing.finished()
    if body.kind == "url":
        return {"text": grids.convert(grid)}
    if body.kind == "penpa":
        return {"text": grids.convert(grid, "penpa", title=body.title, author=body.author)}
    blank = None if body.answer else ["." * grid.width] * grid.height
    data = picture(grid, body.kind, solution=body.answer, marks=blank)
    return {"text": (b64encode(data) if body.kind == "png" else data).decode()}

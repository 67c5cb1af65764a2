"""Answers the page's questions about a drawing, in the shapes of `static/types.d.ts`."""

from base64 import b64encode
from contextlib import suppress
from itertools import islice

from norigen.analysis.forcing import analysis_of
from norigen.analysis.repair import Repair, mend, single_moves
from norigen.api import check as grids
from norigen.api.make import completions
from norigen.api.publish import picture
from norigen.core.clock import TIME_LIMIT, limited
from norigen.core.errors import InputError, TimeLimitError, UnmetError
from norigen.core.frame import Cell, cell_name
from norigen.core.grid import Grid
from norigen.editor.bodies import Answer, Drawing, Export, Question
from norigen.formats.sketch import FREE
from norigen.publish.playable import playable
from norigen.sat.search import Search, variables
from norigen.settings.request import GRADE_OF_LEVEL
from norigen.words.voice import ENGLISH

VERDICT_TIME = 5  # seconds; short, since a verdict runs in the server and cannot be stopped
SINGLE_MOVE_TIME = 10  # seconds to look for single moves, before a longer repair is sought
MOST_MOVES = 12
MOST_RIVALS = 20


def _rivals(grid: Grid) -> Answer:
    """Up to MOST_RIVALS solutions, and whether they are known to be all that there are."""
    solutions: list[str] = []
    with suppress(TimeLimitError), limited(VERDICT_TIME), Search(grid) as search:
        while (solution := search.solution()) is not None:
            if len(solutions) == MOST_RIVALS:
                break
            solutions.append("".join(grid.frame.rows(solution)))
            search.solver.add_clause([-cell for cell in variables(solution)])
        return {"solutions": solutions, "counted": solution is None}
    return {"counted": False}  # the time ran out, so the page keeps the analysis's own solutions


def analyse(body: Question) -> Answer:
    drawing, sketch = body.drawing, body.drawing.sketch()
    found = analysis_of(sketch.grid, sketch.free, None, ENGLISH, VERDICT_TIME)
    answer = {
        "verdict": found.verdict,
        "shade": drawing.places(found.shade),
        "dot": drawing.places(found.dot),
        "conflict": drawing.places(found.conflict_cells),
        "undecided": drawing.places(found.undecided),
        "solutions": ["".join(rows) for rows in found.solutions],
        "counted": True,
    }
    return answer | _rivals(sketch.grid) if found.verdict == "multiple" else answer


def reason(body: Question) -> Answer:
    sketch, places = body.drawing.sketch(), body.drawing.places
    grid = sketch.grid
    found = analysis_of(grid, sketch.free, body.level, ENGLISH, TIME_LIMIT)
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


def _suggestion(grid: Grid, repair: Repair) -> Answer:
    taken: dict[int, list[Cell]] = {}
    for move in repair.moves:
        taken.setdefault(move.taker, []).append(move.cell)
    gifts = (
        f"{', '.join(map(cell_name, cells))} to the region at {grid.region_name(taker)}"
        for taker, cells in taken.items()
    )
    drawing = Drawing.of(repair.puzzle.grid)
    return {
        "text": f"Give {'; '.join(gifts)}",
        "cells": drawing.places(move.cell for move in repair.moves),
        "drawing": drawing.model_dump(),
        "level": repair.puzzle.level,
        "analysis": analyse(Question(drawing=drawing)),
    }


def suggest(body: Question) -> Answer:
    """Single moves to a puzzle of the level asked for, or else one repair of any length."""
    grid, repairs = body.drawing.finished(), list[Repair]()
    if any(not 0 <= place < len(body.drawing.regions) for place in body.locked):
        raise InputError("a locked cell is outside the grid")
    locked = [divmod(place, grid.width) for place in body.locked]
    singles = single_moves(grid, {grid.regions[row][column] for row, column in locked})
    wanted = (each for each in singles if body.level in (None, each.puzzle.level))
    with suppress(TimeLimitError), limited(SINGLE_MOVE_TIME):
        for repair in islice(wanted, MOST_MOVES):
            repairs.append(repair)
    if not repairs:
        # A longer repair can aim only for a grade, so it aims for the grade of that level.
        grade = GRADE_OF_LEVEL[body.level] if body.level else None
        with suppress(UnmetError), limited(TIME_LIMIT):
            repairs.append(mend(grid, grade, lock=locked))
    return {"moves": [_suggestion(grid, repair) for repair in repairs if repair.moves]}


def complete(body: Question) -> Answer:
    sketch = body.drawing.sketch()
    # The page shows no labels, so a refusal must name a region by its place alone.
    sketch = sketch._replace(labels=tuple(FREE * (label == FREE) for label in sketch.labels))
    controls = body.model_dump(include={"level", "style"}, exclude_none=True)
    (puzzle,) = completions(sketch, 1, body.seed, **controls)
    return {"drawing": Drawing.of(puzzle.grid).model_dump()}


def export(body: Export) -> Answer:
    if body.kind == "sketch":
        return {"text": "\n".join(body.drawing.sketch().rows) + "\n"}
    grid = body.drawing.finished()
    if body.kind == "url" or body.kind == "penpa":
        return {"text": grids.convert(grid, body.kind, title=body.title, author=body.author)}
    blank = None if body.answer else ["." * grid.width] * grid.height
    data = picture(grid, body.kind, solution=body.answer, marks=blank)
    return {"text": (b64encode(data) if body.kind == "png" else data).decode()}

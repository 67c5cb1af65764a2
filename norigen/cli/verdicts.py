"""A verdict as a record, and drawn for people."""

from norigen.cli.messages import counted, say
from norigen.cli.outputs import Output
from norigen.draw.terminal import Glyphs, draw, side_by_side
from norigen.formats.puzzlink import write_url
from norigen.formats.records import Record, set_aside
from norigen.sat.verdict import Verdict

WIDEST_PAIR = 20  # cells; wider solutions go one above the other


def verdict_record(place: str, verdict: Verdict) -> Record:
    record: Record = {
        "source": place,
        "url": write_url(verdict.grid),
        "verdict": verdict.verdict,
        "solutions": verdict.solutions,
        "undecided": verdict.undecided,
    }
    if verdict.verdict == "none":
        record["conflict"] = verdict.conflict
    return record if verdict.complete else record | {"complete": False}


def reason(verdict: Verdict) -> str:
    grid = verdict.grid
    if verdict.verdict == "multiple":
        count = f"{'' if verdict.complete else 'at least '}{len(verdict.undecided)}"
        return f"{verdict.text}; {count} cells are undecided, marked ?"
    if verdict.verdict != "none":
        return verdict.text
    masks = [grid.masks[region] for region in verdict.conflict]
    names = ", ".join(map(grid.region_name, verdict.conflict))
    if len(masks) == 1 and masks[0].bit_count() == 1:
        return f"{verdict.text}; the region at {names}, marked !, has only one cell"
    if not verdict.complete:
        return (
            f"{verdict.text}; the conflict lies among the {counted(len(masks), 'region')} marked !"
        )
    return f"{verdict.text}; the regions at {names}, marked !, cannot all be satisfied"


def _drawing(verdict: Verdict, glyphs: Glyphs) -> list[str]:
    grid = verdict.grid
    if verdict.verdict == "none":
        return draw(grid, glyphs, (), verdict.conflict_cells, "!", rulers=True)
    if verdict.verdict != "multiple":
        return []
    one, other = (draw(grid, glyphs, rows, verdict.undecided) for rows in verdict.solutions)
    return side_by_side(one, other) if grid.width <= WIDEST_PAIR else [*one, "", *other]


def show_verdict(output: Output, place: str, verdict: Verdict, fields: Record) -> None:
    """`fields` are those that the grid came with.

    A format that holds only grids has no room for a verdict, so there it is a message.
    """
    record = verdict_record(place, verdict)
    record |= set_aside(fields, record)
    headline = f"{place}: {verdict.verdict}" + f": {reason(verdict)}" * (
        verdict.verdict != "unique"
    )
    if output.format == "jsonl":
        output.record(record)
    elif output.format == "csv":
        output.row(verdict.grid, record)
    elif output.format == "text":
        drawing = _drawing(verdict, output.glyphs)
        output.lines([f"{'# ' * bool(drawing)}{headline}", *drawing])
    else:
        say(f"{place}: {verdict.text}")

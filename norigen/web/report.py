"""A report as one page: the curve of effort, the findings and a contact sheet."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import pairwise
from math import log
from pathlib import Path
from typing import NamedTuple

from norigen.core.errors import counted
from norigen.core.puzzle import Puzzle
from norigen.core.record import Record, write_url
from norigen.draw.geometry import Scene, borders
from norigen.web.html import document, filled, script_element
from norigen.words.voice import ENGLISH

MOST_CARDS = 2000  # a larger set's contact sheet is an even sample
MOST_LISTED = 100  # of rejects, and of each kind of repeat
TICKS = [step * 10**power for power in range(7) for step in (1, 2, 5)]  # for both axes


class Measured(NamedTuple):
    place: int  # in the input, from 1
    puzzle: Puzzle
    effort: int  # 0 if the puzzle is beyond the techniques


def _curve(cards: Sequence[Measured], falls: set[int]) -> str:
    """Effort on a logarithmic scale. Positions are percentages, so that text keeps its size."""
    if not (cards := [card for card in cards if card.effort]):
        return ""
    efforts, first, last = [card.effort for card in cards], cards[0].place, cards[-1].place
    low = max(tick for tick in TICKS if tick <= min(efforts))
    high = min(tick for tick in TICKS if tick > max(efforts))

    def x(place: int) -> str:
        return f"{100 * (place - first + 0.5) / (last - first + 1):.2f}%"

    def y(effort: int) -> str:
        return f"{100 * log(high / effort) / log(high / low):.2f}%"

    parts = [
        f'<line x2="100%" y1="{y(tick)}" y2="{y(tick)}"/>'
        f'<text x="-8" y="{y(tick)}" dy="4" text-anchor="end">{tick:,}</text>'
        for tick in TICKS
        if low <= tick <= high
    ]
    step = next(tick for tick in TICKS if last <= 7 * tick)
    parts += [
        f'<text x="{x(place)}" y="100%" dy="20" text-anchor="middle">{place:,}</text>'
        for place in sorted({first, *range(step, last + 1, step)})
    ]
    parts += [
        f'<line class="fall" x1="{x(before.place)}" y1="{y(before.effort)}"'
        f' x2="{x(now.place)}" y2="{y(now.effort)}"/>'
        for before, now in pairwise(cards)
        if now.place in falls
    ]
    radius = 4 if len(cards) < 150 else 3 if len(cards) < 600 else 1.5
    parts += [
        f'<circle class="level-{puzzle.level}" data-place="{place}" cx="{x(place)}"'
        f' cy="{y(effort)}" r="{radius}"><title>{place}: effort {effort}</title></circle>'
        for place, puzzle, effort in cards
    ]
    return f'<svg id="curve" role="img" aria-label="Effort along the set">{"".join(parts)}</svg>'


def _thumbnail(card: Measured, falls: set[int], repeated: set[int]) -> str:
    place, puzzle, effort = card
    grid = puzzle.grid
    path = "".join(f"M{x1} {y1}L{x2} {y2}" for x1, y1, x2, y2 in borders(Scene(grid)))
    marks = '<i class="fall">▼</i>' * (place in falls)
    marks += '<i class="again">=</i>' * (place in repeated)
    return (
        f'<button type="button" class="card level-{puzzle.level}" data-place="{place}">'
        f'<svg viewBox="0 0 {grid.width} {grid.height}"><path d="{path}"/></svg>'
        f"<span><b>{place}</b>{marks}<small>{effort or 'beyond'}</small></span></button>"
    )


def _details(card: Measured, folder: Path | None) -> list[object]:
    """What `report.js` shows when a puzzle is opened."""
    place, puzzle, effort = card
    names = (puzzle.extra.get(key) for key in ("date", "name", "title"))
    level = f", level {puzzle.level}, effort {effort}" if effort else ""
    title = " · ".join(map(str, (f"Puzzle {place}", *filter(None, names))))
    which = str(puzzle.extra.get("date", place))
    if "date" in puzzle.extra and "place" in puzzle.extra:  # its day has several puzzles
        which += f"/{puzzle.extra.get('name')}"
    command = shlex.join(["norigen", "replace", str(folder), which]) if folder else ""
    return [title, puzzle.label + level, write_url(puzzle.grid), command, puzzle.solution]


def _set(summary: Record, thumbnails: Mapping[int, str]) -> str:
    def tags(key: str) -> Iterable[str]:
        for name, count in summary[key].items():
            kind = f"tag level-{name}" if key == "levels" else "tag"
            yield f'<span class="{kind}">{escape(name)} <small>({count})</small></span>'

    name, places = summary["name"], summary["places"]
    heading = f"Set {name}" if name.isdecimal() else name or "All puzzles"
    rows = "".join(
        f"<dt>{key.title()}</dt><dd>{' '.join(tags(key))}</dd>"
        for key in ("sizes", "levels", "styles", "techniques")
    )
    sheet = "".join(thumbnails.get(place, "") for place in places)
    return (
        f"<section><h3>{escape(heading)} <small>{counted(len(places), 'puzzle')}</small></h3>"
        f'<dl>{rows}</dl><div class="sheet">{sheet}</div></section>'
    )


def _findings(record: Record, shown: set[int]) -> str:
    def button(place: int) -> str:
        state = "" if place in shown else " disabled"
        return f'<button type="button" data-place="{place}"{state}>{place}</button>'

    def section(heading: str, items: Iterable[str]) -> str:
        lines = [f"<li>{item}</li>" for item in items]
        if more := len(lines[MOST_LISTED:]):
            lines[MOST_LISTED:] = [f"<li>and {more} more</li>"]
        return f"<h3>{heading}</h3><ul>{''.join(lines)}</ul>" if lines else ""

    rejects = (
        f'<a href="{each["url"]}">Grid {each["place"]}</a>: {escape(each["text"])}'
        for each in record["rejected"]
    )
    found = section("Rejected grids", rejects)
    for heading, key in (("The same grid", "same_grids"), ("The same answer", "repeats")):
        found += section(heading, (" = ".join(map(button, group)) for group in record[key]))
    return found or "<p>Every grid has exactly one solution, and no grid or answer repeats.</p>"


def to_page(cards: Sequence[Measured], record: Record, title: str, folder: Path | None) -> str:
    count, falls = len(cards), set(record["falls"])
    size = min(count, MOST_CARDS)
    sample = [cards[at * count // size] for at in range(size)]
    repeated = {place for group in record["repeats"] for place in group}
    thumbnails = {card.place: _thumbnail(card, falls, repeated) for card in sample}
    figures = {
        "puzzle": count,
        "repeated answer": count - record["answers"],
        "fall": len(falls),
        "rejected grid": len(record["rejected"]),
    }
    items = (f"<li><b>{n:,}</b> {noun}{'s' * (n != 1)}</li>" for noun, n in figures.items())
    levels = sorted({card.puzzle.level for card in cards if card.puzzle.level})
    body = filled(
        "report/report.html",
        ENGLISH,
        title=escape(title),
        where=", in this page's folder" * (folder == Path()),
        figures="".join(items),
        curve=_curve(cards, falls),
        legend="".join(f'<span class="tag level-{n}">Level {n}</span> ' for n in levels),
        findings=_findings(record, set(thumbnails)),
        sample=f"This is a sample of {size:,} of the {count:,} puzzles." * (size < count),
        sets="".join(_set(each, thumbnails) for each in record["sets"]),
    )
    details = {card.place: _details(card, folder) for card in sample}
    script = script_element("report/report.js", details)
    return document(f"{title}: report", body + script, "report/report.css")

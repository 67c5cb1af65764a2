"""The commands that put reasons into words: explain, hint, analyse and catalog."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from norigen.analysis.forcing import Analysis
from norigen.api import explain as api
from norigen.api.arguments import GridLike
from norigen.api.each_grid import Source, run_each
from norigen.cli import options
from norigen.cli.help import Command
from norigen.cli.inputs import Inputs, chosen, one_source, sketch_text
from norigen.cli.messages import complain, say, warn
from norigen.cli.outputs import Output, reason
from norigen.core.board import Board
from norigen.core.errors import InputError, NotUniqueError, UnmetError, counted, naming
from norigen.core.frame import Cell
from norigen.core.job import Job
from norigen.core.record import write_url
from norigen.draw.terminal import Glyphs, draw
from norigen.formats.entry import Entry, place_of
from norigen.formats.reading import read_text
from norigen.formats.sketch import sketch_in_text
from norigen.formats.steps import hint_record, step_record
from norigen.logic.hints import STUCK_TEXT
from norigen.logic.step import Case, Step, Trial
from norigen.logic.walks import ORDERS
from norigen.sat.verdict import Verdict
from norigen.storage.files import write_file
from norigen.words.lessons import NAMES
from norigen.words.reasons import (
    CASE,
    LAYOUTS,
    SENTENCE,
    TRY_DOT,
    TRY_SHADE,
    WRONG_DOT,
    WRONG_SHADED,
)
from norigen.words.voice import Voice

order = click.option(
    "--order",
    type=click.Choice(ORDERS, case_sensitive=False),
    default="simplest",
    help="Which walk. Default: simplest.",
)


def _line(step: Step, voice: Voice) -> str:
    """One step as text. In English, its technique has the name used in flags and records."""
    name = voice(NAMES[step.technique]()) if voice.translated else step.technique
    if step.cases or not step.ways:
        return f"{name}: {step.text}"
    ways = voice.listed(["+".join(map(voice.cell, way)) for way in step.ways])
    return f"{name}: {step.text} {voice(LAYOUTS(count=len(step.ways)))} {ways}"


def _chain_lines(within: Step | Trial | Case, indent: str, voice: Voice) -> Iterator[str]:
    tried: list[Trial | Case] = [*within.trials] if isinstance(within, Step) else []
    tried += [each for case in within.cases for each in (case, *case.more)]
    for each in tried:
        ending = each.text
        if isinstance(each, Trial):
            supposed = (TRY_SHADE if each.mark == "shade" else TRY_DOT)(cells=[each.cell])
        else:
            supposed = TRY_SHADE(cells=each.shade)
            if each.more:  # `text` covers the whole group, so word this case alone
                clause = CASE(choices={"choices": [each.shade]}, ending=each.ending)
                ending = voice(SENTENCE(text=clause))
        yield indent + voice(supposed)
        for link in each.chain:
            yield f"{indent}  {_line(link, voice)}"
            yield from _chain_lines(link, indent + "    ", voice)
        yield from _chain_lines(each, indent + "  ", voice)
        yield f"{indent}  {ending}"


def walk_lines(steps: Iterable[Step], chains: bool, voice: Voice) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        yield f"{number:3}. {_line(step, voice)}"
        yield from _chain_lines(step, " " * 7, voice) if chains else ()


def _show_walk(
    out: Output, source: Source[Entry], steps: list[Step], chains: bool, voice: Voice
) -> None:
    place, grid = source.place, source.subject.grid
    board = Board(grid)
    for step in steps:
        board = board.after(step.shade, step.dot)
    out.open()
    if out.format == "text":
        out.lines(draw(grid, out.glyphs, rulers=True))
        lines = list(walk_lines(steps, chains, voice))
        out.lines([*lines, *[""] * bool(lines), *draw(grid, out.glyphs, board.marks, rulers=True)])
    else:
        puzzle = {"puzzle": grid.id, "source": place, "url": write_url(grid)}
        for step in steps:
            out.record(step_record(step) | puzzle)
    if board.open:
        say(f"{place}: {STUCK_TEXT} {board.open.bit_count()} cells are still open.")


def _only_source(names: tuple[str, ...], number: int | None, width: int | None) -> Source[Entry]:
    if len(names) > 1:
        raise InputError(
            "--number picks a grid of one input"
            if number
            else "several inputs need --format jsonl; otherwise explain takes one grid"
        )
    return one_source(names[0], number, width)


@click.command(cls=Command)
@click.argument("names", metavar="INPUT...", nargs=-1, required=True)
@options.number
@options.width
@options.time_limit
@options.jobs_or_none
@order
@options.chains
@options.lang
@options.format_and_file("text", "jsonl")
def explain(
    names: tuple[str, ...],
    number: int | None,
    width: int | None,
    time_limit: float,
    jobs: int | None,
    order: str,
    chains: bool,
    lang: Voice,
    format_: str | None,
    output: Path | None,
) -> None:
    """Show every step from the blank grid. With -o FILE.html, each has a picture.

    With --format jsonl it takes many grids, and each step names its puzzle.

    \b
    Example:
      norigen explain mine.txt --chains
      norigen explain mine.txt -o walk.html
      norigen explain book.jsonl --format jsonl --order ladder
    """
    if output and output.suffix.lower() in (".html", ".htm"):
        if format_:
            raise InputError("an .html walkthrough takes no --format")
        place, entry, _ = _only_source(names, number, width)
        with naming(place):
            page = api.walkthrough(entry, order=order, lang=lang, time_limit=time_limit)
            write_file(output, page)
        return
    inputs = Inputs(names, width)

    def reject(source: Source[Entry], error: NotUniqueError) -> None:
        inputs.rejected += 1
        complain(f"{source.place}: {error}")

    work = partial(api.explain, order=order, lang=lang, time_limit=None)
    with Output(output, format_, ()) as out:
        sources = [_only_source(names, number, width)] if number or out.format == "text" else inputs
        job = Job(warn, time_limit, inputs.workers(jobs))
        for source, steps in out.closing(run_each(sources, work, job, reject)):
            _show_walk(out, source, steps, chains, lang)
    inputs.exit_if_failed()


def _wrong_lines(board: Board, wrong: Iterable[Cell], voice: Voice) -> Iterator[str]:
    marks = board.marks
    for mark, verdict in ("#", WRONG_SHADED), ("+", WRONG_DOT):
        if cells := [(row, column) for row, column in wrong if marks[row][column] == mark]:
            yield voice(verdict(cells=cells))


@click.command(cls=Command)
@options.one_input
@options.marks
@order
@options.chains
@options.lang
@options.reports
def hint(
    place: str,
    entry: Entry,
    marks: str | None,
    chains: bool,
    lang: Voice,
    out: Output,
    **given: Any,
) -> None:
    """Show the next step from a position, and name any wrong marks.

    \b
    Example:
      norigen hint "https://puzz.link/p?norinori/5/4/b5q0ec2" --marks "..##./...../...../....."
    """
    grid = entry.grid
    position = (entry.marks or None) if marks is None else marks
    board = Board(grid) if position is None else Board.from_marks(grid, position)
    with out:
        with naming(place):
            found = api.hint(grid, position, lang=lang, **given)
        wrong = _wrong_lines(board, found.wrong, lang)
        if out.format == "jsonl":
            out.record(hint_record(found))
        elif step := found.step:
            after = board.after(step.shade, step.dot)
            drawing = draw(grid, out.glyphs, after.marks, step.shade + step.dot, "*", True)
            chain = _chain_lines(step, "  ", lang) if chains else ()
            out.lines([*wrong, _line(step, lang), *chain, "", *drawing])
        else:
            drawing = draw(grid, out.glyphs, board.marks, found.cells or found.wrong, "!", True)
            out.lines([found.text, *wrong, "", *drawing])
    sys.exit(int(found.status == "broken"))


def _read(name: str, number: int | None) -> tuple[str, GridLike]:
    place = "stdin" if name == "-" else name if len(name) <= 120 else f"{name[:60]}..."
    with naming(place):
        sketch = sketch_in_text(text := sketch_text(name))
        if sketch and number not in (None, 1):
            raise InputError(f"there is no grid {number}: the input holds one sketch")
    if sketch:
        return place, text
    placed = ((place_of(place, found), found) for found in read_text(text))
    return place, chosen(place, placed, number).subject


def _headline(found: Analysis) -> str:
    grid = found.grid
    if found.verdict == "open":
        size, free = f"{grid.width}x{grid.height}", counted(len(found.free), "free cell")
        return f"the {size} sketch has {free}, marked ~"
    text = reason(Verdict(grid, found.verdict, (), found.undecided, found.conflict))
    return text + "; free cells are marked ~" * bool(found.free)


def _picture(found: Analysis, board: Board, glyphs: Glyphs) -> list[str]:
    flags = dict.fromkeys(found.free, "~") or dict.fromkeys(found.undecided, "?")
    flags |= dict.fromkeys(found.conflict_cells, "!")
    return draw(found.grid, glyphs, board.marks, flags, rulers=True)


def _paragraphs(
    place: str, found: Analysis, glyphs: Glyphs, chains: bool, voice: Voice
) -> Iterator[list[str]]:
    headline = f"# {place}: {found.verdict}: {_headline(found)}"
    walked = Board(found.grid)
    if found.verdict == "none":
        yield [headline, *_picture(found, walked, glyphs)]
        return
    forced = walked.after(found.shade, found.dot)
    tally = f"{counted(len(found.shade), 'shaded cell')} and {counted(len(found.dot), 'dot')}"
    yield [headline, f"# Forced: {tally}", *_picture(found, forced, glyphs)]
    if found.steps:
        yield list(walk_lines(found.steps, chains, voice))
    for step in found.steps:
        walked = walked.after(step.shade, step.dot)
    if left := (walked.open ^ forced.open).bit_count():
        limit = f" up to level {found.level}" if found.level else ""
        note = f"# The techniques{limit} stop here, {counted(left, 'forced cell')} short"
        yield [note, *_picture(found, walked, glyphs)]


@click.command(cls=Command)
@click.argument("name", metavar="SKETCH")
@click.option(
    "--level", type=click.IntRange(1, 5), help="Take only steps up to this level. Default: all."
)
@options.number
@options.time_limit
@options.chains
@options.lang
@options.reports
def analyse(
    name: str, number: int | None, chains: bool, lang: Voice, out: Output, **given: Any
) -> None:
    """Show what the regions drawn so far force, and why.

    SKETCH is a file, a link, or - for standard input: a finished grid, or typed rows of labels
    with a dot for each free cell. A free cell obeys the domino rule and is counted in no region,
    so what is forced holds however the sketch is finished. The exit code is 1 if regions conflict.

    \b
    Example:
      norigen analyse heart.txt --level 2
    """
    place, sketch = _read(name, number)
    with out, naming(place):
        found = api.analyse(sketch, lang=lang, **given)
        if out.format == "jsonl":
            out.record({"source": place} | found.record())
        else:
            for lines in _paragraphs(place, found, out.glyphs, chains, lang):
                out.lines(lines)
    sys.exit(int(found.verdict == "none"))


@click.command(cls=Command)
@click.argument("code", required=False)
@options.target("Write to this file, as FILE.po.")
def catalog(code: str | None, output: Path | None) -> None:
    """Write a gettext catalog to translate or reword, for use with --lang.

    For a language that ships it comes filled in, and otherwise empty.

    \b
    Example:
      norigen catalog it -o it.po
      norigen catalog de -o mine.po
    """
    text = api.catalog(code)
    if output is None or str(output) == "-":
        click.echo(text.encode(), nl=False)
    elif output.suffix.lower() == ".po" and output.exists():
        raise UnmetError(f"{output} exists and may hold a translation; choose another name")
    else:
        write_file(output, text)

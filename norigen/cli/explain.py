"""The commands that put reasons into words: explain, hint, analyse and catalog."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from norigen.analysis.forcing import Analysis
from norigen.api import explain as api
from norigen.api.inputs import Source, attempts
from norigen.cli import options
from norigen.cli.inputs import NamedInputs, chosen, label, placed, sketch_text
from norigen.cli.messages import say
from norigen.cli.outputs import Output, reason
from norigen.core.board import Board
from norigen.core.errors import InputError, NotUniqueError, UnmetError, counted, naming
from norigen.core.frame import Cell
from norigen.core.record import write_url
from norigen.draw.terminal import Glyphs, draw
from norigen.formats.entry import Entry
from norigen.formats.reading import read_text, sketch_in_text
from norigen.formats.records import hint_record, step_record
from norigen.logic.hints import STUCK_TEXT
from norigen.logic.step import Case, Step, Trial
from norigen.sat.verdict import Verdict
from norigen.storage.files import write_file
from norigen.words import reasons
from norigen.words.lessons import NAMES
from norigen.words.voice import Voice

order = click.option(
    "--order", metavar="WALK", default="simplest", help="simplest or ladder. Default: simplest."
)


def _line(step: Step, voice: Voice) -> str:
    """One step as text. In English, its technique has the name used in flags and records."""
    name = voice(NAMES[step.technique]()) if voice.translated else step.technique
    if step.cases or not step.ways:
        return f"{name}: {step.text}"
    ways = voice.listed(["+".join(map(voice.cell, way)) for way in step.ways])
    return f"{name}: {step.text} {voice(reasons.LAYOUTS(count=len(step.ways)))} {ways}"


def _chain_lines(within: Step | Trial | Case, indent: str, voice: Voice) -> Iterator[str]:
    tried: list[Trial | Case] = [*within.trials] if isinstance(within, Step) else []
    tried += [each for case in within.cases for each in (case, *case.more)]
    for each in tried:
        ending = each.text
        if isinstance(each, Trial):
            phrase = reasons.TRY_SHADE if each.mark == "shade" else reasons.TRY_DOT
            supposed = phrase(cells=[each.cell])
        else:
            supposed = reasons.TRY_SHADE(cells=each.shade)
            if each.more:  # `text` covers the whole group, so word this case alone
                clause = reasons.CASE(choices={"choices": [each.shade]}, ending=each.ending)
                ending = voice(reasons.SENTENCE(text=clause))
        yield indent + voice(supposed)
        for link in each.chain:
            yield f"{indent}  {_line(link, voice)}"
            yield from _chain_lines(link, indent + "    ", voice)
        yield from _chain_lines(each, indent + "  ", voice)
        yield f"{indent}  {ending}"


def _walk_lines(steps: Iterable[Step], chains: bool, voice: Voice) -> Iterator[str]:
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
        lines = list(_walk_lines(steps, chains, voice))
        out.lines([*lines, *[""] * bool(lines), *draw(grid, out.glyphs, board.marks, rulers=True)])
    else:
        puzzle = {"puzzle": grid.id, "source": place, "url": write_url(grid)}
        for step in steps:
            out.record(step_record(step) | puzzle)
    if board.open:
        say(f"{place}: {STUCK_TEXT} {board.open.bit_count()} cells are still open.")


@options.many_inputs
@options.number
@options.time_limit
@options.jobs_or_none
@order
@options.chains
@options.lang
@options.pages
def explain(
    inputs: NamedInputs, number: int | None, chains: bool, out: Output, **given: Any
) -> None:
    """Show every step from the blank grid. With -o FILE.html, each has a picture.

    With --format jsonl it takes many grids, and each step names its puzzle.

    Example:
      norigen explain mine.txt --chains
      norigen explain mine.txt -o walk.html
      norigen explain book.jsonl --format jsonl --order ladder
    """
    takes_one = number or out.format != "jsonl"
    if takes_one and len(inputs.names) > 1:
        raise InputError("several inputs need --format jsonl, and take no --number")
    sources = [inputs.one(number)] if takes_one else inputs
    walk: Callable[..., str | list[Step]] = api.walkthrough if out.format == "html" else api.explain
    job = inputs.job(given.pop("time_limit"), given.pop("jobs"))
    with attempts(sources, partial(walk, time_limit=None, **given), job) as results:
        for source, result in results:
            if isinstance(result, NotUniqueError):
                inputs.reject(result.at(source.place))
            elif isinstance(result, str):
                out.write(result)
            else:
                _show_walk(out, source, result, chains, given["lang"])


def _wrong_lines(board: Board, wrong: Iterable[Cell], voice: Voice) -> Iterator[str]:
    marks = board.marks
    for mark, verdict in ("#", reasons.WRONG_SHADED), ("+", reasons.WRONG_DOT):
        if cells := [(row, column) for row, column in wrong if marks[row][column] == mark]:
            yield voice(verdict(cells=cells))


@options.one_input
@options.marks
@order
@options.chains
@options.lang
@options.reports
def hint(
    place: str, entry: Entry, marks: str | None, chains: bool, out: Output, **given: Any
) -> bool:
    """Show the next step from a position, and name any wrong marks.

    Example:
      norigen hint "https://puzz.link/p?norinori/5/4/b5q0ec2" --marks "..##./...../...../....."
    """
    grid, lang = entry.grid, given["lang"]
    position = (entry.marks or None) if marks is None else marks
    board = Board(grid) if position is None else Board.from_marks(grid, position)
    with naming(place):
        found = api.hint(grid, position, **given)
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
    return found.status == "broken"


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


def _show_analysis(out: Output, place: str, found: Analysis, chains: bool, voice: Voice) -> None:
    headline = f"# {place}: {found.verdict}: {_headline(found)}"
    walked = Board(found.grid)
    if found.verdict == "none":
        out.lines([headline, *_picture(found, walked, out.glyphs)])
        return
    forced = walked.after(found.shade, found.dot)
    tally = f"{counted(len(found.shade), 'shaded cell')} and {counted(len(found.dot), 'dot')}"
    out.lines([headline, f"# Forced: {tally}", *_picture(found, forced, out.glyphs)])
    if found.steps:
        out.lines(_walk_lines(found.steps, chains, voice))
    for step in found.steps:
        walked = walked.after(step.shade, step.dot)
    if left := (walked.open ^ forced.open).bit_count():
        limit = f" up to level {found.level}" if found.level else ""
        note = f"# The techniques{limit} stop here, {counted(left, 'forced cell')} short"
        out.lines([note, *_picture(found, walked, out.glyphs)])


@click.argument("name", metavar="SKETCH")
@click.option("--level", type=click.IntRange(1, 5), help="Take only the steps up to this level.")
@options.number
@options.time_limit
@options.chains
@options.lang
@options.reports
def analyse(name: str, number: int | None, chains: bool, out: Output, **given: Any) -> bool:
    """Show what the regions drawn so far force, and why.

    SKETCH is a file, a link, or - for standard input: a finished grid, or typed rows of labels
    with a dot for each free cell. A free cell obeys the domino rule and is counted in no region,
    so what is forced holds however the sketch is finished. The exit code is 1 if regions conflict.

    Example:
      norigen analyse heart.txt --level 2
    """
    with naming(place := label(name)):
        sketch: Any = sketch_in_text(text := sketch_text(name))
    source = chosen(name, placed(name, [Entry(sketch.grid)] if sketch else read_text(text)), number)
    with naming(place):
        found = api.analyse(sketch or source.subject, **given)
    if out.format == "jsonl":
        out.record({"source": place} | found.record())
    else:
        _show_analysis(out, place, found, chains, given["lang"])
    return found.verdict == "none"


@click.argument("code", required=False)
@options.target("Write to this file, as FILE.po.")
def catalog(code: str | None, output: Path | None) -> None:
    """Write a gettext catalog to translate or reword, for use with --lang.

    For a language that ships it comes filled in, and otherwise empty.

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

"""Pictures, packs and pages."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from norigen.analysis.proof import only_solution, prove, verdict_of
from norigen.analysis.repeats import Repeats
from norigen.api.arguments import FilePath, GridLike, Marks, as_board, as_subject, checked
from norigen.core.board import Board
from norigen.core.clock import TIME_LIMIT, limited
from norigen.core.errors import InputError, NotUniqueError, excerpt
from norigen.core.puzzle import Puzzle
from norigen.formats.files import naming, read_entries
from norigen.formats.language import Language, Warn, voice_for
from norigen.logic.hints import broken_hint
from norigen.logic.steps import steps_from
from norigen.publish.printing import playable
from norigen.render.board.geometry import Scene
from norigen.render.board.pictures import to_picture
from norigen.render.paper.options import parse_title
from norigen.render.web.player import to_page
from norigen.render.web.walkthrough import to_walkthrough
from norigen.sat.verdict import Verdict

if TYPE_CHECKING:
    from norigen.render.paper.pack import Pack

T = TypeVar("T")
OnRejected = Callable[[NotUniqueError], object] | None


def _proved(grid: GridLike) -> Puzzle:
    return prove(as_subject(grid))


def _spread(grids: Iterable[GridLike] | FilePath) -> Iterator[GridLike]:
    """A path stands for every grid of its file, batch or archive."""
    for each in [grids] if isinstance(grids, PathLike) else grids:
        yield from read_entries(Path(each)) if isinstance(each, PathLike) else [each]


def each_accepted(
    grids: Iterable[GridLike] | FilePath,
    then: Callable[[GridLike], T],
    time_limit: float | None,
    on_rejected: OnRejected,
    warn: Callable[[str], object] | None = None,
) -> Iterator[T]:
    """With `on_rejected`, a rejected grid is reported to it and left out."""
    if isinstance(grids, str | Mapping):
        raise InputError(f"grids must be a list of grids, not {excerpt(grids)}")
    repeats = Repeats(warn) if warn else None
    for number, grid in enumerate(_spread(grids), 1):
        try:
            with nullcontext() if on_rejected else naming(f"puzzle {number}"), limited(time_limit):
                found = as_subject(grid)
                if repeats:
                    repeats.see(found.grid, f"puzzle {number}")
                ready = then(found)
        except NotUniqueError as error:
            if not on_rejected:
                raise
            on_rejected(error)
        else:
            yield ready


@checked
def picture(
    grid: GridLike,
    kind: str = "svg",
    *,
    solution: bool = False,
    marks: Marks | None = None,
    cell: int | None = None,
    rulers: bool = False,
    time_limit: float | None = TIME_LIMIT,
    on_verdict: Callable[[Verdict], object] = lambda _: None,
) -> bytes:
    """An `svg`, `png` or `pdf` of a grid. A rejected one has its doubtful cells marked.

    Given neither `solution` nor `marks`, the grid is judged, and `on_verdict` gets the verdict.
    """
    found = as_subject(grid)
    if solution and marks is not None:
        raise InputError("draw the solution or the marks, not both")
    scene = partial(Scene, found.grid, rulers=rulers)
    with limited(time_limit):
        if solution:
            drawn = scene(found.grid.frame.rows(only_solution(found)))
        elif marks is not None:
            broken = broken_hint(board := as_board(found, marks))
            drawn = scene(board.marks, broken.cells if broken else (), "!")
        else:
            on_verdict(verdict := verdict_of(found))
            conflict = verdict.conflict_cells
            drawn = scene((), conflict or verdict.undecided, "!" if conflict else "?")
    return to_picture(drawn, kind, cell)


@checked
def walkthrough(
    grid: GridLike,
    *,
    order: str = "simplest",
    lang: Language = None,
    warn: Warn = lambda _: None,
    time_limit: float | None = TIME_LIMIT,
) -> str:
    """An HTML page with a picture of every step of a walk. Raises NotUniqueError."""
    found = as_subject(grid)
    with limited(time_limit):
        puzzle = prove(found)
        steps = steps_from(Board(found.grid), only_solution(puzzle), order)
        return to_walkthrough(found.grid, steps, puzzle.level, voice_for(lang, warn))


def pack_of(
    grids: Iterable[GridLike] | FilePath,
    fields: Mapping[str, object],
    time_limit: float | None,
    on_rejected: OnRejected,
    warn: Warn,
    on_repeat: Warn | None = None,
) -> "Pack":
    """`fields` are the keys of a recipe's `[pack]`. They are checked before any grid is read."""
    from norigen.publish.book import Book  # reportlab is slow to import

    wanted = Book(fields, warn)
    puzzles = list(each_accepted(grids, _proved, time_limit, on_rejected, on_repeat))
    return wanted.printed(puzzles, warn)


@checked
def pack(
    grids: Iterable[GridLike] | FilePath,
    *,
    title: str | None = None,
    subtitle: str | None = None,
    paper: str | None = None,
    book: str | None = None,
    per_page: int | None = None,
    answers: str | None = "back",
    font: FilePath | None = None,
    lang: Language = None,
    author: str | None = None,
    imprint: FilePath | None = None,
    lessons: bool = False,
    nudges: bool = False,
    large_print: bool = False,
    cover: bool = False,
    stock: str | None = None,
    spine_mm: float | None = None,
    blurb: FilePath | None = None,
    accent: str | None = None,
    time_limit: float | None = TIME_LIMIT,
    on_rejected: OnRejected = None,
    warn: Callable[[str], object] = lambda _: None,
) -> "Pack":
    """A printable pack or book, as `.pdf`, with `.answers` and `.cover` if they are asked for."""
    words = {"title": title, "subtitle": subtitle, "author": author, "imprint": imprint}
    layout = {"paper": paper, "book": book, "per_page": per_page, "large_print": large_print}
    parts = {"answers": answers, "lessons": lessons, "nudges": nudges, "cover": cover}
    outside = {"stock": stock, "spine_mm": spine_mm, "blurb": blurb, "accent": accent}
    fields = {"font": font, "lang": lang, **words, **layout, **parts, **outside}
    return pack_of(grids, fields, time_limit, on_rejected, warn, on_repeat=warn)


@checked
def page(
    grids: Iterable[GridLike] | FilePath,
    *,
    title: str = "Norinori",
    lang: Language = None,
    time_limit: float | None = TIME_LIMIT,
    on_rejected: OnRejected = None,
    warn: Callable[[str], object] = lambda _: None,
) -> str:
    """One self-contained HTML page on which to play."""
    title, voice = parse_title("title", title), voice_for(lang, warn)
    ready = each_accepted(
        grids, lambda grid: playable(_proved(grid)), time_limit, on_rejected, warn
    )
    return to_page(list(ready), title, voice)

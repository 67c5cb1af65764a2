"""What callers may pass to the library, checked at its door."""

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import wraps
from inspect import signature
from numbers import Integral, Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin

from norigen.analysis.proof import Subject
from norigen.core.board import Board
from norigen.core.errors import InputError, excerpt
from norigen.core.grid import Grid
from norigen.core.puzzle import Puzzle
from norigen.formats.detect import read_text
from norigen.formats.entry import Entry, all_readable
from norigen.formats.files import job, read_file
from norigen.formats.structured import read_item

P = ParamSpec("P")
R = TypeVar("R")

FilePath = str | os.PathLike[str]
GridLike = Grid | Subject | FilePath | Mapping[str, Any] | Sequence[Sequence[Hashable]]
Marks = str | Sequence[str]

_WIDER = {int: Integral, float: Real, bool: Integral}


def _kinds(hint: Any) -> list[Any]:
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    return [get_origin(option) or option for option in options]


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Hold each argument to the outer type of its annotation. Grids are left to `as_subject`.

    Each call is one job, whose outputs cannot replace its inputs.
    """
    parameters = signature(function).parameters
    wanted = {
        name: _kinds(each.annotation)
        for name, each in parameters.items()
        if each.annotation not in (Any, GridLike)
    }

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        for name, value in (*zip(parameters, args, strict=False), *kwargs.items()):
            if (kinds := wanted.get(name)) and not (
                bool in kinds
                if isinstance(value, bool)
                else isinstance(value, tuple(_WIDER.get(kind, kind) for kind in kinds))
            ):
                names = " or ".join(kind.__name__ for kind in kinds if kind is not NoneType)
                raise InputError(f"{name} must be of type {names}, not {excerpt(value)}")
        with job():
            return function(*args, **kwargs)

    return call


def entries_in(source: FilePath | Mapping[str, Any], width: int | None = None) -> list[Entry]:
    if isinstance(source, Mapping):
        return [read_item(dict(source), width)]
    if isinstance(source, str):
        return list(all_readable("text", read_text(source, width)))
    return list(all_readable(os.fspath(source), read_file(Path(source), width)))


def as_subject(grid: GridLike) -> Subject:
    """The grid, with whatever came with it."""
    if isinstance(grid, Puzzle | Entry):
        if not isinstance(grid.grid, Grid):
            raise InputError(f"the puzzle's grid must be a Grid, not {excerpt(grid.grid)}")
        return grid
    if isinstance(grid, str | os.PathLike | Mapping):
        entries = entries_in(grid)
        if len(entries) > 1:
            raise InputError(f"the input holds {len(entries)} grids, and one is needed")
        return entries[0]
    try:
        return Entry(grid if isinstance(grid, Grid) else Grid(grid))
    except TypeError:
        raise InputError(
            f"{excerpt(grid)} is not a grid, a puzzle, a record, a text or rows of labels"
        ) from None


def as_board(subject: Subject, marks: Marks) -> Board:
    """The marks `saved` stand for those that were read with the grid."""
    if not all(isinstance(row, str) for row in marks):
        raise InputError(f"marks must be rows of #, + and . as text, not {excerpt(marks)}")
    if marks == "saved" and not (marks := getattr(subject, "marks", ())):
        raise InputError("there are no saved marks")
    return Board.from_marks(subject.grid, marks)

"""A puzzle as data for a page. A page has no solver, so the data includes the steps."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.core.puzzle import Puzzle
from norigen.core.record import PREFIX, write_url
from norigen.draw.figures import MOST_WAYS, each_choice
from norigen.logic.step import Case, Step, Trial
from norigen.words import reasons
from norigen.words.phrase import PHRASES, Message, Phrase
from norigen.words.voice import placeholders

# A case that reaches one of these endings at once is packed as its cells; `walk.js` rebuilds it.
_AT_ONCE = {each.id for each in (reasons.ENDS_JOINED, reasons.ENDS_ALONE, reasons.ENDS_LAST)}


def progress_key(grid: Grid) -> str:
    """The key of saved progress, which must never change. Each orientation has its own key."""
    return hashlib.sha256(write_url(grid).removeprefix(PREFIX).encode()).hexdigest()[:16]


@cache
def signature(phrase: Phrase) -> list[str]:
    """The names of a phrase's arguments, in the order in which a packed message has them."""
    plural = {"count", *placeholders(phrase.plural)} if phrase.plural else set()
    return sorted({*placeholders(phrase.text), *plural})


def _present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or value == 0}


class _Packer:
    """Packs one step for `walk.js`, with no words, and with cells as indices in reading order.

    A message is `[id, *arguments]`. A step is `[message, shade, dot, region, details]`, without
    trailing items that are empty. A case is an object, or just its cells if it breaks a rule at
    once.
    """

    def __init__(self, grid: Grid, grey: int | None) -> None:
        self._grid, self._grey = grid, grey

    def cells(self, cells: Iterable[Cell]) -> list[int]:
        return [row * self._grid.width + column for row, column in cells] if cells else []

    def _owners(self, cells: Iterable[Cell]) -> list[int]:
        return [self._grid.regions[row][column] for row, column in cells]

    def _argument(self, value: Any) -> Any:
        match value:
            case Message():
                names = signature(PHRASES[value.id])
                return [value.id, *(self._argument(value.args.get(name)) for name in names)]
            case [Message(), *_]:
                return {"all": list(map(self._argument, value))}
            case [*cells]:
                return self.cells(cells)
            case {"regions": starts}:
                return {"regions": self._owners(starts)}
            case {"any": cells}:
                return {"any": self.cells(cells)}
        return value

    def _named(self, value: Any) -> set[int | None]:
        """The regions that an argument names by one of their cells."""
        match value:
            case Message():
                return set().union(*map(self._named, value.args.values()))
            case [Message() | None, *_]:
                return set().union(*map(self._named, value))
            case {"regions": starts} if self._owners(starts) != [self._grey]:
                return set(self._owners(starts))
        return set()

    def _near(self, step: Step, named: set[int | None]) -> list[int]:
        """For each `named` region that the step writes nothing in, a cell to refer to it by."""
        if not named or not (wanted := named.difference(self._owners(step.shade + step.dot))):
            return []
        firsts = dict(zip(self._owners(step.because[::-1]), step.because[::-1], strict=True))
        return self.cells(cell for region, cell in firsts.items() if region in wanted)

    def _branch(self, branch: Case | Trial, home: int | None) -> dict[str, Any]:
        if isinstance(branch, Trial):
            supposed = {"shade" if branch.mark == "shade" else "empty": self.cells([branch.cell])}
        else:
            supposed = {"shade": self.cells(branch.shade), "filled": self.cells(branch.dot)}
        named = self._named([branch.ending, *(link.message for link in branch.chain)])
        named |= {home, branch.region, *(link.region for link in branch.chain)} - {self._grey}
        return _present(
            **supposed,
            chain=[self.step(link, named) for link in branch.chain],
            ending=None if branch.cases else self._argument(branch.ending),
            region=branch.region,
            cases=[self._branch(case, branch.region) for case in each_choice(branch.cases)],
        ) | {"fails": self.cells(branch.fails_at)}

    def step(self, step: Step, named: set[int | None] | None = None) -> list[Any]:
        """For a step within a case's chain, `named` has the regions that its picture names."""
        outermost = named is None

        def case(each: Case) -> object:
            bare = outermost and not each.chain and not each.cases
            if bare and each.ending and each.ending.id in _AT_ONCE:
                return self.cells(each.shade)
            return self._branch(each, step.region)

        why = None if step.cases or len(step.trials) == 1 else step.message
        drawn = len(step.ways) <= MOST_WAYS if step.cases else outermost
        details = _present(
            near=self._near(step, self._named(why) if named is None else named),
            others=step.others if outermost else None,
            ways=list(map(self.cells, step.ways)) if drawn else None,
            cases=list(map(case, each_choice(step.cases))),
            trials=[self._branch(trial, step.region) for trial in step.trials],
            dropped=[self._branch(way, step.region) for way in step.dropped],
        )
        packed = [self._argument(why), self.cells(step.shade), self.cells(step.dot)]
        return packed + [step.region, details][: 2 if details else step.region is not None]


def puzzle_data(
    puzzle: Puzzle, steps: Iterable[tuple[Step, Sequence[Cell]]], tinted: Mapping[Cell, bool]
) -> dict[str, Any]:
    """Each step of the walk comes with the marked cells that it relies on."""
    grid = puzzle.grid
    numbered = _Packer(grid, None).cells
    chapter = str(puzzle.extra.get("set", ""))
    return {
        "key": progress_key(grid),
        "grade": puzzle.grade,
        "level": puzzle.level,
        **({} if not chapter or chapter.isdecimal() else {"set": chapter}),
        "width": grid.width,
        "height": grid.height,
        "regions": [region for row in grid.regions for region in row],
        **_present(tint=numbered(tinted), deep=numbered(filter(tinted.get, tinted))),
        "solution": "".join(puzzle.solution),
        "steps": [[numbered(used), *_Packer(grid, step.region).step(step)] for step, used in steps],
    }

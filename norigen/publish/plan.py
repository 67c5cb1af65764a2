"""What a changed recipe means for the sets of a finished batch."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, groupby
from typing import Any

from norigen.analysis.proof import with_level
from norigen.core.errors import excerpt
from norigen.core.puzzle import Puzzle
from norigen.formats.records import own_puzzle
from norigen.generator.request import KEYS, Request
from norigen.publish.finished import Line, StoredSet
from norigen.publish.recipe import PuzzleSet
from norigen.publish.series import answer_key


@dataclass
class Plan:
    """One set of the new recipe. In `slots`, None stands for a puzzle that is still to be made."""

    wanted: PuzzleSet
    label: str
    old: StoredSet | None
    slots: list[Line | None]


def _asked(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: fields.get(key) for key in KEYS}


def _same_request(new: PuzzleSet, old: StoredSet) -> bool:
    return _asked(new.fields()) == _asked(old.report)


def _matched(wanted: Sequence[PuzzleSet], stored: Sequence[StoredSet]) -> dict[int, StoredSet]:
    """Each place in the recipe that carries on a stored set: by name, else request, else place."""
    rules: list[Callable[[int, PuzzleSet, StoredSet], bool]] = [
        lambda _, new, old: new.name == old.label,
        lambda _, new, old: (
            _same_request(new, old)
            and len(wanted) < len(stored)
            and new.quota == old.report["count"]
        ),
        lambda _, new, old: _same_request(new, old),
        lambda at, new, old: not new.name and old.label == str(at + 1),
    ]
    pairs, free = {}, list(stored)
    for rule in rules:
        for at, new in enumerate(wanted):
            if at not in pairs and (old := next((s for s in free if rule(at, new, s)), None)):
                pairs[at] = old
                free.remove(old)
    return pairs


def _fits(puzzle: Puzzle, request: Request) -> bool:
    grid, (low, high) = puzzle.grid, request.scores
    largest = max(Counter(chain.from_iterable(grid.regions)).values())
    return (
        (grid.width, grid.height, puzzle.grade) == (request.width, request.height, request.grade)
        and low <= puzzle.score <= high
        and largest <= (request.max_region or largest)
        and set(request.needs) <= set(puzzle.techniques) <= set(request.allowed)
        and (not puzzle.origin or puzzle.origin.controls.get("style", "natural") == request.style)
        and (not request.level or with_level(puzzle).level == request.level)
    )


def _runs(numbers: list[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _loss(old: StoredSet, numbers: list[int], why: str) -> str:
    noun = "numbers" if numbers[1:] else "number"
    return f"{len(numbers)} of set {excerpt(old.label)} ({noun} {_runs(numbers)}: {why})"


def _kept(
    new: PuzzleSet, old: StoredSet, excluded: set[str], answers: set[str] | None
) -> tuple[list[Line | None], list[str]]:
    """The slots of a set that goes on, and what it loses. It adds its own to `answers`."""
    slots: list[Line | None] = []
    lost: dict[str, list[int]] = {}
    changed = not _same_request(new, old)
    stricter = new.distinct == "solutions" and "distinct" not in old.report
    for number, line in enumerate(old.lines, 1):
        why = None
        if number > new.quota:
            why = f"the count is now {new.quota}"
        elif line.id in excluded:
            why = "now excluded"
        elif changed and not _fits(own_puzzle(line.text), new.request):
            why = "no longer what the set asks for"
        elif answers is not None:
            if (answer := answer_key(line.solution)) in answers and stricter:
                why = "an answer used before"
            answers.add(answer)
        if why:
            lost.setdefault(why, []).append(number)
        slots.append(None if why else line)
    return slots[: new.quota], [_loss(old, numbers, why) for why, numbers in lost.items()]


def plan_update(
    wanted: Sequence[PuzzleSet],
    stored: Sequence[StoredSet],
    excluded: set[str],
    answers: set[str] | None,
) -> tuple[list[Plan], list[str]]:
    """The plan of each set, and what would be dropped. `answers` gets those that stay."""
    pairs = _matched(wanted, stored)
    names = {at: old.label for at, old in pairs.items()}
    names |= {at: new.name for at, new in enumerate(wanted) if new.name}
    plans, drops = [], []
    for at, new in enumerate(wanted):
        if at not in names:  # its place, unless a set that has moved is known by that
            names[at] = next(str(n) for n in count(at + 1) if str(n) not in names.values())
        slots, lost = _kept(new, old, excluded, answers) if (old := pairs.get(at)) else ([], [])
        ran_out = old and "shortfall" in old.report and new.fields().items() <= old.report.items()
        if not (ran_out and old and _same_request(new, old)):
            slots += [None] * (new.quota - len(slots))
        plans.append(Plan(new, names[at], old, slots))
        drops += lost
    for old in stored:
        if old.lines and old not in pairs.values():
            drops.append(_loss(old, list(range(1, len(old.lines) + 1)), "not in the recipe"))
    return plans, drops

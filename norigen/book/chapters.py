"""How puzzles fall into chapters, and what a puzzle or a chapter is called."""

import datetime
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from norigen.core.errors import InputError, excerpt, unknown
from norigen.core.names import LONGEST_TITLE, set_label
from norigen.core.puzzle import Puzzle
from norigen.words import pages, printing
from norigen.words.phrase import Message, Phrase
from norigen.words.voice import Voice

FEWEST = 4  # the fewest puzzles of one size and grade that make a chapter of a book


class Chapter(NamedTuple):
    places: range
    title: str
    named: bool  # true if the title is a set's name or a month, false if it is a size and grade


def name_in(value: object) -> str:
    """A record's field as a title, or "" for the number that an unnamed set has there."""
    name = " ".join(value.split())[:LONGEST_TITLE] if isinstance(value, str) else ""
    return "" if name.isdecimal() and len(name) < 4 else name


def _date(puzzle: Puzzle) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(puzzle.extra.get("date", ""))
    except (TypeError, ValueError):
        return None


def day_of(puzzle: Puzzle, voice: Voice, form: str) -> list[str]:
    """A daily puzzle's date, and its name if it has one."""
    if not (date := _date(puzzle)):
        return []
    return list(filter(None, (voice.date(date, form), name_in(puzzle.extra.get("name")))))


def numbered(phrase: Phrase, places: range) -> Message:
    numbers = f"{places.start + 1}–{places.stop}" if len(places) > 1 else str(places.stop)
    # Cap the count at 3: Russian uses the singular for 21, but a range always takes a plural.
    return phrase(numbers=numbers, count=min(len(places), 3))


def levels_of(puzzles: Sequence[Puzzle]) -> list[int]:
    """The lowest and highest level. A puzzle that is beyond the techniques counts as 6."""
    levels = [puzzle.level or 6 for puzzle in puzzles]
    return [min(levels), max(levels)]


def _title(puzzle: Puzzle, voice: Voice, own: Mapping[str, str]) -> tuple[str, bool, str]:
    """The key that groups puzzles into a chapter: its title, `named`, and a set label."""
    label = set_label(puzzle.extra.get("set"))
    name = own.get(label) or name_in(puzzle.extra.get("set"))
    if puzzle.extra.get("climb") is True and puzzle.level:
        return " · ".join(filter(None, (name, voice(pages.LEVEL(level=puzzle.level))))), True, ""
    if name:
        return name, True, label if label in own else ""
    if date := _date(puzzle):
        return voice(printing.MONTH(month=voice.date(date, "LLLL"), year=date.year)), True, ""
    kind = printing.LABELS[puzzle.grade](width=puzzle.grid.width, height=puzzle.grid.height)
    return voice(kind), False, ""


def chapters_of(
    puzzles: Sequence[Puzzle], voice: Voice, book: bool, own: Mapping[str, str]
) -> list[Chapter]:
    """Group consecutive puzzles into chapters.

    A shuffled set is one chapter. In a book, consecutive short runs are joined into one.
    """
    runs, start, titles = [], 0, [_title(puzzle, voice, own) for puzzle in puzzles]
    for (title, named, _), run in groupby(titles):
        runs.append(Chapter(range(start, start := start + len(list(run))), title, named))
    mixed = voice(printing.PUZZLES())
    if len(set(titles)) < len(runs) and len(puzzles) < FEWEST * len(runs):
        return [Chapter(range(len(puzzles)), mixed, False)]
    chapters: list[Chapter] = []
    for short, group in groupby(runs, lambda run: not run.named and len(run.places) < FEWEST):
        found = list(group)
        if book and short and len(found) > 1:
            found = [Chapter(range(found[0].places.start, found[-1].places.stop), mixed, False)]
        chapters += found
    return chapters


def titles_by_set(titles: Mapping[str, str], sets: Sequence[str]) -> dict[str, str]:
    """Key the titles by set name. A user may name a set, or give its position from 1."""
    known = {str(n): name for n, name in enumerate(sets, 1) if not name.isdecimal()}
    known |= {name: name for name in sets}
    found: dict[str, str] = {}
    for key, title in titles.items():
        if not sets:
            raise InputError(f"`chapter` names the set {excerpt(key)}, but no puzzle is in a set")
        if key not in known:
            raise InputError(f"`chapter`: {unknown('set', key, sets)}")
        if found.setdefault(known[key], title) != title:
            raise InputError(f"`chapter` gives the set {excerpt(known[key])} two titles")
    return found

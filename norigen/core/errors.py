"""The errors that norigen raises on purpose. Each message is fit to show to a user.

A message names an argument of the library in backticks, as in `force`. The command line shows
that argument's flag in its place.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, Self, TypeVar

Name = TypeVar("Name", bound=str)


class NorigenError(Exception):
    """Base of every error that norigen raises on purpose."""


class InputError(NorigenError, ValueError):
    """A grid, file, recipe or request that cannot be read or makes no sense."""


class UnmetError(NorigenError):
    """A sensible request that could not be met."""


class NotUniqueError(UnmetError):
    """The job needs a grid with exactly one solution. `verdict` is the grid's `Verdict`."""

    def __init__(self, message: str = "", verdict: Any = None) -> None:
        super().__init__(message)
        self.verdict = verdict

    def at(self, place: object) -> Self:
        """The same error, with a message that says where the grid was found."""
        return type(self)(f"{place}: {self}", self.verdict)


class TimeLimitError(NotUniqueError):
    """The time limit ran out, so the grid may yet be a puzzle.

    `verdict` is None if that happened after the proof.
    """


def excerpt(value: object, limit: int = 40) -> str:
    """Quote a user's value in a message: short, and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not one of `known`."""
    names = list(known)
    lowered = {each.lower(): each for each in names}
    close = get_close_matches(str(name).lower(), lowered, n=1)
    advice = f"did you mean {lowered[close[0]]!r}?" if close else f"choose from {', '.join(names)}"
    return InputError(f"unknown {kind} {excerpt(name)}; {advice}")


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put `place` before the message of any InputError or NotUniqueError raised in the block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    except NotUniqueError as error:
        raise error.at(place) from None


def one_of(kind: str, value: object, known: Iterable[Name]) -> Name:
    """The known name that a user means, whatever its capitals and the spaces around it."""
    for name in (names := list(known)):
        if name == str(value).strip().lower():
            return name
    raise unknown(kind, value, names)


def whole_number(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {excerpt(value)}")
    if most is not None and value > most:
        raise InputError(f"{name} is over the limit of {most:,}")
    return value

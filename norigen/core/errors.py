"""The errors that norigen raises on purpose. Each message is fit to show to a user."""

from collections.abc import Iterable
from difflib import get_close_matches


class NorigenError(Exception):
    """Base of every error that norigen raises on purpose."""


class InputError(NorigenError, ValueError):
    """A grid, file, recipe or request that cannot be read or makes no sense."""


class UnmetError(NorigenError):
    """A sensible request that could not be met."""


class NotUniqueError(UnmetError):
    """The job needs a grid with exactly one solution."""


def excerpt(value: object, limit: int = 40) -> str:
    """Quote a user's value in a message: short, and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not one of `known`."""
    names = list(known)
    close = get_close_matches(str(name).lower(), names, n=1)
    advice = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(names)}"
    return InputError(f"unknown {kind} {excerpt(name)}; {advice}")

"""Standard error: messages and progress."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from norigen.core.errors import counted

_bars: list[Any] = []  # the progress bar on show, if any


def one_line(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer the terminal."""
    controls = "[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]"
    return re.sub(controls, lambda found: ascii(found[0])[1:-1], text)


def clear_progress() -> None:
    """Hide the progress bar until its next update, so that a line can be printed."""
    for bar in _bars:
        bar.clear()


def _with_flags(text: str) -> str:
    """Turn each library argument that is named in backticks into the running command's flag."""
    root = (context := click.get_current_context(silent=True)) and context.find_root()
    command = root and getattr(root.command, "commands", {}).get(root.invoked_subcommand)
    flags = {opt for each in (command.params if command else ()) for opt in each.opts}

    def flag(name: re.Match[str]) -> str:
        spelt = "-o" if name[1] == "folder" else f"--{name[1].strip('_').replace('_', '-')}"
        return spelt if spelt in flags else name[0]

    return re.sub("`([a-z_]+)`", flag, text)


def say(text: str) -> None:
    clear_progress()
    click.echo(one_line(_with_flags(text)), err=True)


def say_written(count: int, path: object) -> None:
    say(f"Wrote {counted(count, 'puzzle')} to {path}")


def say_repeats(count: int, answers: int) -> None:
    """For a set of `count` puzzles with so many different answers."""
    if repeats := count - answers:
        verb = "repeats" if repeats == 1 else "repeat"
        say(f"{repeats} of the {count} puzzles {verb} an answer, perhaps turned or mirrored")


def warn(text: str) -> None:
    say(f"Warning: {text}")


def complain(text: str) -> None:
    say(f"Error: {text}")


@contextmanager
def progress(total: int | None, unit: str) -> Iterator[Callable[[], object]]:
    """A function to call for each unit done. The bar shows only on a terminal, for long work."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=f" {unit}", delay=0.5, leave=False, file=sys.stderr) as bar:
        _bars.append(bar)
        try:
            yield bar.update
        finally:
            _bars.pop()

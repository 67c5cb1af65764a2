"""File names on the command line. Each is registered, so that no output can replace an input."""

import glob
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from norigen.storage.files import will_read, will_write

WINDOWS = sys.platform == "win32"


def _with_home(name: str) -> str:
    return os.path.expandvars(os.path.expanduser(name)) if WINDOWS else name  # noqa: PTH111


def expanded(name: str) -> list[str]:
    """The files that a name stands for. Windows shells leave `~` and `*` to the program."""
    if not WINDOWS or os.path.lexists(name):
        return [name]
    name = _with_home(name)
    return sorted(glob.glob(name, recursive=True)) or [name]  # noqa: PTH207


def one_expanded(name: str) -> str:
    first, *others = expanded(name)
    if others:
        raise click.UsageError(f"{name} matches {len(others) + 1} files, and one is needed")
    return first


class _Named(click.Path):
    """A path that is expanded, and then registered as an input or an output."""

    def __init__(
        self, expand: Callable[[str], str], announce: Callable[[Path], None], **kinds: Any
    ) -> None:
        super().__init__(path_type=Path, **kinds)
        self._expand, self._announce = expand, announce

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        name = self._expand(os.fspath(value))
        if name != "-":
            self._announce(Path(name))
        return super().convert(name, param, ctx)


INPUT = _Named(one_expanded, will_read)
INPUT_FILE = _Named(one_expanded, will_read, dir_okay=False)
OUTPUT_FILE = _Named(_with_home, will_write, dir_okay=False)
FOLDER = _Named(_with_home, will_write, file_okay=False)


def pages_folder() -> Path:
    """Where `play` writes its pages. On Linux a snap browser cannot read a hidden folder."""
    if sys.platform in ("win32", "darwin"):
        return Path(click.get_app_dir("norigen"), "pages")
    return Path.home() / "norigen-pages"

"""Generate, prove, grade, print and play Norinori puzzles.

The names in `__all__` are the library. They load on first use, which keeps the command
line and its worker processes quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from norigen.core.version import VERSION

__version__ = VERSION

__all__ = [
    "Analysis",
    "Grid",
    "Hint",
    "InputError",
    "NorigenError",
    "NotUniqueError",
    "Puzzle",
    "Repair",
    "Step",
    "UnmetError",
    "Verdict",
    "analyse",
    "batch",
    "catalog",
    "check",
    "complete",
    "convert",
    "daily",
    "daily_many",
    "design",
    "effort",
    "explain",
    "export",
    "generate",
    "generate_many",
    "grade",
    "hint",
    "keep",
    "pack",
    "page",
    "picture",
    "read",
    "repair",
    "replace",
    "site",
    "solve",
    "walkthrough",
]

_HOMES = (
    "norigen.core.errors",
    "norigen.api.grids",
    "norigen.api.languages",
    "norigen.api.making",
    "norigen.api.analysing",
    "norigen.api.completing",
    "norigen.api.publishing",
    "norigen.api.keeping",
    "norigen.api.exporting",
    "norigen.api.batches",
    "norigen.api.dailies",
    "norigen.api.designs",
)

if TYPE_CHECKING:
    from norigen.analysis.forcing import Analysis
    from norigen.analysis.repair import Repair
    from norigen.api.analysing import analyse
    from norigen.api.batches import batch, replace
    from norigen.api.completing import complete
    from norigen.api.dailies import daily, daily_many, site
    from norigen.api.designs import design
    from norigen.api.exporting import export
    from norigen.api.grids import check, convert, effort, explain, grade, hint, read, repair, solve
    from norigen.api.keeping import keep
    from norigen.api.languages import catalog
    from norigen.api.making import generate, generate_many
    from norigen.api.publishing import pack, page, picture, walkthrough
    from norigen.core.errors import InputError, NorigenError, NotUniqueError, UnmetError
    from norigen.core.grid import Grid
    from norigen.core.puzzle import Puzzle
    from norigen.logic.hints import Hint
    from norigen.logic.step import Step
    from norigen.sat.verdict import Verdict
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'norigen' has no attribute {name!r}")
        found = (getattr(import_module(home), name, None) for home in _HOMES)
        return next(filter(None, found))

    def __dir__() -> list[str]:
        return [*globals(), *__all__]

"""Generate, prove, grade, print and play Norinori puzzles.

The names in `__all__` are the library. They load on first use, which keeps the command
line and its worker processes quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from norigen.core.errors import InputError, NorigenError, NotUniqueError, TimeLimitError, UnmetError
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
    "Report",
    "Step",
    "TimeLimitError",
    "UnmetError",
    "Verdict",
    "Verification",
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
    "report",
    "site",
    "solve",
    "verify",
    "walkthrough",
]

# The modules of `norigen.api` in which a name is looked for, with the quickest to import first.
_MODULES = "check explain make publish"

if TYPE_CHECKING:
    from norigen.analysis.forcing import Analysis
    from norigen.analysis.repair import Repair
    from norigen.api.check import (
        check,
        convert,
        effort,
        grade,
        keep,
        read,
        repair,
        report,
        solve,
        verify,
    )
    from norigen.api.explain import analyse, catalog, explain, hint, walkthrough
    from norigen.api.make import (
        batch,
        complete,
        daily,
        daily_many,
        generate,
        generate_many,
        replace,
    )
    from norigen.api.publish import design, export, pack, page, picture, site
    from norigen.core.grid import Grid
    from norigen.core.puzzle import Puzzle
    from norigen.logic.hints import Hint
    from norigen.logic.step import Step
    from norigen.logic.verification import Verification
    from norigen.publish.report import Report
    from norigen.sat.verdict import Verdict
else:

    def __getattr__(name: str) -> object:
        for module in _MODULES.split() if name in __all__ else ():
            if found := getattr(import_module(f"norigen.api.{module}"), name, None):
                return found
        raise AttributeError(f"module 'norigen' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *__all__]

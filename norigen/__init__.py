"""Generate, prove, grade, print and play Norinori puzzles.

The names in `__all__` are the library. They load on first use, which keeps the command
line and its worker processes quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from norigen.core.version import VERSION

__version__ = VERSION

if TYPE_CHECKING:
    from norigen.analysis.forcing import Analysis as Analysis
    from norigen.analysis.repair import Repair as Repair
    from norigen.api.check import check as check
    from norigen.api.check import convert as convert
    from norigen.api.check import effort as effort
    from norigen.api.check import grade as grade
    from norigen.api.check import keep as keep
    from norigen.api.check import repair as repair
    from norigen.api.check import solve as solve
    from norigen.api.check import verify as verify
    from norigen.api.explain import analyse as analyse
    from norigen.api.explain import catalog as catalog
    from norigen.api.explain import explain as explain
    from norigen.api.explain import hint as hint
    from norigen.api.explain import walkthrough as walkthrough
    from norigen.api.inputs import read as read
    from norigen.api.make import batch as batch
    from norigen.api.make import complete as complete
    from norigen.api.make import daily as daily
    from norigen.api.make import daily_many as daily_many
    from norigen.api.make import generate as generate
    from norigen.api.make import generate_many as generate_many
    from norigen.api.make import replace as replace
    from norigen.api.publish import design as design
    from norigen.api.publish import export as export
    from norigen.api.publish import pack as pack
    from norigen.api.publish import page as page
    from norigen.api.publish import picture as picture
    from norigen.api.publish import report as report
    from norigen.api.publish import site as site
    from norigen.core.errors import InputError as InputError
    from norigen.core.errors import NorigenError as NorigenError
    from norigen.core.errors import NotUniqueError as NotUniqueError
    from norigen.core.errors import TimeLimitError as TimeLimitError
    from norigen.core.errors import UnmetError as UnmetError
    from norigen.core.grid import Grid as Grid
    from norigen.core.puzzle import Puzzle as Puzzle
    from norigen.logic.hints import Hint as Hint
    from norigen.logic.step import Step as Step
    from norigen.logic.verification import Verification as Verification
    from norigen.publish.report import Report as Report
    from norigen.sat.verdict import Verdict as Verdict
else:
    _NAMES = {
        "analysis.forcing": "Analysis",
        "analysis.repair": "Repair",
        "api.check": "check convert effort grade keep repair solve verify",
        "api.explain": "analyse catalog explain hint walkthrough",
        "api.inputs": "read",
        "api.make": "batch complete daily daily_many generate generate_many replace",
        "api.publish": "design export pack page picture report site",
        "core.errors": "InputError NorigenError NotUniqueError TimeLimitError UnmetError",
        "core.grid": "Grid",
        "core.puzzle": "Puzzle",
        "logic.hints": "Hint",
        "logic.step": "Step",
        "logic.verification": "Verification",
        "publish.report": "Report",
        "sat.verdict": "Verdict",
    }
    _MODULE_OF = {name: module for module, names in _NAMES.items() for name in names.split()}
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'norigen' has no attribute {name!r}")
        return getattr(import_module(f"norigen.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]

"""Search from a finished puzzle toward one that also meets the request's controls."""

from norigen.core.chance import Chance
from norigen.generator.draft import Change, Draft
from norigen.generator.inspect import Inspection, inspect
from norigen.generator.search import search
from norigen.settings.request import Request

SEARCH_CELLS = 40_000  # divided by a draft's cells, the changes that are tried: about a second
MOST_COST = 6  # of one change; it is high, since the controls matter more than the shapes


def meet_controls(draft: Draft, request: Request, report: Inspection, chance: Chance) -> Inspection:
    """A random walk among puzzles of the right grade, never further from the controls."""

    def is_no_further(_: Change) -> bool:
        nonlocal report
        after = inspect(draft, request, unique=False)
        if after.flaw is None and after.miss <= report.miss:
            report = after
        return report is after

    search(
        draft,
        max(40, SEARCH_CELLS // request.cells),
        lambda: draft.propose_among(draft.frame.full, chance),
        threshold=lambda: MOST_COST * chance.random(),
        constraints=[is_no_further],
        until=lambda: not report.miss,
    )
    return report

"""One measure of the work in a puzzle, for all sizes and levels."""

from collections.abc import Iterable

from norigen.logic.step import Step

STEP_EFFORT = {1: 1, 2: 10, 3: 15, 4: 30, 5: 60}  # by level
LINK_EFFORT = 3  # for each step in the chain of a trial


def effort_of(steps: Iterable[Step]) -> int:
    """The effort of some steps. A puzzle's is that of its simplest walk."""
    return sum(
        STEP_EFFORT[step.level] + LINK_EFFORT * sum(len(trial.chain) for trial in step.trials)
        for step in steps
    )

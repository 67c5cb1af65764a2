"""The rule that keeps users' work safe: a run loses or changes nothing unless it has `force`."""

from collections.abc import Iterable, Sequence

from norigen.core.errors import UnmetError, counted
from norigen.core.job import Job

MOST_LISTED = 20


def listed(names: Iterable[object], noun: str) -> str:
    """Names with their count, as in "2 files (a.svg, b.svg)". A long list loses its middle."""
    texts = list(map(str, names))
    shown = texts if len(texts) <= MOST_LISTED else [*texts[: MOST_LISTED - 1], "...", texts[-1]]
    return f"{counted(len(texts), noun)} ({', '.join(shown)})"


def confirm(losses: Sequence[str], job: Job, instead: str = "") -> None:
    """Refuse a run that has losses. With `force`, name them and let it go on.

    Each loss completes the sentence "this would ...". `instead` says how to avoid them.
    """
    if losses and not job.force:
        advice = f"{instead}, or agree with `force`" if instead else "agree with `force`"
        raise UnmetError(f"this would {'; '.join(losses)}. Nothing was changed; {advice}")
    for loss in losses:
        job.warn(f"`force` lets this {loss}")

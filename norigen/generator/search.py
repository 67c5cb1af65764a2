"""The one local search that every stage runs: propose a change, apply it, judge it, or undo it."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, Final, Protocol

from norigen.core.clock import check_time

# Compiled code notices Ctrl-C only when it calls plain Python, such as `check_time`.
TRIES_PER_CHECK: Final = 64


class Changeable(Protocol):
    def apply(self, change: Any) -> Any:
        """Make a change, and return what `undo` needs to take it back."""

    def undo(self, applied: Any, /) -> object: ...


def search(
    subject: Changeable,
    tries: int,
    move: Callable[[], Any],
    *,
    threshold: Callable[[], float] | None = None,
    likely_gain: Callable[[Any], float] | None = None,
    constraints: Sequence[Callable[[Any], bool]] = (),
    term: Callable[[Any], float] | None = None,
    kept: Callable[[], object] | None = None,
    until: Callable[[], bool] | None = None,
) -> bool:
    """Try changes to `subject`. Returns whether `until` came true within so many `tries`.

    `move` proposes a change, or None if this try found none. The change stays if it meets all the
    `constraints`, and its `cost` plus the `term` is within the `threshold`; then `kept` is called.
    The constraints and the term see the subject with the change applied. To save time, a change is
    not even applied if its cost is over the threshold by more than the term's `likely_gain`.
    """
    for done in range(tries):
        if done % TRIES_PER_CHECK == TRIES_PER_CHECK - 1:
            check_time()
        if until and until():
            return True
        if (change := move()) is None:
            continue
        room = threshold() - change.cost if threshold else inf
        if room < 0 and not (likely_gain and room + likely_gain(change) >= 0):
            continue
        applied = subject.apply(change)
        for constraint in constraints:
            if not constraint(change):
                room = -inf
                break
        else:
            room -= term(change) if term else 0
        if room < 0:
            subject.undo(applied)
        elif kept:
            kept()
    return bool(until and until())

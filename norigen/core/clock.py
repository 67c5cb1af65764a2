"""One time limit for a whole job, which both the SAT solver and the techniques check."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf

from norigen.core.errors import TimeLimitError

TIME_LIMIT = 60.0  # seconds for one grid, unless the user says otherwise

_deadline = ContextVar("deadline", default=inf)


@contextmanager
def limited(seconds: float | None) -> Iterator[None]:
    """Limit the time of a block.

    An inner limit never outlasts an outer one. Do not yield inside the block.
    """
    end = inf if seconds is None else time.monotonic() + seconds
    token = _deadline.set(min(end, _deadline.get()))
    try:
        yield
    finally:
        _deadline.reset(token)


def check_time(task: str = "the techniques had finished") -> None:
    if time.monotonic() > _deadline.get():
        raise TimeLimitError(f"the time ran out before {task}; raise the time limit")

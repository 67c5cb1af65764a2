"""How a library call runs: its callbacks, time limit and workers."""

from collections.abc import Callable
from dataclasses import dataclass

from norigen.core.clock import TIME_LIMIT
from norigen.core.errors import NotUniqueError, whole_number

Warn = Callable[[str], object]
Progress = Callable[[], object]  # called for each puzzle or day that is done
OnRejected = Callable[[NotUniqueError], object] | None


def ignore(*_: object) -> None:
    """The default of every callback."""


@dataclass(frozen=True)
class Job:
    warn: Warn = ignore
    time_limit: float | None = TIME_LIMIT  # for each grid
    jobs: int = 1  # worker processes
    on_rejected: OnRejected = None  # if given, a rejected grid is left out and the job goes on
    progress: Progress = ignore
    force: bool = False
    scheduler: str | None = None  # the address of a Dask cluster

    def __post_init__(self) -> None:
        whole_number("jobs", self.jobs, 1)

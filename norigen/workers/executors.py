"""Where tasks run: in this process, in a local pool, or on a cluster."""

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing
from typing import Protocol

from norigen.workers.tasks import Result, Task, run


class Executor(Protocol):
    def map(self, tasks: Iterable[Task]) -> Iterator[Result]:
        """The candidates in the order of their tasks, however the work was shared out."""

    def close(self) -> None:
        """Stop all work at once."""


class Inline:
    def map(self, tasks: Iterable[Task]) -> Iterator[Result]:
        return map(run, tasks)

    def close(self) -> None:
        pass


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def executor_for(jobs: int, scheduler: str | None = None) -> AbstractContextManager[Executor]:
    if scheduler is not None:
        from norigen.workers.cluster import Cluster

        return closing(Cluster(scheduler))
    if jobs > 1:
        from norigen.workers.pool import Pool

        return closing(Pool(jobs))
    return closing(Inline())

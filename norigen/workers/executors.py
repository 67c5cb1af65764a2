"""Where tasks run: in this process, in a local pool, or on a cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager

from norigen.workers.tasks import Result, Task, run

Source = Callable[[Iterable[Task]], Iterator[Result]]  # results come in the order of their tasks


def inline(tasks: Iterable[Task]) -> Iterator[Result]:
    return map(run, tasks)


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def executor_for(jobs: int, scheduler: str | None = None) -> Iterator[Source]:
    """Leaving the block stops all work at once."""
    if scheduler is None and jobs == 1:
        yield inline
        return
    from norigen.workers.cluster import Cluster
    from norigen.workers.pool import Pool

    with closing(Pool(jobs) if scheduler is None else Cluster(scheduler)) as workers:
        yield workers.map

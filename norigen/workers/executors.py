"""Where tasks run: in this process, in a local pool, or on a cluster."""

import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from norigen.workers.tasks import Result, Task

A = TypeVar("A")
R = TypeVar("R")

WORTH_WORKERS = 0.15  # seconds; less work is done before workers could start
CHUNK = 8  # items that a worker takes at once, so that it seldom waits for the next

Source = Callable[[Iterable["Task"]], Iterator["Result"]]  # results keep the order of their tasks


def inline(tasks: Iterable["Task"]) -> Iterator["Result"]:
    from norigen.workers.tasks import run  # its models are slow to import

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
    from norigen.workers.tasks import run

    with closing(Pool(jobs, 16 * jobs) if scheduler is None else Cluster(scheduler)) as workers:
        yield partial(workers.map, run)


def _each(function: Callable[[A], R], items: list[A]) -> list[R]:
    return list(map(function, items))


def spread(function: Callable[[A], R], items: Iterable[A], jobs: int) -> Generator[R, None, None]:
    """Like `map`, but workers take over once the work proves long. Closing it stops them.

    The function, the items and the results must be fit to pickle.
    """
    rest, spent = iter(items), 0.0
    for item in rest:
        began = time.monotonic()
        result = function(item)
        spent += (last := time.monotonic() - began)
        yield result
        if jobs > 1 and spent > WORTH_WORKERS:
            break
    else:
        return
    from norigen.workers.pool import Pool

    size = 1 if last > WORTH_WORKERS else CHUNK
    with closing(Pool(jobs, ahead=4 * jobs)) as pool:
        chunks = iter(lambda: list(islice(rest, size)), [])
        for results in pool.map(partial(_each, function), chunks):
            yield from results

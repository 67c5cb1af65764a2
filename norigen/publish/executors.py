"""Where tasks run: in this process, in a local pool, or on a cluster."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, suppress
from typing import Protocol

from norigen.publish.tasks import Candidate, Task, run

PATIENCE = 0.2  # seconds; on Windows, Ctrl-C cannot break a wait


class Executor(Protocol):
    def map(self, tasks: Iterable[Task]) -> Iterator[Candidate]:
        """The candidates in the order of their tasks, however the work was shared out."""

    def close(self) -> None:
        """Stop all work at once."""


class Pending(Protocol):
    def result(self, timeout: float) -> Candidate: ...

    def cancel(self) -> object: ...


class Inline:
    def map(self, tasks: Iterable[Task]) -> Iterator[Candidate]:
        return map(run, tasks)

    def close(self) -> None:
        pass


class Parallel:
    """Keeps a bounded number of tasks ahead of the reader, so that memory stays flat."""

    ahead: int

    def submit(self, task: Task) -> Pending:
        raise NotImplementedError

    def idle(self) -> None:
        """Called now and then while a result is awaited."""

    def result(self, pending: Pending) -> Candidate:
        while True:
            with suppress(TimeoutError):
                return pending.result(PATIENCE)
            self.idle()

    def map(self, tasks: Iterable[Task]) -> Iterator[Candidate]:
        queue: deque[Pending] = deque()
        try:
            for task in tasks:
                queue.append(self.submit(task))
                if len(queue) >= self.ahead:
                    yield self.result(queue.popleft())
            while queue:
                yield self.result(queue.popleft())
        finally:
            for pending in queue:
                pending.cancel()


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def executor_for(jobs: int, scheduler: str | None = None) -> AbstractContextManager[Executor]:
    if scheduler is not None:
        from norigen.publish.cluster import Cluster

        return closing(Cluster(scheduler))
    if jobs > 1:
        from norigen.publish.pool import Pool

        return closing(Pool(jobs))
    return closing(Inline())

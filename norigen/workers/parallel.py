"""What the local pool and the cluster share."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Protocol

from norigen.workers.tasks import Result, Task

PATIENCE = 0.2  # seconds; on Windows, Ctrl-C cannot break a wait


class Pending(Protocol):
    def result(self, timeout: float) -> Result: ...

    def cancel(self) -> object: ...


class Parallel:
    """Keeps a bounded number of tasks ahead of the reader, so that memory stays flat."""

    ahead: int

    def submit(self, task: Task) -> Pending:
        raise NotImplementedError

    def idle(self) -> None:
        """Called now and then while a result is awaited."""

    def result(self, pending: Pending) -> Result:
        while True:
            with suppress(TimeoutError):
                return pending.result(PATIENCE)
            self.idle()

    def map(self, tasks: Iterable[Task]) -> Iterator[Result]:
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

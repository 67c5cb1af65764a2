"""What the local pool and the cluster share."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, Protocol, TypeVar

A = TypeVar("A")
R = TypeVar("R")

PATIENCE = 0.2  # seconds; on Windows, Ctrl-C cannot break a wait


class Pending(Protocol):
    def result(self, timeout: float) -> Any: ...

    def cancel(self) -> object: ...


class Parallel:
    """Keeps a bounded number of tasks ahead of the reader, so that memory stays flat."""

    ahead: int

    def submit(self, function: Callable[[A], R], task: A) -> Pending:
        raise NotImplementedError

    def idle(self) -> None:
        """Called now and then while a result is awaited."""

    def result(self, pending: Pending) -> Any:
        while True:
            with suppress(TimeoutError):
                return pending.result(PATIENCE)
            self.idle()

    def map(self, function: Callable[[A], R], tasks: Iterable[A]) -> Iterator[R]:
        queue: deque[Pending] = deque()
        try:
            for task in tasks:
                queue.append(self.submit(function, task))
                if len(queue) >= self.ahead:
                    yield self.result(queue.popleft())
            while queue:
                yield self.result(queue.popleft())
        finally:
            for pending in queue:
                pending.cancel()

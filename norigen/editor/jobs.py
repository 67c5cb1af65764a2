"""Long work, in processes of its own, so that it delays nothing and can be ended at any point."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, TypeVar

from norigen.core.errors import UnmetError
from norigen.workers import Pool

A = TypeVar("A")
R = TypeVar("R")

MOST_AT_ONCE = 6
MOST_IDLE = 2
GRACE = 0.3  # seconds for stopped work to end by itself, which is cheaper than a new process


class Stopped(UnmetError):
    pass


@dataclass(eq=False)
class _Job:
    name: object
    work: object
    stopped: Future[None] = field(default_factory=Future)


def _prepare(module: str) -> None:
    """In a new worker. It gives way to the server, whose verdicts come first."""
    if hasattr(os, "nice"):
        os.nice(5)
    import_module(module)


class Jobs:
    def __init__(self, module: str) -> None:
        """Each worker imports `module` before any work arrives."""
        self._module = module
        self._lock = threading.Lock()
        self._running: set[_Job] = set()
        self._pools: set[Pool] = set()
        self._idle = [self._new_pool()]

    def _new_pool(self) -> Pool:
        self._pools.add(pool := Pool(1, 1))
        pool.submit(_prepare, self._module)
        return pool

    def _stop(self, chosen: Callable[[_Job], bool]) -> None:
        for job in list(filter(chosen, self._running)):
            self._running.remove(job)
            job.stopped.set_result(None)

    def stop(self, name: object) -> None:
        with self._lock:
            self._stop(lambda job: name is not None and job.name == name)

    def run(self, name: object, work: Callable[[A], R], task: A, supersede: bool = False) -> R:
        """With `supersede`, earlier jobs of the same `work` are stopped. Raises Stopped."""
        with self._lock:
            self._stop(lambda job: supersede and job.work is work)
            if len(self._running) >= MOST_AT_ONCE:
                raise UnmetError("too much work is under way; stop some, or wait for it")
            self._running.add(job := _Job(name, work))
            pool = self._idle.pop() if self._idle else self._new_pool()
            result = pool.submit(work, task)
        either: list[Future[Any]] = [result, job.stopped]
        wait(either, return_when=FIRST_COMPLETED)
        with self._lock:
            self._running.discard(job)
        if job.stopped.done():
            threading.Thread(target=self._release, args=(pool, result), daemon=True).start()
            raise Stopped("the work was stopped")
        self._release(pool, result)
        return result.result()

    def _release(self, pool: Pool, result: Future[Any]) -> None:
        wait([result], GRACE)
        with self._lock:
            if result.done() and len(self._idle) < MOST_IDLE:
                self._idle.append(pool)
                return
            self._pools.discard(pool)
        pool.close()

    def close(self) -> None:
        with self._lock:
            self._stop(lambda _: True)
            for pool in self._pools:
                pool.close()

"""Long work, in processes of its own, so that it delays nothing and can be ended at any point."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from importlib import import_module
from typing import Any, NamedTuple

from norigen.core.errors import UnmetError
from norigen.workers import Pool

Work = Callable[[Any], Any]
MOST_AT_ONCE = 6
MOST_IDLE = 2
GRACE = 0.3  # seconds for stopped work to end by itself, which is cheaper than a new process


class Stopped(UnmetError):
    pass


class _Job(NamedTuple):
    name: object
    work: object
    pool: Pool
    stopped: Future[Any]


def _prepare(module: str) -> None:
    """In a new worker. It gives way to the server, whose verdicts come first."""
    if hasattr(os, "nice"):
        os.nice(5)
    import_module(module)


class Jobs:
    def __init__(self, module: str) -> None:
        """Each worker imports `module` before any work arrives."""
        self._module, self._lock = module, threading.Lock()
        self._running: set[_Job] = set()
        self._idle = [self._new_pool()]

    def _new_pool(self) -> Pool:
        pool = Pool(1, 1)
        pool.submit(_prepare, self._module)
        return pool

    def stop(self, name: object, work: object = None) -> None:
        """Stop the job with this name, and every job of this work."""
        with self._lock:
            for job in list(self._running):
                if job.work is work or (name is not None and job.name == name):
                    self._running.remove(job)
                    job.stopped.set_result(None)

    def run(self, name: object, work: Work, task: Any, supersede: bool = False) -> Any:
        """With `supersede`, earlier jobs of the same `work` are stopped. Raises Stopped."""
        if supersede:
            self.stop(None, work)
        with self._lock:
            if len(self._running) >= MOST_AT_ONCE:
                raise UnmetError("too much work is under way; stop some, or wait for it")
            pool = self._idle.pop() if self._idle else self._new_pool()
            self._running.add(job := _Job(name, work, pool, Future()))
        result = pool.submit(work, task)
        wait([result, job.stopped], return_when=FIRST_COMPLETED)
        wait([result], GRACE)
        with self._lock:
            self._running.discard(job)
            if is_kept := result.done() and len(self._idle) < MOST_IDLE:
                self._idle.append(pool)
        if not is_kept:
            pool.close()
        if job.stopped.done():
            raise Stopped("the work was stopped")
        return result.result()

    def close(self) -> None:
        with self._lock:
            for pool in (*self._idle, *(job.pool for job in self._running)):
                pool.close()

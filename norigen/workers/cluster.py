"""Running tasks on a Dask cluster."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from norigen.core.errors import InputError, UnmetError, excerpt
from norigen.workers.parallel import A, Parallel, Pending, R
from norigen.workers.tasks import check_worker

CONNECT_SECONDS = 10
EMPTY_SECONDS = 60  # a cluster may be without workers this long

# An expression, so that a worker without norigen answers with an error of its own.
_VERSION = (
    "__import__('norigen.settings') and __import__('norigen.generator').generator.GENERATOR_VERSION"
)


@contextmanager
def _failures_named() -> Iterator[None]:
    try:
        yield
    except (InputError, UnmetError):
        raise
    except (Exception, CancelledError) as error:
        reason = excerpt(f"{type(error).__name__}: {error}", 160)
        if isinstance(error, CancelledError | OSError):
            reason = "the scheduler was lost, or it cancelled the work"
        raise UnmetError(
            f"the cluster failed ({reason}); run the same command again to resume"
        ) from None


class Cluster(Parallel):
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "`scheduler` needs Dask; install norigen with its dask extra: pip install '.[dask]'"
            ) from None
        for name in ("distributed", "distributed.client"):  # Dask gives each a level of its own
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._dask: Any = distributed
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise UnmetError(f"no Dask scheduler answers at {address}") from None
        except (ValueError, TypeError, RuntimeError) as error:
            raise InputError(f"{excerpt(address)} is no scheduler address: {error}") from None
        self._staffed = self._looked = time.monotonic()
        self._unfetched: set[_Pending] = set()
        try:
            with _failures_named():
                self._check_workers()
        except BaseException:
            self.close()
            raise

    def _check_workers(self) -> None:
        """Workers that join later are checked by each task that they run."""
        for name, version in self._client.run(eval, _VERSION, {}, on_error="return").items():
            if isinstance(version, ImportError):
                raise UnmetError(
                    f"worker {name} does not have norigen installed, or has an old one"
                )
            if isinstance(version, int):
                check_worker(f"worker {name}", version)
        self._count_workers()

    def _count_workers(self) -> int:
        threads: int = sum(self._client.nthreads().values())
        self.ahead = 16 * max(threads, 4)
        return threads

    def submit(self, function: Callable[[A], R], task: A) -> Pending:
        with _failures_named():
            # Dask looks inside tuples for tasks of its own, so this one is bound beforehand.
            return _Pending(
                self._client.submit(_Bound(function, task), pure=False), self._unfetched
            )

    def idle(self) -> None:
        if (now := time.monotonic()) - self._looked < 2:
            return
        self._looked = now
        if self._count_workers():
            self._staffed = now
        elif now - self._staffed > EMPTY_SECONDS:
            raise UnmetError(f"the cluster has had no workers for {EMPTY_SECONDS} seconds")

    def result(self, pending: Pending) -> Any:
        with _failures_named():
            return super().result(pending)

    def close(self) -> None:
        self._client.close()


class _Pending:
    """A task on the cluster. Each call to a scheduler may be slow, so it makes few."""

    def __init__(self, future: Any, unfetched: set["_Pending"]) -> None:
        self._future, self._unfetched = future, unfetched
        self._result: Any = None
        self._done = threading.Event()
        future.add_done_callback(lambda _, done=self._done: done.set())
        unfetched.add(self)

    def result(self, timeout: float) -> Any:
        """The timeout is for the work alone. Dask's own would cut a slow fetch short as well."""
        if self._result is None:
            if not (self._future.done() or self._done.wait(timeout)):
                raise TimeoutError
            with _failures_named():  # a TimeoutError from here on is no call to wait longer
                self._fetch()
        assert self._result is not None
        return self._result

    def _fetch(self) -> None:
        """Bring every other finished result along."""
        jobs = [job for job in self._unfetched if job is self or job._future.status == "finished"]
        results = self._future.client.gather([job._future for job in jobs])
        for job, result in zip(jobs, results, strict=True):
            job._result = result
            job.cancel()

    def cancel(self) -> None:
        self._unfetched.discard(self)
        self._future.release()  # unlike Dask's `cancel`, this awaits no answer


class _Bound:
    def __init__(self, function: Callable[[Any], object], task: object) -> None:
        self.function, self.task = function, task

    def __call__(self) -> object:
        return self.function(self.task)

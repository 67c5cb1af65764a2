"""Running tasks on a Dask cluster."""

import logging
import time
from concurrent.futures import CancelledError
from typing import Any

from norigen.core.errors import InputError, UnmetError, excerpt
from norigen.workers.parallel import Parallel, Pending
from norigen.workers.tasks import Result, Task, check_worker, run

CONNECT_SECONDS = 10
EMPTY_SECONDS = 60  # a cluster may be without workers this long

# An expression, so that a worker without norigen answers with an error of its own.
_VERSION = (
    "__import__('norigen.workers') and __import__('norigen.generator').generator.GENERATOR_VERSION"
)


class Cluster(Parallel):
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "--scheduler needs Dask; install norigen with its dask extra: pip install '.[dask]'"
            ) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._dask: Any = distributed
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise UnmetError(f"no Dask scheduler answers at {address}") from None
        except (ValueError, TypeError, RuntimeError) as error:
            raise InputError(f"{excerpt(address)} is no scheduler address: {error}") from None
        self._staffed = self._looked = time.monotonic()
        try:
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

    def submit(self, task: Task) -> Pending:
        try:
            # Dask looks inside tuples for tasks of its own, so this one is bound beforehand.
            pending: Pending = self._client.submit(_Bound(task), pure=False)
        except Exception as error:
            raise self._lost(error) from None
        return pending

    def idle(self) -> None:
        if (now := time.monotonic()) - self._looked < 2:
            return
        self._looked = now
        if self._count_workers():
            self._staffed = now
        elif now - self._staffed > EMPTY_SECONDS:
            raise UnmetError(f"the cluster has had no workers for {EMPTY_SECONDS} seconds")

    def result(self, pending: Pending) -> Result:
        try:
            return super().result(pending)
        except (InputError, UnmetError):
            raise
        except (Exception, CancelledError) as error:
            raise self._lost(error) from None

    def _lost(self, error: BaseException) -> UnmetError:
        reason = excerpt(f"{type(error).__name__}: {error}", 160)
        return UnmetError(f"the cluster failed ({reason}); run the same command again to resume")

    def close(self) -> None:
        self._client.close()


class _Bound:
    def __init__(self, task: Task) -> None:
        self.task = task

    def __call__(self) -> Result:
        return run(self.task)

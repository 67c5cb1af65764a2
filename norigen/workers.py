"""Mapping a function over tasks in order, in a pool of local processes or on a Dask cluster.

Functions, tasks and results must be picklable. Run as a program,
this module is one process of the local pool.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import islice
from logging import CRITICAL, getLogger
from math import inf
from queue import SimpleQueue
from typing import Any, TypeVar

from norigen.core.errors import InputError, NorigenError, UnmetError, excerpt
from norigen.core.gc_settings import collect_seldom

A = TypeVar("A")
R = TypeVar("R")

WORTH_WORKERS = 0.15  # seconds of work after which `spread` starts a pool
CHUNK = 8  # quick items are sent this many at a time, so that a worker seldom waits
WAIT_SECONDS = 0.2  # waits are kept this short, because Ctrl-C cannot break one on Windows
MOST_DEATHS = 3  # a task is given up once this many workers have died on it
CONNECT_SECONDS = 10  # how long a scheduler may take to answer
RECOUNT_SECONDS = 2  # how often a waiting run counts the workers of its cluster
EMPTY_SECONDS = 60  # how long a cluster may be without workers


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _in_order(futures: Iterator[Future[R]], ahead: Callable[[], int]) -> Iterator[R]:
    """The results of futures, which are submitted as they are drawn from the iterator.

    At most `ahead()` are submitted and unread, which keeps memory flat. Those that are never
    read are cancelled.
    """
    queue: deque[Future[R]] = deque()
    try:
        while True:
            queue.extend(islice(futures, max(ahead() - len(queue), 0)))
            if not queue:
                return
            wait([queue[0]], WAIT_SECONDS)
            if queue[0].done():
                yield queue.popleft().result()
    finally:
        for future in queue:
            future.cancel()


class Pool:
    """Local processes, each started when it is first needed, and driven by a thread of its own.

    The pools of the standard library and of loky lose every task when one worker dies, and
    outlive a killed parent. The standard pool also reruns the caller's script in each worker,
    and loky is several times slower to start.
    """

    def __init__(self, jobs: int, ahead: int) -> None:
        self.ahead = ahead
        self._threads = ThreadPoolExecutor(jobs)
        self._local = threading.local()  # each thread's worker, and the function last sent to it
        self._lock = threading.Lock()
        self._workers: list[subprocess.Popen[bytes]] = []
        self._closed = False

    def submit(self, function: Callable[[A], R], task: A) -> Future[R]:
        return self._threads.submit(self._run, function, task)

    def map(self, function: Callable[[A], R], tasks: Iterable[A]) -> Iterator[R]:
        return _in_order((self.submit(function, task) for task in tasks), lambda: self.ahead)

    def _start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise UnmetError("the pool of workers is closed")
            worker = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                # A worker has its own process group, so that only the parent receives Ctrl-C.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            self._workers.append(worker)
            return worker

    def _run(self, function: Callable[[A], R], task: A) -> R:
        for _ in range(MOST_DEATHS):
            worker = self._local.worker = getattr(self._local, "worker", None) or self._start()
            assert worker.stdin and worker.stdout
            # A function may carry a font or a catalog, so each worker is sent it only once.
            known = getattr(self._local, "sent", None) == (worker, function)
            self._local.sent = worker, function
            try:
                pickle.dump((None if known else function, task), worker.stdin)
                worker.stdin.flush()
                answer: R | Exception = pickle.load(worker.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                worker.kill()
                worker.wait()
                self._local.worker = None
                continue
            if isinstance(answer, Exception):
                raise answer
            return answer
        raise UnmetError(f"{MOST_DEATHS} workers in a row died on one puzzle")

    def close(self) -> None:
        """Stop all work at once, even in the middle of a task."""
        with self._lock:
            self._closed = True
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            with suppress(OSError), worker:
                pass  # leaving the block closes the worker's pipes and waits for its end


@contextmanager
def _cluster_errors() -> Iterator[None]:
    """Turn any failure of Dask into a message for the user."""
    try:
        yield
    except (InputError, UnmetError):
        raise
    except Exception as error:
        reason = excerpt(f"{type(error).__name__}: {error}", 160)
        if isinstance(error, CancelledError | OSError):
            reason = "the scheduler was lost, or it cancelled the work"
        raise UnmetError(
            f"the cluster failed ({reason}); run the same command again to resume"
        ) from None


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "`scheduler` needs Dask; install norigen with its dask extra: pip install '.[dask]'"
            ) from None
        # These log tracebacks for cancelled tasks, and for failures that are reported here anyway.
        for name in ("distributed", "distributed.client", "tornado.application"):
            getLogger(name).setLevel(CRITICAL)
        connect: Any = distributed.Client
        try:
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise UnmetError(f"no Dask scheduler answers at {address}") from None
        except (ValueError, TypeError, RuntimeError) as error:
            raise InputError(f"{excerpt(address)} is no scheduler address: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._threads, self._counted_at, self._had_workers_at = 0, -inf, time.monotonic()

    def evaluate(self, expression: str) -> dict[str, object]:
        """The value of a Python expression on each worker, or the error that it raises there."""
        with _cluster_errors():
            return dict(self._client.run(eval, expression, {}, on_error="return"))

    def _ahead(self) -> int:
        """How many tasks keep the cluster busy. Workers may come and go, so they are recounted."""
        if (now := time.monotonic()) - self._counted_at > RECOUNT_SECONDS:
            self._threads, self._counted_at = sum(self._client.nthreads().values()), now
        if self._threads:
            self._had_workers_at = now
        elif now - self._had_workers_at > EMPTY_SECONDS:
            raise UnmetError(f"the cluster has had no workers for {EMPTY_SECONDS} seconds")
        return 16 * max(self._threads, 4)

    def map(self, function: Callable[[A], R], tasks: Iterable[A]) -> Iterator[R]:
        # Dask would search a tuple for tasks of its own, so the argument is bound beforehand.
        futures = (self._executor.submit(partial(function, task)) for task in tasks)
        with _cluster_errors():
            yield from _in_order(futures, self._ahead)

    def close(self) -> None:
        self._client.close()


def _map_chunk(function: Callable[[A], R], items: list[A]) -> list[R]:
    return list(map(function, items))


def spread(function: Callable[[A], R], items: Iterable[A], jobs: int) -> Generator[R, None, None]:
    """Like `map`, but a pool takes over once the work proves long. Closing it stops the pool."""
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
    size = 1 if last > WORTH_WORKERS else CHUNK
    with closing(Pool(jobs, ahead=4 * jobs)) as pool:
        chunks = iter(lambda: list(islice(rest, size)), [])
        for results in pool.map(partial(_map_chunk, function), chunks):
            yield from results


def _read_tasks(tasks: SimpleQueue[Any]) -> None:
    """Standard input closes when the parent dies, however it dies. The worker then exits too."""
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _serve() -> None:
    """Be a worker of the pool: read tasks from standard input, and write their results out."""
    tasks: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read_tasks, args=(tasks,), daemon=True).start()
    function: Any = None
    while True:
        new_function, task = tasks.get()
        function = new_function or function
        try:
            answer = function(task)
        except NorigenError as error:
            answer = error
        try:
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(0)


if __name__ == "__main__":
    collect_seldom()
    _serve()

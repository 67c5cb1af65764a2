"""Local worker processes, each tended by a thread.

The standard process pools cannot be stopped in mid-task, lose every task when one
worker dies, outlive a killed parent, and run the caller's script again in each child.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from norigen.core.errors import UnmetError
from norigen.workers.parallel import A, Parallel, R

MOST_DEATHS = 3  # of workers, on one task

Worker = subprocess.Popen[bytes]


class Pool(Parallel):
    def __init__(self, jobs: int, ahead: int) -> None:
        self.ahead = ahead
        self._threads = ThreadPoolExecutor(jobs)
        self._mine = threading.local()
        self._lock = threading.Lock()
        self._workers: list[Worker] = []
        self._closed = False

    def submit(self, function: Callable[[A], R], task: A) -> Future[R]:
        return self._threads.submit(self._run, function, task)

    def _start(self) -> Worker:
        with self._lock:
            if self._closed:
                raise UnmetError("the pool of workers is closed")
            worker = subprocess.Popen(
                [sys.executable, "-P", "-m", "norigen.workers.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                # In a group of its own a worker never sees Ctrl-C. The parent ends it.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            self._workers.append(worker)
            return worker

    def _run(self, function: Callable[[A], R], task: A) -> R:
        for _ in range(MOST_DEATHS):
            worker = self._mine.worker = getattr(self._mine, "worker", None) or self._start()
            assert worker.stdin and worker.stdout
            # A function may carry a font or a catalog, so each worker is sent it only once.
            known = getattr(self._mine, "sent", None) == (worker, function)
            self._mine.sent = worker, function
            try:
                pickle.dump((None if known else function, task), worker.stdin)
                worker.stdin.flush()
                answer: R | Exception = pickle.load(worker.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                worker.kill()
                worker.wait()
                self._mine.worker = None
                continue
            if isinstance(answer, Exception):
                raise answer
            return answer
        raise UnmetError(f"{MOST_DEATHS} workers in a row died on one puzzle")

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            with suppress(OSError), worker:
                pass  # leaving the block closes its pipes and reaps it

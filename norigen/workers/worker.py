"""A process of the local pool. Tasks come in on standard input, and results go out."""

import os
import pickle
import sys
import threading
from queue import SimpleQueue
from typing import Any

from norigen.core.collector import collect_seldom
from norigen.core.errors import NorigenError


def _listen(tasks: SimpleQueue[Any]) -> None:
    """The input closes when the parent dies, however it dies. Then the worker goes too."""
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _serve() -> None:
    tasks: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(tasks,), daemon=True).start()
    function: Any = None
    while True:
        new, task = tasks.get()
        function = new or function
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

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from norigen.editor.jobs import Jobs, Stopped
from tests.support.processes import wait_until


def test_new_work_can_supersede_the_old():
    with ThreadPoolExecutor() as threads, closing(Jobs("time")) as jobs:
        old = threads.submit(jobs.run, None, time.sleep, 600)
        wait_until(lambda: jobs.run(None, time.sleep, 0, supersede=True) or old.done())
        with pytest.raises(Stopped):
            old.result()

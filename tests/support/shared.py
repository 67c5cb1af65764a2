"""Results that are computed once in a run of the tests, and shared by all its workers."""

import functools
import hashlib
import os
import pickle
from pathlib import Path

import pytest

FOLDER = "NORIGEN_TEST_RESULTS"  # the environment variable that names the run's temporary folder


def once_per_run(function):
    """For a function whose result depends only on the `repr` of its arguments."""

    @functools.wraps(function)
    def shared(*args, **options):
        if FOLDER not in os.environ:
            return function(*args, **options)
        call = repr((function.__module__, function.__name__, args, options))
        path = Path(os.environ[FOLDER], hashlib.sha256(call.encode()).hexdigest())
        if not path.exists():
            # The file is renamed into place, so that no other worker reads half of it.
            draft = path.with_suffix(f".{os.getpid()}")
            draft.write_bytes(pickle.dumps(function(*args, **options)))
            draft.replace(path)
        return pickle.loads(path.read_bytes())

    return shared


@pytest.fixture(scope="module", autouse=True)
def shared_generation():
    """Generate each seeded puzzle once, in the folders whose conftest imports this fixture.

    It suits tests of what is done with puzzles. Processes that a test starts still generate
    their own. A test that patches the generator must put back `make_any.__wrapped__`.
    """
    from norigen.generator.themes import choose as themes  # slow to import

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(themes, "make_any", once_per_run(themes.make_any))
        yield

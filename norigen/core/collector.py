"""The garbage collector's settings in norigen's own processes. The library leaves them alone."""

import atexit
import gc


def collect_seldom() -> None:
    """Imports and searches make many objects and few cycles, so most collections find nothing."""
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)  # or leaving walks through everything that was imported

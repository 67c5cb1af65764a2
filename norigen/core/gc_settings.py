"""The garbage collector's settings for norigen's processes. Library calls never change them."""

import atexit
import gc


def collect_seldom() -> None:
    """Imports and searches make many objects and few cycles, so most collections find nothing."""
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)  # skips a last collection of every imported object at exit

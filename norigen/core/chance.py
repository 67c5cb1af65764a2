"""Seeded randomness that is the same on every platform and Python version."""

import hashlib
import json
import random
from collections.abc import Sequence
from math import floor
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A random stream named by its key.

    Python promises only the sequence of `random()` across versions, so everything
    here is built on that one call.
    """

    def __init__(self, *key: str | int) -> None:
        digest = hashlib.sha256(json.dumps(key).encode()).digest()
        self.random = random.Random(int.from_bytes(digest, "big")).random

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, `limit`."""
        return int(self.random() * limit)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def choice(self, items: Sequence[T]) -> T:
        return items[floor(self.random() * len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())

    def bit(self, mask: int) -> int:
        """One of the set bits of a non-zero mask, as a mask."""
        count = mask.bit_count()
        if count == 1:
            return mask
        draw = self.random  # a bound method in an attribute is quicker to call from a local
        if not (skip := floor(draw() * count)):
            return mask & -mask
        if skip == count - 1:
            return 1 << mask.bit_length() - 1
        while count > 16:
            low_end = (mask & -mask).bit_length()
            lower = mask & ((1 << (low_end + mask.bit_length()) // 2) - 1)
            held = lower.bit_count()
            if skip < held:
                mask, count = lower, held
            else:
                mask, count, skip = mask ^ lower, count - held, skip - held
        while skip:
            mask &= mask - 1
            skip -= 1
        return mask & -mask

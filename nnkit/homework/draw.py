"""Numbers that depend on a student's ID alone. NumPy does not promise the same random stream for ever."""

import hashlib
import itertools
import math
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")


def standard_id(student_id: object) -> str:
    """An ID without the differences that typing it brings: spaces, letter case, full-width digits."""
    return "".join(unicodedata.normalize("NFKC", str(student_id)).split()).casefold()


class Draw:
    """A stream of choices that the keys decide, the same on every machine and however an ID is typed."""

    def __init__(self, *keys: object) -> None:
        self._name, self._counter = "/".join(map(standard_id, keys)), itertools.count()

    def whole(self, low: int, high: int) -> int:
        """From low to high, both included."""
        digest = hashlib.sha256(f"{self._name}/{next(self._counter)}".encode()).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def wholes(self, low: int, high: int, *shape: int) -> np.ndarray:
        return np.array([self.whole(low, high) for _place in range(math.prod(shape))]).reshape(shape)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.whole(0, len(choices) - 1)]

    def some(self, choices: Sequence[T], count: int) -> list[T]:
        """So many of the choices, none twice, in a drawn order."""
        left = list(choices)
        return [left.pop(self.whole(0, len(left) - 1)) for _place in range(count)]
